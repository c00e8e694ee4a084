"""The engine that runs any game, and names none."""
