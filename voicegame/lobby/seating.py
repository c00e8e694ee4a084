"""Changing who sits at the table. Each change is said, shown and logged, and can be taken back."""

from copy import deepcopy

from rapidfuzz import fuzz

from voicegame.errors import Problem
from voicegame.hearing.heard import Heard
from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import Question, confirm, offer
from voicegame.host.roster import Roster, checked_name
from voicegame.host.spelling import take_spelling
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.pronouncing import learn_to_say
from voicegame.lobby.series import Series
from voicegame.rules.seats import MOST_SEATS
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.name_sounds import sound_alike, sound_of
from voicegame.talk.name_words import tidied
from voicegame.talk.requests import Request
from voicegame.talk.roles import Role
from voicegame.talk.templates import understand
from voicegame.voice.cues import Cue

_NICKNAMES = ("Maverick", "Hotshot", "Zigzag", "Rascal", "Jumbo", "Sparky", "Bingo", "Lucky", "Champ", "Dynamo")
_TRIES_BEFORE_A_NICKNAME = 3
_LIKE_A_SEATED_NAME = 60  # of 100: Anna is, to Ann, and Rob to Bob


def _ends_the_names(heard: Heard) -> bool:
    """At any other question, "that's it" is a yes."""
    return understand(heard.text, [own.THATS_ALL]) is not None


class Seating:
    def __init__(self, party: Party, series: Series) -> None:
        self._party, self._session, self._series = party, party.session, series
        self._regulars = party.players.names
        # The table before each change, and the new and the old name of anyone whose settings moved with it.
        self._earlier: list[tuple[Roster, tuple[str, str] | None]] = []
        self.latest: str | None = None  # whom a correction is about
        self.misheard: set[str] = set()  # the names that were wrong for that seat
        self._awaits_correction = False
        self.standing: list[str] = []  # those who found no seat

    @property
    def table(self) -> Roster:
        return self._party.table

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def settle(self) -> None:
        """Take the table as agreed: what is said next corrects nothing."""
        self._earlier.clear()
        self.standing.clear()
        self.latest, self.misheard, self._awaits_correction = None, set(), False

    async def take(self, told: Introduction, *, typed: bool, names_are_due: bool) -> None:
        """Carry out what a sentence said. Where it may have been mere talk, the table is asked first."""
        session, joining = self._session, list(told.joining or told.mentioned)
        misnamed = self._misnamed(told)
        leaving = [player for name in told.leaving if (player := self._player_like(name))]
        if misnamed and not joining:
            return await self._doubt(misnamed)
        if not (leaving or joining):
            session.say(lines.not_seated(told.leaving or told.wrong))
            return None
        if leaving or misnamed:
            session.log("command", name="leave" if leaving else "i_said")
        elif told.adds or not (told.is_bare or names_are_due):
            session.log("command", name="join")
        is_in_doubt = told.is_in_doubt or not told or (told.is_bare and not (names_are_due or misnamed))
        question = lines.ask_if_misnamed(misnamed, joining[0]) if misnamed else lines.ask_about(joining, leaving)
        if is_in_doubt and not await confirm(self._party, question):
            return None
        for name in joining:
            await learn_to_say(self._party, name, self.table)
        for name in filter(self.table.named, leaving):
            self.remove(name)
        if misnamed:
            await self._rename(misnamed, joining.pop(0), typed, is_same_person=not told.adds)
        await self._seat(joining, typed)
        if told.has_unnamed_speaker and names_are_due:
            session.say(lines.AND_YOU)
        return None

    def add_bots(self, count: int) -> None:
        if len(self.table.players) == MOST_SEATS:
            self._session.say(lines.TABLE_FULL)
            return
        self._begin_change()
        self.announce(lines.bots_join(self.table.add_bots(count)))

    def remove(self, name: str) -> None:
        self._begin_change()
        self.table.remove(name)
        self.announce(common.left(name))

    def clear(self) -> None:
        self._begin_change()
        self._series.clear_table()
        self.standing.clear()
        self.announce(lines.NEW_TABLE)

    def replace_table(self, table: Roster) -> None:
        self._begin_change()
        self._party.table, self.standing = table, [name for name in self.standing if not table.named(name)]

    def undo(self) -> None:
        if not self._earlier:
            self._session.say(common.NOTHING_TO_UNDO)
            return
        undone, (self._party.table, moved) = self.table, self._earlier.pop()
        if moved:
            self._move_what_is_stored(*moved)
        gone = [name for name in undone.names if name not in self.table.names]
        back = [name for name in self.table.names if name not in undone.names]
        self.latest, self.misheard, self._awaits_correction = None, {*self.misheard, *gone}, False
        self.announce(lines.undone(gone, back))

    async def hear_no(self) -> None:
        """Object to the latest name. It goes only at a second no."""
        if (name := self.latest) and self._awaits_correction:
            self._begin_change(misheard=self.misheard)
            self.table.remove(name)
            self.announce(lines.undone([name], []))
        elif name:
            await self._doubt(name)

    async def take_spelled_name(self) -> None:
        letters = await take_spelling(self._party)
        if not letters.isalpha() or understand(letters, own.ALL) or self._party.lexicon.is_blocked(letters):
            self.keep()
        elif self.latest:
            await self._rename(self.latest, tidied(letters), typed=True)
        else:
            await self._seat([tidied(letters)], typed=True)

    def keep(self) -> None:
        """Say that a correction had no name in it."""
        self._awaits_correction = False
        self._session.say(lines.no_name_heard(self.latest))

    def announce(self, *parts: str | Cue) -> None:
        """Say that, and log and show the table as it now is."""
        self._party.pronounce([*self.table.names, *self._session.spoken_names.ways])
        if parts:
            self._session.say(*parts)
        self._session.log("seated", players=list(self.table.players))
        self._session.draw(lambda: self.table.view(common.who_plays(self.table.players)))

    async def _doubt(self, name: str) -> None:
        """Ask for that name again. It keeps its seat until another takes its place."""
        self.latest, self.misheard = name, {*self.misheard, name}
        if len(self.misheard) >= _TRIES_BEFORE_A_NICKNAME and (nickname := await self._nickname(lines.HARD_TO_HEAR)):
            await self._rename(name, nickname, typed=True)
        else:
            self._awaits_correction = True
            self._session.say(lines.NAME_AGAIN)

    def _misnamed(self, told: Introduction) -> str | None:
        """The player whose name is being put right, if any is."""
        if told.wrong:
            return next(filter(None, map(self._player_like, told.wrong)), None)
        if len(told.joining) != 1 or told.adds:
            return None
        if self._awaits_correction:
            return self.latest
        name = told.joining[0]
        people = reversed([*self.table.teams, *self.table.individuals])
        likeness = {other: fuzz.ratio(sound_of(name), sound_of(other)) for other in people}
        nearest = max(likeness, key=likeness.__getitem__, default="")
        if told.role in (Role.RIGHT, Role.RETHOUGHT) and likeness.get(nearest, 0) >= _LIKE_A_SEATED_NAME:
            return nearest
        return self.latest if told.role is Role.RIGHT else None

    def _player_like(self, name: str) -> str | None:
        return self.table.named(name) or next((each for each in self.table.names if sound_alike(name, each)), None)

    async def _seat(self, texts: list[str], typed: bool) -> None:
        names = list(dict.fromkeys(filter(None, (self.fit_to_play(text, typed) for text in texts))))
        new = [name for name in names if not self.table.named(name)]
        if len(texts) == 1 and names and not new:
            new = list(filter(None, [await self._nickname(lines.seated_already(names[0]))]))
        for name in new:
            if (table := deepcopy(self.table)).add(name):
                self.replace_table(table)
                self.latest = name
        seated = [name for name in new if self.table.named(name)]
        if seated:
            greeting = lines.greeted(seated, all(name in self._regulars for name in seated))
            self.announce(Cue.ACCEPT, greeting, lines.in_teams(seated, self.table.members))
        if turned_away := [name for name in new if name not in seated]:
            self.standing = list(dict.fromkeys([*self.standing, *turned_away]))
            self._session.say(lines.no_room_for(turned_away))
        elif seated:
            await self._tell_apart(seated[-1])

    async def _rename(self, old: str, text: str, typed: bool, *, is_same_person: bool = True) -> None:
        name = self.fit_to_play(text, typed)
        if not name or name == old or self.table.named(name) not in (None, old):
            self.latest, self.misheard, self._awaits_correction = old, set(), False
            self._session.say(lines.still(old))
            return
        # A regular's name that has only just been seated was misheard: what is stored under it is somebody else's.
        is_borrowed = old in self._regulars and self._earlier and not self._earlier[0][0].named(old)
        moves = is_same_person and not is_borrowed
        misheard = {*self.misheard, old} if old == self.latest else {old}
        self._begin_change(name, misheard, (name, old) if moves and name not in self._regulars else None)
        self.table.rename(old, name)
        if moves:
            self._move_what_is_stored(old, name)
        self.announce(Cue.ACCEPT, lines.renamed(old, name))
        await self._tell_apart(name)

    def _move_what_is_stored(self, old: str, new: str) -> None:
        with self._party.reporting_file_errors():
            self._party.stores.rename(old, new)

    def fit_to_play(self, text: str, typed: bool) -> str:
        """The name to play under, or "" after saying why not. A spoken one is spelled as it is known already."""
        try:
            name = checked_name(text)
        except Problem as problem:
            self._session.say(str(problem))
            return ""
        known = [*self.table.names, *self._party.players.names]
        same = (each for each in known if each.casefold() == name.casefold())
        alike = (each for each in known if not typed and sound_of(each) == sound_of(name) and each not in self.misheard)
        return next(same, None) or next(alike, name)

    async def _tell_apart(self, name: str) -> None:
        other = next((other for other in self.table.players if other != name and sound_alike(name, other)), None)
        if other and (nickname := await self._nickname(lines.too_like(name, other))):
            await self._rename(name, nickname, typed=True)

    async def _nickname(self, lead_in: str) -> str:
        """Offer a nickname, and give it back if it is taken."""
        nickname = next(name for name in _NICKNAMES if not self.table.named(name))
        question = Question(lines.offer_nickname(lead_in, nickname), takes=_ends_the_names)
        answer = await offer(self._party, question)
        if answer and isinstance(answer.reply, Request):
            self._session.log("command", name=answer.reply.name)
        return nickname if answer and means(answer.reply, commands.YES) else ""

    def _begin_change(
        self, latest: str | None = None, misheard: set[str] | None = None, moved: tuple[str, str] | None = None
    ) -> None:
        self._earlier.append((deepcopy(self.table), moved))
        self.latest, self.misheard, self._awaits_correction = latest, misheard or set(), False
