"""A showdown, told in steps."""
