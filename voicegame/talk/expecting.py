"""What to listen for when a word is due. The legal answers weigh 1 together, and all else is relative to that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import takewhile

from voicegame.hearing.heard import Expectation
from voicegame.talk import adjustments, commands
from voicegame.talk.answers import Kind, Turn, read_answer
from voicegame.talk.requests import Command
from voicegame.talk.templates import shares_of_phrases
from voicegame.words.lexicon import Lexicon
from voicegame.words.spelling import first_letter
from voicegame.words.wordlist import Tier

Weighted = Iterator[tuple[str, float]]

_LEAST_TOTAL = 10 * Tier.TYPICAL.value  # where few words are legal, they do not become certain
_PLURAL = 0.1
_FRAMES = {"a {}": 0.03, "the {}": 0.01, "um, {}": 0.02, "uh, {}": 0.02, "how about {}": 0.01, "lightning, {}": 0.01}
_NAMED_CARD = 0.02
_CORRECTION = 0.02
_MOST_FRAMED = 200  # rarer words with a filler are left to the free transcript
_MOST_NAMED = 800
_NAME_FIRST, _NAME_LAST = 1.5, 0.5  # in a free-for-all, shared among the players
_NAME_ALONE = 0.01
_COMMAND, _SETTING, _REPLY = 0.02, 0.001, 0.5
# Illegal words and remarks are listened for too, or the nearest legal word would stand in for them.
_WRONG_CARD, _WRONG_LETTER, _USED, _REMARK = 0.05, 0.005, 0.003, 0.001


@lru_cache(maxsize=4)
def expectation_for(turn: Turn) -> Expectation:
    cards = tuple(dict.fromkeys(turn.cards))
    words = {card: dict(_words(turn.lexicon, card, turn.letter)) for card in cards}
    for listed in words.values():
        for word in turn.used:
            listed.pop(word, None)
    legal = _summed(pair for listed in words.values() for pair in listed.items())
    total = max(sum(legal.values()), _LEAST_TOTAL)
    answers = _summed([*legal.items(), *_framed(legal, words, turn), *_with_names(words, turn)])
    phrases = {word: weight / total for word, weight in (dict(_illegal(turn)) | answers).items()}
    phrases |= dict.fromkeys(turn.lexicon.remarks(turn.letter) if turn.letter else (), _REMARK)
    phrases |= dict.fromkeys(turn.used, _USED)
    phrases |= dict.fromkeys(turn.players, _NAME_ALONE)
    for command in turn.commands:
        for phrase, share in shares_of_phrases(command, turn.players, brevity=1).items():
            phrases[phrase] = phrases.get(phrase, 0.0) + share * _weight(command)
    names = turn.players if turn.hands else ()
    return Expectation(phrases, answers=legal.keys(), understands=partial(_understands, turn), names=names)


def _understands(turn: Turn, text: str) -> bool:
    """In a free-for-all a longer text may be two players' answers, so the hearing should try to part it."""
    verdict = read_answer(text, turn)
    return verdict.kind is Kind.COMMAND or (bool(verdict.belongs) and not turn.hands)


def _summed(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = {}
    for phrase, weight in pairs:
        sums[phrase] = sums.get(phrase, 0.0) + weight
    return sums


def _commonest(weights: Mapping[str, float], most: int) -> list[tuple[str, float]]:
    return list(Counter(weights).most_common(most))


def _words(lexicon: Lexicon, category: str, letter: str | None) -> Weighted:
    for entry in lexicon.entries(category, letter):
        if entry.is_derived and letter is None:
            return
        for form in entry.forms:
            if letter is None or form == entry.word or first_letter(form) == letter.upper():
                yield form, entry.weight
        if entry.weight >= Tier.COMMON.value and (plural := _plural(lexicon, entry.word)) and plural not in entry.forms:
            yield plural, entry.weight * _PLURAL


_plural = lru_cache(maxsize=8192)(Lexicon.plural)


def _framed(legal: Mapping[str, float], words: Mapping[str, Mapping[str, float]], turn: Turn) -> Weighted:
    frames = _FRAMES | ({"I said {}": _CORRECTION} if commands.I_SAID in turn.commands else {})
    for word, weight in _commonest(legal, _MOST_FRAMED):
        yield from ((frame.format(word), weight * share) for frame, share in frames.items())
        yield from ((f"{card}, {word}", words[card][word] * _NAMED_CARD) for card in words if word in words[card])


def _with_names(words: Mapping[str, Mapping[str, float]], turn: Turn) -> Weighted:
    for name, hand in turn.hands.items():
        own = _summed(pair for card in dict.fromkeys(hand) for pair in words.get(card, {}).items())
        for word, weight in _commonest(own, _MOST_NAMED):
            yield f"{name}, {word}", weight * _NAME_FIRST / len(turn.hands)
            yield f"{word}, {name}", weight * _NAME_LAST / len(turn.hands)


def _illegal(turn: Turn) -> Weighted:
    for category in turn.lexicon.categories:
        if category in turn.cards:
            share, entries = _WRONG_LETTER, turn.lexicon.entries(category)
        else:
            share, entries = _WRONG_CARD, turn.lexicon.entries(category, turn.letter)
        common = takewhile(lambda entry: entry.weight >= Tier.COMMON.value, entries)
        yield from ((entry.word, entry.weight * share) for entry in common)


def _weight(command: Command) -> float:
    return _REPLY if command in commands.REPLIES else _SETTING if command in adjustments.ANY_SETTING else _COMMAND
