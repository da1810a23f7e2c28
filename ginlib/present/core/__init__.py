"""What every presenter is made of, and the host that runs presenters in a browser."""
