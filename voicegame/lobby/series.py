"""The evening's games, one after another: dealing, teaching, and the running score."""

from collections import Counter
from contextlib import suppress

from voicegame.games.chain.flow import ChainFlow
from voicegame.games.race.flow import RaceFlow
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.game_flow import GameFlow
from voicegame.host.party import Party
from voicegame.host.questions import Menu, means, offer_to_quit, pause
from voicegame.host.session import Interrupted
from voicegame.host.table import Table
from voicegame.lobby import wording as lines
from voicegame.storage.saves import Save
from voicegame.talk.intents import Command
from voicegame.talk.phrases import Intent

FLOWS: dict[str, type[GameFlow]] = {"chain": ChainFlow, "race": RaceFlow}
_DURING_RULES = Menu((Intent.PASS, Intent.PAUSE, Intent.QUIT), choices={"we know": "skip", "I know": "skip"})


class Games:
    def __init__(self, party: Party) -> None:
        self._party, self._session = party, party.session
        self.table = Table()
        self.wins: Counter[str] = Counter()
        self._flow: GameFlow | None = None
        self._next_first: Counter[str] = Counter()

    @property
    def latest(self) -> GameFlow:
        assert self._flow is not None
        return self._flow

    @property
    def is_unfinished(self) -> bool:
        """Whether there is a saved game to come back to."""
        return self._flow is not None and not self._flow.game.winners and self._flow.is_stored

    def clear_table(self) -> None:
        self.table = Table()
        self._next_first.clear()

    async def deal(self, kind: str, *, teaching: bool) -> None:
        party, table = self._party, self.table
        if len(table.players) == 1:
            self._session.say(lines.bots_join(table.add_bots(1)))
        self.put_away()
        flow = self._begin(party.new_game(kind, table.players, table.bots, self._next_first[kind] % len(table.players)))
        flow.store()
        self._session.say(common.dealt(kind, table.players))
        learners = [profile for name in table.people if kind not in (profile := party.players.of(name)).knows]
        if learners and teaching:
            await self._teach(kind)
        elif learners and not party.variety.is_brief:
            self._session.say(flow.GIST)
        for profile in learners:
            profile.knows.append(kind)
        with party.surviving():
            party.players.remember(table.people, len(table.bots))
        await flow.get_ready()

    async def take_up(self, save: Save) -> None:
        self._party.take_up(save)
        flow = self._begin(save)
        self._session.say(common.resumed(flow.game.kind, flow.game.seated), flow.recap())
        await flow.get_ready()

    async def play_out(self) -> None:
        await self.latest.play()
        game = self.latest.game
        self.wins.update(game.winners)
        self.table = Table(game.seated, [name for name in game.seated if name in game.bots])

    def reopen(self, objection: Command) -> None:
        """Undo the win. After "I said ...", the word that was meant is judged in its place."""
        self._session.hush()
        self.wins -= Counter(self.latest.game.winners)
        self.latest.undo()
        if objection.intent is Intent.I_SAID:
            self._session.put_back([Heard(self._session.now, self._session.now, objection.text, typed=True)])

    def put_away(self) -> None:
        if self._flow is not None:
            self._flow.save.close()
            self._flow = None

    def _begin(self, save: Save) -> GameFlow:
        self._next_first[save.game.kind] = save.game.first + 1
        self._flow = FLOWS[save.game.kind](self._party, save)
        return self._flow

    async def _teach(self, kind: str) -> None:
        session, rules = self._session, FLOWS[kind].RULES
        session.say("" if session.is_quiet else lines.SKIP_RULES, rules)
        with suppress(Interrupted):
            while not session.is_quiet:
                session.show(self.table.view(common.TITLES[kind], ("skip",)))
                item = await session.listen(_DURING_RULES.expectation, unless=lambda: session.is_quiet)
                if answer := _DURING_RULES.meaning(item) if isinstance(item, Heard) else None:
                    session.hush()
                if means(answer, Intent.PAUSE, Intent.QUIT):
                    await (pause(session) if means(answer, Intent.PAUSE) else offer_to_quit(session))
                    session.say(rules)
