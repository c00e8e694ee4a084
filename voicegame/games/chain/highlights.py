"""The highlights of a game of Word Chain."""

from collections import Counter

from voicegame.games.chain.wording import TITLE
from voicegame.host.highlights import Highlight, comeback
from voicegame.host.wording import counted
from voicegame.rules import chain
from voicegame.storage.records import Feat
from voicegame.storage.save_format import Game

_COMEBACK_CARDS = 3
_NOTABLE_LIGHTNING_ROUNDS = 3


def highlights(game: Game) -> list[Highlight]:
    """Of a finished game, the best story first."""
    return [*comeback(game, TITLE, lambda state: state.hands, _COMEBACK_CARDS), *_longest_word(game), *_quickest(game)]


def _longest_word(game: Game) -> list[Highlight]:
    plays = [move for move in game.history.moves if isinstance(move, chain.Play)]
    by_people = [play for play in plays if game.players[play.seat] not in game.bots]
    if not by_people:
        return []
    best = max(by_people, key=_letters)
    name, result = game.players[best.seat], f"{best.word}, {counted(_letters(best), 'letter')}"
    title = "Longest word" if _letters(best) == max(map(_letters, plays)) else "Longest human word"
    feat = Feat("longest word", name, _letters(best), "Longest word", result)
    return [Highlight(f"{title}: {result}, by {name}.", feat)]


def _quickest(game: Game) -> list[Highlight]:
    """Whoever won more lightning rounds than anyone else."""
    history = game.history
    won = Counter(
        move.seat
        for number, move in enumerate(history.moves)
        if isinstance(move, chain.Play) and history.before(number).free_for_all
    )
    most = max(won.values(), default=0)
    leaders = [game.players[seat] for seat, count in won.items() if count == most]
    if most < _NOTABLE_LIGHTNING_ROUNDS or len(leaders) > 1:
        return []
    return [Highlight(f"{leaders[0]} was quickest, with {counted(most, 'lightning round')} won.")]


def _letters(play: chain.Play) -> int:
    return sum(character.isalpha() for character in play.word)
