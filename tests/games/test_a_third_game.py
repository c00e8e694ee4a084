"""A whole game in one module, which needs nothing else but its place in `GAMES`."""

from dataclasses import dataclass, replace

import pytest

from tests.support.table import Table
from voicegame import games
from voicegame.hearing.heard import Heard
from voicegame.host.game_flow import GameFlow
from voicegame.host.spec import Deal, Demo, GameSpec
from voicegame.rules.history import History, next_seat, replaced
from voicegame.screen.view import View
from voicegame.storage.save_format import Codec
from voicegame.talk.commands import IN_ANY_GAME
from voicegame.talk.menu import Menu
from voicegame.talk.requests import Request

MENU = Menu(IN_ANY_GAME, choices={"drop": "drop"}, shown=("drop",))


@dataclass(frozen=True)
class State:
    cards: tuple
    seats: tuple
    turn: int
    winners: tuple = ()


def begin(game):
    count = len(game.players)
    return History(State((game.hand_size,) * count, tuple(range(count)), game.first), apply)


def apply(state, move):
    if move != "drop":
        return replace(state, winners=state.seats), []
    cards = replaced(state.cards, state.turn, state.cards[state.turn] - 1)
    winners = () if cards[state.turn] else (state.turn,)
    return replace(state, cards=cards, turn=next_seat(state.turn, state.seats), winners=winners), []


def deal(party, table):
    return Deal([], hand_size=2)


class DropFlow(GameFlow):
    async def get_ready(self): ...

    def view(self):
        return View(self.spec.title, seats=self.seats([]), commands=MENU.shown)

    async def _step(self):
        self.session.say(f"{self.game.players[self.game.history.state.turn]}, say drop.")
        heard = await self.session.listen(MENU.expectation)
        reply = MENU.meaning(heard) if isinstance(heard, Heard) else None
        if isinstance(reply, Request):
            await self.obey(reply)
        elif reply:
            self.move(reply)

    def help(self):
        return "Say drop."

    def status(self, *, with_next=False):
        return f"It's {self.game.players[self.game.history.state.turn]}'s turn."

    def last_move(self):
        return "A card was dropped." if self.game.history.moves else ""

    def undo(self):
        if self.game.history.moves:
            self.game.history.pop()
            self.store()

    def card_counts(self):
        return dict(zip(self.game.players, self.game.history.state.cards, strict=True))

    def _leaving(self, seat):
        return "end"

    def _ending_early(self):
        return "end"


DROP = GameSpec(
    name="drop",
    title="Drop It",
    description="the dropping game",
    spoken_names="drop it|the dropping game",
    players=range(2, 4),
    rules="Say drop to drop a card. First with no cards wins.",
    gist="Say drop.",
    deal=deal,
    codec=Codec(begin, write_card=str, read_card=str, write_move=str, read_move=str),
    flow=DropFlow,
    demo=Demo(("Ann", "Bob"), deal),
)


@pytest.fixture(autouse=True)
def three_games(monkeypatch):
    monkeypatch.setattr(games, "GAMES", (*games.GAMES, DROP))


def test_it_is_picked_in_the_lobby_played_saved_and_resumed(table, home):
    table.open_lobby()
    table.say("Ann", "Bob", "that's everyone")
    assert table.last_line == "Word Chain, Wild Race, or Drop It?"
    table.say("let's play drop it", "drop")
    assert table.has_said(DROP.rules)
    table.close()

    later = Table(home)
    later.open_lobby()
    assert later.has_said("unfinished game of Drop It")
    later.say("yes")
    assert later.last_line == "Bob, say drop."
    later.say("drop", "drop")
    assert later.logged("won", "player") == ["Ann"]
    assert later.last_line == "Rematch, Word Chain, Wild Race, or goodnight?"


def test_it_answers_help_whose_turn_and_why(run):
    said = run("play drop --players Ann,Bob --typed", given="drop\nwhose turn is it\nwhy\nhelp\n").out
    assert "It's Bob's turn." in said and "A card was dropped." in said and "Say drop. " in said


def test_a_game_cannot_be_written_without_help_and_a_status():
    assert {"help", "status", "last_move"} <= GameFlow.__abstractmethods__


def test_the_command_line_plays_and_resumes_it(run):
    assert run("play drop --players Ann,Bob --typed", given="drop\n").status == 0
    assert "Ann wins!" in run("resume --typed", given="drop\ndrop\n").out


def test_a_table_too_large_for_it_is_told(table):
    table.open_lobby()
    table.say("Ann, Bob, Carol, Dev", "drop it")
    assert table.has_said("Drop It is for 2 to 3 players.")
    assert table.last_line == "Word Chain, Wild Race, or Drop It?"


def test_without_the_game_its_save_is_named_and_kept(run, monkeypatch, home):
    run("play drop --players Ann,Bob --typed")
    monkeypatch.setattr(games, "GAMES", games.GAMES[:-1])
    assert "a game called 'drop'" in run("resume --typed").error
    assert len(list((home / "saves").glob("drop-*.json"))) == 1
