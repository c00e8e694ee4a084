"""The highlights of a game of Word Chain."""

from collections import Counter

from voicegame.games.chain.leading import MOST_IN_A_TOPIC
from voicegame.games.chain.wording import TITLE
from voicegame.host.highlights import Highlight, comeback
from voicegame.host.wording import counted, joined, listed
from voicegame.rules import chain
from voicegame.storage.records import Feat
from voicegame.storage.save_format import Game

_COMEBACK_CARDS = 3
_NOTABLE_LIGHTNING_ROUNDS = 3


def highlights(game: Game) -> list[Highlight]:
    """Of a finished game, the best story first."""
    if game.history.state.mode.is_shared:
        longest = max(game.history.state.words, key=_letters, default="")
        return [Highlight("", room_count(game)), Highlight(f"Longest word: {longest}.")] if longest else []
    if not game.history.state.mode.has_hands:
        return _longest_word(game)
    return [*comeback(game, TITLE, lambda state: state.hands, _COMEBACK_CARDS), *_longest_word(game), *_quickest(game)]


def room_count(game: Game) -> Feat:
    """A shared game's words. They compete only with those of games on the same terms."""
    state: chain.State = game.history.state
    terms = [
        f"in {counted(round(game.seconds), 'second')}" * (game.seconds != chain.TOGETHER_SECONDS),
        f"on {listed(sorted(game.categories))}" * (0 < len(game.categories) <= MOST_IN_A_TOPIC),
        "with any letter" * (not state.letters),
        "with a computer" * bool(game.bots),
    ]
    title = joined("Most words together", *terms)
    return Feat(title.lower(), "the table", len(state.words), title, counted(len(state.words), "word"))


def _longest_word(game: Game) -> list[Highlight]:
    plays = [move for move in game.history.moves if isinstance(move, chain.Play)]
    by_people = [play for play in plays if game.players[play.seat] not in game.bots]
    if not by_people:
        return []
    best = max(by_people, key=lambda play: _letters(play.word))
    name, result = game.players[best.seat], f"{best.word}, {counted(_letters(best.word), 'letter')}"
    title = (
        "Longest word" if _letters(best.word) == max(_letters(play.word) for play in plays) else "Longest human word"
    )
    feat = Feat("longest word", name, _letters(best.word), "Longest word", result)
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


def _letters(word: str) -> int:
    return sum(character.isalpha() for character in word)
