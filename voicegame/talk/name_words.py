"""Which words of a sentence could be a name, a game or a computer player. What is meant by them is for `talk.roles`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from voicegame.talk.name_sounds import is_in_latin_letters, sound_of
from voicegame.talk.roles import GAME, NAME, ROBOT, TEAMS
from voicegame.talk.text import expand, plain
from voicegame.words.lexicon import Lexicon
from voicegame.words.plurals import is_plural, singulars
from voicegame.words.wordlist import Tier

_WORD = r"(?:mrs?|ms|dr)\.|'s\b|[,.!?;:&+/()，、。—…]|(?:(?!'s\b|\.(?:\s|\.|$))[^\s,!?;:&+/(){}，、。—…\"“”])+"
_ROBOT = r"(?:computer|robot|bot|ai|cpu)s?(?: players?| opponents?)?"
_COLOUR = "(?:red|blue|green|yellow|orange|purple|pink|black|white|gold|silver)"
_MASKS = {"game": GAME, "robot": ROBOT, "teams": TEAMS, "colours": NAME}
AGAINST = frozenset({"against", "versus", "vs", "v"})
_NOTE = re.compile(r"(?<=\w)\s*\([^()]*\)")  # "Lily (7)"
_MARKS = dict.fromkeys(",;:()，、—–-…", ",") | dict.fromkeys(".!?。", ".") | dict.fromkeys(("&", "+", "/", "n"), "and")
_FAMILY = frozenset(
    expand(
        "mum|mummy|mom|mommy|mam|mama|dad|daddy|papa|pops|auntie|aunty|grandma|granny|gran|grandmother|grammy|nan|nana|"
        "nanna|nanny|nonna|oma|abuela|grandpa|grandad|granddad|grandfather|gramps|nonno|opa|abuelo"
    )
)
_BEFORE_A_SURNAME = frozenset({"mr", "mrs", "ms", "dr"})
_TITLES = _FAMILY | _BEFORE_A_SURNAME | {"aunt", "uncle", "miss", "doctor", "captain"}
_MASCOTS = frozenset({"animals", "colors", "space", "weather"})  # "the owls", "the reds"
_PEOPLE = frozenset({"kids", "twins"})  # as in "the kids are Sam and Tom"
_SIZES = frozenset({"big", "little", "old", "young", "baby"})
_SMALL_WORDS = frozenset({"An", "Do", "He", "Ho", "Happy", "Lucky"})  # names only when written so
_WHOSE = frozenset({"my", "our", "his", "her", "their", "your", "the", "a"})
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they", "that", "who", "the", "be", "not"})
_VERBS = frozenset({"go", "play", "join", "start", "have", "take", "do", "sit", "watch", "want", "also"})
_NAMING = re.compile(r"\b(name s|name is|calls? me|(m|am|s|is) (called|named)|go by|i said)$")
_CONTRACTION = re.compile(r"(?:'(?:s|m|re|ve|ll|d)|n't)$", re.IGNORECASE)
_NATIONALITY = re.compile(r"(?:ish|ese|ian|can|man|nch|tch|lsh)$")
_MOST_WORDS = 3


@dataclass(frozen=True)
class Piece:
    """A word, a mark, or a run of words that could be one name."""

    written: str
    slot: str = ""  # what it is masked as, if it could be a name, a game or a computer player
    is_known: bool = False  # as a first name, a family title or a player

    @property
    def word(self) -> str:
        """Plain; "," or "." for a mark."""
        return _MARKS.get(self.written) or plain(self.written)


class NameWords:
    """Takes the lexicon, for its first names and its English, the players that the host has met, and the games."""

    def __init__(self, lexicon: Lexicon, players: Collection[str], games: Collection[str]) -> None:
        self.lexicon = lexicon
        self.players = players
        game = "|".join(map(re.escape, sorted(games, key=len, reverse=True)))
        teams = f"(?P<teams>teams|pairs|groups)|(?P<colours>team {_COLOUR}|{_COLOUR} team)"
        self._token = re.compile(rf"(?:(?P<game>{game})|(?P<robot>{_ROBOT})|{teams})\b|{_WORD}", re.IGNORECASE)

    def pieces(self, text: str, *, typed: bool) -> list[Piece]:
        """The text in order, with each possible name as one piece."""
        matches = list(self._token.finditer(_NOTE.sub(",", text.replace("’", "'"))))
        words = [Piece(match[0]).word for match in matches]
        pieces: list[Piece] = []
        run: list[Piece] = []
        for at, match in enumerate(matches):
            token, slot = match[0], _MASKS.get(match.lastgroup or "", "")
            is_masked = slot and not self._is_familiar(token)
            piece = Piece(token, slot) if is_masked else self._piece(token, words[:at], words[at + 1 :])
            beside = (each[0] for each in matches[max(at - 1, 0) : at + 2])
            if not slot and token.islower() and self._is_a_verb_beside_a_name(token, beside):
                piece = Piece(token)
            is_initial = bool(run) and len(token) == 1 and token.isalpha() and token not in "ainI"
            if len(run) == 1 and words[:at][-2:-1] == ["not"] and piece.is_known and self._is_familiar(run[0].written):
                pieces, run = [*pieces, *run, Piece(",")], []  # "not Tim Jim", from a recogniser that writes no commas
            if piece.slot == NAME or is_initial or (not run and _is_title(piece.written)):
                run.append(piece)
            else:
                pieces += [*self._names_of(run, is_in_a_list=piece.word == "and", typed=typed), piece]
                run = []
        return [*pieces, *self._names_of(run, is_in_a_list=False, typed=typed)]

    def as_typed(self, text: str) -> list[str]:
        """The names in a typed text that is nothing but a list of them, however odd: "Big Dog, Pickle and 李明"."""
        names = [name for part in re.split(r"[,&/+，、]|\b(?:and|n)\b", text) if (name := part.strip(' .!"'))]
        return [*dict.fromkeys(map(tidied, names))] if all(map(self._is_written_as_a_name, names)) else []

    def spelled_with(self, name: str, letter: str) -> str:
        """The listed name that sounds the same and has that letter: Anne, for "Ann with an E"."""
        ways = (way for entry in self.lexicon.entries("names", name[0]) for way in entry.forms)
        alike = (way for way in ways if letter in way.lower() and sound_of(way) == sound_of(name))
        return name if letter in plain(name) else tidied(next(alike, name))

    def is_first_name(self, word: str) -> bool:
        return self._is_familiar(word) or "names" in self.lexicon.listings(word)

    def _is_familiar(self, word: str) -> bool:
        return plain(word) in _FAMILY or plain(word) in map(plain, self.players)

    def is_ordinary(self, word: str) -> bool:
        """Whether it is an English word and neither a name nor a title."""
        return self.is_english(word) and not self.is_first_name(word) and not _is_title(word)

    def _is_common_name(self, word: str) -> bool:
        entry = self.lexicon.listings(word).get("names")
        return entry is not None and entry.weight >= Tier.COMMON.value

    def is_english(self, text: str) -> bool:
        return is_in_latin_letters(text) and self.lexicon.is_word(text)

    def _is_talk(self, word: str) -> bool:
        return is_in_latin_letters(word) and self.lexicon.is_table_talk(word)

    def _is_remark(self, word: str) -> bool:
        """Roster talk, even if some list has it too, as the weather's has "cool"."""
        return self.lexicon.is_everyday_talk(word) and is_in_latin_letters(word) and not self.is_first_name(word)

    def _is_written_as_a_name(self, name: str) -> bool:
        words = name.split()
        if len(words) > _MOST_WORDS or "'s" in name or name.endswith("?") or (len(name) < 2 and name.isascii()):
            return False
        if self.is_ordinary(words[0]) and (
            words[0].endswith(("ly", "ing", "ed")) or any(map(self._is_common_name, words[1:]))
        ):
            return False  # "Possibly", "Blame Dave"
        if any(self._is_remark(word) and len(word) > 1 and word not in _SMALL_WORDS for word in words):
            return False
        if name.islower() and self.is_first_name(words[0]):  # "ann smith", but not "ann smells"
            return not any(word.endswith(("s", "ed", "ing")) and self.is_english(word) for word in words[1:])
        return not any(word.islower() and self.is_english(word) for word in words)

    def _piece(self, token: str, before: Sequence[str], after: Sequence[str]) -> Piece:
        word, previous, following = plain(token), "".join(before[-1:]) or ".", "".join(after[:1]) or "."
        is_marked = token[0].isupper() and previous != "."  # a capital that does not merely begin a sentence
        is_named = bool(_NAMING.search(" ".join(before))) and following in (",", ".", "and")
        if _CONTRACTION.search(token) or not any(map(str.isalpha, token)):
            return Piece(token)
        if self._is_talk(token) or word in _SIZES:
            return Piece(token, NAME if is_marked and (token in _SMALL_WORDS or is_named) else "")
        if previous in _BEFORE_A_SURNAME:
            return Piece(token, NAME)
        if self._is_an_auxiliary(word, previous, following) or (previous == "a" and token.islower()):
            return Piece(token)
        if word in _FAMILY and self._is_a_relation(before, following):
            return Piece("mother")
        if self._is_known(token, is_marked):
            return Piece(token, NAME, is_known=True)
        if previous in ("im", "am") and _NATIONALITY.search(word) and self.lexicon.is_in_dictionary(word):
            return Piece(token)
        is_a_mascot = previous == "the" and word not in _PEOPLE and self._could_be_mascots(word)
        is_a_team = is_plural(word) and (is_a_mascot or AGAINST & {previous, following})
        could_be_name = is_marked or is_named or is_a_team or self.is_first_name(word) or not self.is_english(token)
        return Piece(token, NAME if could_be_name else "")

    def _could_be_mascots(self, word: str) -> bool:
        return any(_MASCOTS.intersection(self.lexicon.listings(one)) for one in singulars(word))

    def _is_a_verb_beside_a_name(self, token: str, beside: Iterable[str]) -> bool:
        """As in "Sam rose" and "chuck Nina in", where the writer gives names a capital."""
        is_beside_a_name = any(word.istitle() and self.is_first_name(word) for word in beside)
        return is_beside_a_name and not _is_title(token) and self.lexicon.is_in_dictionary(token)

    def _is_a_relation(self, before: Sequence[str], following: str) -> bool:
        """Whether a "mum" here only describes somebody, as in "my mum Sue", "Sue the mum" and "Tom's mum"."""
        subject, verb, whose = ["", "", "", *before][-3:]
        is_said_of_somebody = verb in ("s", "is") and subject not in ("this", "that", "it", "here")
        is_somebodys = whose == "s" and verb not in ("it", "that", "here", "there")
        return (
            whose == "the"
            or is_somebodys
            or (whose in _WHOSE and (is_said_of_somebody or self.is_first_name(following)))
        )

    def _is_an_auxiliary(self, word: str, previous: str, following: str) -> bool:
        """As Will and May are in "I will" and "may Ann play"."""
        is_beside_a_verb = bool({previous, following} & _SUBJECTS) or following in _VERBS
        return word in ("will", "may") and (is_beside_a_verb or self.is_first_name(following))

    def _is_known(self, token: str, is_marked: bool) -> bool:
        """A name that is also a thing ("sunny", "jade") needs a capital, unless it is a common one."""
        listings = self.lexicon.listings(token)
        if self._is_familiar(token) or "names" not in listings:
            return self._is_familiar(token)
        if listings["names"].is_derived:
            return is_marked or not self.lexicon.is_in_dictionary(token)
        return not token.islower() or listings["names"].weight >= Tier.COMMON.value or len(listings) == 1

    def _names_of(self, run: list[Piece], *, is_in_a_list: bool, typed: bool) -> Iterator[Piece]:
        """Words side by side are one name ("Uncle Joe", "Sam B"), or a list that came without its commas."""
        written = " ".join(piece.written for piece in run)
        is_a_list = len(run) > 2 or is_in_a_list or (written.islower() and not typed)
        names: list[list[Piece]] = []
        for piece in run:
            goes_on = names and not (is_a_list and piece.is_known and not self._belong_together(names[-1][-1], piece))
            if goes_on:
                names[-1].append(piece)
            else:
                names.append([piece])
        for name in names:
            could_be_name = any(piece.slot for piece in name) and len(name) <= _MOST_WORDS
            is_known = name[0].is_known or (len(name) > 1 and _is_title(name[0].written) and could_be_name)
            yield Piece(" ".join(piece.written for piece in name), NAME if could_be_name else "", is_known)

    def _belong_together(self, first: Piece, second: Piece) -> bool:
        both = f"{first.word} {second.word}"
        is_listed = self.is_first_name(both) or self.is_first_name(both.replace(" ", ""))
        return is_listed or (_is_title(first.written) and second.word not in _FAMILY)


def _is_title(token: str) -> bool:
    return plain(token) in _TITLES or (plain(token) in _SIZES and token[0].isupper())


def tidied(name: str) -> str:
    """With capitals, unless whoever wrote it chose their own."""
    return name.title() if name.islower() or (name.isupper() and len(name) > 2) else name
