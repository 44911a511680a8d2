"""What a whole table wins and risks for its bank."""
