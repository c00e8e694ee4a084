"""A sentence as numbers: its embedding, which catches the topic, and its word features, which catch the rest."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicegame.errors import Problem
from voicegame.onnx_runtime import load_onnxruntime
from voicegame.talk.text import vocabulary

Vector = NDArray[np.float32]
Embed = Callable[[tuple[str, ...]], Vector]

_MOST_TOKENS = 48
_MASK = "[MASK]"
_STAND_INS = {"{name}": "sam", "{word}": _MASK, "{other}": "lemon", "{card}": "category"}
_STAND_INS |= {"{time}": "thirty seconds", "{number}": "fifty"}
_IN_QUESTION = ("{this_name}", "{this_game}", "{this_robot}", "{this_teams}")  # the slot that `roles` asks about
_STAND_INS |= {"{game}": "chess", "{robot}": "robot", "{teams}": "teams", **dict.fromkeys(_IN_QUESTION, _MASK)}
_NEAR = 3  # words
_STEM_LETTERS = 4
_LONG = 8
# The words that decide which of two opposites is meant, by the part that they play.
_PARTS = {
    "NOT": "not never dont doesnt didnt isnt arent wasnt cant cannot wont shouldnt couldnt aint"
    " stop quit hardly barely",
    "TOO": "too so very really",
    "LESS": "less",
    "ENOUGH": "enough",
    "HIGH": "loud loudly noisy high fast quick quickly rapid rapidly speedy hard difficult tough challenging",
    "LOW": "quiet quietly soft softly faint low slow slowly easy simple gentle",
    "UP": "up louder higher faster quicker harder tougher trickier increase increased raise boost",
    "DOWN": "down quieter softer lower slower easier simpler gentler decrease decreased reduce",
    "TRUE": "true correct right accurate agree yes yeah yep yup affirmative",
    "FALSE": "false incorrect wrong inaccurate untrue mistaken disagree no nope nah negative",
}
# A word after one of these belongs to the sentence. After any other it may stand apart, as an answer does.
_LEADS_TO_A_NOUN = vocabulary(
    "a an the my your his her our their some any that this those these s of in on at to from with by like more"
)
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split()}


def words_of(text: str) -> list[str]:
    """The lower-case words and `{slots}` of a text. Punctuation goes, since not every recogniser writes any."""
    spaced = text.casefold().replace("’", "'").replace("}'s", "} 's")
    return re.findall(r"\{\w+\}|'s\b|[^\W_]+(?:'[^\W_]+)*", spaced)


def word_features(words: Sequence[str]) -> set[str]:
    """The words, their pairs, their stems (marked after a negation), their number, and the sentence's skeleton.

    An embedding puts "louder" beside "quieter" and "pass" beside "don't pass". These tell them apart. The skeleton
    of "you're not talking fast enough" is NOT HIGH ENOUGH, as is that of "it isn't loud enough".
    """
    bare = [word.replace("'", "") for word in words]
    skeleton = [_PART_OF[word] for word in bare if word in _PART_OF]
    features = {*bare, *_pairs(bare), *_pairs(skeleton), f"={' '.join(skeleton)}", f"#{min(len(bare), _LONG)}"}
    for before, word, after in zip(["^", *bare], bare, [*bare[1:], "$"], strict=False):
        if word == "{word}":
            features.add(f"@{before in _LEADS_TO_A_NOUN} {before == '^'} {after == '$'}")
        elif word in _IN_QUESTION:
            features |= _surroundings(["^", *bare, "$"], bare.index(word) + 1)
    mark = "+"
    for word in bare:
        features.add(mark + word[:_STEM_LETTERS])
        if _PART_OF.get(word) == "NOT":
            mark = "-"
    return features


def _surroundings(words: Sequence[str], at: int) -> set[str]:
    """The phrases that hold the word at that place, and on which side of it each other word is, and how far."""
    spans = ((at - before, at + after + 1) for before in range(_NEAR + 1) for after in range(_NEAR + 1 - before))
    phrases = {" ".join(words[max(start, 0) : end]) for start, end in spans}
    return phrases | {f"{'<>'[i > at] * (1 + (abs(i - at) > _NEAR))}{word}" for i, word in enumerate(words) if i != at}


def _pairs(words: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(["^", *words, "$"])]


def text_to_embed(words: Sequence[str]) -> str:
    """The words as the sentence model reads them, with an ordinary word in each slot."""
    return " ".join(_STAND_INS.get(word, word) for word in words)


class Embedder:
    """all-MiniLM-L6-v2, from a folder that holds `onnx/model_quantized.onnx` and `tokenizer.json`."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        onnxruntime = load_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.disable_prepacking", "1")  # 7 MB less, for 1 ms more
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._network = onnxruntime.InferenceSession(
                str(folder / "onnx" / "model_quantized.onnx"), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a narrower base for its errors
            raise Problem(
                f"The sentence model in {folder} cannot be read. To fetch it again, run: voicegame models download"
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def embed(self, words: Sequence[str]) -> Vector:
        """The words' embedding, of length one."""
        return _unit(self._read(words)[1].mean(axis=0))

    def embed_around_word(self, words: Sequence[str]) -> Vector:
        """The embedding, and then how the last `{word}` and the tokens on either side differ from it.

        Those three show whether the sentence needs a word there ("we had {word}") or is whole without it.
        """
        tokens, states = self._read(words)
        at = max((at for at, token in enumerate(tokens) if token == _MASK), default=len(tokens) - 2)
        mean = states.mean(axis=0)
        return np.concatenate([_unit(mean), *(_unit(state - mean) for state in states[at - 1 : at + 2])])

    def _read(self, words: Sequence[str]) -> tuple[list[str], Vector]:
        """The tokens, between a first and a last of the model's own, and the state of each."""
        encoded = self._tokenizer.encode(text_to_embed(words))
        ids = np.array([encoded.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return encoded.tokens, self._network.run(None, inputs)[0][0]


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)
