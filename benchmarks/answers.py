"""How many of people's answers the judge accepts, how much nonsense, and how fast.

FOLDER holds answers.tsv (category, answer, count) and wrong.tsv (category, answer), each with a header row.
"""

import argparse
import csv
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_lowercase

from voicegame.host.lexicon import load_lexicon
from voicegame.resources import shipped
from voicegame.storage.files import write_document
from voicegame.storage.taught import TaughtWords
from voicegame.words.lexicon import CATEGORIES, BuiltIn, Lexicon
from voicegame.words.spelling import key
from voicegame.words.wordlist import content_lines, read_built_in

Pair = tuple[str, str]


def read_pairs(path: Path) -> list[tuple[Pair, int]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [((row["category"], row["answer"]), int(row.get("count") or 1)) for row in rows]


def accepted(lexicon: Lexicon, pairs: Iterable[Pair]) -> set[Pair]:
    return {(category, answer) for category, answer in pairs if lexicon.judge(answer, cards=[category]).ok}


def report_answers(lexicon: Lexicon, rows: Sequence[tuple[Pair, int]], show: bool) -> None:
    mentions: Counter[Pair] = Counter()
    for pair, count in rows:
        mentions[pair] += count
    good = accepted(lexicon, mentions)
    print(f"{'category':16}{'mentions':>9}{'distinct':>10}{'answers':>9}")
    for name in (*sorted({category for category, _ in mentions}), "all"):
        pairs = [pair for pair in mentions if name in ("all", pair[0])]
        by_mentions = sum(mentions[pair] for pair in pairs if pair in good) / sum(mentions[pair] for pair in pairs)
        print(f"{name:16}{by_mentions:9.1%}{len(good.intersection(pairs)) / len(pairs):10.1%}{len(pairs):9}")
        if show and name != "all":
            print("   ", ", ".join(f"{pair[1]} ({mentions[pair]})" for pair in pairs if pair not in good))


def report_wrong(lexicon: Lexicon, label: str, pairs: Sequence[Pair], show: bool) -> None:
    if pairs:
        bad = accepted(lexicon, pairs)
        print(f"{label} accepted: {len(bad)} of {len(pairs)} ({len(bad) / len(pairs):.1%})", *sorted(bad) * show)


def report_related(lexicon: Lexicon) -> None:
    lines = content_lines(Path(__file__).with_name("related_words.txt").read_text(encoding="utf-8"))
    lists = {name: words.split(", ") for name, words in (line.split(": ") for line in lines)}
    good = {name: len(accepted(lexicon, ((name, word) for word in words))) for name, words in lists.items()}
    worst = min(lists, key=lambda name: good[name] / len(lists[name]))
    total = sum(map(len, lists.values()))
    print(
        f"Related words accepted: {sum(good.values())} of {total} ({sum(good.values()) / total:.1%}); "
        f"fewest in {worst}, {good[worst] / len(lists[worst]):.1%}"
    )


def report_teaching(count: int) -> None:
    """What taught words add to the start of a game."""
    rng = random.Random(0)
    words = ["".join(rng.choices(ascii_lowercase, k=9)) for _ in range(count)]
    with tempfile.TemporaryDirectory() as temporary:
        taught = TaughtWords(Path(temporary))
        write_document(taught.path, {"version": 1, "words": {"animals": words}})
        start = time.process_time()
        load_lexicon([], taught)
    print(f"{count} taught words: load {1000 * (time.process_time() - start):.0f} ms (CPU)")


def with_a_slip(word: str, rng: random.Random) -> str:
    at, letter = rng.randrange(1, len(word) - 1), rng.choice(ascii_lowercase)
    head, this, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
    return head + rng.choice([following, letter + following, letter + this + following, following + this]) + rest


def report_typos(lexicon: Lexicon) -> list[str]:
    """Returns the typos, which take the judge's slowest path."""
    rng = random.Random(0)
    known = [(name, e.word) for name in CATEGORIES for e in lexicon.entries(name) if e.offerable and len(e.word) > 5]
    slips = [(name, word, with_a_slip(word, rng)) for name, word in rng.sample(known, 500)]
    slips = [slip for slip in slips if not lexicon.is_word(slip[2])]
    mended = sum(lexicon.same_word(lexicon.judge(typo, cards=[name]).word, word) for name, word, typo in slips)
    print(f"One-letter slips mended to the word meant: {mended} of {len(slips)} ({mended / len(slips):.1%})")
    return [typo for _, _, typo in slips]


def enlarge(folder: Path, times: int) -> None:
    """Adds made-up words, each the start of one entry and the end of another, so as to crowd the real ones."""
    rng = random.Random(0)
    for path in (place / f"{name}.txt" for name in CATEGORIES for place in (folder, folder / "derived")):
        words = [key(entry.word) for entry in read_built_in(path).entries]
        made_up = (rng.choice(words)[:5] + rng.choice(words)[-4:] for _ in range((times - 1) * len(words)))
        with path.open("a", encoding="utf-8") as file:
            file.writelines(f"{word}\n" for word in made_up)


def report_speed(texts: Sequence[str], times: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(shipped("wordlists"), Path(temporary) / "wordlists"))
        enlarge(folder, times)
        start = time.process_time()
        built_in = BuiltIn.read(folder)
        lexicon = Lexicon(built_in)
        load = time.process_time() - start
    used = [entry.word for name in CATEGORIES for entry in lexicon.entries(name)[:3]]
    spent = []
    for text in texts:
        start = time.process_time()
        lexicon.judge(text, cards=CATEGORIES[:7], letter=text[0], used=used, spoken=True)
        spent.append(1000 * (time.process_time() - start))
    print(
        f"{times:2} x lists, {sum(len(words.keys) for words in built_in.lists)} spellings: load {1000 * load:.0f} ms; "
        f"judge {statistics.mean(spent):.2f} ms mean, {statistics.quantiles(spent, n=100)[-1]:.2f} ms at the 99th "
        "percentile (CPU)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--traps", type=int, default=99, help="how many of wrong.tsv's last rows are rare senses")
    parser.add_argument("--misses", action="store_true", help="list what was judged wrongly")
    options = parser.parse_args()
    for name in ("answers.tsv", "wrong.tsv"):
        if not (options.folder / name).is_file():
            parser.error(f"{options.folder} holds no {name}")
    lexicon, answers = Lexicon.load(), read_pairs(options.folder / "answers.tsv")
    wrong = [pair for pair, _ in read_pairs(options.folder / "wrong.tsv")]
    first_trap = max(len(wrong) - options.traps, 0)
    report_answers(lexicon, answers, options.misses)
    report_wrong(lexicon, "Random wrong pairs", wrong[:first_trap], options.misses)
    report_wrong(lexicon, "Rare-sense traps", wrong[first_trap:], options.misses)
    report_related(lexicon)
    for count in (1000, 10_000):
        report_teaching(count)
    texts = report_typos(lexicon) + [answer for (_, answer), _ in answers[::6] if answer]
    for times in (1, 10):
        report_speed(texts, times)


if __name__ == "__main__":
    main()
