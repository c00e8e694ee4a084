"""The evening's games, one after another: dealing, teaching, and the running score."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy

from voicegame.host import wording as common
from voicegame.host.adjusting import level_lines
from voicegame.host.game_flow import GameFlow
from voicegame.host.highlights import tell_highlights
from voicegame.host.party import Party
from voicegame.host.questions import Policy, Question, ask
from voicegame.host.roster import THE_ROOM, Roster
from voicegame.host.spec import GameSpec, spec_of, with_ways
from voicegame.host.waiting import StartOver
from voicegame.lobby import wording as lines
from voicegame.storage.save_format import Game
from voicegame.storage.saves import Save
from voicegame.talk.menu import Menu
from voicegame.talk.requests import Request
from voicegame.talk.text import expand

_SKIPS = expand("skip [it|this|that|the rules]|pass|move on|(we|I) know [it|that|how|the rules]")
_SKIPPING = Menu((), choices=dict.fromkeys(_SKIPS, "skip"), shown=("skip",))


class Series:
    def __init__(self, party: Party, specs: Sequence[GameSpec]) -> None:
        self.specs, self.ways = specs, with_ways(specs)
        self._party, self._session = party, party.session
        self._flow: GameFlow | None = None
        self._next_first: Counter[str] = Counter()
        self._has_begun = False

    @property
    def table(self) -> Roster:
        return self._party.table

    @property
    def wins(self) -> Counter[str]:
        return self._party.score.wins

    @property
    def spec(self) -> GameSpec:
        """Of the latest game."""
        return spec_of(self.latest.game, self.specs)

    @property
    def rematch(self) -> GameSpec:
        """The latest game in the same way, unless the table has set another mode since."""
        mode, game = self._party.next_mode, next(each for each in self.specs if each.name == self.spec.kind)
        return game.played_as(mode) if mode else self.spec

    @property
    def latest(self) -> GameFlow:
        assert self._flow is not None
        return self._flow

    @property
    def last_result(self) -> str:
        """Who won the game just finished, with all its highlights. Nothing if there is no such game."""
        if self._flow is None or not (game := self._flow.game).winners:
            return ""
        return common.joined(self._flow.result(), *(each.line for each in self.spec.highlights(game)))

    @property
    def is_contest(self) -> bool:
        return self.spec.codec.is_contest(self.latest.game)

    @property
    def is_unfinished(self) -> bool:
        """Whether there is a saved game to come back to."""
        return self._flow is not None and not self._flow.game.winners and self._flow.save.is_stored

    def clear_table(self) -> None:
        self._party.table = Roster()
        self._next_first.clear()
        self._party.score.expect_new_players()

    async def deal(self, spec: GameSpec, *, teaching: bool) -> None:
        """Begin a game at the present table. `teaching`, newcomers get the whole rules, and else the gist."""
        party, table, kind = self._party, self.table, spec.mode or spec.kind
        self.put_away()
        if is_nameless := THE_ROOM in table.players or not (table.people or spec.players[0]):
            table.players = [THE_ROOM, *table.bots]
        flow = self._begin(self._new_save(spec))
        flow.store()
        are_named = teaching or self._has_begun or is_nameless  # in the lobby, or in the game before
        self._session.say(f"{spec.title}." if are_named else common.dealt(spec.title, table.players), *self._news())
        learners = [profile for name in table.people if kind not in (profile := party.players.of(name)).knows]
        if learners and teaching:
            await self._teach(spec)
        elif learners and not party.variety.is_brief:
            self._session.say(spec.gist, lines.OR_SAY_HELP)
        for profile in learners:
            profile.knows.append(kind)
        for name in table.people:
            party.players.of(name).members = deepcopy(table.teams.get(name))
        if not is_nameless:
            with party.reporting_file_errors():
                party.players.remember(table.people, len(table.bots))
        await flow.get_ready()

    async def take_up(self, save: Save) -> None:
        self._party.take_up(save)
        flow = self._begin(save)
        self._session.say(common.resumed(flow.spec.title, flow.game.seated), *self._news(), flow.recap())
        await flow.get_ready()

    async def play_out(self) -> None:
        while True:
            try:
                await self.latest.play()
                break
            except StartOver:
                abandoned = self.latest.game
                abandoned.declined = True  # so that it is never offered again
                self._next_first[abandoned.kind] = abandoned.first
                self.latest.store()
                await self.deal(self.rematch, teaching=False)
        game = self.latest.game
        highlights = self.spec.highlights(game)
        self.latest.highlights_told = tell_highlights(self._party, highlights)
        with self._party.reporting_file_errors():
            self._party.stores.credit(self.latest.save, [each.feat for each in highlights if each.feat])

    def reopen(self, objection: Request) -> None:
        """Take back the latest win, and the records that came with it."""
        self._session.hush()
        with self._party.reporting_file_errors():
            self._party.stores.withdraw(self.latest.save)
        self.latest.reopen(objection)

    def end_evening(self) -> None:
        """Forget the score, unless a game is left to go on with or the input has merely run out."""
        self._party.stores.catch_up()
        if not self.is_unfinished and not self._session.stage.ended:
            with self._party.reporting_file_errors():
                self._party.score.end()

    def put_away(self) -> None:
        self._party.stores.catch_up()
        if self._flow is not None:
            self._flow.save.close()
            self._flow = None

    def _news(self) -> list[str]:
        """What the table may not know as a game begins: the score from before a crash, and who has which level."""
        party, people = self._party, self.latest.game.people
        is_first, self._has_begun = not self._has_begun, True
        score = lines.tally(self.wins) if is_first and self.wins else ""
        return [score, *map(party.variety.once, level_lines(party, people))]

    def _new_save(self, spec: GameSpec) -> Save:
        party, players, bots = self._party, list(self.table.players), list(self.table.bots)
        deal = spec.deal(party, self.table)
        party.next_length, party.next_mode = "usual", ""
        game = Game(
            spec.kind,
            spec.codec,
            players,
            bots,
            first=self._next_first[spec.kind] % len(players),
            deck=list(deal.deck),
            hand_size=deal.hand_size,
            own_hand_sizes=dict(deal.own_hand_sizes),
            categories=[] if deal.day else party.categories,
            mode=spec.mode,
            seconds=deal.seconds,
            day=deal.day,
            teams=deepcopy(self.table.teams),
        )
        return Save.new(party.folder, game, deal.word_lists)

    def _begin(self, save: Save) -> GameFlow:
        self._next_first[save.game.kind] = save.game.first + 1
        with self._party.reporting_file_errors():
            self._party.stores.begin(save)
        self._party.pronounce([*save.game.players, *Roster.of(save.game).members])
        spec = spec_of(save.game, self.specs)
        self._flow = spec.flow(spec, self._party, save)
        return self._flow

    async def _teach(self, spec: GameSpec) -> None:
        session = self._session
        rules = spec.whole_rules if self._party.variety.is_brief else spec.rules  # brief, nothing is explained later
        opening = ["" if session.is_quiet else lines.SKIP_RULES, rules]
        await ask(self._party, Question(rules, _SKIPPING, Policy(0), opening=opening))
