"""Train heads of the sentence model on their examples, or measure them on examples that they were not shown.

python -m scripts.train_meaning [--cross-validate] HEAD...
"""

import argparse
from dataclasses import replace
from statistics import mean
from zlib import crc32

from scripts.meaning.embeddings import embed_all
from scripts.meaning.examples import Examples, digest
from scripts.meaning.fitting import fit
from scripts.meaning.recipes import RECIPES, Recipe
from voicegame.talk.head import Head
from voicegame.talk.meaning import TALK

_FOLDS = 5
_SHARE_WITHOUT_THE_MODEL = 0.4

Outcome = tuple[str, str, float]  # the right label, the likeliest one, and its probability


def train(recipe: Recipe, examples: Examples) -> Head:
    lessons = list(recipe.lessons(examples))
    embeddings = embed_all([lesson.words for lesson in lessons], around_word=recipe.reads_around_word)
    blank_share = _SHARE_WITHOUT_THE_MODEL if recipe.model_is_optional else 0.0
    return replace(fit(lessons, embeddings, recipe.width, blank_share), examples_digest=digest(examples))


def cross_validate(recipe: Recipe, examples: Examples) -> list[Outcome]:
    """How the head does on held-out examples, with every label possible at once."""
    outcomes = []
    for fold in range(_FOLDS):
        held = {label: [s for s in each if crc32(s.encode()) % _FOLDS == fold] for label, each in examples.items()}
        head = train(recipe, {label: [s for s in each if s not in held[label]] for label, each in examples.items()})
        trials = list(recipe.trials(held))
        embeddings = embed_all([trial.words for trial in trials], around_word=recipe.reads_around_word)
        for trial, embedding in zip(trials, embeddings, strict=True):
            probabilities = head.probabilities(embedding, trial.words)
            outcomes.append((trial.label, *max(probabilities.items(), key=lambda pair: pair[1])))
    return outcomes


def _report(title: str, outcomes: list[Outcome]) -> None:
    meant, talk = [each for each in outcomes if each[0] != TALK], [each for each in outcomes if each[0] == TALK]
    print(f"{title}: {len(meant)}, and {len(talk)} lines of talk")
    for limit in (0.5, 0.6, 0.7, 0.8, 0.9):
        right = mean(got == label and sure >= limit for label, got, sure in meant)
        wrong = mean(got not in (label, TALK) and sure >= limit for label, got, sure in meant)
        taken = mean(got != TALK and sure >= limit for _, got, sure in talk)
        print(f"  at {limit}: understood {right:.1%}, taken for another {wrong:.1%}, talk taken {taken:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("heads", nargs="+", choices=RECIPES, metavar="HEAD", help=", ".join(RECIPES))
    parser.add_argument("--cross-validate", action="store_true", help="print figures, and leave the heads as they are")
    arguments = parser.parse_args()
    for name in arguments.heads:
        recipe = RECIPES[name]
        if arguments.cross_validate:
            _report(name, cross_validate(recipe, recipe.read_examples()))
        else:
            train(recipe, recipe.read_examples()).save(name)


if __name__ == "__main__":
    main()
