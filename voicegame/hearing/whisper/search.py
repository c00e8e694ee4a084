"""One beam search that follows the likeliest transcripts, the likeliest expected phrases, and answers in a sentence.

A phrase is matched by its letters, so every way to case, space, punctuate and tokenise it adds to its probability.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.phrasebook import Phrasebook
from voicegame.hearing.whisper.network import Floats, Tree
from voicegame.hearing.whisper.odds import Transcript, TranscriptFeatures, favour
from voicegame.hearing.whisper.vocabulary import Vocabulary

_FREE_BEAM, _INSIDE_BEAM = 3, 4
# In nats behind the best transcript, at which a hypothesis is given up.
_FREE_MARGIN = 3.0
_GUIDED_MARGIN = 13.0  # an expected phrase, whose prior may yet make up for much
_INSIDE_MARGIN = 7.0  # a sentence with an answer in it
# In log odds at this table.
_HOPELESS = 5.0
_GOES_ON = math.log(0.15)  # a token this likely may start or continue the words around an answer
_LONGEST_LEAD_IN = 10  # tokens
_TOKENS_TRIED = 400  # after each hypothesis


@dataclass(frozen=True)
class Scope:
    """How far one search goes."""

    most_tokens: int
    one_sentence: bool  # a full stop ends a transcript
    width: int  # how many expected phrases are followed at a time


@dataclass(frozen=True)
class _Hypothesis:
    tokens: tuple[int, ...] = ()
    key: str = ""
    score: float = 0.0
    parent: int = -1  # the tree's node for the token before the last
    share: float = 1.0  # of the expected phrases that begin like it
    begun: str = ""  # its last letters from the start of a word, if an answer begins so
    passed: float = 0.0  # the share of an answer that it holds before those


@dataclass(frozen=True)
class _Bar:
    """What the hypotheses of one length are measured against."""

    score: float  # of the best transcript, finished or not
    odds: float  # below which an expected phrase is hopeless


class Search:
    def __init__(self, book: Phrasebook, vocabulary: Vocabulary, weights: TranscriptFeatures, scope: Scope) -> None:
        self._book, self._vocabulary, self._weights, self._scope = book, vocabulary, weights, scope
        self._found: dict[str, Transcript] = {}
        self._best_score = self._best_odds = -math.inf  # of the finished transcripts

    def run(self, tree: Tree, first_odds: Floats) -> dict[str, Transcript]:
        """Finished transcripts by their letters, the empty one for no speech. The tree holds the prompt."""
        beam, odds = [_Hypothesis()], first_odds[None]
        for length in range(self._scope.most_tokens + 1):
            is_last = length == self._scope.most_tokens
            for hypothesis, row in zip(beam, odds, strict=True):
                stops = self._stops(hypothesis)
                ending = float(np.logaddexp.reduce(row[stops]))
                row[stops] = -np.inf
                self._finish(hypothesis, 0.0 if is_last and not self._book.share(hypothesis.key) else ending)
            nodes, odds = range(len(tree) - len(beam), len(tree)), odds[:, : self._vocabulary.end]
            bar = self._bar(beam, odds)
            longer = [
                child
                for hypothesis, row, node in zip(beam, odds, nodes, strict=True)
                for child in self._children(hypothesis, row, node, bar, leads=hypothesis is beam[0])
            ]
            if is_last or not (beam := self._pruned(longer, bar)):
                break
            odds = tree.grow([each.tokens[-1] for each in beam], [each.parent for each in beam])
        return self._found

    def _stops(self, hypothesis: _Hypothesis) -> list[int]:
        vocabulary, tokens = self._vocabulary, hypothesis.tokens
        if not (self._scope.one_sentence and hypothesis.key):
            return [vocabulary.end]
        may_go_on = hypothesis.share > 2 * self._book.share(hypothesis.key)  # "Sam. Ship."
        stops = [vocabulary.end] if may_go_on else vocabulary.stops
        if tokens[-1] in vocabulary.stops:  # Whisper may say a lone word twice: "Bye. Bye."
            return list(dict.fromkeys([*stops, tokens[0]]))
        return stops

    def _finish(self, hypothesis: _Hypothesis, ending: float) -> None:
        key, tokens, score = hypothesis.key, len(hypothesis.tokens), hypothesis.score + ending
        earlier = self._found.get(key, Transcript("", 0, -math.inf))
        total = float(np.logaddexp(score, earlier.score))
        if score > earlier.score:
            self._found[key] = Transcript(self._vocabulary.decode(hypothesis.tokens), tokens, total)
        else:
            self._found[key] = Transcript(earlier.text, earlier.tokens, total)
        self._best_odds = max(self._best_odds, self._odds(total, self._book.share(key), tokens))
        if key:
            self._best_score = max(self._best_score, total)

    def _odds(self, score: float, share: float, tokens: int) -> float:
        return self._weights.score * score + favour(share, tokens, self._weights)

    def _bar(self, beam: list[_Hypothesis], odds: Floats) -> _Bar:
        scores = odds.max(axis=1) + [each.score for each in beam]
        row, score = int(scores.argmax()), float(scores.max())
        key = beam[row].key + self._vocabulary.letters(int(odds[row].argmax()))
        # The likeliest will probably end as it stands, but for all we know it goes on.
        likely_odds = self._odds(score, self._book.share(key), len(beam[row].tokens) + 1) - 1
        return _Bar(max(self._best_score, score), max(self._best_odds, likely_odds) - _HOPELESS)

    def _children(
        self, parent: _Hypothesis, odds: Floats, node: int, bar: _Bar, *, leads: bool
    ) -> Iterator[_Hypothesis]:
        """An answer may begin at any word of the hypothesis that `leads` the beam."""
        book = self._book
        may_begin = leads and len(parent.tokens) <= _LONGEST_LEAD_IN and _log_total(odds) > _GOES_ON
        least = bar.score - (_INSIDE_MARGIN if may_begin or parent.begun else _FREE_MARGIN)
        if parent.share:
            hopeless = (bar.odds - favour(parent.share, len(parent.tokens) + 2, self._weights)) / self._weights.score
            least = min(least, max(hopeless, bar.score - _GUIDED_MARGIN))
        tokens = np.flatnonzero(odds > least - parent.score)
        tokens = tokens[np.argsort(-odds[tokens])[:_TOKENS_TRIED]]
        for rank, (token, score) in enumerate(zip(tokens.tolist(), odds[tokens].tolist(), strict=True)):
            added, is_free = self._vocabulary.letters(token), rank < _FREE_BEAM
            if not (added or is_free):
                continue  # unlikely punctuation would crowd the beam with copies of its parent
            key, begun, passed = parent.key + added, "", 0.0
            is_new_word = self._vocabulary.starts_word(token)
            if added and parent.begun and book.answers.share_beginning(parent.begun + added):
                begun, passed = parent.begun + added, parent.passed
            elif added and is_new_word and (may_begin or not parent.key) and book.answers.share_beginning(added):
                begun = added
            if rank == 0 and score > _GOES_ON:
                passed = max(parent.passed, book.answers.share(parent.begun) if is_new_word or not added else 0.0)
            share = book.share_beginning(key) if parent.share else 0.0
            if share or begun or is_free:
                yield _Hypothesis((*parent.tokens, token), key, parent.score + score, node, share, begun, passed)

    def _pruned(self, hypotheses: list[_Hypothesis], bar: _Bar) -> list[_Hypothesis]:
        """The likeliest comes first."""
        hypotheses.sort(key=lambda each: -each.score)
        free = [each for each in hypotheses[:_FREE_BEAM] if each.score > bar.score - _FREE_MARGIN]
        rest = [each for each in hypotheses[len(free) :] if each.key]
        guided = [
            each for each in rest if each.share and self._odds(each.score, each.share, len(each.tokens) + 1) > bar.odds
        ]
        guided.sort(key=lambda each: -each.score - math.log(each.share))
        inside = {
            each: self._weights.score * each.score + self._weights.their_commonness * math.log(share)
            for each in rest
            if not each.share and each.score > bar.score - _INSIDE_MARGIN
            if (share := max(each.passed, self._book.answers.share_beginning(each.begun) if each.begun else 0.0))
        }
        return free + guided[: self._scope.width] + sorted(inside, key=lambda each: -inside[each])[:_INSIDE_BEAM]


def _log_total(odds: Floats) -> float:
    return math.log(float(np.exp(odds).sum()) + 1e-30)
