"""Numbers and spelled-out words, as people say them and recognisers write them."""

import re

NATO = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        [
            "Alpha",
            "Bravo",
            "Charlie",
            "Delta",
            "Echo",
            "Foxtrot",
            "Golf",
            "Hotel",
            "India",
            "Juliet",
            "Kilo",
            "Lima",
            "Mike",
            "November",
            "Oscar",
            "Papa",
            "Quebec",
            "Romeo",
            "Sierra",
            "Tango",
            "Uniform",
            "Victor",
            "Whiskey",
            "X-ray",
            "Yankee",
            "Zulu",
        ],
        strict=True,
    )
)
_LETTER_NAMES = (
    "ay/eh/alfa be/bee see/sea dee ee ef/eff gee aitch/haitch eye jay/juliett/juliette kay el/ell em en/and oh/owe "
    "pea/pee cue/queue are/ar es/ess tea/tee you vee doubleyou/whisky ex/xray why zed/zee"
)
_LETTERS = {
    name.lower(): letter
    for (letter, code), names in zip(NATO.items(), _LETTER_NAMES.split(), strict=True)
    for name in (letter, code, *names.split("/"))
}

_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_NUMBER_WORD = "|".join(sorted([*_VALUES, "a hundred", "hundred"], key=len, reverse=True))
NUMBER_PATTERN = (
    rf"\d{{1,6}}(?:\.\d+)?|(?:{_NUMBER_WORD})(?: (?:and )?(?:{_NUMBER_WORD}))*(?: point (?:{'|'.join(_SMALL[:10])}))?"
)


def read_number(text: str) -> float | None:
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
    if not 0 <= number < 100:
        return str(number)
    tens, ones = divmod(number, 10)
    return _SMALL[number] if tens < 2 else _TENS[tens - 2] + f"-{_SMALL[ones]}" * (ones > 0)


def read_spelling(text: str) -> str | None:
    """The letters of "S-H-I-P", "ess, aitch, eye, pea" or "Sierra Hotel India Papa"; None if it is not all letters."""
    text = re.sub(r"\bx[- ]ray\b", "xray", re.sub(r"\bdouble[- ](?:u|you)\b", "w", text.lower()))
    text = re.sub(r"\b(\w+) (?:as in|for) \w+", r"\1", text)
    text = re.sub(r"\bdouble (\w+)", r"\1 \1", text)
    letters = [_LETTERS.get(word, "") for word in re.findall(r"[^\W_]+", text)]
    return "".join(letters).lower() if letters and all(letters) else None
