"""Spelled-out words, as people say them and recognisers write them."""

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


def read_spelling(text: str) -> str | None:
    """The letters of "S-H-I-P", "ess, aitch, eye, pea" or "Sierra Hotel India Papa"; None if it is not all letters."""
    text = re.sub(r"\bx[- ]ray\b", "xray", re.sub(r"\bdouble[- ](?:u|you)\b", "w", text.lower()))
    text = re.sub(r"\b(\w+) (?:as in|for) \w+", r"\1", text)
    text = re.sub(r"\bdouble (\w+)", r"\1 \1", text)
    letters = [_LETTERS.get(word, "") for word in re.findall(r"[^\W_]+", text)]
    return "".join(letters).lower() if letters and all(letters) else None
