"""The games, a folder each. This is the only list of them."""

from voicegame.games import chain, race

GAMES = (chain.GAME, race.GAME)
