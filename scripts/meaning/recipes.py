"""What each head is made from. `python -m scripts.train_meaning` takes the names in `RECIPES`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from scripts.meaning.examples import Examples, read_examples, read_other_talk
from scripts.meaning.lessons import (
    Lesson,
    answer_lessons,
    command_lessons,
    lessons_with_asides,
    mention_lessons,
    talk_lessons,
    with_templates,
)
from scripts.meaning.role_lessons import read_role_examples, role_lessons, role_trials
from voicegame.talk.meaning import TALK


@dataclass(frozen=True)
class Recipe:
    read_examples: Callable[[], Examples]
    lessons: Callable[[Examples], Iterable[Lesson]]
    trials: Callable[[Examples], Iterable[Lesson]]  # one plain lesson for each example, to measure a head by
    width: int
    reads_around_word: bool = False  # whether the head is about one masked `{word}`, not the whole sentence
    model_is_optional: bool = False  # whether the head must also work on the words alone, with no embedding


def _for_commands(examples: Examples) -> list[Lesson]:
    return [*command_lessons(with_templates(examples)), *talk_lessons(read_other_talk())]


def _for_answers(examples: Examples) -> list[Lesson]:
    talk = mention_lessons([*read_other_talk(), *(each for each in examples[TALK] if re.fullmatch(r"[\w ,']+", each))])
    return [*answer_lessons(examples), *lessons_with_asides(examples), *talk]


RECIPES = {
    "commands": Recipe(read_examples, _for_commands, partial(command_lessons, varied=False), width=80),
    "answers": Recipe(
        read_examples, _for_answers, partial(answer_lessons, varied=False), width=48, reads_around_word=True
    ),
    "roles": Recipe(
        read_role_examples, role_lessons, role_trials, width=48, reads_around_word=True, model_is_optional=True
    ),
}
