"""The highlights of a game of Wild Race."""

from voicegame.games.race.wording import TITLE
from voicegame.host.highlights import Highlight, comeback
from voicegame.rules import race
from voicegame.storage.records import Feat
from voicegame.storage.save_format import Game

_COMEBACK_CARDS = 10


def highlights(game: Game) -> list[Highlight]:
    """Of a finished game, the best story first."""
    return [*_fastest_slap(game), *comeback(game, TITLE, lambda state: state.decks, _COMEBACK_CARDS)]


def _fastest_slap(game: Game) -> list[Highlight]:
    slaps = [move.fastest for move in game.history.moves if isinstance(move, race.Take) and move.fastest]
    if not slaps:
        return []
    best = min(slaps, key=lambda slap: slap.milliseconds)
    name, result = game.players[best.seat], f"{best.milliseconds} milliseconds"
    title = "Fastest human slap" if game.bots else "Fastest slap"
    feat = Feat("fastest slap", name, -best.milliseconds, "Fastest slap", result)
    return [Highlight(f"{title}: {name}, {result}.", feat)]
