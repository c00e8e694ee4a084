"""The evening around the games: welcome, seating, choosing a game, and the score."""
