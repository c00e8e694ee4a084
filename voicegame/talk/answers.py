"""What a text means when a word is due: an answer, a request or other talk."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING

from voicegame.hearing.voices.voice import Voice
from voicegame.talk import commands, sureness
from voicegame.talk.dictation import read_spelling
from voicegame.talk.fillers import is_wrapping
from voicegame.talk.offers import Offer, offers
from voicegame.talk.reading import Reader
from voicegame.talk.requests import Commands, Request
from voicegame.talk.templates import understand, verbatim
from voicegame.talk.text import plain, vocabulary
from voicegame.words.judgement import Reason
from voicegame.words.lexicon import Lexicon

if TYPE_CHECKING:
    from voicegame.talk.meaning import SentenceModel

_MOST_WORDS = 35
_MOST_WORDS_UNLISTED = 2
_LEAD_OF_A_LATER_WORD = 0.25  # people end on the word that they settle for
_TAKING_BACK = (commands.UNDO, commands.CHALLENGE, commands.PAUSE, commands.NO, commands.ACCEPT, commands.QUIT)
_CLAIMING = vocabulary("is it's that's are they're does counts")
_INSISTING = _CLAIMING | vocabulary("come kind really sort they too totally type")


@dataclass(frozen=True, eq=False)
class Turn:
    """All that decides what a text means in one turn."""

    lexicon: Lexicon
    cards: tuple[str, ...]  # the categories that may be played: where several may answer, those of all `hands`
    letter: str | None = None  # None if any will do
    used: tuple[str, ...] = ()
    players: tuple[str, ...] = ()  # everyone seated
    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # only where a name goes with the word
    commands: Commands = field(kw_only=True)
    sentences: "SentenceModel | None" = None  # without it, only templates and known wrappings are understood
    refused: str | None = None  # the word that was last refused in this turn
    last_word: str = ""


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
    request: Request | None = None
    voice: Voice = field(default_factory=Voice, compare=False)

    @property
    def category(self) -> str | None:
        return self.fits[0] if self.fits else None


IGNORED = Verdict(Kind.IGNORED)
MISSED = Verdict(Kind.MISSED)


def read_answer(text: str, turn: Turn, typed: bool = False) -> Verdict:
    """Judge a text that is taken to be exactly what was said. More is ignored if it was spoken.

    What is sure comes first: a legal word with only fillers around it, then a template. Guesses come last.
    """
    length = len(text.split())
    if not plain(text) or length > _MOST_WORDS:
        return IGNORED
    if protest := _protest(text, turn):
        return protest
    found = offers(text, turn.lexicon, turn.players, turn.last_word)
    bare = [_judge(offer, turn, typed) for offer in found if offer.is_bare]
    exact = [verdict for verdict, is_mended in bare if not is_mended]
    for verdict in exact:
        if verdict.kind is Kind.ACCEPTED and not _is_part_of_command(verdict, text, turn):
            return verdict
        if verdict.reason is Reason.USED:  # or a used "space station" would pass as "space, station"
            break
    if request := _by_template(text, found, turn, typed):
        return _requesting(request, text, turn)
    for verdict in exact + [verdict for verdict, is_mended in bare if is_mended]:
        if verdict.belongs and (verdict.kind is Kind.ACCEPTED or typed or verdict in exact):
            if not typed and turn.lexicon.is_table_talk(verdict.word or ""):
                return IGNORED
            may_be_a_command = length > 1 and verdict.reason is Reason.LETTER
            return (_guess(text, turn, sureness.SURE_MEANING) if may_be_a_command else None) or verdict
    spelled = read_spelling(text) if len(plain(text).split()) > 1 else None
    if spelled and len(spelled) > 2 and (typed or turn.lexicon.is_word(spelled)):
        return read_answer(spelled, turn, typed=True)
    in_a_sentence = _read_sentence(text, [offer for offer in found if not offer.is_bare], turn, typed)
    return in_a_sentence or _unlisted([verdict for verdict, _ in bare], text, turn, typed)


def read_correction(text: str, turn: Turn, is_spelled: bool) -> Verdict:
    """Judge a word that the table insists on. If it `is_spelled`, no word that sounds the same stands in for it."""
    letters = read_spelling(text) if len(plain(text).split()) > 1 else None  # "I said tea" is no T
    heard = read_answer(letters or text, turn, typed=is_spelled or bool(letters))
    verdict = heard if heard.kind is Kind.ACCEPTED else read_answer(letters or text, turn, typed=True)
    return IGNORED if verdict.kind is Kind.COMMAND else verdict


def _protest(text: str, turn: Turn) -> Verdict | None:
    """The wish to accept the refused word, in "it's a toy" or "yes it is". Short of "it counts", the host asks."""
    if turn.refused is None:
        return None
    said = [word for word in plain(text).split() if word not in plain(turn.refused).split()]
    cards = [turn.lexicon.category_named(word) for word in said if not (word in _INSISTING or is_wrapping(word))]
    is_other = understand(text, turn.commands, turn.players) not in (None, Request(commands.ACCEPT))
    if _CLAIMING.isdisjoint(said) or None in cards or len(cards) > 1 or (is_other and not cards):
        return None
    request = Request(commands.ACCEPT, is_guess="counts" not in said)
    return Verdict(Kind.COMMAND, named_card=cards[0] if cards else None, request=request)


def _requesting(request: Request, text: str, turn: Turn) -> Verdict:
    """A challenge is to the word last played if it names that, or a category. Any other may be to a refusal."""
    if request.command is commands.CHALLENGE:
        names_the_word = f" {plain(turn.last_word)} " in f" {plain(text)} "
        is_about_it = names_the_word or any(map(turn.lexicon.category_named, plain(text).split()))
        request = replace(request, text=turn.last_word if is_about_it else "")
    elif request.command in commands.TOPICS:  # "no animals" may only be a sigh over a hand
        request = replace(request, is_guess=True)
    return Verdict(Kind.COMMAND, request=request)


def _by_template(text: str, found: Sequence[Offer], turn: Turn, typed: bool) -> Request | None:
    lexicon = turn.lexicon if len(text.split()) > 1 else None  # a card's name alone chooses no topic
    if request := Reader(turn.commands, turn.players, lexicon=lexicon).by_template(text):
        return request
    # People who have learnt to say their name with a word do it with a command too: "Bob, my cards".
    for offer in (offer for offer in found if offer.is_bare and offer.player and not (offer.card or offer.lightning)):
        request = Reader(turn.commands, turn.players).by_template(offer.text)
        if request and not (request.command.setting and request.amount):  # "Bob, ten seconds a turn" may be for Bob
            return replace(request, speaker=offer.player)
    # "Never mind" and "cancel" are for the host even when it has asked nothing. A spoken "no" is not.
    return understand(text, [commands.NO]) if typed or not turn.lexicon.is_table_talk(text) else None


def _guess(text: str, turn: Turn, least: float) -> Verdict | None:
    """The request that the sentence model takes the text for, with at least that probability."""
    unlikely = (*commands.TOPICS, commands.ANY_TOPIC, commands.LISTS, *([] if turn.refused else [commands.ACCEPT]))
    possible = tuple(command for command in turn.commands if command not in unlikely)
    timely = (commands.ACCEPT, commands.WHY) if turn.refused else ()
    request = Reader(possible, turn.players, turn.sentences, timely).guess(text, least)
    return _requesting(request, text, turn) if request else None


def _read_sentence(text: str, found: Sequence[Offer], turn: Turn, typed: bool) -> Verdict | None:
    """The answer that a sentence offers, or else the request that it probably makes."""
    standing = [offer for offer in found if not offer.is_taken_back]
    answers = {offer: verdict for offer in standing if (verdict := _judge_offer(offer, turn, typed))}
    guess = _guess(text, turn, sureness.LIKELY_MEANING)
    if not any(verdict.kind is not Kind.REFUSED for verdict in answers.values()) and _takes_a_word_back(found, turn):
        is_about_that = guess is None or not guess.request or guess.request.command in _TAKING_BACK
        return Verdict(Kind.COMMAND, request=Request(commands.NO)) if is_about_that else guess
    if not answers:
        return guess

    def rank(offer: Offer) -> tuple[bool, bool, float]:
        kind, chance = answers[offer].kind, turn.sentences.offers_word(offer.masked) if turn.sentences else 0.0
        return kind is Kind.ACCEPTED, kind is Kind.ASK, chance + _LEAD_OF_A_LATER_WORD * list(answers).index(offer)

    verdict = answers[best := max(answers, key=rank)]
    is_certain = best.stands_out or (
        turn.sentences and turn.sentences.offers_word(best.masked) > sureness.CERTAIN_OFFER
    )
    if (verdict.kind is Kind.ACCEPTED and is_certain) or guess is None or not turn.lexicon.is_word(text):
        return verdict
    is_unlike_a_try = verdict.reason is Reason.LETTER
    return guess if is_unlike_a_try else _guess(text, turn, sureness.SURE_MEANING) or verdict


def _takes_a_word_back(found: Sequence[Offer], turn: Turn) -> bool:
    """Whether it gives a legal word and then withdraws it. Its "scratch that" is then no undo of the move before."""
    withdrawn = (offer for offer in found if offer.is_taken_back and offer.stands_out)
    return any(_judge(offer, turn, typed=True)[0].kind is Kind.ACCEPTED for offer in withdrawn)


def _judge_offer(offer: Offer, turn: Turn, typed: bool) -> Verdict | None:
    """The verdict on a word in a sentence, or None if the sentence does not seem to offer it."""
    verdict, is_mended = _judge(offer, turn, typed)
    if verdict.kind is not Kind.ACCEPTED and offer.card and not offer.is_plain:  # then it names no card
        verdict, is_mended = _judge(replace(offer, card=None), turn, typed)
    is_legal = verdict.kind is Kind.ACCEPTED
    is_known = bool(verdict.belongs) and (is_legal or typed or not is_mended)
    if not (is_legal or (offer.is_whole and (is_known or _is_attempt(verdict, turn, typed)))):
        return None
    is_far_off = verdict.reason is Reason.LETTER and set(verdict.belongs).isdisjoint(turn.cards)
    if is_far_off and not (typed and offer.is_plain):
        return None  # with neither the letter nor a card, it is far more often a remark than a try
    if turn.sentences is None or offer.masked == "{word}":
        return verdict if offer.is_plain and not offer.is_doubted else None
    chance = turn.sentences.offers_word(offer.masked)
    if not is_legal:
        is_a_try = offer.is_plain or is_known or (offer.stands_out and verdict.reason is not Reason.LETTER)
        least = sureness.LIKELY_MEANING if offer.is_plain else sureness.SURE_WRONG_OFFER
        return verdict if is_a_try and chance >= least else None
    to_play, to_ask = _chances_needed(offer, turn)
    if chance >= to_play and not offer.is_doubted:
        return verdict
    return replace(verdict, kind=Kind.ASK) if chance >= to_ask else None


def _chances_needed(offer: Offer, turn: Turn) -> tuple[float, float]:
    """To play a legal word in a sentence, and to ask about it. With any letter, many remarks hold one by chance."""
    if turn.letter is not None:
        sure = sureness.LIKELY_OFFER if offer.stands_out else sureness.SURE_MEANING
        worth_asking = sureness.POSSIBLE_MEANING if offer.stands_out else sureness.OFFER_WORTH_ASKING
        return sureness.LIKELY_MEANING if offer.is_plain else sure, worth_asking
    if offer.stands_out and offer.is_whole:
        return sureness.SURE_OFFER, sureness.POSSIBLE_MEANING
    says_little_else = offer.is_whole and offer.other_content <= offer.masked.endswith("{word}")
    return sureness.CERTAIN_OFFER if says_little_else else math.inf, sureness.SURE_MEANING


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
    return len(said) > len(plain(verdict.word or "")) and bool(verbatim(said, turn.commands))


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


def _judge(offer: Offer, turn: Turn, typed: bool) -> tuple[Verdict, bool]:
    """The verdict on the offered word alone, and whether its spelling had to be mended."""
    if offer.card is None and plain(offer.text) in map(plain, turn.players):
        return IGNORED, False
    cards = tuple(card for card in turn.hands.get(offer.player or "", turn.cards) if offer.card in (None, card))
    judged = turn.lexicon.judge(offer.text, cards=cards, letter=turn.letter, used=turn.used, spoken=not typed)
    kind = Kind.ACCEPTED if judged.ok else Kind.REFUSED
    about = offer.card, offer.lightning, offer.player
    return Verdict(kind, judged.word, judged.fits, judged.belongs, judged.reason, *about), judged.mended
