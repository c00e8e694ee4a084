"""The voices of the people at the table, learnt from what they say. It lives in memory only."""

from collections.abc import Collection, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from voicegame.hearing.voices.scoring import Array, Calibration, scores
from voicegame.hearing.voices.voice import Voice, Voiceprint

_MOST_WORDS = 16  # kept of each player, so that a voice may change as the evening goes on
_STRANGER = 0.1  # how likely an outsider is to speak, against any one player
_OWN_WORD = 3.0  # the odds that a word credited to a player was theirs, against any one other player's
_ROUNDS = 3
_UNFAMILIAR = 0.05  # the chance that a player's one word so far is no guide to the next; it falls with each word
_UNFAMILIAR_TEAM = 0.3
_OWN_VOICE = 0.5  # words that are surely not borrowed, from which a player's voice counts as known


@dataclass(frozen=True)
class Guess:
    name: str
    odds: float  # log odds that it is right


class VoiceBook:
    """A seat is a person, or a team with any number of voices. Only a person with a known voice is ever doubted."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._seats: list[str] = []
        self._teams: Collection[str] = ()
        self._credited: dict[Voiceprint, str] = {}  # oldest first
        self._first_shares = WeakKeyDictionary[Voiceprint, float]()
        self._reading: _Reading | None = None

    def seat(self, names: Sequence[str], teams: Collection[str] = ()) -> None:
        """Who is at the table now. The voice of someone who leaves is still theirs if they come back."""
        if (list(names), teams) != (self._seats, self._teams):
            self._seats, self._teams, self._reading = list(names), teams, None

    def learn(self, name: str, voice: Voice) -> None:
        """Credit an utterance to a player, and no longer to anyone else."""
        if voice.print is None:
            return
        self.unlearn(voice)
        self._credited[voice.print] = name
        for stale in [each for each, owner in self._credited.items() if owner == name][:-_MOST_WORDS]:
            del self._credited[stale]
        self._reading = None

    def unlearn(self, voice: Voice) -> None:
        if voice.print in self._credited:
            del self._credited[voice.print]
            self._first_shares.pop(voice.print, None)
            self._reading = None

    def identify(self, voice: Voice) -> Voice:
        """The same voice, with who may have said it."""
        if voice.print is None or not self._seats:
            return voice
        if self._reading is None:
            self._reading = _Reading(self._credited, self._seats, self._teams, self._calibration, self._first_shares)
        likelihoods, limits = self._reading.likelihoods(voice.print), self._calibration
        guess = likeliest(likelihoods, dict.fromkeys(likelihoods, 1.0))
        doubted = {name for name in likelihoods if odds_against(name, likelihoods) > limits.doubt}
        known = self._reading.known.difference(self._teams)
        return Voice(
            voice.print,
            speaker=guess.name if guess.odds > limits.sure else None,
            not_from=frozenset(doubted & known),
            is_stranger=odds_of_a_stranger(likelihoods) > limits.stranger and known == set(self._seats),
            likelihoods=likelihoods,
        )


def likeliest(likelihoods: Mapping[str, float], priors: Mapping[str, float]) -> Guess:
    """Who of `priors` spoke. A prior of 1 is an ordinary player's."""
    weights = {name: prior * likelihoods.get(name, 1.0) for name, prior in priors.items()}
    best = max(weights, key=weights.__getitem__)
    rest = sum(weight for name, weight in weights.items() if name != best)
    return Guess(best, float(np.log(weights[best] / (rest + _STRANGER))))


def odds_against(name: str, likelihoods: Mapping[str, float]) -> float:
    """The log likelihood ratio of someone else, player or stranger, against that player."""
    others = [likelihood for other, likelihood in likelihoods.items() if other != name]
    return float(np.log(np.mean([*others, 1.0]) / likelihoods[name]))


def odds_of_a_stranger(likelihoods: Mapping[str, float]) -> float:
    return float(-np.log(np.mean(list(likelihoods.values()))))


class _Reading:
    """The credited words, sorted into voices: one for each person, and one for each word of a team's."""

    def __init__(
        self,
        credited: Mapping[Voiceprint, str],
        seats: Sequence[str],
        teams: Collection[str],
        limits: Calibration,
        first_shares: MutableMapping[Voiceprint, float],
    ) -> None:
        self._seats, self._teams, self._limits = seats, teams, limits
        self._prints = [each for each, name in credited.items() if name in seats]
        keys = [(credited[each], each if credited[each] in teams else None) for each in self._prints]
        voices = list(dict.fromkeys(keys))
        self._owners = np.array([name for name, _ in voices], object)
        self._claims = np.array([[key == voice for voice in voices] for key in keys], float).reshape(
            len(keys), len(voices)
        )
        self._shares = self._without_borrowed_words(first_shares)
        self.known = {name for name in self._owners if self._shares[:, self._owners == name].sum() >= _OWN_VOICE}
        # Whoever has only borrowed words may be a twin, or be spoken for: that voice is then as much theirs.
        self._shares = np.where([name in self.known for name in self._owners], self._shares, self._claims)

    def likelihoods(self, heard: Voiceprint) -> dict[str, float]:
        fits = np.exp(np.clip(scores([heard], self._prints, self._shares, self._limits)[0], -50, 50))
        words = self._shares.sum(axis=0)
        likelihoods = dict.fromkeys(self._seats, 1.0)
        for name in set(self._owners):
            theirs = self._owners == name
            unfamiliar = _UNFAMILIAR_TEAM if name in self._teams else _UNFAMILIAR / max(words[theirs].sum(), 0.4) ** 2
            likelihoods[name] = float((1 - unfamiliar) * fits[theirs].mean() + unfamiliar)
        return {name: each if name in self.known else max(each, 1.0) for name, each in likelihoods.items()}

    def _without_borrowed_words(self, first_shares: MutableMapping[Voiceprint, float]) -> Array:
        """How far each word counts for the player who got the credit: less, the better it fits another's voice.

        Each word is judged by those before it at first, so that a voice stays with whoever had it first. That
        is done once, and kept in `first_shares`.
        """
        shares = np.zeros_like(self._claims)
        for at, each in enumerate(self._prints):
            if each not in first_shares:
                first_shares[each] = self._own_share([each], self._claims[at : at + 1], shares).sum()
            shares[at] = first_shares[each] * self._claims[at]
        for _ in range(_ROUNDS if self._prints else 0):
            shares = self._own_share(self._prints, self._claims, shares)
        return shares

    def _own_share(self, prints: Sequence[Voiceprint], claims: Array, shares: Array) -> Array:
        fits = np.exp(np.clip(scores(prints, self._prints, shares, self._limits), -50, 50))
        is_anothers = self._owners[claims.argmax(axis=1), None] != self._owners
        own = _OWN_WORD * np.maximum((fits * claims).sum(axis=1), 1.0)  # a new voice is theirs too
        rival = (fits * is_anothers * (shares.sum(axis=0) > 0)).max(axis=1)
        return np.asarray(claims * np.minimum(1, own / np.maximum(rival, 1e-9))[:, None])
