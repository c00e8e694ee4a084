"""How big a table may be, in every game."""

MOST_SEATS = 8
MOST_PEOPLE = 40  # a seat may be a team
