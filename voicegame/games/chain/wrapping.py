"""Finding the words that a sentence may offer as its answer: "ooh, I know, tiger", or "turtle, no wait, tiger"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from voicegame.talk.intents import plain, vocabulary
from voicegame.words.lexicon import Lexicon

_LONGEST_ENTRY = 5
_ARTICLES = frozenset({"a", "an", "the"})
_NEGATIONS = frozenset({"not", "isnt", "wasnt", "never", "didnt"})
_SAYING = vocabulary("say said mean meant")  # "I never said turtle" denies the word as "not turtle" does
_SECOND_THOUGHTS = vocabulary("no nope wait mean meant actually sorry rather instead or make change scratch")
_EXCLAMATIONS = vocabulary(
    "bam bang blimey boom booyah bro buddy darling dear dude eh folks gotcha grr guys hooray innit jeez kapow lah lol "
    "mate nah oops phew rawr roar sir tada voila whoop woo woohoo wow yaar yay yo yum yummy"
)
_LEADING_UP = vocabulary(
    "a again aha allowed alright an and answer as be but can card choose could count counts course definitely does "
    "dunno duh easy final fine for from gimme go going gonna gosh got guess hang have hey hold how about I I'd I'll "
    "I'm I've if is it it's just know let let's letter like lightning may maybe me mind mine my never obviously of "
    "ok okay on one part peasy perhaps pick play please probably quick reckon right said say see shall simple so "
    "starts suppose sure surely take thanks that that's the then think to try turn use using want well what will "
    "with word work works would yeah yes begin begins beginning start starting end ends ending in"
)
# A sentence made of these and one other word offers that word. Any other sentence is left to the sentence model.
_WRAPPING = _SECOND_THOUGHTS | _EXCLAMATIONS | _LEADING_UP
_HESITATION = re.compile(r"u+[hm]+|e+[rh]+m*|a+r*g*h+|o+h*|h*m+|u+g+h+|(?:ha)+|[a-z]")
_STAMMER = re.compile(r"\b(\w{1,3})-(?=(?:\1\w{0,2}-)*\1\w)", re.IGNORECASE)
_PAUSES = ",:;.!?…—–-"


@dataclass(frozen=True)
class Reading:
    """One way to split an utterance into the word and what is said about it."""

    words: Sequence[str]
    card: str | None = None
    lightning: bool = False
    player: str | None = None


@dataclass(frozen=True)
class Offer:
    reading: Reading
    masked: str  # the sentence, with {word}, {card}, {name} and, for a word that it drops, {other}
    is_plain: bool  # all the rest is known wrapping
    stands_out: bool  # its own clause is wrapping, but for one word that may describe it
    is_whole: bool  # no word stands right beside it that could be part of it


@dataclass(frozen=True)
class _Piece:
    """A word of the sentence, or several that make one listed entry."""

    text: str
    ends_in_a_pause: bool
    is_listed: bool = False
    is_content: bool = False  # no wrapping, function word, card or player
    card: str | None = None
    player: str | None = None

    @property
    def key(self) -> str:
        return plain(self.text)

    @property
    def may_wrap(self) -> bool:
        return bool(self.card or self.player) or _is_wrapping(self.key) or self.key in _NEGATIONS


def offers(text: str, lexicon: Lexicon, players: Sequence[str], last_word: str = "") -> list[Offer]:
    """Each word that the sentence may be offering. Left out are those that it denies, takes back or only answers."""
    pieces = _without_stammers(list(_pieces(text, lexicon, players)))
    runs = _runs(pieces)
    dropped = [run for run in runs if _is_denied(run, pieces)]
    dropped += [run for run, later in pairwise(runs) if later not in dropped and _is_replaced(run, later, pieces)]
    dropped += [run for run in runs[:-1] if all(pieces[at].key == plain(last_word) for at in run)]
    found = []
    for run in (run for run in runs if run not in dropped):
        # Of two things, the first only describes the second: a tiger prawn is no tiger.
        is_compound = len(run) == 2 and (pieces[run[1]].is_listed or len(text.split()) == 2)
        parts = [range(at, at + 1) for at in (run[1:] if is_compound else run) if pieces[at].is_listed]
        for span in dict.fromkeys([run, *parts]):
            found.append(_offer(span, pieces, dropped, is_whole=span == run))
    return found


def _pieces(text: str, lexicon: Lexicon, players: Sequence[str]) -> Iterator[_Piece]:
    text = re.sub(r"don['’]?t know", "dunno", _STAMMER.sub(r"\1- ", text), flags=re.IGNORECASE)
    spaced = re.sub(r"([,:;…—–]|\.{2,})", r"\1 ", text).replace(" - ", ", ")
    words = [word for word in spaced.split() if plain(word)]
    names = {plain(name): name for name in players}
    while words:
        length = _entry_length(words, lexicon)
        said, words = " ".join(words[:length]), words[length:]
        piece = _Piece(said.strip(_PAUSES + '"“”()'), said.rstrip('"”)')[-1] in _PAUSES)
        if piece.key in names:
            yield replace(piece, player=names[piece.key])
        elif _is_wrapping(piece.key) or lexicon.is_table_talk(piece.text):
            yield piece
        elif card := lexicon.category_named(piece.text):
            yield replace(piece, card=card)
        else:
            yield replace(piece, is_content=True, is_listed=lexicon.is_listed(piece.text))


def _entry_length(words: Sequence[str], lexicon: Lexicon) -> int:
    """How many of these words make the listed entry that they begin with, or 1."""
    if plain(words[0]) in _ARTICLES:  # it tells the sentence model that the word may belong to the sentence
        return 1
    for length in range(min(_LONGEST_ENTRY, len(words)), 1, -1):
        said = " ".join(words[:length])
        is_unbroken = not any(word[-1] in ",:;!?…-" for word in words[: length - 1])
        if is_unbroken and not all(map(_is_wrapping, plain(said).split())) and lexicon.is_listed(said):
            return length
    return 1


def _is_wrapping(word: str) -> bool:
    return word in _WRAPPING or _HESITATION.fullmatch(word) is not None


def _without_stammers(pieces: list[_Piece]) -> list[_Piece]:
    """Without the false starts of a word: "ti ti tiger", "tuh- tiger" and "tiger, tiger" are each one tiger."""
    kept: list[_Piece] = []
    for piece in reversed(pieces):
        word = kept[-1].key if kept and kept[-1].is_content else ""
        is_cut_off = word.startswith(piece.key) and (piece.ends_in_a_pause or len(piece.key) <= 3 or word == piece.key)
        is_its_sound = re.fullmatch(r"[^aeiou]{1,2}[aeu]h?", piece.key) and word[:1] == piece.key[0]
        if not (is_cut_off or (is_its_sound and piece.is_content)):
            kept.append(piece)
    return kept[::-1]


def _runs(pieces: Sequence[_Piece]) -> list[range]:
    """Where content words stand together, with no pause between them. "Not turtle tortoise" has one, unwritten."""
    runs: list[range] = []
    for at in (at for at, piece in enumerate(pieces) if piece.is_content):
        is_next = bool(runs) and runs[-1].stop == at and not pieces[at - 1].ends_in_a_pause
        if is_next and not (_is_denied(runs[-1], pieces) and _is_rival(pieces[at], pieces[at - 1])):
            runs[-1] = range(runs[-1].start, at + 1)
        else:
            runs.append(range(at, at + 1))
    return runs


def _is_rival(later: _Piece, earlier: _Piece) -> bool:
    return later.is_listed and later.key[0] == earlier.key[0]


def _is_denied(span: range, pieces: Sequence[_Piece]) -> bool:
    if any(piece.key == "of" for piece in pieces[span.stop : span.stop + 1]):  # "not a fan of" names no answer
        return False
    before = [piece for piece in pieces[: span.start] if piece.key not in _ARTICLES | _SAYING]
    return bool(before) and before[-1].key in _NEGATIONS and not before[-1].ends_in_a_pause


def _is_replaced(run: range, later: range, pieces: Sequence[_Piece]) -> bool:
    between = {piece.key for piece in pieces[run.stop : later.start]}
    rival = pieces[later.start]
    is_a_word_too = (len(later) == 1 and rival.is_listed) or rival.key[0] == pieces[run.start].key[0]
    return is_a_word_too and not between.isdisjoint(_SECOND_THOUGHTS) and all(map(_is_wrapping, between))


def _offer(span: range, pieces: Sequence[_Piece], dropped: Sequence[range], *, is_whole: bool) -> Offer:
    words = tuple(word for at in span for word in pieces[at].text.split())
    said = plain(" ".join(words))
    hidden = {at: "{other}" for run in dropped for at in run}
    hidden |= {at: "{word}" for at, piece in enumerate(pieces) if at in span or piece.key in (said, f"{said}s")}
    rest = {at: piece for at, piece in enumerate(pieces) if at not in hidden}
    labels = [piece for at, piece in rest.items() if not _is_denied(range(at, at + 1), pieces)]
    cards = {piece.card for piece in labels if piece.card}
    reading = Reading(
        words,
        card=cards.pop() if len(cards) == 1 else None,  # whoever names several is only going through their hand
        lightning=any(piece.key == "lightning" for piece in labels),
        player=next((piece.player for piece in labels if piece.player), None),
    )
    masks = [hidden.get(at) or _mask(piece) for at, piece in enumerate(pieces)]
    masked = re.sub(r"(\{word\}|\{other\})(?: \1)+", r"\1", " ".join(masks))
    unexplained = [at for at, piece in rest.items() if not piece.may_wrap]
    in_its_clause = [at for at in unexplained if not _has_pause(pieces, min(at, span[-1]), max(at, span.start))]
    stands_out = not in_its_clause or (unexplained == [span.start - 1] and not is_whole)
    is_taken_back = pieces[-1].key in ("no", "nope", "wait", "not") and len(pieces) - 1 in rest
    return Offer(reading, masked, not (unexplained or is_taken_back), stands_out and not is_taken_back, is_whole)


def _has_pause(pieces: Sequence[_Piece], first: int, last: int) -> bool:
    return any(piece.ends_in_a_pause for piece in pieces[first:last])


def _mask(piece: _Piece) -> str:
    return "{card}" if piece.card else "{name}" if piece.player else piece.text
