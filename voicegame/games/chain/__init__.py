"""Word Chain."""
