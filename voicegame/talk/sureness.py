"""How sure is sure enough: every limit on the recogniser's confidence, which runs from 0 to 1."""

from voicegame.hearing.heard import Expectation, Heard
from voicegame.hearing.phrasebook import letters, phrasebook

SURE = 0.7
SURE_OF_A_MOVE = 0.85
SURE_AMID_TALK = 0.9
LIKELY = 0.5  # enough to refuse a word although another could be asked about
LIKELY_NON_WORD = 0.7
CLEAR = 0.3  # below this, a transcript may be the recogniser making words of a noise
WORTH_REFUSING = 0.25
WORTH_ASKING_AGAIN = 0.2  # for a reply, which then counts if it comes twice
WORTH_READING_BACK = 0.08  # for a name
WORTH_ASKING = 0.07  # "did you say ...?"

# Limits on the sentence model's probabilities.
LIKELY_MEANING = 0.5
SURE_MEANING = 0.8
SURE_OFFER = 0.6  # of a legal word, which is seldom in a sentence by chance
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
    if heard.typed or not heard.candidates:
        phrase = phrasebook(expectation).phrases.get(letters(heard.text))
        confidence = heard.confidence
    else:
        phrase, confidence = heard.candidates[0].phrase, heard.candidates[0].confidence
    is_sure = heard.typed or confidence >= (SURE_AMID_TALK if heard.amid_talk else SURE)
    return phrase if is_sure and phrase in expectation.phrases else None
