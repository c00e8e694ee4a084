import math
from types import SimpleNamespace

import numpy as np
import pytest

from voicegame.hearing.heard import Expectation
from voicegame.hearing.phrasebook import Phrasebook, letters
from voicegame.hearing.whisper.odds import Transcript, as_heard, pooled, readings, weights_for
from voicegame.hearing.whisper.search import Scope, Search

TUNED = weights_for("whisper-base")
TOKENS = [" Star", " star", "fish", " fish", " Car", " Bar", " Far", " Tar", ".", " Sam", "END"]
VOCABULARY = SimpleNamespace(
    end=10,
    stops=[10, 8],
    letters=lambda token: letters(TOKENS[token]),
    starts_word=lambda token: TOKENS[token].startswith(" "),
    decode=lambda tokens: "".join(TOKENS[token] for token in tokens).strip(),
)


class ScriptedTree:
    """Gives the probabilities in `script` after each text; any other text ends."""

    def __init__(self, script):
        self.script, self.texts = script, []

    def __len__(self):
        return len(self.texts)

    def grow(self, tokens, parents, last=None):
        for token, parent in zip(tokens, parents, strict=True):
            self.texts.append("" if parent < 0 else self.texts[parent] + TOKENS[token])
        nexts = [self.script.get(text, {"END": 1}) for text in self.texts[-len(tokens) :]]
        return np.log([[odds.get(token, 1e-12) for token in TOKENS] for odds in nexts])


def book(answers=(), **weights):
    phrases = {phrase.replace("_", " "): weight for phrase, weight in weights.items()}
    return Phrasebook(Expectation(phrases, answers=answers))


def heard(scores, phrases):
    """From each transcript's log probability."""
    found = {letters(text): Transcript(text, len(text.split()), score) for text, score in ({"": -20} | scores).items()}
    return as_heard(readings(found, phrases), TUNED, 1.0)


def found(script, phrases):
    tree = ScriptedTree(script)
    transcripts = Search(phrases, VOCABULARY, TUNED, Scope(6, True, 8)).run(tree, tree.grow([0], [-1])[0])
    return {key: math.exp(transcript.score) for key, transcript in transcripts.items()}


def test_every_way_to_write_a_phrase_adds_to_it():
    script = {"": {" Star": 0.6, " star": 0.4}, " Star": {"fish": 0.5, " fish": 0.5}, " star": {"fish": 0.5, ".": 0.5}}
    odds = found(script, book(starfish=1))
    assert odds["starfish"] == pytest.approx(0.8)
    assert odds["star"] == pytest.approx(0.2)


def test_an_expected_phrase_is_followed_although_the_free_beam_drops_it():
    script = {"": {" Car": 0.4, " Bar": 0.3, " Far": 0.2, " Tar": 0.099, " Star": 0.001}}
    assert "star" not in found(script, book())
    assert found(script, book(star=1))["star"] == pytest.approx(0.001)


def test_an_answer_is_followed_inside_a_sentence_too():
    script = {"": {" Sam": 1}, " Sam": {" Car": 0.4, " Bar": 0.3, " Far": 0.2, " Tar": 0.09, " star": 0.01}}
    assert "samstar" not in found(script, book(star=1))
    assert found(script, book(["star"], star=1))["samstar"] == pytest.approx(0.01)


def test_a_full_stop_after_a_name_does_not_end_the_answer():
    script = {"": {" Sam": 1}, " Sam": {".": 1}, " Sam.": {" Star": 1}}
    assert found(script, book(Sam_star=1, Sam=0.01))["samstar"] == pytest.approx(1)


def test_a_lone_word_written_twice_is_that_word_once():
    script = {"": {" Sam": 1}, " Sam": {".": 1}, " Sam.": {" Sam": 0.7, "END": 0.3}}
    odds = found(script, book(Sam_Sam=1))
    assert odds["sam"] == pytest.approx(1)
    assert "samsam" not in odds


def test_of_equal_transcripts_the_expected_and_the_commoner_are_likelier():
    level = heard(dict.fromkeys(("car", "star", "tar"), math.log(0.3)), book(star=100, tar=1))
    star, tar = level.candidates
    assert (star.phrase, tar.phrase, level.text) == ("star", "tar", "car")
    assert star.confidence > tar.confidence > level.confidence
    assert star.confidence + tar.confidence + level.confidence < 1


def test_of_equal_sentences_one_that_holds_an_answer_is_likelier():
    level = heard({"oh it's a car": -1.0, "oh it's a star": -1.1}, book(["star"], star=1))
    assert level.others[0].phrase == "oh it's a star"
    assert level.others[0].confidence > level.confidence


def test_the_only_transcript_found_is_still_unlikely_if_whisper_doubts_it():
    assert sum(each.confidence for each in heard({"star": -14}, book(star=1)).candidates) < 0.1


def test_a_noise_has_no_transcript():
    noise = heard({"": -0.02, "star": -9}, book(star=1))
    assert noise.text == ""
    assert noise.no_speech > 0.5


def test_what_two_looks_agree_on_beats_what_one_likes_a_little_better():
    first = {"car": Transcript("car", 1, -0.5), "star": Transcript("star", 1, -0.9)}
    second = {"bar": Transcript("bar", 1, -0.5), "star": Transcript("star", 1, -0.9)}
    both = pooled([first, second])
    assert max(both, key=lambda key: both[key].score) == "star"


def test_phrases_match_by_their_letters_and_go_on_only_at_a_word_break():
    phrases = Phrasebook(Expectation({"Café au lait": 1, "cat": 2, "caterpillar": 1}))
    assert phrases.share(letters("CAFE AU-LAIT!")) == 0.25
    assert phrases.share_beginning("cat") == 0.75
    assert (phrases.share_going_on("cafe"), phrases.share_going_on("cat")) == (0.25, 0)
