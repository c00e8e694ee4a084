"""Embeddings kept between trainings, since making them takes far longer than fitting a head."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import numpy as np
from platformdirs import user_cache_path

from voicegame.cli.models import SENTENCE_MODEL, ensure_model
from voicegame.talk.sentences import Embedder, Vector, text_to_embed


def embed_all(sentences: Sequence[Sequence[str]], *, around_word: bool) -> Vector:
    """A row for each sentence. Delete the cache file after changing how `Embedder` pools its states."""
    folder = ensure_model(SENTENCE_MODEL, print)
    embedder = Embedder(folder)
    embed, table = (embedder.embed_around_word, "around_word") if around_word else (embedder.embed, "whole")
    texts = [text_to_embed(words) for words in sentences]
    path = user_cache_path("voicegame", ensure_exists=True) / f"{folder.name}-embeddings.sqlite"
    with closing(sqlite3.connect(path, timeout=60)) as cache, cache:
        cache.execute(f"CREATE TABLE IF NOT EXISTS {table} (text TEXT PRIMARY KEY, embedding BLOB)")
        known = dict(cache.execute(f"SELECT text, embedding FROM {table}"))
        missing = {text: words for text, words in zip(texts, sentences, strict=True) if text not in known}
        new = {text: embed(words).astype(np.float16).tobytes() for text, words in missing.items()}
        cache.executemany(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", new.items())
    known |= new
    return np.array([np.frombuffer(known[text], np.float16) for text in texts], np.float32)
