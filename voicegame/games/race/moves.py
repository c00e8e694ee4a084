"""Wild Race's moves, and how each is announced."""

from collections.abc import Callable
from itertools import takewhile

from voicegame.games.race import wording as lines
from voicegame.games.race.decoys import Decoys
from voicegame.games.race.last_minute import LastMinute
from voicegame.games.race.slappers import Slappers
from voicegame.host import characters
from voicegame.host import wording as common
from voicegame.host.game_flow import Described, GameFlow
from voicegame.host.party import Party
from voicegame.host.stage import Line
from voicegame.rules import race
from voicegame.storage.saves import Save
from voicegame.talk import commands
from voicegame.talk.requests import Request
from voicegame.voice.cues import Cue

_OBJECTION_FLIPS = 2


class RaceMoves(GameFlow):
    def __init__(self, spec: Described, party: Party, save: Save) -> None:
        super().__init__(spec, party, save)
        self.slappers = Slappers(party, self.game)
        self.decoys, self.last_minute = Decoys(party, self.game), LastMinute(party)
        self.call: Line | None = None  # the last card's, while nothing has come between
        self.last_reason = ""  # for the last penalty
        self._is_held = False  # a winning card was taken back, and would only win again
        self._flipper: int | None = None

    @property
    def state(self) -> race.State:
        state: race.State = self.game.history.state
        return state

    @property
    def is_manual(self) -> bool:
        return self._is_held or self.party.settings.table.flip == "manual"

    @property
    def waits_for_flip(self) -> bool:
        return self._is_held or (self.is_manual and self.game.players[self.state.turn] not in self.game.bots)

    @property
    def flips_in_a_row(self) -> int:
        return len(list(takewhile(lambda move: isinstance(move, race.Flip), reversed(self.game.history.moves))))

    def card_counts(self) -> dict[str, int]:
        return {self.game.players[seat]: len(self.state.decks[seat]) for seat in self.state.seats}

    def announce_flip(self, flipped: race.Flipped, call: Line, *, is_decoy: bool) -> None:
        name, card = self.game.players[flipped.seat], flipped.card
        self._flipper, self._is_held = flipped.seat, False
        fields = {"player": name, "card": lines.card_name(card), "wild": card.is_wild, "decoy": is_decoy}
        self.session.log_at_start(call, "flipped", **fields)
        if self.state.winners:
            self.session.say(lines.wild_last_card(name, card) if card.is_wild else lines.was_last_card(name))
        elif not card.is_wild:
            self._warn_if_nearly_out(flipped.seat)
            if warning := self.last_minute.warning():
                self.session.say(warning)
            self._name_the_flipper(lines.your_flip)
            if self.session.last_said != lines.call(card):  # "repeat" gives the card too
                self.session.last_said = common.joined(lines.call(card), self.session.last_said)

    def penalise(self, name: str, reason: str, fastest: race.Slap | None = None, *, briefly: str = "") -> None:
        """Give that player the cards at stake. A brief host says `briefly`, and keeps `reason` for "why?"."""
        flipper = self._flipper if self.state.racing else None
        (took,) = self.move(race.take(self.state, self.game.players.index(name), self.party.shuffles, fastest))
        variety = self.party.variety
        remark = characters.sore(variety, name) if name in self.game.bots else lines.groan(variety, took.count)
        told = briefly if briefly and variety.is_brief else reason
        line = self.session.say(Cue.PENALTY, told, lines.takes(took.count), remark)
        self.session.log_at_start(line, "took", player=name, count=took.count)
        self.last_reason = reason
        if flipper is not None and flipper != took.seat:
            self._warn_if_nearly_out(flipper)
        self._name_the_flipper(lines.whose_flip)

    def undo(self) -> None:
        self._is_held |= bool(self.state.winners) and isinstance(self.game.history.moves[-1], race.Flip)
        # The host flips on while a table objects, so an undo soon after a penalty means that penalty.
        flips_on = not (self.session.stage.scripted or self.is_manual or self.state.winners)
        self.take_back(1 + ((self.flips_since_penalty() or 0) if flips_on else 0))

    def take_back(self, steps: int) -> None:
        """Undo that many moves, and say so."""
        if all(isinstance(move, race.Reshuffle) for move in self.game.history.moves):
            self.session.say(common.NOTHING_TO_UNDO)
            return
        self.session.say(Cue.UNDO, lines.undone(lines.move_name(self._rewind(steps), self.game.players)))
        if not self.state.racing:
            self._name_the_flipper(lines.held if self._is_held else lines.whose_flip)

    def flips_since_penalty(self) -> int | None:
        """None unless a penalty was given within the last few flips."""
        flips, moves = self.flips_in_a_row, self.game.history.moves
        is_recent = flips <= _OBJECTION_FLIPS and flips < len(moves)
        return flips if is_recent and isinstance(moves[-flips - 1], race.Take) else None

    def _rewind(self, steps: int) -> race.Move:
        """Undo in silence and reshuffle. Gives the earliest move that was taken back."""
        history = self.game.history
        move: race.Move
        while steps and any(not isinstance(move, race.Reshuffle) for move in history.moves):
            while isinstance(move := history.pop(), race.Reshuffle):
                pass
            self.session.log("undone")
            # With manual flips, a computer would flip again before anyone could undo further.
            is_bots = isinstance(move, race.Flip) and self.game.players[self.state.turn] in self.game.bots
            if not (is_bots and self.is_manual and not self._is_held and self.game.people and steps == 1):
                steps -= 1
        self.call = None
        self.move(race.reshuffle(self.state, self.party.shuffles))
        return move

    async def dispute(self, request: Request) -> None:
        """Put the latest penalty to the table, or move it to the player whom the command names."""
        if (flips := self.flips_since_penalty()) is None:
            self.session.say(lines.NO_PENALTY_TO_DISPUTE)
        elif request.command is commands.CREDIT and (name := request.player):
            self._rewind(flips + 1)
            self.penalise(name, lines.penalty_moves_to(name))
        elif await self.put_to_the_table(lines.move_name(self.game.history.moves[-flips - 1], self.game.players)):
            self.take_back(flips + 1)

    def _name_the_flipper(self, wording: Callable[[str], str]) -> None:
        if self.waits_for_flip:
            self.session.say(wording(self.game.players[self.state.turn]))

    def _warn_if_nearly_out(self, seat: int) -> None:
        left = len(self.state.decks[seat])
        if left == 1 or (left == 3 and not self.party.variety.is_brief):
            self.session.say(Cue.LAST_CARD if left == 1 else "", lines.nearly_out(self.game.players[seat], left))

    def _leaving(self, seat: int) -> race.Move:
        return race.Leave(seat)

    def _ending_early(self) -> race.Move:
        return race.EndEarly()
