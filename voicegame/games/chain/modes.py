"""What Knockout and Together tell and show of themselves. Their turns are those of any game of Word Chain."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.games.chain import mode_wording as lines
from voicegame.games.chain.flow import ChainFlow
from voicegame.games.chain.highlights import room_count
from voicegame.games.chain.leading import keep_to_settings
from voicegame.host import wording as common
from voicegame.screen.view import Seat, View
from voicegame.talk import adjustments
from voicegame.talk.requests import Request, Targets
from voicegame.voice.cues import Cue


class KnockoutFlow(ChainFlow):
    def standings(self) -> str:
        return lines.lives_left({self.game.players[seat]: self.state.lives[seat] for seat in self.state.standing})

    def seats(self, active: Sequence[str]) -> tuple[Seat, ...]:
        lives = dict(zip(self.game.players, self.state.lives, strict=True))
        return tuple(
            replace(seat, detail="", lives=lives[seat.name], is_out=not lives[seat.name])
            for seat in super().seats(active)
        )

    async def get_ready(self) -> None:
        if not self.game.history.moves:
            self.session.say(f"{common.capital(lines.lives(max(self.state.lives)))} each.")
        await super().get_ready()

    async def carry_out(self, request: Request) -> None:
        """Only a timer of one's own outranks the shrinking one, so one for the table is made everyone's own."""
        is_timer = "turn_seconds" in (request.setting, request.command.setting)
        if (
            is_timer
            and not request.targets.names
            and request.command not in (adjustments.NO_TIMER, adjustments.USUAL_TIMER)
        ):
            request = replace(request, targets=Targets(tuple(self.game.people)))
        await super().carry_out(request)


class TogetherFlow(ChainFlow):
    _record: int | None = None  # as it stood when this game began

    def standings(self) -> str:
        return common.joined(f"{lines.words(len(self.state.words))} so far.", lines.record(self._record))

    def result(self) -> str:
        return f"{lines.words(len(self.state.words))}!"

    def seats(self, active: Sequence[str]) -> tuple[Seat, ...]:
        return ()

    def view(self) -> View:
        return replace(super().view(), count=len(self.state.words), record=self._record)

    def scene(self) -> View:
        scene = super().scene()  # once it is over, the count stays beside the record that it was up against
        return replace(scene, count=len(self.state.words), record=self._record) if self._record else scene

    async def get_ready(self) -> None:
        self._record = self._standing_record()
        if self._record and not self.state.words:
            self.session.say(lines.record(self._record))
        await super().get_ready()

    def _announce_result(self) -> None:
        """A record that falls is told with the highlights."""
        self.tell_hinted_words()
        count, record = len(self.state.words), self._standing_record()
        is_record, day = count > (record or 0), self.game.day
        remark = lines.record(record) if not is_record else "" if record else lines.FIRST_RECORD
        streak = lines.days_running(self.party.records.days_running(day)) if day else ""
        line = self.session.say(Cue.WIN if is_record else "", self.result(), remark, streak)
        self.session.log_at_start(line, "scored", words=count, record=is_record)

    def _standing_record(self) -> int | None:
        keep_to_settings(self)  # the letters are among the terms of a record
        kind = room_count(self.game).kind
        return next((feat.score for feat in self.party.records.all if feat.kind == kind), None)
