"""What a sentence means when no template knows it, by a small sentence model and heads trained on `examples/`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from voicegame.talk.amounts import with_amounts_masked
from voicegame.talk.head import Head
from voicegame.talk.requests import Command
from voicegame.talk.sentences import Embed, Embedder, words_of
from voicegame.talk.targets import with_players_masked

ANSWER, TALK = "answer", "talk"

# People seldom ask for what is not on offer: "next" is a pass in a turn, although it is more often a flip.
_WEIGHT_OF_THE_IMPOSSIBLE = 0.25
_BEYOND_FAVOUR = 0.9
_REMEMBERED_SENTENCES = 64
# A last clause that can offer the word by itself, whatever led up to it: "... so today I'll say {word}".
_CONCLUSION = re.compile(r".* ((?:so|but) (?:\S+ ){2,}\{word\})$")


@dataclass(frozen=True)
class Guess:
    name: str  # of a command
    probability: float


class SentenceModel:
    """Takes the folder of the downloaded sentence model. Raises `Problem` if its files cannot be read."""

    def __init__(self, folder: Path) -> None:
        embedder = Embedder(folder)
        self._embed = lru_cache(_REMEMBERED_SENTENCES)(embedder.embed)
        self._embed_around_word = lru_cache(_REMEMBERED_SENTENCES)(embedder.embed_around_word)
        self._commands, self._answers = Head.load("commands"), Head.load("answers")

    def guess(
        self,
        text: str,
        possible: Sequence[Command],
        players: Sequence[str] = (),
        favour: Mapping[str, float] = {},
        names_a_setting: bool = False,
    ) -> Guess | None:
        """Which of those commands the text means. None if it is talk, or a command that is not among them.

        `favour` has factors on the odds of those that something else speaks for. They count against talk, but do not
        overturn another command: "hang on, I'm thinking" is no pause.
        """
        if not (words := masked(text, players)):
            return None
        probabilities = self._probabilities(self._commands, self._embed, words)
        has_amount = "{time}" in words or "{number}" in words or names_a_setting
        plainly = likeliest(probabilities, possible, has_amount)
        if plainly and plainly.probability >= _BEYOND_FAVOUR:
            return plainly
        favoured = {name: chance * favour.get(name, 1.0) for name, chance in probabilities.items()}
        return likeliest(favoured, possible, has_amount)

    def offers_word(self, masked_text: str) -> float:
        """The probability that a text offers its `{word}` as an answer. A category's name in it is `{card}`."""
        texts = [masked_text, *_CONCLUSION.findall(masked_text)]
        head, embed = self._answers, self._embed_around_word
        return max(self._probabilities(head, embed, words_of(text))[ANSWER] for text in texts)

    def about_word(self, head: Head, words: Sequence[str]) -> dict[str, float]:
        """The probabilities of a head that is about one masked word."""
        return self._probabilities(head, self._embed_around_word, words)

    def _probabilities(self, head: Head, embed: Embed, words: Sequence[str]) -> dict[str, float]:
        return head.probabilities(embed(tuple(words)), words)


def masked(text: str, players: Sequence[str]) -> list[str]:
    """The words as the head for commands reads them, with `{name}`, `{time}` and `{number}`."""
    return words_of(with_amounts_masked(with_players_masked(" ".join(words_of(text)), players)))


def likeliest(probabilities: dict[str, float], possible: Sequence[Command], has_amount: bool = False) -> Guess | None:
    """The likeliest label, given that these commands are possible. None if that label is not one of them.

    The impossible commands stay in the running, or each would be taken for its nearest possible neighbour. Beside an
    amount, the commands for one setting add up: "volume fifty" is neither louder nor quieter.
    """
    names = {label: command.name for command in reversed(possible) for label in command.also_means.split()}
    names |= {command.name: command.name for command in possible}
    weights: dict[str, float] = {}
    for label, probability in probabilities.items():
        name, is_possible = names.get(label, label), label in names or label == TALK
        weights[name] = weights.get(name, 0.0) + probability * (1 if is_possible else _WEIGHT_OF_THE_IMPOSSIBLE)
    settings = {command.name: command.setting for command in possible if has_amount and command.setting}

    def pooled(name: str) -> float:
        return sum(weights.get(each, 0.0) for each in settings if settings[each] == settings.get(name)) or weights[name]

    best = max(weights, key=lambda name: (pooled(name), weights[name]))
    return Guess(best, pooled(best) / sum(weights.values())) if best in names else None
