"""The host's answers to "why not?", "what counts as places?" and "what have we had?"."""

from collections.abc import Sequence

from voicegame.games.chain.moves import ChainMoves
from voicegame.host.party import Party
from voicegame.host.wording import capital, joined, listed
from voicegame.rules import chain
from voicegame.talk.answers import Verdict
from voicegame.talk.text import plain
from voicegame.words.categories import SCOPES
from voicegame.words.judgement import Reason
from voicegame.words.spelling import first_letter

_LATEST_WORDS = 6
_LIGHTNING = (
    "A lightning card plays like any other, but then anyone may answer: your name, then your word. "
    "To choose yours, say lightning with your word."
)
_THE_GAME = "Each card is a category. Ask about any of them, as in: what counts as places?"
_CHALLENGE = "If you disagree, say: challenge."
_OVERRULE = "If the table says it counts, say: accept it."


def last_move(moves: ChainMoves) -> str:
    """Whose the last move was, and why it went as it did."""
    if (number := moves.last_word_or_draw()) is None:
        return ""
    move, before = moves.game.history.moves[number], moves.game.history.before(number)
    if isinstance(move, chain.Play):
        who = "You" if before.mode.is_shared and not moves.is_bot(move.seat) else moves.game.players[move.seat]
        return f"{who} played {move.word}, under {move.card.category}. {_CHALLENGE}"
    if before.free_for_all or before.mode.is_shared:
        return "Nobody had a right word in time."
    cost = "lost a life" if before.lives else "drew a card"
    return f"{moves.game.players[before.turn]} had no right word, so {cost}. If that's wrong, say: undo."


def why_refused(refused: Verdict, moves: ChainMoves) -> str:
    word = refused.word or ""
    if refused.reason is Reason.LETTER:
        needed = f"{capital(moves.last_word or '')} ends in" if moves.last_word else "The letter is"
        return f"{needed} {moves.state.letter}, and {word} starts with {first_letter(word)}."
    if refused.reason is Reason.USED:
        return f"We've had {word}, and a word counts only once a game."
    if refused.belongs:
        return f"I only have {word} under {listed(refused.belongs[:3])}. {_OVERRULE}"
    return f"{capital(word)} is on none of my lists. {_OVERRULE}"


def explanation(moves: ChainMoves, question: str) -> str:
    """Explains whatever the question names: the last word's spelling, or else something about the cards."""
    if moves.last_word and any(word.startswith("spel") for word in plain(question).split()):
        return f"{capital(moves.last_word)}: {', '.join(filter(str.isalnum, moves.last_word.upper()))}."
    return about_the_cards(moves.party, question) or _THE_GAME


def about_the_cards(party: Party, question: str) -> str:
    """Explains Lightning cards or a category, if the question names one."""
    words = plain(question).split()
    if "lightning" in words:
        return _LIGHTNING
    # The last one named: "does a tomato count as food" and "are toys part of household" both end on theirs.
    endings = [" ".join(words[start:end]) for end in range(len(words), 0, -1) for start in range(max(end - 3, 0), end)]
    category = next(filter(None, map(party.lexicon.category_named, endings)), None)
    if category is None:
        return ""
    return SCOPES.get(category) or f"{capital(category)} takes the words on your own list."


def latest_words(words: Sequence[str]) -> str:
    if not words:
        return "No words yet."
    earlier = f"And {len(words) - _LATEST_WORDS} before those." if len(words) > _LATEST_WORDS else ""
    return joined(f"We've had {listed(words[-_LATEST_WORDS:])}.", earlier)
