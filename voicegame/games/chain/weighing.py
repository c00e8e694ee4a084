"""How far to trust what was heard: accept when sure, ask when in doubt, refuse only what was clear."""

import re
from dataclasses import dataclass, replace

from voicegame.games.chain.answers import IGNORED, Kind, Turn, Verdict, read_answer
from voicegame.hearing.heard import Heard
from voicegame.hearing.phrasebook import letters
from voicegame.talk import sureness
from voicegame.talk.intent_sets import MOVES
from voicegame.talk.topics import EXAMPLES
from voicegame.words.judgement import Reason

_WORD_SECONDS = 0.15, 1.1
_MOST_CANDIDATES = 8
_UNFORESEEN = 5.0  # on the odds of a legal transcript that the expectation lacked, and so could not favour
_MENDED = 0.3  # on the odds of one that only nearly spells a legal word
_SAME_AGAIN = 5.0  # on the odds of a word for which an earlier try spoke too
_BREAKS = re.compile(r"[.!?…]+\s|\b(?:h[aeo]\W*){2,}\s", re.IGNORECASE)  # a sentence's end, or laughter


@dataclass
class _Meaning:
    """Hypotheses that come to the same thing, such as "ship", "um, ship" and "ships"."""

    verdicts: dict[Verdict, float]

    @property
    def confidence(self) -> float:
        return sum(self.verdicts.values())

    @property
    def verdict(self) -> Verdict:
        """The likeliest, but without a player's name that is in doubt: the host can ask for that."""
        best = max(self.verdicts, key=lambda verdict: self.verdicts[verdict])
        named = sum(confidence for verdict, confidence in self.verdicts.items() if verdict.player == best.player)
        return best if named >= sureness.SURE * self.confidence else replace(best, player=None)


def weigh(heard: Heard, turn: Turn, earlier: Heard | None = None) -> Verdict:
    """The verdict on an utterance. `earlier` is the same player's last try, which was doubted or refused."""
    if heard.typed:
        return read_answer(heard.text, turn, typed=True)
    meanings = [meaning for meaning in _meanings(heard, turn) if not _is_parroted(meaning.verdict, turn)]
    if earlier is not None and not earlier.typed:
        meanings = _pooled(meanings, _meanings(earlier, turn), turn)
    for meaning in meanings:
        if meaning.confidence >= _needed(meaning.verdict, heard, turn):
            return meaning.verdict
    for meaning in meanings:
        needed = sureness.LIKELY if _may_be_talk(heard, meaning.verdict) else sureness.WORTH_ASKING
        if meaning.verdict.kind is Kind.ACCEPTED and meaning.confidence >= needed:
            return replace(meaning.verdict, kind=Kind.ASK)
    if meanings and _is_worth_refusing(meanings[0], heard, turn):
        return meanings[0].verdict
    return _answer_among_talk(heard, turn)


def _is_parroted(verdict: Verdict, turn: Turn) -> bool:
    """Whether the word is an example from the prompt, off its own letter. Noise can come back as one."""
    word = (verdict.word or "").title()
    return word in EXAMPLES and word[0] != turn.letter


def _needed(verdict: Verdict, heard: Heard, turn: Turn) -> float:
    if verdict.kind is Kind.REFUSED:
        if heard.amid_talk:
            return float("inf")
        is_word = verdict.reason is not Reason.UNKNOWN or turn.lexicon.is_word(verdict.word or "")
        return sureness.LIKELY if is_word else sureness.LIKELY_NON_WORD
    if heard.amid_talk:
        return sureness.SURE_AMID_TALK
    if verdict.command is None:
        return sureness.SURE
    # The host never asks about a command, so one that the free transcript bears out needs less.
    is_borne_out = read_answer(heard.text, turn).command == verdict.command
    if verdict.command.intent in MOVES:
        return sureness.SURE if is_borne_out else sureness.SURE_OF_A_MOVE
    return sureness.LIKELY if is_borne_out else sureness.SURE


def _is_worth_refusing(meaning: _Meaning, heard: Heard, turn: Turn) -> bool:
    """Whether to refuse a word that is only probable. With nothing to ask about, that serves better than silence."""
    verdict = meaning.verdict
    is_lone_word = not _may_be_talk(heard, verdict) and turn.lexicon.is_word(verdict.word or "")
    return verdict.kind is Kind.REFUSED and is_lone_word and meaning.confidence >= sureness.WORTH_REFUSING


def _may_be_talk(heard: Heard, verdict: Verdict) -> bool:
    """Whether this is unlike an answer, which is a word of a word's length with no talk around it."""
    shortest, longest = _WORD_SECONDS
    words = len((verdict.word or "").split()) + (1 if verdict.player else 0)
    is_wordy = len(heard.text.split()) > words
    return heard.amid_talk or heard.after_talk or is_wordy or not shortest < heard.end - heard.start < longest * words


def _meanings(heard: Heard, turn: Turn) -> list[_Meaning]:
    """What the utterance may mean, likeliest first and without talk."""
    hypotheses = [(read_answer(each.phrase, turn), each.confidence) for each in heard.candidates[:_MOST_CANDIDATES]]
    scale = 1.0
    if heard.text and all(letters(each.phrase) != letters(heard.text) for each in heard.candidates):
        verdict = read_answer(heard.text, turn)
        confidence = min(heard.confidence, max(0.0, 1 - sum(confidence for _, confidence in hypotheses)))
        if verdict.kind is Kind.ACCEPTED and _is_mended(verdict, heard.text, turn):
            confidence *= _MENDED
        elif verdict.kind in (Kind.ACCEPTED, Kind.COMMAND):
            scale = 1 / (1 + confidence * (_UNFORESEEN - 1))
            confidence *= _UNFORESEEN
        hypotheses.append((verdict, confidence))
    meanings: dict[Verdict, _Meaning] = {}
    for verdict, confidence in hypotheses:
        if verdict.kind is not Kind.IGNORED:
            same = next((known for known in meanings if _agree(meanings[known].verdict, verdict, turn)), verdict)
            verdicts = meanings.setdefault(same, _Meaning({})).verdicts
            verdicts[verdict] = verdicts.get(verdict, 0.0) + confidence * scale
    return sorted(meanings.values(), key=lambda meaning: -meaning.confidence)


def _is_mended(verdict: Verdict, text: str, turn: Turn) -> bool:
    return letters(verdict.word or "") not in letters(text) and not turn.lexicon.is_word(text)


def _agree(a: Verdict, b: Verdict, turn: Turn) -> bool:
    if a.kind is not b.kind or a.command != b.command:
        return False
    return a.command is not None or turn.lexicon.same_word(a.word or "", b.word or "")


def _pooled(now: list[_Meaning], before: list[_Meaning], turn: Turn) -> list[_Meaning]:
    """`now`, its likeliest word raised if it was heard `before`. No other is: the player may be correcting the host."""
    if not now or now[0].verdict.kind is not Kind.ACCEPTED:
        return now
    best, *others = now
    support = sum(old.confidence for old in before if _agree(old.verdict, best.verdict, turn))
    gain = 1 + (_SAME_AGAIN - 1) * min(1.0, support / sureness.LIKELY)
    scale = gain / (1 + best.confidence * (gain - 1))
    return [_Meaning({verdict: confidence * scale for verdict, confidence in best.verdicts.items()}), *others]


def _answer_among_talk(heard: Heard, turn: Turn) -> Verdict:
    """A question about an answer that runs on from a laugh or a remark, and so shows only as a sentence of its own."""
    sentences = [sentence for sentence in _BREAKS.split(heard.text) if letters(sentence)]
    if sentences != [heard.text]:
        for sentence in sentences:
            verdict = read_answer(sentence, turn)
            if verdict.kind is Kind.ACCEPTED and not _is_mended(verdict, sentence, turn):
                return replace(verdict, kind=Kind.ASK)
    return IGNORED
