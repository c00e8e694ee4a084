from contextlib import suppress

import pytest

from voicegame.storage.settings import Settings

FILE = """version = 1
# Zoë likes it slow
turn_seconds = 30
flip = "manual"

[players."Zoë"]
turn_seconds = "off"
keys = "z"
"""


def loaded(home, data, flags=None):
    (home / "settings.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    settings = Settings(home, flags)
    return settings, [str(problem) for problem in settings.load()]


@pytest.mark.parametrize(
    "data",
    [
        FILE,
        FILE.replace('"Zoë"', "Zoë"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252"),
        FILE.replace("\n", "\r\n"),
        FILE.replace('"manual"', "“Manual”").replace("turn_seconds = 30", 'Turn-Seconds = "30"'),
    ],
)
def test_the_file_is_read_as_people_save_it(home, data):
    settings, problems = loaded(home, data)
    assert problems == [] and (settings.table.turn_seconds, settings.table.flip) == (30, "manual")
    assert (settings.of("zoë").turn_seconds, settings.of("Zoë").keys) == ("off", "z")


def test_a_flag_outranks_the_file_but_not_a_players_own_need(home):
    settings, _ = loaded(home, FILE, {"": {"turn_seconds": 10}})
    assert (settings.of("Ann").turn_seconds, settings.of("Zoë").turn_seconds) == (10, "off")


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("hand_sise = 5", "perhaps you mean hand_size"),
        ("hints = -1", "0 to 99"),
        ("pace = nan", "0.5 to 20"),
        ('keys = "a"', "players.Ann"),
    ],
)
def test_a_bad_line_is_explained_and_the_rest_is_used(home, line, cure):
    settings, problems = loaded(home, f"{line}\n{FILE}")
    assert len(problems) == 1 and cure in problems[0] and settings.table.turn_seconds == 30


def test_keeping_a_setting_leaves_the_rest_of_the_file_alone(home):
    settings, _ = loaded(home, FILE)
    settings.keep("speech_rate", 2)
    settings.keep("turn_seconds", 60, "ZOË")
    settings.keep("keys", "b", "Mary Jo")
    later, problems = loaded(home, (home / "settings.toml").read_bytes())
    assert problems == [] and "# Zoë likes it slow" in (home / "settings.toml").read_text(encoding="utf-8")
    assert (later.table.speech_rate, later.of("Zoë").turn_seconds, later.of("Mary Jo").keys) == (2, 60, "b")


def test_a_file_that_is_not_unicode_gets_a_notice_naming_its_encoding(home):
    assert "Windows-1252" in loaded(home, FILE.encode("cp1252"))[0].notice
    assert loaded(home, FILE)[0].notice is None


def test_a_linked_file_is_followed_and_not_replaced(home, tmp_path):
    elsewhere = tmp_path / "dotfiles.toml"
    elsewhere.write_text(FILE, encoding="utf-8")
    with suppress(OSError):
        (home / "settings.toml").symlink_to(elsewhere)
    if not (home / "settings.toml").is_symlink():
        pytest.skip("Wine makes no symbolic links, nor does an ordinary Windows account")
    Settings(home).keep("hand_size", 4)
    assert (home / "settings.toml").is_symlink()
    assert "hand_size = 4" in elsewhere.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("stored", "model"),
    [
        ("second_opinion = true", "small"),
        ('"Second Opinion" = "on"\nModel = "Auto"', "small"),
        ('second_opinion = true\nmodel = "base"', "base"),
        ("second_opinion = false", "auto"),
    ],
)
def test_a_stored_second_opinion_becomes_the_model_that_it_meant(home, stored, model):
    settings, problems = loaded(home, stored + "\n[players.Ann]\nturn_seconds = 45\n")
    assert (settings.table.model, problems) == (model, [])
    settings.keep("hints", 3)
    again, problems = loaded(home, (home / "settings.toml").read_bytes())
    assert (again.table.model, again.of("Ann").turn_seconds, problems) == (model, 45, [])
    again.keep("model", None)
    assert loaded(home, (home / "settings.toml").read_bytes())[0].table.model == "auto"
