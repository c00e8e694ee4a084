"""Tools that set the game up and build its data."""
