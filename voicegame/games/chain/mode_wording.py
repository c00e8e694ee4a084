"""The lines of Knockout, Together and topics. Within a category they are as short as they can be."""

from collections.abc import Mapping

from voicegame.host.wording import Variety, capital, counted, standings
from voicegame.voice.speaker import Brisk
from voicegame.words.numbers import number_word

KNOCKOUT_RULES = (
    "I name a category and a letter. In turn, say a word, starting with the last letter of the word before. "
    "You have ten seconds, and less each lap. Miss, and you lose a life. Last one left wins."
)
KNOCKOUT_GIST = "Keep the chain going in turn, or lose a life."
TOGETHER_RULES = (
    "You're all one team, with two minutes. I name a category and a letter, and anyone shouts a word. "
    "Its last letter starts the next. Stuck? Say pass."
)
TOGETHER_GIST = "Anyone shouts a word, and its last letter starts the next."
TOGETHER_FINER_POINTS = "The category changes every five words, and a pass costs five seconds."
PRICE_OF_A_PASS = "That costs five seconds."
SHORT_LIST = "It's a short list, so any letter will do."
TIME_UP = "Time!"
USED_UP = "That's the whole list!"
FIRST_RECORD = "That's the record to beat."


def prompt(name: str | None, letter: str | None) -> str:
    return Brisk(f"{', '.join(filter(None, (name, letter))) or 'Next'}.")


def played(word: str, computer: str | None) -> str:
    return Brisk(f"{computer} says {word}." if computer else f"{capital(word)}.")


def category(name: str) -> str:
    return f"{capital(name)}!"


def other_letter(variety: Variety, scarce: str) -> str:
    return Brisk(variety.once(f"{scarce} is too hard, so I step back a letter.", later=f"Not {scarce}."))


def lost_life(name: str, left: int, *, is_stuck: bool) -> str:
    """The table cannot hear a computer give up, so is told that it `is_stuck`."""
    if not left:
        return f"{name} is stuck, and out!" if is_stuck else f"{name} is out!"
    rest = "last life!" if left == 1 else f"{lives(left)} left."
    return f"{name} is stuck. {capital(rest)}" if is_stuck else f"{name}, {rest}"


def lives(count: int) -> str:
    return f"{number_word(count)} {'life' if count == 1 else 'lives'}"


def lives_left(by_name: Mapping[str, int]) -> str:
    return f"Lives left: {standings(dict(sorted(by_name.items(), key=lambda item: -item[1])))}."


def words(count: int) -> str:
    return capital(counted(count, "word"))


def record(count: int | None) -> str:
    return f"The record is {number_word(count)}." if count else ""


def days_running(count: int) -> str:
    return f"That's {number_word(count)} days in a row!" if count > 1 else "There's a new chain tomorrow."
