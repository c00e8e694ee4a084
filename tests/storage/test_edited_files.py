"""The stored files after someone has been at them with an editor."""

import pytest

from voicegame.host.lexicon import load_lexicon
from voicegame.storage.files import Damaged
from voicegame.storage.players import Players
from voicegame.storage.settings import Settings
from voicegame.storage.taught import TaughtWords


def players_from(folder, name, lags):
    player = f'{{"name": "{name}", "knows": ["chain"], "sound": null, "lags": {lags}}}'
    (folder / "players.json").write_text(f'{{"version": 1, "players": [{player}]}}', encoding="utf-8")
    players = Players(folder)
    players.load()
    return players


def test_a_name_is_the_same_with_spaces_around_it_and_its_accent_apart(tmp_path):
    assert players_from(tmp_path, " Rene\u0301e ", "[]").of("Renée").knows == ["chain"]


def test_a_lag_that_is_no_number_gives_no_head_start(tmp_path):
    assert players_from(tmp_path, "Ann", "[0.1, NaN, Infinity]").of("Ann").lags == [0.1]


def test_a_players_settings_apply_with_the_accent_apart(tmp_path):
    (tmp_path / "settings.toml").write_text('[players."Rene\u0301e"]\nturn_seconds = 50\n', encoding="utf-8")
    settings = Settings(tmp_path)
    settings.load()
    assert settings.of("Renée").turn_seconds == 50


def test_taught_words_count_however_their_category_is_written(tmp_path):
    (tmp_path / "words.json").write_text('{"version": 1, "words": {"Colours": ["blurpish"]}}')
    lexicon, _ = load_lexicon([], TaughtWords(tmp_path))
    assert lexicon.judge("blurpish", cards=["colors"]).ok


def test_broken_json_is_named_with_its_line(tmp_path):
    (tmp_path / "words.json").write_text('{"version": 1,\n"words": {"toys": ["zorb" "kite"]}}')
    with pytest.raises(Damaged, match="line 2 is not valid JSON"):
        TaughtWords(tmp_path).read()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1, "Words": {"toys": ["zorb"]}}', "'Words' is none of its parts: words"),
        ('{"version": 1, "toys": ["zorb"]}', "'toys' is none of its parts: words"),
        ('{"version": "1", "words": {"toys": ["zorb"]}}', "plain whole number"),
        ('{"version": 1, "words": {"toys": "zorb"}}', "Expected array, got str"),
    ],
)
def test_words_that_were_put_in_wrongly_are_explained_and_never_overwritten(tmp_path, text, cause):
    (path := tmp_path / "words.json").write_bytes(text.encode())
    with pytest.raises(Damaged, match=cause):
        TaughtWords(tmp_path).add("toys", "kite")
    assert path.read_bytes() == text.encode()


def test_a_file_that_was_emptied_starts_afresh(tmp_path):
    (tmp_path / "words.json").write_bytes(b"\r\n")
    TaughtWords(tmp_path).add("toys", "zorb")
    assert TaughtWords(tmp_path).read() == {"toys": ["zorb"]}


def test_a_pasted_word_can_be_forgotten_as_it_is_typed(tmp_path):
    (tmp_path / "words.json").write_bytes('{"version": 1, "words": {"food": [" cre\u0300me\xa0zorb"]}}'.encode())
    TaughtWords(tmp_path).remove("food", "crème zorb")
    assert TaughtWords(tmp_path).read() == {}


def test_the_last_table_has_no_blank_or_doubled_seat_and_its_numbers_may_be_quoted(tmp_path):
    (tmp_path / "players.json").write_bytes(b'{"version": 1, "last_table": ["Ann", " ", "Ann "], "last_bots": "2"}')
    (players := Players(tmp_path)).load()
    assert (players.last_table, players.last_bots) == (["Ann"], 2)
