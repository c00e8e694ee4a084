"""How sure the host is of what it heard, and how sure is sure enough for each thing that it may do."""

import math
from typing import NamedTuple

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.phrasebook import letters, phrasebook
from voicegame.talk.requests import Stakes

# What each act needs of `confidence`. The more a mistake costs the table, the more is needed.
SURE = 0.6
SURE_OF = {Stakes.REPLY: SURE, Stakes.LOW: SURE, Stakes.MOVE: 0.75}  # a command, in every game and in the lobby
SURE_OF_A_WORD = 0.65  # below it, three questions saved cost more than one wrong card
SURE_OF_A_RARE_WORD = 0.85  # there are so many that a mumble is always near one
SURE_OF_A_WRONG_WORD = 0.75  # enough to refuse it although another word could be asked about
WORTH_REFUSING = 0.35
CLEAR = 0.3  # below this, a transcript may be the recogniser making words of a noise
WORTH_ASKING_AGAIN = 0.2  # for a reply, which then counts if it comes twice
WORTH_READING_BACK = 0.08  # for a name
WORTH_ASKING = 0.06  # "did you say ...?"
WORTH_ASKING_AFTER_TALK = 0.2
SURE_OF_A_GUESS_AFTER_TALK = 0.9  # for a sentence that only the sentence model takes to be for the host
WORTH_AN_ANSWER = 0.3  # of `chance_of_a_try`: below it, what is not sure passes in silence

# Of `Heard.clarity`, from which a transcript stands against all that was expected.
CLEAR_WORD = 0.8
CLEAR_SENTENCE = 0.25

UNFORESEEN = 5.0  # a factor on the odds of a word or command that the expectation lacked, and so could not favour

_AGAINST_A_STRANGER = 1.5  # log odds
_CERTAIN = 0.999
_WORD_SECONDS = 0.9


class ConfidenceFeatures(NamedTuple):
    """What speaks for a meaning, or how much each of these counts. Their products add up to its log odds."""

    always: float
    share: float  # the log odds that the recogniser gives it
    amid_talk: float
    after_talk: float
    borne_out: float  # the free transcript means the same
    other_words: float  # the log of how many words a transcript has that means something else
    too_long: float  # the log of how much longer it was than the transcript's words should take
    no_speech: float


# benchmarks/fit_confidence.py gives these.
MEANING = ConfidenceFeatures(0.22, 1.1, -1.7, -0.24, 0.0, -0.07, -0.3, -0.21)
TRY = ConfidenceFeatures(-0.37, 0.79, -2.04, -1.7, 0.0, -1.61, -0.72, -2.35)


def confidence(share: float, heard: Heard, *, is_borne_out: bool) -> float:
    """The chance that a meaning was said to the host, given the share of the recogniser's confidence that it has."""
    return _chance(features(share, heard, is_borne_out=is_borne_out), MEANING, heard)


def chance_of_a_try(share: float, heard: Heard) -> float:
    """That something was said to the host at all, given the share that the recogniser did not give to mere talk."""
    return _chance(features(share, heard), TRY, heard)


def features(share: float, heard: Heard, *, is_borne_out: bool = False) -> ConfidenceFeatures:
    share = min(max(share, 1 - _CERTAIN), _CERTAIN)
    odds, words = math.log(share / (1 - share)), max(1, len(heard.text.split()))
    return ConfidenceFeatures(
        always=1.0,
        share=odds,
        amid_talk=1.0 if heard.amid_talk else 0.0,
        after_talk=1.0 if heard.after_talk else 0.0,
        borne_out=1.0 if is_borne_out else 0.0,
        other_words=0.0 if is_borne_out else math.log(words),
        too_long=math.log(max(1.0, (heard.end - heard.start) / (_WORD_SECONDS * words))),
        no_speech=heard.no_speech,
    )


# Limits on the sentence model's probabilities.
LIKELY_MEANING = 0.5
SURE_MEANING = 0.8
SURE_OFFER = 0.9  # of a legal word. Below it the host asks, since talk must never spend a card
CERTAIN_OFFER = 0.98  # of one inside a clause, when any letter will do
LIKELY_OFFER = 0.7  # of one that has a clause to itself, and the right letter
SURE_WRONG_OFFER = 0.97  # of any other, which most sentences have
OFFER_WORTH_ASKING = 0.2
POSSIBLE_MEANING = 0.1  # enough for an answer whose wrapping is all known words


def is_worth_guessing_at(heard: Heard) -> bool:
    """Whether the sentence model should read the transcript. A sentence's confidence is low even when it is clear."""
    return heard.typed or is_clear(heard) or (len(heard.text.split()) > 2 and not heard.amid_talk)


def is_clear(heard: Heard) -> bool:
    """Whether the free transcript can be acted on."""
    return heard.confidence >= CLEAR and not heard.amid_talk


def choose(heard: Heard, expectation: Expectation) -> str | None:
    """The expected phrase that was surely said."""
    written = phrasebook(expectation).phrases.get(letters(heard.text))
    if heard.typed:
        return written
    best = heard.candidates[0] if heard.candidates else None
    phrase, share = (best.phrase, best.confidence) if best else (written, heard.confidence)
    is_sure = confidence(share, heard, is_borne_out=phrase == written) >= SURE
    return phrase if is_sure and phrase in expectation.phrases else None


def _chance(found: ConfidenceFeatures, weights: ConfidenceFeatures, heard: Heard) -> float:
    odds = sum(feature * weight for feature, weight in zip(found, weights, strict=True))
    return 1 / (1 + math.exp(_AGAINST_A_STRANGER * heard.voice.is_stranger - odds))
