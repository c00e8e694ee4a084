"""Train the sentence model's heads on the examples, or measure them on examples that they were not shown.

python -m scripts.train_meaning [--cross-validate]
"""

import argparse
from functools import cache
from statistics import mean
from zlib import crc32

from scripts.meaning.examples import Examples, digest, read_examples, read_other_talk
from scripts.meaning.fitting import fit
from scripts.meaning.lessons import (
    Lesson,
    answer_lessons,
    command_lessons,
    lessons_with_asides,
    talk_lessons,
    with_templates,
)
from voicegame.cli.models import SENTENCE_MODEL, ensure_model
from voicegame.talk.head import Head, Heads
from voicegame.talk.meaning import TALK
from voicegame.talk.sentences import Embed, Embedder

_COMMANDS_WIDTH, _ANSWERS_WIDTH = 80, 48
_FOLDS = 5

Outcome = tuple[str, str, float]  # the right label, the likeliest one, and its probability


def train(examples: Examples, embed: Embed, embed_around_word: Embed) -> Heads:
    talk = read_other_talk()
    whole = [*command_lessons(with_templates(examples)), *talk_lessons(talk, masked=False)]
    masked = [*answer_lessons(examples), *lessons_with_asides(examples), *talk_lessons(talk[::3], masked=True)]
    commands = fit(whole, embed, _COMMANDS_WIDTH, seed=1)
    answers = fit(masked, embed_around_word, _ANSWERS_WIDTH, seed=1)
    return Heads(commands, answers, digest(examples))


def cross_validate(examples: Examples, embed: Embed, embed_around_word: Embed) -> None:
    """Prints how each head does on held-out examples, with every command possible at once."""

    def outcome(head: Head, embed: Embed, lesson: Lesson) -> Outcome:
        probabilities = head.probabilities(embed(lesson.words), lesson.words)
        return lesson.label, *max(probabilities.items(), key=lambda pair: pair[1])

    commands, answers = [], []
    for fold in range(_FOLDS):
        held = {label: [s for s in each if crc32(s.encode()) % _FOLDS == fold] for label, each in examples.items()}
        shown = {label: [s for s in each if s not in held[label]] for label, each in examples.items()}
        heads = train(shown, embed, embed_around_word)
        commands += [outcome(heads.commands, embed, lesson) for lesson in command_lessons(held, varied=False)]
        answers += [outcome(heads.answers, embed_around_word, lesson) for lesson in answer_lessons(held, varied=False)]
    _report("Commands", commands)
    _report("Answers", answers)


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
    parser.add_argument("--cross-validate", action="store_true", help="print figures, and leave the heads as they are")
    arguments = parser.parse_args()
    embedder = Embedder(ensure_model(SENTENCE_MODEL, print))
    embeds = cache(embedder.embed), cache(embedder.embed_around_word)
    if arguments.cross_validate:
        cross_validate(read_examples(), *embeds)
    else:
        train(read_examples(), *embeds).save()


if __name__ == "__main__":
    main()
