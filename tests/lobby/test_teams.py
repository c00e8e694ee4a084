"""Making teams in the lobby. Each is tried with and without the sentence model where the wording matters."""

import pytest

from tests.support.table import Table
from voicegame.hearing.heard import Heard
from voicegame.lobby import wording

NINE = "Ann, Bob, Cy, Dee, Eve, Flo, Gus, Hal, Ivy"


@pytest.fixture
def lobby(table):
    table.open_lobby()
    return table


@pytest.fixture(params=["words alone", "sentence model"])
def either(request, lobby):
    lobby.session.sentences = request.getfixturevalue("sentences") if request.param == "sentence model" else None
    return lobby


def seats(table):
    return " | ".join(" ".join((seat.name, *seat.members)) for seat in table.view.seats)


@pytest.mark.parametrize(
    ("lines", "seated"),
    [
        (["Ann and Bob against Cy and Di"], "Wizards Ann Bob | Vikings Cy Di"),
        (["it's Priya, Omar and Mei versus Tom and Lily"], "Wizards Priya Omar Mei | Vikings Tom Lily"),
        (["Ann and Bob against Carol"], "Wizards Ann Bob | Carol"),
        (["Sam against Tom"], "Sam | Tom"),
        (["the Robins and the Owls"], "Robins | Owls"),
        (["the robins against the owls"], "Robins | Owls"),
        (["boys against girls"], "Boys | Girls"),
        (["red team and blue team"], "Red Team | Blue Team"),
        (["Ann and Bob are the Robins, and Cy and Di are the Owls"], "Robins Ann Bob | Owls Cy Di"),
        (["the Robins are Ann and Bob", "the Owls are Cy and Di"], "Robins Ann Bob | Owls Cy Di"),
        (["the Robins and the Owls", "Ann is in the Owls"], "Robins | Owls Ann"),
        (["Ann, Bob, Cy", "Bob and Cy are a team"], "Ann | Wizards Bob Cy"),
        (["Ann, Bob, Cy", "put Cy with Ann", "Bob is on Ann's team"], "Wizards Cy Ann Bob"),
        (["Ann and Bob against Cy and Di", "Ann and Cy against Bob and Di"], "Wizards Ann Cy | Vikings Bob Di"),
        (["Ann, Bob, Cy, Di, Eve", "split us into three teams"], "Wizards Ann Bob | Vikings Cy Di | Ninjas Eve"),
        (["Ann, Bob, Cy, Di", "could we play in pairs"], "Wizards Ann Bob | Vikings Cy Di"),
        (["split us into three teams"], "Wizards | Vikings | Ninjas"),
        (["Ann and Bob against Cy and Di", "we don't want teams"], "Ann | Bob | Cy | Di"),
        (["the kids are Sam and Tom"], "Sam | Tom"),
        (["Ann", "pass the crisps", "the Lakers lost again"], "Ann"),
    ],
)
def test_teams_are_made_from_peoples_own_words(either, lines, seated):
    either.say(*lines)
    assert seats(either) == seated


def test_teams_are_made_by_voice_as_vosk_writes(talking):
    talking.open_lobby()
    now = talking.stage.now + 0.1
    talking.stage.coming.append((now + 2, Heard(now, now + 1.8, "ann and bob against carol and dave", 0.9)))
    talking.settle()
    assert talking.has_said("Wizards: Ann and Bob. Vikings: Carol and Dave.")
    assert talking.logged("seated", "players") == [["Wizards", "Vikings"]]


def test_a_team_can_be_renamed_joined_left_and_taken_back(lobby):
    lobby.say("Ann and Bob against Cy and Di", "change Wizards to Robins", "remove Di", "add Eve")
    assert seats(lobby) == "Robins Ann Bob | Vikings Cy Eve" and lobby.has_said("Eve joins the Vikings.")
    lobby.say("undo", "undo", "undo")
    assert seats(lobby) == "Wizards Ann Bob | Vikings Cy Di"


@pytest.mark.parametrize(("reply", "teams"), [("yes", 2), ("teams", 2), ("three teams", 3)])
def test_a_ninth_person_gets_the_table_an_offer_of_teams(lobby, reply, teams):
    lobby.say(NINE)
    assert lobby.last_line == wording.OFFER_TEAMS
    lobby.say(reply, "Joe")
    assert len(lobby.view.seats) == teams and set(lobby.party.table.members) == {*NINE.split(", "), "Joe"}


def test_the_offer_of_teams_can_be_turned_down(lobby):
    lobby.say(NINE, "no", "word chain")
    assert len(lobby.logged("turn", "hands")[-1]) == 8


def test_together_is_an_answer_to_the_offer(lobby):
    lobby.say(NINE, "together")
    assert lobby.logged("turn", "player") == [None]


def test_a_class_is_offered_teams_before_any_name(lobby):
    lobby.say("there are twenty of us", "yes", "word chain")
    assert list(lobby.logged("turn", "hands")[-1]) == ["Wizards", "Vikings", "Ninjas", "Rebels"]


def test_a_ninth_team_and_a_forty_first_person_are_refused(lobby):
    lobby.say("split us into nine teams")
    assert lobby.has_said(wording.TOO_MANY_SEATS) and not lobby.logged("seated")
    names = [entry.word for entry in lobby.party.lexicon.entries("names") if len(entry.word) == 7][:41]
    lobby.party.table.split(names[:40], 8)
    lobby.say(f"add {names[40]}")
    assert lobby.has_said(wording.TOO_MANY_PEOPLE) and len(lobby.party.table.individuals) == 40


@pytest.mark.parametrize("replies", [["yes"], ["no", "same players"]])
def test_teams_come_back_with_their_game_or_as_the_same_players(lobby, home, replies):
    lobby.say("Ann and Bob against Cy and Di", "word chain", "pass")
    lobby.close()
    later = Table(home)
    later.open_lobby()
    later.say(*replies)
    assert seats(later) == "Wizards Ann Bob | Vikings Cy Di"
    later.close()
