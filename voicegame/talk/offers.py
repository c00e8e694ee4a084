"""Finding the words that a sentence may offer as its answer: "ooh, I know, tiger", or "turtle, no wait, tiger"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

from voicegame.talk.fillers import LINKS, SECOND_THOUGHTS, filler_length, is_wrapping
from voicegame.talk.text import any_of, expand, plain, vocabulary
from voicegame.words.lexicon import Lexicon

_LONGEST_ENTRY = 5
_LONGEST_BARE = 10  # words
_ARTICLES = frozenset({"a", "an", "the"})
_NEGATIONS = vocabulary("not isn't wasn't never didn't forget ignore disregard cancel")
_SAYING = vocabulary("say said saying playing mean meant")  # "I never said turtle" denies the word as "not turtle" does
_LIGHTNING = ("lightning", "lightening")
# After a word, these take it back; the next only cast doubt on it; and the last merely look as if they did.
_TAKES_BACK = re.compile(
    r"\b"
    + any_of(
        expand(
            "no|nope|nah|scratch|scrap|strike|forget|cancel|ignore|undo|withdraw|retract|disregard|delete|oops|wrong|"
            "never mind|nevermind|take (it|that) back|changed my mind|on second (thought|thoughts)|(just|only) "
            "(kidding|joking)|(don't|do not|didn't) (play|want|count|use|take|put|mean)|(maybe|actually|better) not|"
            "(not|wasn't|isn't) (my [real] (answer|word)|(what|the one) I (meant|want))|pretend|"
            "not (playing|using|going with|ready|that|yet|really|sure)|pass|"
            "something else|another (one|word)|think again|save (it|that)"
        )
    )
    + r"\b|\b(?:wait|hang on|hold on|not|stop)$"
)
_CASTS_DOUBT = re.compile(r"\b(?:not|dont|doesnt|isnt|cant|wont|wouldnt|wait|hang|hold|but|unless)\b")
_INSISTS = re.compile(rf"\b{any_of(expand('why not|no (doubt|problem|question|contest|worries)|no wait yes'))}\b")
_STAMMER = re.compile(r"\b(\w{1,3})-(?=(?:\1\w{0,2}-)*\1\w)", re.IGNORECASE)
_INITIALS = re.compile(r"(?:\w\.){2,}")
_PAUSES = ",:;.!?…—–-"


@dataclass(frozen=True)
class Offer:
    """One way to split an utterance into the word and what is said about it."""

    text: str
    card: str | None
    lightning: bool
    player: str | None
    masked: str  # the sentence, with {word}, {card}, {name} and, for a word that it drops, {other}
    is_bare: bool  # all the rest is fillers, a card or a name, at either end
    is_plain: bool  # all the rest is known wrapping
    stands_out: bool  # its own clause is wrapping, but for one word that may describe it
    is_whole: bool  # no word stands right beside it that could be part of it
    other_content: int  # how many other words say something
    is_doubted: bool  # by its own speaker
    is_taken_back: bool


@dataclass(frozen=True)
class _Piece:
    """A word of the sentence, or several that make one listed entry, name or card."""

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
    def is_label(self) -> bool:
        return bool(self.card or self.player) or self.key in _LIGHTNING

    @property
    def may_wrap(self) -> bool:
        return self.is_label or is_wrapping(self.key) or self.key in _NEGATIONS


def offers(text: str, lexicon: Lexicon, players: Sequence[str], last_word: str = "") -> list[Offer]:
    """Each word that the sentence may be offering. Left out are those that it denies, replaces or only answers.

    The bare ones come first, and of them the most literal: "space shuttle" is one word before it is a card and a word.
    """
    said = list(_pieces(text, lexicon, players))
    pieces = _without_stammers(said)
    found = [_offer(span, each, [], is_bare=True) for each in (said, pieces) for span in _bare_spans(each)]
    runs = _runs(pieces)
    dropped = [run for run in runs if _is_denied(run, pieces)]
    dropped += [run for run, later in pairwise(runs) if later not in dropped and _is_replaced(run, later, pieces)]
    dropped += [run for run in runs[:-1] if all(pieces[at].key == plain(last_word) for at in run)]
    for run in (run for run in runs if run not in dropped):
        # Of two things, the first only describes the second: a tiger prawn is no tiger.
        is_compound = len(run) == 2 and (pieces[run[1]].is_listed or len(text.split()) == 2)
        parts = [range(at, at + 1) for at in (run[1:] if is_compound else run) if pieces[at].is_listed]
        found += [_offer(span, pieces, dropped, is_whole=span == run) for span in dict.fromkeys([run, *parts])]
    return list(dict.fromkeys(found))


def _pieces(text: str, lexicon: Lexicon, players: Sequence[str]) -> Iterator[_Piece]:
    text = re.sub(r"don['’]?t know", "dunno", _STAMMER.sub(r"\1- ", text), flags=re.IGNORECASE)
    spaced = re.sub(r"([:;…—–]|,(?!\d{3})|\.{2,})", r"\1 ", text).replace(" - ", ", ")
    words = [word for word in spaced.split() if plain(word) or word == "&"]
    names = {plain(name): name for name in players}
    while words:
        length = _entry_length(words, lexicon, names)
        said, words = " ".join(words[:length]), words[length:]
        ends_in_a_pause = said.rstrip('"”)')[-1] in _PAUSES and not _INITIALS.fullmatch(said)
        piece = _Piece(said.strip(_PAUSES + '"“”()'), ends_in_a_pause)
        if player := names.get(plain(re.sub("['’]s$", "", piece.text))):
            yield replace(piece, player=player)
        elif is_wrapping(piece.key) or lexicon.is_table_talk(piece.text):
            yield piece
        elif card := lexicon.category_named(piece.text):
            yield replace(piece, card=card)
        else:
            yield replace(piece, is_content=True, is_listed=lexicon.is_listed(piece.text))


def _entry_length(words: Sequence[str], lexicon: Lexicon, names: dict[str, str]) -> int:
    """How many of these words make the listed entry, name or card that they begin with, or 1."""
    if plain(words[0]) in _ARTICLES:  # it tells the sentence model that the word may belong to the sentence
        return 1
    for length in range(min(_LONGEST_ENTRY, len(words)), 1, -1):
        said = " ".join(words[:length])
        is_unbroken = not any(word[-1] in ",:;!?…-" for word in words[: length - 1])
        is_entry = is_unbroken and plain(words[0]) not in names and not all(map(is_wrapping, plain(said).split()))
        if plain(said) in names or (is_entry and (lexicon.is_listed(said) or plain(said) in lexicon.categories)):
            return length
    return 1


def _without_stammers(pieces: list[_Piece]) -> list[_Piece]:
    """Without the false starts of a word: "ti ti tiger", "tuh- tiger" and "tiger, tiger" are each one tiger."""
    kept: list[_Piece] = []
    for piece in reversed(pieces):
        word = kept[-1].key if kept and kept[-1].is_content else "?"
        is_cut_off = word.startswith(piece.key) and (piece.ends_in_a_pause or len(piece.key) <= 3 or word == piece.key)
        is_its_sound = re.fullmatch(r"[^aeiou]{1,2}[aeu]h?", piece.key) and word[:1] == piece.key[0]
        if not (is_cut_off or (is_its_sound and piece.is_content)):
            kept.append(piece)
    return kept[::-1]


def _bare_spans(pieces: Sequence[_Piece]) -> list[range]:
    """All that is left as more and more fillers and labels are taken off the ends, the longest first."""
    if sum(len(piece.text.split()) for piece in pieces) > _LONGEST_BARE:
        return []
    cuts = product(_cuts(pieces, at_end=False), _cuts(pieces, at_end=True))
    return sorted((span for head, tail in cuts if (span := range(head, len(pieces) - tail))), key=len, reverse=True)


def _cuts(pieces: Sequence[_Piece], *, at_end: bool) -> list[int]:
    """How many pieces at that end may be no part of the word."""
    cuts = [0]
    for cut in cuts:  # grows as it goes
        rest = pieces[: len(pieces) - cut] if at_end else pieces[cut:]
        lengths = [filler_length([piece.text for piece in rest], at_end=at_end)]
        for length in range(1, 4):
            label = [piece for piece in (rest[-length:] if at_end else rest[:length]) if piece.key not in LINKS]
            lengths += [length] if len(label) == 1 and label[0].is_label else []
        cuts += [more for length in lengths if (more := cut + length) not in cuts and more < len(pieces)]
    return cuts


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
    return later.is_listed and later.key[:1] == earlier.key[:1]


def _is_denied(span: range, pieces: Sequence[_Piece]) -> bool:
    if any(piece.key == "of" for piece in pieces[span.stop : span.stop + 1]):  # "not a fan of" names no answer
        return False
    before = [piece for piece in pieces[: span.start] if piece.key not in _ARTICLES | _SAYING]
    return bool(before) and before[-1].key in _NEGATIONS and not before[-1].ends_in_a_pause


def _is_replaced(run: range, later: range, pieces: Sequence[_Piece]) -> bool:
    between = {piece.key for piece in pieces[run.stop : later.start]}
    rival = pieces[later.start]
    is_a_word_too = (len(later) == 1 and rival.is_listed) or rival.key[:1] == pieces[run.start].key[:1]
    return is_a_word_too and not between.isdisjoint(SECOND_THOUGHTS) and all(map(is_wrapping, between))


def _offer(
    span: range, pieces: Sequence[_Piece], dropped: Sequence[range], *, is_whole: bool = True, is_bare: bool = False
) -> Offer:
    text = " ".join(pieces[at].text for at in span)
    again = [] if is_bare else [at for at, piece in enumerate(pieces) if piece.key in (plain(text), plain(text) + "s")]
    hidden = {at: "{other}" for run in dropped for at in run} | dict.fromkeys((*span, *again), "{word}")
    rest = {at: piece for at, piece in enumerate(pieces) if at not in hidden}
    labels = [piece for at, piece in rest.items() if not _is_denied(range(at, at + 1), pieces)]
    cards = {piece.card for piece in labels if piece.card}
    masks = [hidden.get(at) or _mask(piece) for at, piece in enumerate(pieces)]
    unexplained = [] if is_bare else [at for at, piece in rest.items() if not piece.may_wrap]
    in_its_clause = [at for at in unexplained if not _has_pause(pieces, min(at, span[-1]), max(at, span.start))]
    afterthought = _INSISTS.sub("", plain(" ".join(masks[max((span[-1], *again)) + 1 :]))).strip()
    afterthought = re.sub(r"\bnot (?:a |an |the |for )?(?:other|card|name)\b", "", afterthought)  # "tiger, not turtle"
    is_disowned = any(pieces[at].key == plain(text) for run in dropped for at in run if at > span.start)
    return Offer(
        text,
        card=cards.pop() if len(cards) == 1 else None,  # whoever names several is only going through their hand
        lightning=any(piece.key in _LIGHTNING for piece in labels),
        player=next((piece.player for piece in labels if piece.player), None),
        masked=re.sub(r"(\{word\}|\{other\})(?: \1)+", r"\1", " ".join(masks)),
        is_bare=is_bare,
        is_plain=not unexplained,
        stands_out=not in_its_clause or (unexplained == [span.start - 1] and not is_whole),
        is_whole=is_whole,
        other_content=sum(piece.is_content for piece in rest.values()),
        is_doubted=_CASTS_DOUBT.search(afterthought) is not None,
        is_taken_back=is_disowned or _TAKES_BACK.search(afterthought) is not None,
    )


def _has_pause(pieces: Sequence[_Piece], first: int, last: int) -> bool:
    return any(piece.ends_in_a_pause for piece in pieces[first:last])


def _mask(piece: _Piece) -> str:
    return "{card}" if piece.card else "{name}" if piece.player else piece.text
