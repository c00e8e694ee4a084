"""From what was heard to a verdict: accept when sure, ask when in doubt, refuse only what was clear."""

import re
from dataclasses import dataclass, replace

from voicegame.hearing.heard import Candidate, Heard
from voicegame.hearing.phrasebook import letters
from voicegame.hearing.voices.model import are_two_people
from voicegame.talk import sureness
from voicegame.talk.answers import IGNORED, MISSED, Kind, Turn, Verdict, read_answer
from voicegame.talk.reading import in_context
from voicegame.words.judgement import Reason
from voicegame.words.wordlist import Tier

LEGAL = (Kind.ACCEPTED, Kind.ASK)
_MOST_CANDIDATES = 8
_WORDS_OVERHEARD = 3  # a phrase that leaves so many words of a clear sentence unexplained was not said
_NAME_AGREED = 0.7  # of a word's share, for the player's name that came with it
# Factors on a transcript's odds, for what the recogniser could not know.
_OATH = 40.0  # swearing is never expected, and so would lose to a legal word that is only near
_MENDED = 0.3  # it only nearly spells a legal word
_NO_WORD = 0.4  # nobody says what is no word at all
_SAME_AGAIN = 5.0  # an earlier try spoke for it too
_BREAKS = re.compile(r"[.!?…]+\s|\b(?:h[aeo]\W*){2,}\s", re.IGNORECASE)  # a sentence's end, or laughter


@dataclass
class Meaning:
    """Transcripts that come to the same thing, such as "ship", "um, ship" and "ships"."""

    verdicts: list[tuple[Verdict, float]]  # each with its share
    is_borne_out: bool = False  # the free transcript is among them

    @property
    def share(self) -> float:
        return sum(share for _, share in self.verdicts)

    @property
    def verdict(self) -> Verdict:
        """The likeliest, but without a player's name that is in doubt: the host can ask for that."""
        sums: dict[Verdict, float] = {}
        for verdict, share in sorted(self.verdicts, key=lambda pair: -pair[1]):  # so a guess stays a guess
            sums[verdict] = sums.get(verdict, 0.0) + share
        best = max(sums, key=lambda verdict: sums[verdict])
        named = sum(share for verdict, share in self.verdicts if verdict.player == best.player)
        return best if named >= _NAME_AGREED * self.share else replace(best, player=None)


def weigh(heard: Heard, turn: Turn, earlier: Heard | None = None) -> Verdict:
    """What to do about an utterance. `earlier` is the same player's last try, which was doubted or refused."""
    is_anothers = earlier is not None and are_two_people(earlier.voice, heard.voice)
    return replace(_weighed(heard, turn, None if is_anothers else earlier), voice=heard.voice)


def _weighed(heard: Heard, turn: Turn, earlier: Heard | None) -> Verdict:
    if heard.typed:
        return _in_context(read_answer(heard.text, turn, typed=True), heard, 1.0)
    found, talk = meanings(heard, turn)
    if earlier is not None and not earlier.typed:
        found = _pooled(found, meanings(earlier, turn)[0], turn)
    chances = [sureness.confidence(each.share, heard, is_borne_out=each.is_borne_out) for each in found]
    rated = [
        (_doubted(each, chance, heard, turn), chance / max(1, sum(chances)))
        for each, chance in zip(found, chances, strict=True)
        if not _is_part_of_talk(each.verdict, chance, heard) and not _is_contradicted_again(each, heard, earlier, turn)
    ]
    for verdict, confidence in rated:
        if confidence >= _needed(verdict):
            return _in_context(verdict, heard, confidence)
    of_a_legal_word = sum(confidence for verdict, confidence in rated if verdict.kind in LEGAL)
    of_a_try = max(sureness.chance_of_a_try(1 - talk, heard), of_a_legal_word)
    if of_a_try < sureness.WORTH_AN_ANSWER or turn.lexicon.is_blocked(heard.text):
        return _answer_among_talk(heard, turn) or IGNORED
    for verdict, confidence in rated:
        if verdict.kind in LEGAL and confidence >= sureness.WORTH_ASKING:
            return replace(verdict, kind=Kind.ASK)
    for verdict, confidence in rated:
        if verdict.kind is Kind.REFUSED and confidence >= sureness.WORTH_REFUSING:
            return verdict
    return _answer_among_talk(heard, turn) or MISSED


def in_reply_to(offered: str | None, verdict: Verdict, turn: Turn) -> Verdict:
    """The verdict on a reply to "did you say `offered`?". That word again is a yes, even if it is no clearer."""
    is_repeated = offered and verdict.kind is Kind.ASK and turn.lexicon.same_word(offered, verdict.word or "")
    return replace(verdict, kind=Kind.ACCEPTED) if is_repeated else verdict


def meanings(heard: Heard, turn: Turn) -> tuple[list[Meaning], float]:
    """What an utterance may mean, likeliest first, and the share that is left to mere talk or noise."""
    expected = heard.candidates[:_MOST_CANDIDATES]
    unexpected = list(heard.others)
    if heard.text and all(letters(each.phrase) != letters(heard.text) for each in heard.candidates):
        left = 1 - sum(each.confidence for each in expected)
        unexpected.append(Candidate(heard.text, max(0.0, min(heard.confidence, left))))
    judged = [(each, _read_by_ear(each.phrase, turn)) for each in (*expected, *unexpected)]
    shares = [
        each.confidence * (_expected_factor if each in expected else _unexpected_factor)(each.phrase, verdict, turn)
        for each, verdict in judged
    ]
    total = max(1e-9, 1 + sum(shares) - sum(each.confidence for each, _ in judged))
    found: list[Meaning] = []
    talk = heard.no_speech / total
    for (each, verdict), share in zip(judged, shares, strict=True):
        if verdict.kind is Kind.IGNORED or _is_too_short(each.phrase, heard):
            talk += share / total
            continue
        if verdict.kind is Kind.MISSED:
            continue
        if (same := next((known for known in found if _agree(known.verdict, verdict, turn)), None)) is None:
            found.append(same := Meaning([]))
        same.verdicts.append((verdict, share / total))
        same.is_borne_out |= letters(each.phrase) == letters(heard.text) and not _is_mended(verdict, each.phrase, turn)
    return sorted(found, key=lambda meaning: -meaning.share), talk


def _doubted(meaning: Meaning, chance: float, heard: Heard, turn: Turn) -> Verdict:
    """Its verdict, as a question if being legal is the most that speaks for the word."""
    verdict = meaning.verdict
    if verdict.kind is not Kind.ACCEPTED:
        return verdict
    weights = [entry.weight for card, entry in turn.lexicon.listings(verdict.word or "").items() if card in turn.cards]
    is_rare = bool(weights) and max(weights) <= Tier.RARE.value
    is_evident = chance >= sureness.SURE_OF_A_RARE_WORD or heard.clarity >= sureness.CLEAR_WORD
    is_too_rare = is_rare and not (meaning.is_borne_out and is_evident)
    return replace(verdict, kind=Kind.ASK) if is_too_rare or _is_contradicted(meaning, heard, turn) else verdict


def _is_contradicted(meaning: Meaning, heard: Heard, turn: Turn) -> bool:
    """Whether a real word that sounds different was clearly heard."""
    return not meaning.is_borne_out and heard.clarity >= sureness.CLEAR_WORD and turn.lexicon.is_word(heard.text)


def _is_contradicted_again(meaning: Meaning, heard: Heard, earlier: Heard | None, turn: Turn) -> bool:
    """A second clear "tiger" is no yes to "did you say Tigger?"."""
    is_the_same = earlier is not None and letters(earlier.text) == letters(heard.text)
    return is_the_same and _is_contradicted(meaning, heard, turn)


def _is_part_of_talk(verdict: Verdict, chance: float, heard: Heard) -> bool:
    """A piece of a sentence may be any word. What follows a remark is mostly the next, so it must look like a try."""
    if verdict.kind is Kind.REFUSED:
        return heard.amid_talk or (heard.after_talk and verdict.reason is Reason.LETTER)
    is_sentence = len(heard.text.split()) > _WORDS_OVERHEARD
    is_guess = verdict.request.is_guess if verdict.request else verdict.kind is Kind.ASK and is_sentence
    least = sureness.SURE_OF_A_GUESS_AFTER_TALK if is_guess else sureness.WORTH_ASKING_AFTER_TALK
    return heard.after_talk and chance < least


def _is_too_short(phrase: str, heard: Heard) -> bool:
    unexplained = len(heard.text.split()) - len(phrase.split())
    return heard.clarity >= sureness.CLEAR_SENTENCE and unexplained >= _WORDS_OVERHEARD


def _in_context(verdict: Verdict, heard: Heard, confidence: float) -> Verdict:
    return replace(verdict, request=verdict.request and in_context(verdict.request, heard, confidence))


def _read_by_ear(text: str, turn: Turn) -> Verdict:
    """What a transcript means, allowing for the recogniser's own mistakes."""
    verdict = read_answer(text, turn)
    if _is_mended(verdict, text, turn):
        return replace(verdict, kind=Kind.ASK)
    if verdict.request and verdict.request.is_guess and len(text.split()) == 1:
        return IGNORED if turn.lexicon.is_table_talk(text) else MISSED  # more often an answer misheard
    if verdict.kind is Kind.REFUSED and turn.lexicon.is_table_talk(text):
        return IGNORED  # "nice one" does not offer Nice
    if verdict.reason not in (Reason.CATEGORY, Reason.UNKNOWN):
        return verdict
    # It writes a name that it does not know as one that it does: "Evie" for "Eevee".
    alike = (read_answer(word, turn) for word in turn.lexicon.spelled_alike(text, turn.cards))
    return next((each for each in alike if each.kind is Kind.ACCEPTED), verdict)


def _expected_factor(text: str, verdict: Verdict, turn: Turn) -> float:
    """An expected transcript has had its favour, unless it is a wrong word that sounds like the legal one."""
    if verdict.kind is not Kind.ACCEPTED or " " in text or not _is_respelled(verdict, text):
        return 1.0
    return 1.0 if turn.lexicon.same_word(text, verdict.word or "") else sureness.UNFORESEEN


def _unexpected_factor(text: str, verdict: Verdict, turn: Turn) -> float:
    """For a transcript that was not expected. An answer inside a sentence has had its favour."""
    if turn.lexicon.is_blocked(text):
        return _OATH
    if verdict.reason is Reason.UNKNOWN and not turn.lexicon.is_word(verdict.word or ""):
        return _NO_WORD
    if _is_mended(verdict, text, turn):
        return _MENDED
    is_inside = len(text.split()) > len((verdict.word or text).split())
    return sureness.UNFORESEEN if verdict.kind in (Kind.ACCEPTED, Kind.COMMAND) and not is_inside else 1.0


def _needed(verdict: Verdict) -> float:
    if verdict.kind is Kind.REFUSED:
        return sureness.SURE_OF_A_WRONG_WORD
    return sureness.SURE_OF[verdict.request.command.stakes] if verdict.request else sureness.SURE_OF_A_WORD


def _is_respelled(verdict: Verdict, text: str) -> bool:
    return verdict.kind in LEGAL and letters(verdict.word or "") not in letters(text)


def _is_mended(verdict: Verdict, text: str, turn: Turn) -> bool:
    return _is_respelled(verdict, text) and not turn.lexicon.is_word(text)


def _agree(a: Verdict, b: Verdict, turn: Turn) -> bool:
    if (a.kind in LEGAL) != (b.kind in LEGAL) or a.request != b.request:
        return False
    words = a.word or "", b.word or ""
    return a.request is not None or turn.lexicon.same_word(*words) or turn.lexicon.sound_the_same(*words)


def _pooled(now: list[Meaning], before: list[Meaning], turn: Turn) -> list[Meaning]:
    """The likeliest word gains for having been heard before. No other does: the player may be correcting the host."""
    if not now or now[0].verdict.kind is not Kind.ACCEPTED:
        return now
    best, *others = now
    support = sum(old.share for old in before if _agree(old.verdict, best.verdict, turn))
    gain = 1 + (_SAME_AGAIN - 1) * min(1.0, support / sureness.SURE)
    scale = gain / (1 + best.share * (gain - 1))
    return [replace(best, verdicts=[(verdict, share * scale) for verdict, share in best.verdicts]), *others]


def _answer_among_talk(heard: Heard, turn: Turn) -> Verdict | None:
    """An answer with no pause between it and a laugh or a remark shows only as a sentence of its own."""
    sentences = [sentence for sentence in _BREAKS.split(heard.text) if letters(sentence)]
    if sentences != [heard.text]:
        for sentence in sentences:
            verdict = read_answer(sentence, turn)
            if verdict.kind is Kind.ACCEPTED and not _is_mended(verdict, sentence, turn):
                return replace(verdict, kind=Kind.ASK)
    return None
