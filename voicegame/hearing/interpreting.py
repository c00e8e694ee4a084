"""The slow half of listening, which runs on the worker: what an utterance says, and whether more may follow."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cache

from voicegame.audio.device import RATE
from voicegame.hearing.activity import FRAME
from voicegame.hearing.heard import Candidate, Expectation, Heard
from voicegame.hearing.phrasebook import Phrasebook, letters, phrasebook
from voicegame.hearing.recogniser import Recogniser
from voicegame.hearing.utterances import Utterance
from voicegame.hearing.voices.model import VoiceModel
from voicegame.hearing.voices.voice import Voice

# Frames of quiet after which an utterance is over.
_AFTER_A_SURE_PHRASE = 8
_AFTER_A_DOUBTFUL_PHRASE = 11
_AFTER_WHAT_MAY_GO_ON = 14  # "ice", which may become "ice cream"
USUAL_PATIENCE = 17
_AFTER_A_BEGINNING = 28  # "polar", or a name in a free-for-all
_SOMETIMES_A_BEGINNING, _MOSTLY_A_BEGINNING = 0.1, 3.0  # how much likelier it is to go on than to end
_CONCEIVABLE, _POSSIBLE, _LIKELY, _BEYOND_A_GUESS = 0.02, 0.3, 0.5, 0.7
_MOST_CUTS = 2  # within one another
_LONGEST_NOISE = 1.0  # seconds; what is longer and has no words is talk from across the room
_SHORTEST_BEGINNING = 2  # letters


@dataclass(frozen=True)
class Interpretation:
    heard: tuple[Heard, ...]
    remarks: tuple[Heard, ...]  # those of them that are other talk
    patience: int  # frames
    is_final: bool = True  # or another look may find more


def seconds(frames: int) -> float:
    return frames * FRAME / RATE


def interpret(
    recogniser: Recogniser, utterance: Utterance, expectation: Expectation, voices: VoiceModel | None = None
) -> Iterator[Interpretation]:
    """What an utterance says, as far as is known after each look at it, so that the caller can stop between looks.

    If the whole means nothing, an answer may yet follow a remark, or stand out from it.
    """
    book = phrasebook(expectation)

    def hear(part: Utterance) -> Heard:
        heard = recogniser.recognise(part.samples, expectation)
        voice = Voice(voices.voiceprint(part.speech) if voices else None)
        return replace(heard, start=seconds(part.start), end=seconds(part.end), amid_talk=part.amid_talk, voice=voice)

    @cache
    def is_meant(heard: Heard) -> bool:
        texts = (Candidate(heard.text, heard.confidence), *heard.others)
        understood = (each.confidence for each in texts if each.phrase and expectation.understands(each.phrase))
        return is_expected(heard) or sum(understood) >= _POSSIBLE

    def concluded(heard: list[Heard]) -> Interpretation:
        remarks = tuple(each for each in heard if not is_meant(each) and _is_long(each))
        return Interpretation(tuple(heard), remarks, _patience(heard[-1], expectation))

    def hear_next(part: Utterance) -> Generator[Interpretation, None, Heard]:
        yield replace(concluded([whole]), patience=USUAL_PATIENCE, is_final=False)
        return hear(part)

    def parted(part: Utterance, whole: Heard, cuts_left: int) -> Generator[Interpretation, None, list[Heard]]:
        if is_meant(whole) or not cuts_left:
            return [whole]
        share = _share_before_last_phrase(whole.text, book)
        halves = part.cut_near(share) if share else part.halves() if part is utterance else None
        if halves is None:
            return [whole]
        head, tail = halves
        last = yield from hear_next(tail)
        parts = yield from parted(tail, last, cuts_left - 1)
        if head.could_be_answer and (share or any(map(is_expected, parts))):
            goes_on_as_talk = not any(map(is_expected, parts))
            first = yield from hear_next(replace(head, amid_talk=True) if goes_on_as_talk else head)
            parts = (yield from parted(head, first, cuts_left - 1)) + parts
        return parts if any(map(is_expected, parts)) else [whole]

    whole = hear(utterance)
    if expectation.is_dictation:
        yield Interpretation((whole,), (), USUAL_PATIENCE)
        return
    is_clear_remark = len(whole.text.split()) > 1 and whole.confidence >= _LIKELY
    loudest = None if is_meant(whole) or is_clear_remark else utterance.loudest_part()
    if loudest and is_expected(word := (yield from hear_next(loudest))):
        yield Interpretation((word,), (), _AFTER_A_SURE_PHRASE)
        return
    heard: list[Heard] = []
    for each in (yield from parted(utterance, whole, _MOST_CUTS)):
        heard[-1:] = _joined([*heard[-1:], each], expectation, voices)
    yield concluded(heard)


def _is_long(heard: Heard) -> bool:
    return len(heard.text.split()) > 1 if heard.text else heard.end - heard.start > _LONGEST_NOISE


def _share_before_last_phrase(text: str, book: Phrasebook) -> float:
    """How far into a transcript another speaker may have begun, with hardly a pause; 0 if nothing suggests it."""
    words = text.split()
    for at in range(len(words) - 1, 0, -1):
        head, tail, mark = letters("".join(words[:at])), letters("".join(words[at:])), words[at - 1][-1]
        if head and tail and (mark in ".!?" or (book.share(tail) and (mark == "," or book.share(head)))):
            return len(head) / len(head + tail)
    return 0.0


def _joined(parts: list[Heard], expectation: Expectation, voices: VoiceModel | None) -> list[Heard]:
    """Halves that are clear only apart may still make one phrase: "Sam" and "ship"."""
    if len(parts) < 2 or not all(map(is_expected, parts)):
        return parts
    head, tail = parts
    first, last = head.candidates[0], tail.candidates[0]
    phrase = phrasebook(expectation).phrases.get(letters(first.phrase + last.phrase))
    if phrase is None or (voices and voices.are_two_people(head.voice, tail.voice)):
        return parts
    whole = Candidate(phrase, last.confidence * first.confidence)
    return [replace(head, end=tail.end, text=phrase, confidence=whole.confidence, candidates=(whole,), others=())]


def is_expected(heard: Heard) -> bool:
    return sum(candidate.confidence for candidate in heard.candidates) >= _LIKELY


def _patience(heard: Heard, expectation: Expectation) -> int:
    book = phrasebook(expectation)
    written = letters(heard.text)
    begins_a_phrase = len(written) >= _SHORTEST_BEGINNING and book.share_going_on(written)
    if not is_expected(heard):
        return _AFTER_A_BEGINNING if begins_a_phrase else USUAL_PATIENCE
    best = heard.candidates[0]
    key = letters(best.phrase)
    # Half a phrase, "sweet", can only be matched to other words, such as "sleet".
    is_doubtful_match = begins_a_phrase and key != written and best.confidence < _BEYOND_A_GUESS
    if is_doubtful_match or _may_be_half_an_answer(heard, book):
        return _AFTER_A_BEGINNING
    going_on = book.share_going_on(key) / (book.share(key) or 1)
    if going_on > _MOSTLY_A_BEGINNING:
        return _AFTER_A_BEGINNING
    if going_on > _SOMETIMES_A_BEGINNING:
        return _AFTER_WHAT_MAY_GO_ON
    return _AFTER_A_SURE_PHRASE if best.confidence >= _BEYOND_A_GUESS else _AFTER_A_DOUBTFUL_PHRASE


def _may_be_half_an_answer(heard: Heard, book: Phrasebook) -> bool:
    """The likeliest phrase holds no answer, but a less likely transcript begins one."""
    if book.answers_in(heard.candidates[0].phrase):
        return False
    keys = (letters(each.phrase) for each in heard.others if each.confidence >= _CONCEIVABLE)
    return any(book.answers.share_beginning(key) and book.share_going_on(key) for key in keys)
