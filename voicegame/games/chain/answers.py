"""What a text means in a Word Chain turn: an answer, a command or other talk."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING

from voicegame.games.chain.wrapping import Offer, Reading, offers
from voicegame.talk import sureness
from voicegame.talk.dictation import read_spelling
from voicegame.talk.guessing import guess_command
from voicegame.talk.intent_sets import GAME_INTENTS
from voicegame.talk.intents import Command, is_command_verbatim, plain, understand, vocabulary, without_fillers
from voicegame.talk.phrases import Intent
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

CHAIN_INTENTS = GAME_INTENTS | {
    *(Intent.LETTER, Intent.TIME, Intent.HINT, Intent.PASS, Intent.STUCK, Intent.USED_WORDS),
    *(Intent.ACCEPT, Intent.I_SAID, Intent.SPELL, Intent.NEW_LETTER),
}
_MOST_WORDS = 10  # whose every reading is tried
_MOST_WORDS_IN_A_SENTENCE = 25
_MOST_WORDS_UNLISTED = 2
_LEAD_OF_A_LATER_WORD = 0.25  # people end on the word that they settle for
_LINKS = frozenset({"for", "as", "is", "a", "an", "my", "card", "with", "the", "says", "this", "here"})
_CLAIMING = frozenset({"is", "its", "thats", "are", "theyre", "does", "counts"})
_PROTESTING = _CLAIMING | vocabulary(
    "a an as but come definitely it kind of oh on really so sort that they too totally type well yeah yes"
)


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
    sentences: "SentenceModel | None" = None  # without it, only templates and known wrappings are understood
    refused: str | None = None  # the word that was last refused in this turn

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
    """What an utterance comes to. An ASK is an ACCEPTED that the host doubts, and has the same fields."""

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


def read_answer(text: str, turn: Turn, typed: bool = False) -> Verdict:
    """Judge a text that is taken to be exactly what was said. More is ignored if it was spoken.

    What is sure comes first: a legal word with known words around it, then a template. Guesses come last.
    """
    words = [word for word in re.split(r"[\s,:;]+", text) if plain(word)]
    if not words or len(words) > _MOST_WORDS_IN_A_SENTENCE:
        return IGNORED
    if protest := _protest(words, turn):
        return protest
    readings = _readings(words, turn) if len(words) <= _MOST_WORDS else []
    judged = [_judge(reading, turn, typed) for reading in readings]
    exact = [verdict for verdict, mended in judged if not mended]
    for verdict in exact:
        if verdict.kind is Kind.ACCEPTED and not _is_part_of_command(verdict, text, turn):
            return verdict
        if verdict.reason is Reason.USED:  # or a used "space station" would pass as "space, station"
            break
    if command := _by_template(text, readings, turn, typed):
        return Verdict(Kind.COMMAND, command=command)
    for verdict in exact + [verdict for verdict, mended in judged if mended]:
        if verdict.belongs and (verdict.kind is Kind.ACCEPTED or typed or verdict in exact):
            if not typed and turn.lexicon.is_table_talk(verdict.word or ""):
                return IGNORED
            may_be_a_command = len(words) > 1 and verdict.reason is Reason.LETTER
            return (_guess(text, turn, sureness.SURE_MEANING) if may_be_a_command else None) or verdict
    if len(words) > 1 or "-" in text:
        spelled = read_spelling(text)
        if spelled and len(spelled) > 2 and (typed or turn.lexicon.is_word(spelled)):
            return read_answer(spelled, turn, typed=True)
    return _read_sentence(text, turn, typed) or _unlisted([verdict for verdict, _ in judged], text, turn, typed)


def _protest(words: Sequence[str], turn: Turn) -> Verdict | None:
    """The wish to accept the refused word, in "it's a toy" or "yes it is". Short of "it counts", the host asks."""
    if turn.refused is None:
        return None
    said = [word for word in plain(" ".join(words)).split() if word not in plain(turn.refused).split()]
    cards = [turn.lexicon.category_named(word) for word in said if word not in _PROTESTING]
    if _CLAIMING.isdisjoint(said) or None in cards or len(cards) > 1:
        return None
    command = Command(Intent.ACCEPT, said=" ".join(words), is_guess="counts" not in said)
    return Verdict(Kind.COMMAND, named_card=cards[0] if cards else None, command=command)


def _by_template(text: str, readings: Sequence[Reading], turn: Turn, typed: bool) -> Command | None:
    command = understand(text, turn.intents, turn.players) or _signed_command(readings, turn)
    # "Never mind" and "cancel" are for the host even when it has asked nothing. A spoken "no" is not.
    if command is None and (typed or not turn.lexicon.is_table_talk(text)):
        return understand(text, [Intent.NO])
    return command


def _guess(text: str, turn: Turn, least: float) -> Verdict | None:
    """The command that the sentence model takes the text for, with at least that probability."""
    intents = turn.intents if turn.refused else turn.intents - {Intent.ACCEPT}
    timely = (Intent.ACCEPT, Intent.WHY) if turn.refused else ()
    command = guess_command(turn.sentences, text, intents, turn.players, least=least, timely=timely)
    return Verdict(Kind.COMMAND, command=command) if command else None


def _read_sentence(text: str, turn: Turn, typed: bool) -> Verdict | None:
    """The answer that a sentence offers, or else the command that it probably gives."""
    found = offers(text, turn.lexicon, turn.players, turn.used[-1] if turn.used else "")
    answers = {offer: verdict for offer in found if (verdict := _judge_offer(offer, turn, typed))}
    if not answers:
        return _guess(text, turn, sureness.LIKELY_MEANING)

    def rank(offer: Offer) -> tuple[bool, bool, float]:
        kind, chance = answers[offer].kind, turn.sentences.offers_word(offer.masked) if turn.sentences else 0.0
        return kind is Kind.ACCEPTED, kind is Kind.ASK, chance + _LEAD_OF_A_LATER_WORD * list(answers).index(offer)

    verdict = answers[max(answers, key=rank)]
    if verdict.kind is Kind.ACCEPTED or not turn.lexicon.is_word(text):
        return verdict
    is_unlike_a_try = verdict.reason is Reason.LETTER
    return _guess(text, turn, sureness.LIKELY_MEANING if is_unlike_a_try else sureness.SURE_MEANING) or verdict


def _judge_offer(offer: Offer, turn: Turn, typed: bool) -> Verdict | None:
    """The verdict on a word in a sentence. None if the sentence does not offer it."""
    verdict, is_mended = _judge(offer.reading, turn, typed)
    if verdict.named_card and verdict.kind is Kind.REFUSED and not offer.is_plain:  # "tea, you drink it", names no card
        verdict, is_mended = _judge(replace(offer.reading, card=None), turn, typed)
    is_legal = verdict.kind is Kind.ACCEPTED
    is_known = bool(verdict.belongs) and (is_legal or typed or not is_mended)
    if not (is_legal or (offer.is_whole and (is_known or _is_attempt(verdict, turn, typed)))):
        return None
    is_far_off = verdict.reason is Reason.LETTER and set(verdict.belongs).isdisjoint(turn.cards)
    if is_far_off and not (typed and offer.is_plain):
        return None  # with neither the letter nor a card, it is far more often a remark than a try
    if turn.sentences is None or offer.masked == "{word}":
        return verdict if offer.is_plain else None
    chance = turn.sentences.offers_word(offer.masked)
    if offer.is_plain:
        return verdict if chance >= (sureness.POSSIBLE_MEANING if is_legal else sureness.LIKELY_MEANING) else None
    is_sure = chance >= (sureness.SURE_OFFER if is_legal else sureness.SURE_WRONG_OFFER)
    if is_sure and (is_known or (offer.stands_out and verdict.reason is not Reason.LETTER)):
        return verdict
    least = sureness.OFFER_WORTH_ASKING if not offer.stands_out else 0.0 if typed else sureness.POSSIBLE_MEANING
    return replace(verdict, kind=Kind.ASK) if is_legal and chance >= least else None


def _unlisted(verdicts: Sequence[Verdict], text: str, turn: Turn, typed: bool) -> Verdict:
    """The refusal of a name with function words in it, such as "Tom of Finland", which no sentence explains."""
    barest = min(verdicts, key=lambda verdict: len((verdict.word or "").split()), default=IGNORED)
    is_question = text.rstrip().endswith("?") and len(text.split()) > _MOST_WORDS_UNLISTED
    may_be_a_word = barest.reason is not Reason.LETTER or " " not in (barest.word or "")
    words = len((barest.word or "").split())
    is_part_of_a_remark = _MOST_WORDS_UNLISTED < words < len(text.split()) and not barest.named_card
    is_a_try = may_be_a_word and not (is_question or is_part_of_a_remark) and _is_attempt(barest, turn, typed)
    return barest if is_a_try else IGNORED


def _is_part_of_command(verdict: Verdict, text: str, turn: Turn) -> bool:
    """Whether the word is only a piece of a command: "tell me the rules" is no way to play "rules"."""
    said = plain(text).removeprefix(f"{plain(verdict.player or '')} ")
    return len(said) > len(plain(verdict.word or "")) and is_command_verbatim(said, turn.intents)


def _signed_command(readings: Sequence[Reading], turn: Turn) -> Command | None:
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


def _judge(reading: Reading, turn: Turn, typed: bool) -> tuple[Verdict, bool]:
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


def _readings(words: Sequence[str], turn: Turn) -> list[Reading]:
    """Every reading, the most literal first: "space shuttle" is one word before it is a card and a word."""
    readings = [Reading(tuple(words))]
    for reading in readings:  # grows as it goes
        readings += [shorter for shorter in dict.fromkeys(_shorter(reading, turn)) if shorter not in readings]
    return readings


def _shorter(reading: Reading, turn: Turn) -> Iterator[Reading]:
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
    half = len(words) // 2
    if half and plain(" ".join(words[:half])) == plain(" ".join(words[half:])):
        yield replace(reading, words=words[:half])
