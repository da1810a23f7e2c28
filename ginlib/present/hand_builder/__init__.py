"""The hand builder, and Score my hand."""
