"""What the head `roles` is taught: each slot of each example, as it is and among the noises of real speech."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import voicegame
from scripts.meaning.examples import Examples, read_other_talk, sentences_in
from scripts.meaning.lessons import Lesson, with_every_word
from voicegame.talk.roles import GAME, NAME, ROBOT, SLOTS, TEAMS, Role, about_slot
from voicegame.talk.sentences import words_of
from voicegame.talk.text import expand

# What each slot of the examples is masked as, and the role that it teaches.
_GAME_ROLES = (Role.WANTED, Role.REFUSED, Role.ASKED, Role.TAUGHT)
_SLOTS = {f"{{{role}}}": (GAME if role in _GAME_ROLES else NAME, role) for role in Role}
_SLOTS |= {slot: (slot, Role.TALK) for slot in SLOTS}
_SLOTS |= {"{robot_added}": (ROBOT, Role.ADDED), "{robot_leaving}": (ROBOT, Role.LEAVING)}
_SLOTS |= {"{teams_wanted}": (TEAMS, Role.WANTED), "{teams_refused}": (TEAMS, Role.REFUSED)}
_MAY_BE_SEVERAL = ("{named}", "{listed}", "{added}", "{leaving}", "{teamed}", NAME)
_OPENINGS = expand(
    "um|uh|er|oh|ooh|ah|hmm|well|so|okay|okay so|alright|right|right then|yeah|yes|wait|hang on|hold on|let's see|look"
)
_CLOSINGS = expand("please|thanks|thank you|then|now|mate|dear|okay|you know|guys|I think|if that's okay|would you")
_PRONOUNS = {"he": NAME, "she": NAME, "they": NAME, "him": NAME, "them": NAME, "his": f"{NAME} 's"}
_STANDING_ALONE = ("introductions", "joining", "leaving", "robots")
_LONGEST_ASIDE = 6  # words
_SHORT = 4  # words. Such sentences are the commonest and have the fewest features, so they count twice.


def read_role_examples() -> Examples:
    """Each file's sentences. Their labels are in their slots."""
    files = Path(voicegame.__file__).parent.glob("talk/examples/roles/*.txt")
    return {path.stem: sentences_in(path) for path in sorted(files)}


def role_lessons(examples: Examples) -> Iterator[Lesson]:
    other_talk = read_other_talk()
    asides = [sentence for sentence in other_talk if len(sentence.split()) <= _LONGEST_ASIDE]
    clauses = [example for kind in _STANDING_ALONE for example in examples[kind] if example[0] != "{"]
    for example in (example for each in examples.values() for example in each):
        random = Random(example)
        for phrase in _some_phrases(example, random):
            texts = [phrase, _varied(phrase, random)]
            if random.random() < 0.2 and len(phrase.split()) > 2:
                texts.append(" ".join(random.sample([phrase, random.choice(asides)], 2)))
            if random.random() < 0.15 and len(phrase.split()) > 2:
                texts.append(f"{phrase} {random.choice(('and', ''))} {random.choice(expand(random.choice(clauses)))}")
            for text in dict.fromkeys(texts):
                yield from [*_lessons(text, phrase, random)] * (2 if len(text.split()) <= _SHORT else 1)
    for sentence in other_talk:
        random = Random(sentence)
        yield from _lessons(_with_a_mention(sentence, random), sentence, random)


def role_trials(examples: Examples) -> Iterator[Lesson]:
    for example in (example for each in examples.values() for example in each):
        random = Random(example)
        yield from _lessons(random.choice(expand(example)), example, random)


def _lessons(text: str, example: str, random: Random) -> Iterator[Lesson]:
    """One for each slot, or for two of them if there are more."""
    words = words_of(text.replace(" 'll", " will").replace(" 'd", " would").replace(" 've", " have"))
    masked = [_SLOTS[word][0] if word in _SLOTS else word for word in words]
    places = [at for at, word in enumerate(words) if word in _SLOTS]
    for at in random.sample(places, min(len(places), 2)):
        yield Lesson(_SLOTS[words[at]][1].value, about_slot(masked, at), example)


def _some_phrases(example: str, random: Random) -> list[str]:
    """A sample of the pattern's phrases that has each of its words. A pattern with few gives each several times."""
    phrases = random.sample(expand(example), len(expand(example)))
    return with_every_word((phrases * 6)[: 4 + round(2 * len(phrases) ** 0.45)], phrases)


def _varied(phrase: str, random: Random) -> str:
    """With fillers, with lists for some names, and with the article that a team or a game may have."""

    def slot(found: re.Match[str]) -> str:
        one, luck = found[0], random.random()
        if one in _MAY_BE_SEVERAL and luck < (0.15 if one == NAME else 0.4):
            return random.choice((f"{one} and {one}", f"{one} {one} and {one}", f"{one} {one}"))
        return f"the {one}" if luck > (0.5 if _SLOTS[one][0] == GAME else 0.95) else one

    text = re.sub(r"\{\w+\}", slot, phrase).replace("the the ", "the ")
    opening, closing = random.choice(_OPENINGS), random.choice(_CLOSINGS)
    return random.choice((text, f"{opening} {text}", f"{opening} {text}", f"{text} {closing}"))


def _with_a_mention(sentence: str, random: Random) -> str:
    """A sentence about anything, with a name for a pronoun, a game's name for a noun, or somebody spoken to."""
    words = words_of(sentence)
    pronouns = [at for at, word in enumerate(words) if word in _PRONOUNS]
    nouns = [at + 1 for at, word in enumerate(words[:-1]) if word in ("the", "a", "my", "of")]
    if len(words) < 4:
        return ""
    if pronouns and random.random() < 0.8:
        words[pronouns[0]] = _PRONOUNS[words[pronouns[0]]]
    elif nouns and random.random() < 0.7:
        words[random.choice(nouns)] = random.choice((GAME, GAME, GAME, NAME, NAME, ROBOT, TEAMS))
    else:
        words.insert(random.choice((0, len(words))), NAME)
    return " ".join(words)
