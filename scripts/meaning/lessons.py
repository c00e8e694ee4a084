"""What the heads are taught: the examples with their slots filled, as they are and with the noises of real speech."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from scripts.meaning.examples import EVERY_COMMAND, Examples
from voicegame.talk.fillers import is_wrapping
from voicegame.talk.meaning import ANSWER, TALK, masked
from voicegame.talk.offers import offers
from voicegame.talk.sentences import words_of
from voicegame.talk.text import expand
from voicegame.words.categories import CATEGORIES
from voicegame.words.lexicon import Lexicon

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
_WHO = (*["{name}"] * 5, "me", "me", "everyone", "everybody", "all of us", "everyone except {name}", "the computer")
_TIMES = ("30 seconds", "45 seconds", "two minutes", "a minute", "half a minute")
_OPENINGS = expand(
    "um|uh|er|oh|ooh|ah|hmm|well|so|okay|okay so|alright|right|hey|ugh|sorry|actually|look|listen|oh come on|I mean|and"
    "|computer|hey host|excuse me|yeah|wait|hang on|oh dear|you know what|honestly|go on|no but|oh my god"
)
_CLOSINGS = expand("please|thanks|thank you|then|now|mate|dear|man|okay|you know|actually|guys|though|I think|sorry")
# People give a reason with what they ask for. Talk gets these too, so that they speak for neither side.
_ASIDES = expand(
    "(I was|we were|{name} was) (outside|on the phone|eating|upstairs|laughing|making tea|in the hall|distracted)"
    "|(the|my|our) (taxi|dinner|neighbour|delivery|sister|food)'s here|the (baby|dog|kitten) (is awake|got out)"
    "|(I'm|we're|she's) (tired|new to this|old|only little|hungry|not very good|so sorry)|that was (fun|good|close)"
    "|(I was|I went|I've been) (in the garden|in the loo|in the other room|at the door|miles away|half asleep)"
    "|(the|my) (oven|doorbell|radio|dishwasher|alarm) (was on|went off|is making a noise)|I've (spilt|dropped|lost) my"
    " (drink|fork|glasses)|(sorry|my fault|hang on|no offence|to be honest|by the way)"
    "|it's (late|noisy in here|my first time|chaos here|nearly eight)|if (you don't mind|that's okay|you can)"
)
_SHARE_WITH_AN_ASIDE = 0.4
# A whole sentence of these kinds, and then a bare word, is someone who has just thought of an answer.
_SAID_BEFORE_AN_ANSWER = frozenset(
    {"stuck", "hint", "pause", "thinking", "more_time", "whose_turn", "time", "hush", "yes", "no"}
)
_LINKS = ("", "", "", "", "so", "but", "anyway", "um", "okay")
_RAMBLING = expand("[so|and|but|well|um|yeah] [I mean|I think|I guess|maybe|because|then|like|you know]") + ("",) * 40
_SHARE_BROKEN = 0.35
_SHARE_USED_AS_AN_ASIDE = 0.7
_MOST_TEMPLATE_PHRASES = 20


@dataclass(frozen=True)
class Lesson:
    label: str
    words: tuple[str, ...]
    example: str


def with_templates(examples: Examples) -> Examples:
    """The examples, and a few phrases of each template. All of them would drown the examples in near copies."""
    random, merged = Random(0), {label: list(sentences) for label, sentences in examples.items()}
    for command in (command for command in EVERY_COMMAND if command.name in merged):
        phrases = [phrase for phrase in expand(command.templates) if not re.search("{text}|{setting}", phrase)]
        merged[command.name] += random.sample(phrases, min(len(phrases), _MOST_TEMPLATE_PHRASES))
    return merged


def command_lessons(examples: Examples, *, varied: bool = True) -> Iterator[Lesson]:
    """Whole sentences. One that offers an answer is no command, so here it is talk."""
    for label, sentences in examples.items():
        for example in sentences:
            random = Random(example)
            texts = _some_phrases(example, random)
            texts.append(_padded(texts[0], random))
            if random.random() < _SHARE_WITH_AN_ASIDE:
                texts.append(_padded(" ".join(random.sample([texts[0], random.choice(_ASIDES)], 2)), random))
            for text in texts if varied else texts[:1]:
                yield Lesson(TALK if label == ANSWER else label, _as_read(_filled(text, random)), example)


def answer_lessons(examples: Examples, *, varied: bool = True) -> Iterator[Lesson]:
    """Sentences with one word masked. Those written without a mask get one as in a turn, and offer nothing."""
    lexicon = Lexicon.load()
    for label, sentences in examples.items():
        for example in sentences:
            random = Random(example)
            texts = [text.replace("{a card}", "a {card}") for text in _some_phrases(example, random)]
            if "{word}" in texts[0]:
                variants = [*texts, _padded(texts[0], random), _padded(texts[0], random)]
            else:
                variants = _masked_as_in_a_turn(texts[0], lexicon) if label == TALK or random.random() < 0.3 else []
                variants = random.sample(variants, min(1, len(variants)))
            for variant in variants if varied else variants[:1]:
                yield Lesson(ANSWER if label == ANSWER else TALK, tuple(words_of(variant)), example)
            if varied and label in _SAID_BEFORE_AN_ANSWER and "{word}" not in texts[0] and random.random() < 0.6:
                yield Lesson(ANSWER, (*words_of(texts[0]), "{word}"), example)


def lessons_with_asides(examples: Examples) -> Iterator[Lesson]:
    """Short offers and mentions of a word, each before or after a sentence about something else."""
    plain = {label: [s for s in each if not re.search(r"[(\[]|\{a card", s)] for label, each in examples.items()}
    offered = [sentence for sentence in plain[ANSWER] if len(sentence.split()) < 7]
    mentioned = [sentence for sentence in plain[TALK] if "{word}" in sentence]
    for aside in (s for label, each in plain.items() for s in each if label != ANSWER and 2 < len(s.split()) < 9):
        random = Random(f"{aside} aside")
        if random.random() < _SHARE_USED_AS_AN_ASIDE:
            kinds = [(ANSWER, "{word}"), (ANSWER, random.choice(offered)), (TALK, random.choice(mentioned))]
            label, core = random.choice(kinds)
            other = _filled(aside, random)
            link = random.choice(_LINKS)
            text = f"{other} {link} {core}" if random.random() < 0.75 else f"{core} {other}"
            yield Lesson(label, tuple(words_of(text)), aside)


def talk_lessons(sentences: Iterable[str]) -> Iterator[Lesson]:
    """Each sentence once, whole, as talk."""
    yield from (Lesson(TALK, _as_read(sentence), sentence) for sentence in sentences)


def mention_lessons(sentences: Iterable[str]) -> Iterator[Lesson]:
    """Each sentence as talk, with its last word masked and with another, broken up as real talk is."""
    lexicon = Lexicon.load()
    for sentence in sentences:
        random, words = Random(sentence), words_of(sentence)
        places = [at for at, word in enumerate(words) if not (is_wrapping(word) or lexicon.is_table_talk(word))]
        for at in {places[-1], random.choice(places)} if len(places) > 1 and len(words) > 3 else ():
            said = [*words[:at], "{word}", *words[at + 1 :]]
            said = said[random.randint(0, max(at - 3, 0)) :] if random.random() < _SHARE_BROKEN else said
            if random.random() < _SHARE_BROKEN:
                place = random.randrange(len(said))
                said.insert(place, random.choice(("um", "uh", "like", "you know", said[max(place - 1, 0)])))
            yield Lesson(TALK, tuple(words_of(" ".join([random.choice(_RAMBLING), *said]))), sentence)


def _as_read(text: str) -> tuple[str, ...]:
    return tuple(masked(text.replace("{name}", "Sam"), ["Sam"]))


def _some_phrases(example: str, random: Random) -> list[str]:
    """The example itself, or a sample of its phrases if it is a pattern. Each of its words is in the sample."""
    phrases = random.sample(expand(example), len(expand(example)))
    return with_every_word(phrases[: round(2.5 * len(phrases) ** 0.4)], phrases)


def with_every_word(sample: list[str], phrases: Iterable[str]) -> list[str]:
    """The sample, and each further phrase that brings a new word."""
    seen = {word for phrase in sample for word in phrase.split()}
    for phrase in phrases:
        if not seen.issuperset(phrase.split()):
            sample.append(phrase)
            seen.update(phrase.split())
    return sample


def _padded(text: str, random: Random) -> str:
    opening, closing = random.choice(_OPENINGS), random.choice(_CLOSINGS)
    return random.choice((f"{opening} {text}", f"{opening} {text}", f"{text} {closing}", f"{opening} {text} {closing}"))


def _filled(text: str, random: Random) -> str:
    fillings = {"{a card}": _ONE_OF_A_CATEGORY, "{card}": CATEGORIES, "{word}": _NOUNS, "{other}": _NOUNS}
    fillings |= {"{who}": _WHO, "{time}": _TIMES, "{number}": ("two", "three", "50")}
    return re.sub("|".join(map(re.escape, fillings)), lambda slot: random.choice(fillings[slot[0]]), text)


def _masked_as_in_a_turn(text: str, lexicon: Lexicon) -> list[str]:
    """The text with each possible answer masked in turn, where enough is left to show that it is no answer."""
    found = offers(text.replace("{name}", "Sam").replace("{card}", "animals"), lexicon, ["Sam"])
    return [offer.masked for offer in found if not offer.stands_out and len(offer.masked.split()) > 2]
