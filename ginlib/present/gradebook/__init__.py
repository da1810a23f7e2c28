"""The teacher's gradebook."""
