"""The words of each row. Where a row can be read in two ways, both readings count."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from voicegame.words.plurals import is_plural
from voicegame.words.reading import headers
from voicegame.words.reading.markers import without_marker
from voicegame.words.reading.notes import SMALL_WORDS, is_title_case, reads_as_note, split_note
from voicegame.words.reading.parts import Reading, Row
from voicegame.words.spelling import printable
from voicegame.words.wordlist import LONGEST_WORD


class Standing(Enum):
    """Every word counts when it is said. Only a sure one is hinted at or played by a computer."""

    SURE = auto()
    DOUBTFUL = auto()  # the host names it
    SECOND_READING = auto()  # of a line that gave a word already, such as that word together with its note


SURE, DOUBTFUL, SECOND_READING = Standing
_LABELLED = re.compile(r"([^:,;|]{1,40}?)(?::| [-–—] | is for )\s*(.+)")
_LABEL = re.compile(r"(?:[A-Z]\b|[A-Z][A-Za-z](?=\W+\w+$)|[A-Z]\w{2,5}day(?=.*,))")  # "B: bat", "He - helium"
# Outside quotes, and not in "20,000 Leagues", "Monsters, Inc." or "AC/DC".
_BETWEEN = re.compile(r'"[^"]*"|([;\t•·]|,(?!\d{3}\b| (?:Inc|Ltd|Jr|Sr)\b)|\s/\s|(?<=[a-z]{2})/(?=[a-z]{3}))')


def words_in(rows: Sequence[Row], reading: Reading) -> Iterator[tuple[Row, Standing]]:
    """Every reading of every row, with = between its spellings. Raises Problem if there are too many."""
    texts = [row.text for row in rows if not row.is_doubtful]
    has_subtitles = 2 * len({text.partition(":")[0] for text in texts if ":" in text}) <= len(texts)
    has_runs = 2 * sum(map(_may_be_a_run, texts)) > len(texts)
    count = 0
    for row in rows:
        for text, standing, clue in _readings(row, reading, has_subtitles, has_runs):
            count += standing is not SECOND_READING
            reading.limit("words", count)
            yield Row(row.line, text, clue=clue), DOUBTFUL if row.is_doubtful and standing is SURE else standing


def _readings(row: Row, reading: Reading, has_subtitles: bool, has_runs: bool) -> Iterator[tuple[str, Standing, str]]:
    text, whole = row.text, row.text.replace("**", "")
    others = [row.also]
    if (found := _LABELLED.fullmatch(whole)) and not reads_as_note(found[2].partition(",")[0]):
        label, after = found[1], _items(found[2], reading)
        things = [item for item in after if is_title_case(item) or reading.kinds(item)]
        is_a_list = len(after) > 1 and ":" in whole and (is_plural(label) or len(things) > 1 or "list" in label)
        if is_a_list or _LABEL.match(whole) or headers.GROUP.match(label):
            yield label, DOUBTFUL, found[2]
            text = found[2]
            others.append(whole.partition(",")[0])  # "Mission: Impossible, Jaws"
        else:  # in "France - Paris", either may be the word
            yield from ((thing, DOUBTFUL, "") for thing in things if split_note(whole, subtitles=has_subtitles)[1])
            others += after if ":" in whole and len(after) > 1 else []
    word, note = split_note(text, subtitles=has_subtitles)
    clue = printable(row.clue.replace("**", "") or note)
    word = re.sub(r"^OR (?=[a-z])|^and (?=\w+\.?$)", "", re.sub(r"(?<=[a-z]) OR (?=\w)", " = ", word))
    items, as_one, as_several = _divided(word, row.is_cell or bool(clue), has_runs, reading)
    yield items[0] if len(items) == 1 else word, as_one, clue
    yield from ((item, as_several, clue) for item in items if len(items) > 1)
    yield from ((each, DOUBTFUL, clue) for each in word.split(" or ") if word.count(" or ") == 1)
    others += re.findall("^(.+?) by [A-Z]", word)
    others += [split_note(text, subtitles=either_way)[0] for either_way in (False, True) if ":" in text]
    others += [] if reads_as_note(note) and re.search(r"[:(\t–—]| - ", text) else [whole]
    for other in dict.fromkeys(others):
        if other != word and 0 < len(other) <= LONGEST_WORD and not {"=", "|"} & set(other):
            yield other, SECOND_READING, whole.removeprefix(other).strip() if whole.startswith(other) else ""


def _divided(text: str, stands_alone: bool, has_runs: bool, reading: Reading) -> tuple[list[str], Standing, Standing]:
    """The parts between a text's commas or spaces, with the standing of the whole and that of the parts."""
    items, words = _items(text, reading), text.split()
    if len(items) == 2 and "," in text and not text.endswith('"') and not all(map(reading.kinds, items)):
        is_a_saying = not any(" " not in item or is_title_case(item) or reading.kinds(item) for item in items)
        if stands_alone or is_a_saying or (is_title_case(text) and re.search(r", the |,.* & ", text)):
            return items, SURE, DOUBTFUL
    if len(items) > 1:
        return items, SECOND_READING, SURE
    if (
        len(words) > 1
        and not stands_alone
        and (has_runs or (text.islower() and _may_be_a_run(text)))
        and not reading.kinds(text)
    ):
        reading.limit("words", len(words))
        are_alike = set(reading.kinds(words[0])).intersection(*map(reading.kinds, words[1:6]))
        if has_runs and _may_be_a_run(text) and (are_alike or len(words) > 3):
            return words, SECOND_READING, SURE
        if are_alike or has_runs or len(words) > 3:
            return words, SURE, DOUBTFUL
    return items, SURE, SURE


def _may_be_a_run(text: str) -> bool:
    """Whether only spaces may part the words of a line. A sentence has stops, and a short phrase its "a" or "of"."""
    words = text.lower().split()
    if len(words) < 3 or re.search(r"[.!?:,;|=(\t–—]| - ", text) or (len(words) < 5 and is_title_case(text)):
        return False
    return (SMALL_WORDS.isdisjoint(words[1:-1]) and words[0] != "a") or len(set(words)) > max(7, 0.9 * len(words))


def _items(text: str, reading: Reading) -> list[str]:
    parted = _BETWEEN.sub(lambda found: "\n" if found[1] else found[0], text).split("\n")
    reading.limit("words", len(parted))
    items = [printable(item).strip('"') for item in parted if item.strip()]
    if len(items) < 2:
        return items
    *firsts, last = (without_marker(re.sub(r"^(?:and|or|&) ", "", item)) for item in items)
    # "cod, hake and sole" ends in two words, and "pie, fish and chips" in one.
    is_a_pair = "," in text and last == items[-1] and not text.endswith('"') and not reading.kinds(last)
    ends = last.split(" and ", 1) if is_a_pair and not re.search(", the [A-Z]", text) else [last]
    return [item for item in (*firsts, *ends) if item != "etc."]
