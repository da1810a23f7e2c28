"""The coached first deal."""
