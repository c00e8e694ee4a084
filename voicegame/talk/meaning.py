"""What a sentence means when no template knows it, by a small sentence model and heads trained on `examples/`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from voicegame.talk.head import Head
from voicegame.talk.sentences import Embed, Embedder, words_of

ANSWER, TALK = "answer", "talk"

# What a command is taken for at a moment when it is not possible itself: the first of these that is.
_NEAR_SYNONYMS = {
    "stuck": ("hint",),
    "hint": ("stuck",),
    "slower": ("flip_slower",),
    "faster": ("flip_faster",),
    "flip_slower": ("slower",),
    "flip_faster": ("faster",),
    "resume": ("thats_all", "rematch", "yes"),
    "thats_all": ("resume",),
    "same_players": ("rematch",),
    "other_game": ("end_game",),
    "end_game": ("quit",),
    "hush": ("brief",),
    "accept": ("yes",),
    "challenge": ("undo", "no"),
    "nobody": ("no",),
    "no": ("accept",),  # possible only after a refusal, which "you're wrong" disputes
    "explain": ("rules",),
    "rules": ("explain", "help"),
    "letter": ("repeat",),
    "records": ("score",),
    "whose_turn": ("resume",),
    "flip": ("resume",),
}
# People seldom ask for what is not on offer: "next" is a pass in a turn, although it is more often a flip.
_WEIGHT_OF_THE_IMPOSSIBLE = 0.25
_REMEMBERED_SENTENCES = 64
# A last clause that can offer the word by itself, whatever led up to it: "... so today I'll say {word}".
_CONCLUSION = re.compile(r".* ((?:so|but) (?:\S+ ){2,}\{word\})$")


@dataclass(frozen=True)
class Guess:
    """`name` is a command's, as in the log. `player` is the first seated player whom the sentence names."""

    name: str
    probability: float
    player: str | None = None


class SentenceModel:
    """Takes the folder of the downloaded sentence model. Raises `Problem` if its files cannot be read."""

    def __init__(self, folder: Path) -> None:
        embedder = Embedder(folder)
        self._embed = lru_cache(_REMEMBERED_SENTENCES)(embedder.embed)
        self._embed_around_word = lru_cache(_REMEMBERED_SENTENCES)(embedder.embed_around_word)
        self._commands, self._answers = Head.load("commands"), Head.load("answers")

    def guess(
        self, text: str, names: Collection[str], players: Sequence[str] = (), favour: Mapping[str, float] | None = None
    ) -> Guess | None:
        """Which of the commands in `names` the text means. None if it is talk, or a command that is not among them.

        `favour` has factors on the odds of those that something else speaks for.
        """
        words, player = _with_players_masked(text, players)
        if not words:
            return None
        probabilities = self._probabilities(self._commands, self._embed, words)
        probabilities = {name: chance * (favour or {}).get(name, 1.0) for name, chance in probabilities.items()}
        meant = likeliest(probabilities, names)
        return Guess(*meant, player) if meant else None

    def offers_word(self, masked_text: str) -> float:
        """The probability that a text offers its `{word}` as an answer. A category's name in it is `{card}`."""
        texts = [masked_text, *_CONCLUSION.findall(masked_text)]
        head, embed = self._answers, self._embed_around_word
        return max(self._probabilities(head, embed, words_of(text))[ANSWER] for text in texts)

    def _probabilities(self, head: Head, embed: Embed, words: Sequence[str]) -> dict[str, float]:
        return head.probabilities(embed(tuple(words)), words)


def likeliest(probabilities: dict[str, float], names: Collection[str]) -> tuple[str, float] | None:
    """The likeliest label and its probability, given that `names` are possible. None if that label is not one of them.

    The impossible commands stay in the running, or each would be taken for its nearest possible neighbour.
    """
    weights = dict.fromkeys(probabilities, 0.0)
    for label, probability in probabilities.items():
        name = next((name for name in (label, *_NEAR_SYNONYMS.get(label, ())) if name in names), label)
        weights[name] += probability if name in names or name == TALK else probability * _WEIGHT_OF_THE_IMPOSSIBLE
    best = max(weights, key=weights.__getitem__)
    return (best, weights[best] / sum(weights.values())) if best in names else None


def _with_players_masked(text: str, players: Sequence[str]) -> tuple[list[str], str | None]:
    """The text's words with `{name}` for each seated player, and the first player that it names."""
    spellings = {" ".join(words_of(player)): player for player in players if words_of(player)}
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    name = re.compile(rf"(?<!\S)({longest_first})(?=('s)?(?!\S))")
    sentence = " ".join(words_of(text))
    first = name.search(sentence)
    return words_of(name.sub("{name}", sentence)), spellings[first[1]] if first else None
