"""Numbers as words: the game's one table of them, read and written."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_NUMBER_WORD = "|".join(sorted([*_VALUES, "a hundred", "hundred"], key=len, reverse=True))
NUMBER_PATTERN = (
    rf"\d{{1,6}}(?:\.\d+)?|(?:{_NUMBER_WORD})(?: (?:and )?(?:{_NUMBER_WORD}))*(?: point (?:{'|'.join(_SMALL[:10])}))?"
)


def read_number(text: str) -> float | None:
    """The value of "90", "a hundred and five" or "one point five"; None if the text is not just a number."""
    if not re.fullmatch(NUMBER_PATTERN, text):
        return None
    if text[0].isdigit():
        return float(text)
    whole, _, tenths = text.partition(" point ")
    total = 0
    for word in whole.split():
        total = max(total, 1) * 100 if word == "hundred" else total + _VALUES.get(word, 0)
    return total + _VALUES[tenths] / 10 if tenths else total


def number_word(number: int) -> str:
    """A number as the host writes it: in words from zero to ninety-nine, and otherwise in digits."""
    return "-".join(cardinal(number)) if 0 <= number < 100 else str(number)


def cardinal(number: int) -> list[str]:
    """The words of a whole number, without any "and"."""
    if number < 20:
        return [_SMALL[number]]
    if number < 100:
        head, rest = [_TENS[number // 10 - 2]], number % 10
    else:
        size, name = next(scale for scale in _SCALES if number >= scale[0])
        head, rest = [*cardinal(number // size), name], number % size
    return head + (cardinal(rest) if rest else [])


def ordinal(number: int) -> list[str]:
    """The words of a place in order, such as "twenty", "first"."""
    return _with_ending(cardinal(number), "th")


def spoken_digits(digits: str, ending: str = "") -> list[str]:
    """The words of "1,000", "1984" or "007" in a name, with the ending of "3rd" or "80s" if there is one."""
    plain = digits.replace(",", "")
    if len(plain) > 12 or plain.startswith("0"):
        words = [_SMALL[int(digit)] for digit in plain]
    elif 1010 <= int(plain) < 2100 and int(plain) % 100 and not 2000 < int(plain) < 2010 and plain == digits:
        words = _in_pairs(plain)  # a year
    else:
        words = cardinal(int(plain))
    return _with_ending(words, ending) if ending else words


def ways_to_say(digits: str, ending: str = "") -> list[str]:
    """Every way in which people say a number in a name: 101 is "one hundred one", "one oh one" and "one zero one"."""
    plain = digits.replace(",", "")
    ways = [spoken_digits(digits)]
    if len(plain) <= 6:
        whole = cardinal(int(plain))
        ways += [whole, ["a", *whole[1:]], whole[1:]] if whole[0] == "one" and whole[1:] else [whole]
        for zero in ("zero", "oh", "o", "nought") if len(plain) > 2 or plain[0] == "0" else ():
            singly = " ".join(_SMALL[int(digit)] if int(digit) else zero for digit in plain)
            doubled = re.sub(r"\b(\w+) \1\b", r"double \1", singly)
            ways += [singly.split(), doubled.split(), re.sub(r"\b(\w+) \1 \1\b", r"triple \1", singly).split()]
            ways += [_in_pairs(plain, zero)] if len(plain) in (3, 4) else []
        if len(plain) == 4 and int(plain[2:]):
            ways.append([*cardinal(int(plain[:2])), "hundred", *cardinal(int(plain[2:]))])
    return list(dict.fromkeys(" ".join(_with_ending(way, ending) if ending else way) for way in ways))


def _in_pairs(digits: str, zero: str = "oh") -> list[str]:
    head, tail = divmod(int(digits), 100)
    return cardinal(head) + (["hundred"] if not tail else [zero, _SMALL[tail]] if tail < 10 else cardinal(tail))


def _with_ending(words: list[str], ending: str) -> list[str]:
    *head, last = words
    stem = last[:-1] + "ie" if last.endswith("y") else last
    return [*head, stem + "s" if ending == "s" else _IRREGULAR_ORDINALS.get(last, stem + "th")]
