"""Between the word lists and the user's folder."""

from collections.abc import Sequence
from pathlib import Path

from voicegame.errors import Problem
from voicegame.storage.files import Damaged
from voicegame.storage.taught import TaughtWords
from voicegame.words.lexicon import Lexicon
from voicegame.words.wordlist import VERSION_LINE, Tier, WordList, read_built_in


def load_lexicon(own_lists: Sequence[WordList], taught: TaughtWords) -> tuple[Lexicon, list[Problem]]:
    """The lists with what the table has taught, and whatever went wrong with that."""
    lexicon = Lexicon.load(own_lists)
    try:
        stored = taught.read()
    except Problem as problem:
        return lexicon, [problem]
    words: dict[str, list[str]] = {}
    for name, texts in stored.items():  # someone may have edited the file, and written "Colours"
        words.setdefault(lexicon.category_named(name) or name, []).extend(texts)
    return lexicon, lexicon.teach_all(words)[:1]


def as_text(words: WordList) -> str:
    """A list as the text that a saved game keeps, which has the format of the built-in lists."""
    lines, tier = [VERSION_LINE], None
    for entry in words.entries:
        if Tier(entry.weight) is not tier:
            tier = Tier(entry.weight)
            lines.append(f"[{tier.name.lower()}]")
        lines.append(" = ".join(entry.forms) + (f" | {entry.clue}" if entry.clue else ""))
    return "\n".join(lines) + "\n"


def saved_list(path: Path) -> WordList:
    """The list that `as_text` wrote, word for word: guessing at its layout again could change a game in progress."""
    try:
        return read_built_in(path)
    except Problem:
        raise Damaged(path, "saved game's word list") from None
