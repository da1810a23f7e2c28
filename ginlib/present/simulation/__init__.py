"""Random hands, dealt and counted."""
