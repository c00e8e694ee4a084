"""What the heads are taught: the examples with their slots filled, as they are and with the noises of real speech."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from scripts.meaning.examples import Examples
from voicegame.talk.intents import expand
from voicegame.talk.meaning import ANSWER, TALK
from voicegame.talk.phrases import PHRASES
from voicegame.talk.sentences import words_of
from voicegame.words.categories import CATEGORIES

_ONE_OF_A_CATEGORY = (
    *("an animal", "a food", "a drink", "a plant", "a body part", "a color", "a colour", "a sport", "a job"),
    *("a place", "a name", "a tool", "a toy", "a vehicle", "an instrument", "a household thing", "a country"),
    *("a fruit", "a space thing", "weather", "clothing", "music", "transport", "food"),
)
_NOUNS = (
    *("tiger", "rabbit", "eel", "goose", "hamster", "salmon", "noodles", "toffee", "radish", "soup", "cider", "tea"),
    *("rocket", "Neptune", "tram", "kayak", "daisy", "oak", "ankle", "thumb", "scarf", "trousers", "teal", "indigo"),
    *("tennis", "rugby", "nurse", "plumber", "violin", "reggae", "Spain", "Tokyo", "Edward", "kettle", "sofa"),
    *("wrench", "ladder", "hail", "tornado", "kite", "marbles", "ice cream", "polar bear", "train set", "lamp"),
)
_OPENINGS = (
    *("um", "uh", "er", "oh", "ooh", "ah", "hmm", "well", "so", "okay", "okay so", "alright", "right", "hey", "ugh"),
    *(
        "sorry",
        "actually",
        "look",
        "listen",
        "oh come on",
        "I mean",
        "and",
        "computer",
        "hey host",
        "excuse me",
        "yeah",
    ),
)
_CLOSINGS = (
    "please",
    "thanks",
    "thank you",
    "then",
    "now",
    "mate",
    "dear",
    "man",
    "okay",
    "you know",
    "actually",
    "guys",
)
_MOST_TEMPLATE_PHRASES = 6


@dataclass(frozen=True)
class Lesson:
    label: str
    words: tuple[str, ...]
    example: str


def with_templates(examples: Examples) -> Examples:
    """The examples, and a few phrases of each template. All of them would drown the examples in near copies."""
    random, merged = Random(0), {label: list(sentences) for label, sentences in examples.items()}
    for intent, templates in PHRASES.items():
        for template in templates if intent.name.lower() in merged else ():
            phrases = [phrase for phrase in expand(template) if "{" not in phrase.replace("{name}", "")]
            merged[intent.name.lower()] += random.sample(phrases, min(len(phrases), _MOST_TEMPLATE_PHRASES))
    return merged


def command_lessons(examples: Examples, *, varied: bool = True) -> Iterator[Lesson]:
    """Whole sentences. One that offers an answer is no command, so here it is talk."""
    for label, sentences in examples.items():
        for example in sentences:
            random = Random(example)
            texts = _some_phrases(example, random)
            for text in [*texts, _padded(texts[0], random)] if varied else texts[:1]:
                text = _filled(text, random).replace("{word}", random.choice(_NOUNS))
                yield Lesson(TALK if label == ANSWER else label, tuple(words_of(text)), example)


def answer_lessons(examples: Examples, *, varied: bool = True) -> Iterator[Lesson]:
    """Sentences with one word masked. Those written without a mask lose a word at random, and offer nothing."""
    for label, sentences in examples.items():
        for example in sentences:
            random = Random(example)
            texts = [text.replace("{a card}", "a {card}") for text in _some_phrases(example, random)]
            text = texts[0]
            if "{word}" in text:
                variants = [*texts, _padded(text, random), _padded(text, random)]
            else:
                variants = _masked_at_random(text, random) if label == TALK or random.random() < 0.3 else []
            for variant in variants if varied else variants[:1]:
                yield Lesson(ANSWER if label == ANSWER else TALK, tuple(words_of(variant)), example)


def _some_phrases(example: str, random: Random) -> list[str]:
    """The example itself, or a sample of its phrases if it is a pattern. A large pattern gives more."""
    phrases = expand(example)
    return random.sample(phrases, min(len(phrases), round(2.5 * len(phrases) ** 0.4)))


def _padded(text: str, random: Random) -> str:
    opening, closing = random.choice(_OPENINGS), random.choice(_CLOSINGS)
    return random.choice((f"{opening} {text}", f"{opening} {text}", f"{text} {closing}", f"{opening} {text} {closing}"))


def _filled(text: str, random: Random) -> str:
    return text.replace("{a card}", random.choice(_ONE_OF_A_CATEGORY)).replace("{card}", random.choice(CATEGORIES))


def _masked_at_random(text: str, random: Random) -> list[str]:
    """The text with one of its longer words masked, if enough is left to show that it is no answer."""
    words = words_of(text)
    places = [place for place, word in enumerate(words) if len(word) > 3 and word.isalpha()]
    if len(words) < 4 or not places:
        return []
    words[random.choice(places)] = "{word}"
    return [" ".join(words)]
