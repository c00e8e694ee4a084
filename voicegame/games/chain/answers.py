"""What a text means in a Word Chain turn: an answer, a command or other talk."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from voicegame.talk.dictation import read_spelling
from voicegame.talk.intent_sets import GAME_INTENTS
from voicegame.talk.intents import Command, is_command_verbatim, plain, understand, without_fillers
from voicegame.talk.phrases import Intent
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon

CHAIN_INTENTS = GAME_INTENTS | {
    *(Intent.LETTER, Intent.TIME, Intent.HINT, Intent.PASS),
    *(Intent.ACCEPT, Intent.I_SAID, Intent.SPELL, Intent.NEW_LETTER),
}
_MOST_WORDS = 14
_MOST_WORDS_UNLISTED = 2
_LINKS = frozenset({"for", "as", "is", "a", "an", "my", "card", "with", "the", "says", "this", "here"})
_SECOND_THOUGHTS = ("no wait", "wait no", "i mean", "no sorry", "no actually")


@dataclass(frozen=True, eq=False)
class Turn:
    """All that decides what a text means in one turn."""

    lexicon: Lexicon
    cards: tuple[str, ...]  # the categories that may be played; in a free-for-all, those of all `hands`
    letter: str | None = None  # None for an opener
    used: tuple[str, ...] = ()
    players: tuple[str, ...] = ()  # everyone seated
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # only in a free-for-all
    intents: frozenset[Intent] = CHAIN_INTENTS

    @property
    def free_for_all(self) -> bool:
        return bool(self.hands)


class Kind(Enum):
    ACCEPTED = "accepted"
    ASK = "ask"
    REFUSED = "refused"
    COMMAND = "command"
    MISSED = "missed"  # it sounded like a try, and could not be made out
    IGNORED = "ignored"


@dataclass(frozen=True)
class Verdict:
    """What an utterance comes to. An ASK is an ACCEPTED that the hearing doubts, and has the same fields."""

    kind: Kind
    word: str | None = None
    fits: tuple[str, ...] = ()  # the cards that hold the word, most typical first
    belongs: tuple[str, ...] = ()  # all categories that hold it
    reason: Reason | None = None
    named_card: str | None = None
    lightning: bool = False
    player: str | None = None  # the name said with the word
    command: Command | None = None

    @property
    def category(self) -> str | None:
        return self.fits[0] if self.fits else None


IGNORED = Verdict(Kind.IGNORED)
MISSED = Verdict(Kind.MISSED)


@dataclass(frozen=True)
class _Reading:
    """One way to split an utterance into the word and what is said about it."""

    words: Sequence[str]
    card: str | None = None
    lightning: bool = False
    player: str | None = None


def read_answer(text: str, turn: Turn, typed: bool = False) -> Verdict:
    """Judge a text that is taken to be exactly what was said. Never asks; ignores more when it was spoken."""
    words = [word for word in re.split(r"[\s,:;]+", text) if plain(word)]
    if not words or len(words) > _MOST_WORDS:
        return IGNORED
    readings = _readings(words, turn)
    judged = [_judge(reading, turn, typed) for reading in readings]
    exact = [verdict for verdict, mended in judged if not mended]
    for verdict in exact:
        if verdict.kind is Kind.ACCEPTED and not _is_part_of_command(verdict, text, turn):
            return verdict
        if verdict.reason is Reason.USED:  # or a used "space station" would pass as "space, station"
            break
    if command := understand(text, turn.intents, turn.players) or _signed_command(readings, turn):
        return Verdict(Kind.COMMAND, command=command)
    for verdict in exact + [verdict for verdict, mended in judged if mended]:
        if verdict.belongs and (verdict.kind is Kind.ACCEPTED or typed or verdict in exact):
            return verdict if typed or not turn.lexicon.is_table_talk(verdict.word or "") else IGNORED
    if len(words) > 1 or "-" in text:
        spelled = read_spelling(text)
        if spelled and len(spelled) > 2 and (typed or turn.lexicon.is_word(spelled)):
            return read_answer(spelled, turn, typed=True)
    barest = min((verdict for verdict, _ in judged), key=lambda verdict: len((verdict.word or "").split()))
    is_question = text.rstrip().endswith("?") and len(words) > _MOST_WORDS_UNLISTED
    return barest if _is_attempt(barest, turn, typed) and not is_question else IGNORED


def _is_part_of_command(verdict: Verdict, text: str, turn: Turn) -> bool:
    """Whether the word is only a piece of a command: "tell me the rules" is no way to play "rules"."""
    said = plain(text).removeprefix(f"{plain(verdict.player or '')} ")
    return len(said) > len(plain(verdict.word or "")) and is_command_verbatim(said, turn.intents)


def _signed_command(readings: Sequence[_Reading], turn: Turn) -> Command | None:
    """The command in "Bob, my cards". People who have learnt to say their name with a word do it here too."""
    for reading in readings:
        if reading.player and not (reading.card or reading.lightning):
            command = understand(" ".join(reading.words), turn.intents, turn.players)
            if command is not None:
                return replace(command, player=command.player or reading.player)
    return None


def _is_attempt(verdict: Verdict, turn: Turn, typed: bool) -> bool:
    """Whether a word that no list holds was meant as an answer."""
    word = verdict.word or ""
    if verdict.kind is Kind.IGNORED or not word or turn.lexicon.is_blocked(word):
        return False
    if typed:
        most_words = _MOST_WORDS_UNLISTED * (2 if verdict.reason is Reason.UNKNOWN else 1)
        talk = [turn.lexicon.is_table_talk(part) for part in word.split()]
        is_sentence = len(talk) > _MOST_WORDS_UNLISTED and (talk[0] or sum(talk) > 1)
        return len(talk) <= most_words and not (is_sentence or turn.lexicon.is_table_talk(word))
    return (
        verdict.reason is Reason.UNKNOWN
        and len(word.split()) <= _MOST_WORDS_UNLISTED
        and not any(turn.lexicon.is_table_talk(part) for part in (word, *word.split()))
    )


def _judge(reading: _Reading, turn: Turn, typed: bool) -> tuple[Verdict, bool]:
    text = " ".join(reading.words).strip('.!?"“”…')
    if reading.card is None and plain(text) in map(plain, turn.players):
        return IGNORED, False
    cards = turn.hands.get(reading.player or "", turn.cards)
    if reading.card is not None:
        cards = tuple(card for card in cards if card == reading.card)
    judgement = turn.lexicon.judge(text, cards=cards, letter=turn.letter, used=turn.used, spoken=not typed)
    verdict = Verdict(
        Kind.ACCEPTED if judgement.ok else Kind.REFUSED,
        judgement.word,
        judgement.fits,
        judgement.belongs,
        judgement.reason,
        reading.card,
        reading.lightning,
        reading.player,
    )
    return verdict, judgement.mended


def _readings(words: Sequence[str], turn: Turn) -> list[_Reading]:
    """Every reading, the most literal first: "space shuttle" is one word before it is a card and a word."""
    readings = [_Reading(tuple(words))]
    for reading in readings:  # grows as it goes
        readings += [shorter for shorter in dict.fromkeys(_shorter(reading, turn)) if shorter not in readings]
    return readings


def _shorter(reading: _Reading, turn: Turn) -> Iterator[_Reading]:
    words = reading.words
    yield from (replace(reading, words=bare) for bare in without_fillers(words))
    names = {plain(name): name for name in turn.players}
    for length in range(1, min(4, len(words))):
        for label, rest in ((words[:length], words[length:]), (words[-length:], words[:-length])):
            said = plain(" ".join(label))
            core = " ".join(word for word in said.split() if word not in _LINKS)
            if reading.player is None and (name := names.get(said) or names.get(core)):
                yield replace(reading, words=rest, player=name)
            if not reading.lightning and core in ("lightning", "lightening"):
                yield replace(reading, words=rest, lightning=True)
            if reading.card is None and core and (card := turn.lexicon.category_named(core)):
                yield replace(reading, words=rest, card=card)
    for at in range(1, len(words) - 2):
        if plain(" ".join(words[at : at + 2])) in _SECOND_THOUGHTS:
            yield replace(reading, words=words[at + 2 :])
    half = len(words) // 2
    if half and plain(" ".join(words[:half])) == plain(" ".join(words[half:])):
        yield replace(reading, words=words[:half])
