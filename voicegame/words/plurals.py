"""Regular English plurals. Irregular ones are listed with their words."""

_VOWELS = "aeiou"
_F_TO_VES = ("knife", "wife", "life", "leaf", "loaf", "calf", "half", "wolf", "elf", "scarf", "hoof", "thief", "dwarf")
_O_TO_OES = ("potato", "tomato", "hero", "echo", "volcano", "tornado", "mosquito", "domino", "buffalo", "torpedo")
_MAN_TO_MANS = ("human", "german", "roman", "caiman", "cayman", "shaman", "ottoman", "doberman", "talisman", "walkman")
_CHANGED_ENDINGS = (("foot", "feet"), ("tooth", "teeth"), ("mouse", "mice"), ("louse", "lice"), ("child", "children"))
_UNDONE_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("zzes", "z"), ("men", "man")),
    *((plural, singular) for singular, plural in _CHANGED_ENDINGS),
)
_PLURAL_ENDINGS = tuple(ending for ending, _ in _UNDONE_ENDINGS)


def plurals(word: str) -> list[str]:
    """The ways in which the word's plural may be spelled, the usual one first."""
    low = word.lower()
    if low.endswith(("s", "x", "z", "sh")):
        return [word + "es", word + "zes"] if low.endswith("z") else [word + "es"]
    if low.endswith("ch"):
        return [word + "s"] if low.endswith(("stomach", "tech", "monarch", "loch")) else [word + "es"]
    if low.endswith("y") and low[-2:-1] not in _VOWELS:
        return [word[:-1] + "ies", word + "s"]
    if low.endswith("o") and low[-2:-1] not in _VOWELS:
        return [word + "es", word + "s"] if low.endswith(_O_TO_OES) else [word + "s", word + "es"]
    if low.endswith(_F_TO_VES):
        return [word[: low.rindex("f")] + "ves", word + "s"]
    if low.endswith("man") and len(low) > 4 and not low.endswith(_MAN_TO_MANS):
        return [word[:-2] + "en"]
    for singular, plural in _CHANGED_ENDINGS:
        if low.endswith(singular) and not low.endswith("blouse"):
            return [word[: 1 - len(singular)] + plural[1:], word + "s"]
    return [word + "s"]


def singulars(word: str) -> list[str]:
    """The spellings, real words or not, of which this could be the plural."""
    low = word.lower()
    if not low.endswith(_PLURAL_ENDINGS):  # as most words do not, and every word of a long list is asked about
        return []
    stems = (word[: -len(ending)] + undone for ending, undone in _UNDONE_ENDINGS if low.endswith(ending))
    return [stem for stem in stems if len(stem) > 1 and low in plurals(stem.lower())]


def is_plural(word: str) -> bool:
    """Whether the word looks like a regular plural, which "octopus" and "iris" do not."""
    return bool(singulars(word)) and not word.lower().endswith(("us", "is"))
