"""Changing who sits at the table. Each change is said, shown and logged, and can be taken back."""

from copy import deepcopy

from rapidfuzz import fuzz

from voicegame.errors import Problem
from voicegame.host import wording as common
from voicegame.host.party import Party
from voicegame.host.questions import confirm
from voicegame.host.roster import Roster, checked_name, sound_alike, sound_of
from voicegame.host.spelling import take_spelling
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.name_words import tidied
from voicegame.lobby.pronouncing import learn_to_say
from voicegame.lobby.series import Series
from voicegame.rules.seats import MOST_SEATS
from voicegame.talk.templates import understand
from voicegame.voice.cues import Cue

_NICKNAMES = ("Maverick", "Hotshot", "Zigzag", "Rascal", "Jumbo", "Sparky", "Bingo", "Lucky", "Champ", "Dynamo")
_TRIES_BEFORE_A_NICKNAME = 3
_LIKE_A_SEATED_NAME = 60  # of 100: Anna is, to Ann, and Rob to Bob


class Seating:
    def __init__(self, party: Party, series: Series) -> None:
        self._party, self._session, self._series = party, party.session, series
        self._regulars = party.players.names
        self._earlier: list[Roster] = []
        self.latest: str | None = None  # whom a correction is about
        self.misheard: set[str] = set()  # the names that were wrong for that seat
        self._awaits_correction = False
        self._nickname_offered = ""
        self._nickname_replaces: str | None = None

    @property
    def table(self) -> Roster:
        return self._series.table

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def settle(self) -> None:
        """Take the table as agreed: what is said next corrects nothing."""
        self._earlier.clear()
        self._turn_to(None)

    def seat_table(self, table: Roster) -> None:
        self._party.table = table
        self._publish()

    async def take(self, told: Introduction, *, typed: bool, names_are_due: bool) -> None:
        """Carry out what a sentence said. Where it may have been mere talk, the table is asked first."""
        session, joining = self._session, list(told.joining)
        misnamed = self._misnamed(told)
        leaving = [player for name in told.leaving if (player := self._player_like(name))]
        if misnamed and not joining:
            return self.doubt(misnamed)
        if told.leaving and not (leaving or joining):
            session.say(lines.not_seated(told.leaving))
            return None
        if leaving or misnamed:
            session.log("command", name="leave" if leaving else "i_said")
        elif told.adds or (joining and not (told.is_bare or names_are_due)):
            session.log("command", name="join")
        is_in_doubt = told.is_amid_talk or not told or (told.is_bare and not (names_are_due or told.adds or misnamed))
        joining = joining or told.mentioned
        if is_in_doubt and not await confirm(self._party, lines.ask_about(joining, leaving)):
            return None
        for name in joining:
            await learn_to_say(self._party, name, self.table)
        for name in leaving:
            self.remove(name)
        if misnamed:
            self._rename(misnamed, joining.pop(0), typed)
        self._seat(joining, typed)
        if told.has_unnamed_speaker and names_are_due:
            session.say(lines.AND_YOU)
        return None

    def add_bots(self, count: int) -> None:
        if len(self.table.players) == MOST_SEATS:
            self._session.say(lines.TABLE_FULL)
            return
        self._remember()
        self._turn_to(None)
        self._announce(lines.bots_join(self.table.add_bots(count)))

    def remove(self, name: str) -> None:
        self._remember()
        self._turn_to(None)
        self.table.remove(name)
        self._announce(common.left(name))

    def clear(self) -> None:
        self._remember()
        self._turn_to(None)
        self._series.clear_table()
        self._announce(lines.NEW_TABLE)

    def undo(self) -> None:
        if not self._earlier:
            self._session.say(common.NOTHING_TO_UNDO)
            return
        undone, self._party.table = self.table, self._earlier.pop()
        gone = [name for name in undone.players if name not in self.table.players]
        back = [name for name in self.table.players if name not in undone.players]
        misheard = {*self.misheard, *gone}
        self._turn_to(None)
        self.misheard = misheard
        self._announce(lines.undone(gone, back))

    def hear_yes(self) -> None:
        """Take up the nickname, if one was offered."""
        if (nickname := self._nickname_offered) and self._nickname_replaces:
            self._rename(self._nickname_replaces, nickname, typed=True)
        elif nickname:
            self._seat([nickname], typed=True)

    def hear_no(self) -> None:
        """Turn down the nickname, or else object to the latest name. It goes only at a second no."""
        if self._nickname_offered:
            self._nickname_offered, self._awaits_correction = "", False
        elif self.latest and self._awaits_correction:
            misheard = self.misheard
            self._remember()
            self.table.remove(dropped := self.latest)
            self._turn_to(None)
            self.misheard = misheard
            self._announce(lines.undone([dropped], []))
        elif self.latest:
            self.doubt(self.latest)

    def doubt(self, name: str) -> None:
        """Ask for that name again. It keeps its seat until another takes its place."""
        self.latest, self._awaits_correction = name, True
        self.misheard.add(name)
        if len(self.misheard) >= _TRIES_BEFORE_A_NICKNAME:
            self._session.say(lines.hard_to_hear(self._offer_nickname(replacing=name)))
        else:
            self._session.say(lines.NAME_AGAIN)

    @property
    def has_asked(self) -> bool:
        """Whether the host's last line was a question of its own, about a name."""
        return self._awaits_correction or bool(self._nickname_offered)

    async def take_spelled_name(self) -> None:
        letters = await take_spelling(self._party)
        is_a_name = letters.isalpha() and not understand(letters, own.ALL)
        if not is_a_name or self._party.lexicon.is_blocked(letters):
            self.keep()
        elif self.latest:
            self._rename(self.latest, tidied(letters), typed=True)
        else:
            self._seat([tidied(letters)], typed=True)

    def keep(self) -> None:
        """Say that a correction had no name in it."""
        self._awaits_correction, self._nickname_offered = False, ""
        self._session.say(lines.no_name_heard(self.latest))

    def _misnamed(self, told: Introduction) -> str | None:
        """The player whose name is being put right, if any is."""
        if told.wrong:
            return next(filter(None, map(self._player_like, told.wrong)), None)
        if len(told.joining) != 1 or told.adds:
            return None
        if self._awaits_correction:
            return self.latest
        name = told.joining[0]
        likeness = {other: fuzz.ratio(sound_of(name), sound_of(other)) for other in reversed(self.table.people)}
        nearest = max(likeness, key=likeness.__getitem__, default="")
        if (told.objects or told.has_second_thoughts) and likeness.get(nearest, 0) >= _LIKE_A_SEATED_NAME:
            return nearest
        return self.latest if told.objects else None

    def _player_like(self, name: str) -> str | None:
        return self.table.named(name) or next((each for each in self.table.players if sound_alike(name, each)), None)

    def _seat(self, names: list[str], typed: bool) -> None:
        seated, turned_away = [], []
        for name in filter(None, (self._fit_to_play(name, typed) for name in names)):
            if namesake := self.table.named(name):
                if len(names) == 1 and len(self.table.players) < MOST_SEATS:
                    self._turn_to(self.latest)
                    self._session.say(lines.seated_already(namesake, self._offer_nickname(replacing=None)))
            elif len(self.table.players) == MOST_SEATS:
                turned_away.append(name)
            else:
                self._remember()
                self.table.players.append(name)
                seated.append(name)
        if seated:
            self._turn_to(seated[-1])
            are_returning = all(name in self._regulars for name in seated)
            self._announce(Cue.ACCEPT, lines.greeted(seated, are_returning), self._warning_about(seated[-1]))
        if turned_away:
            self._session.say(lines.no_room_for(turned_away))

    def _rename(self, old: str, text: str, typed: bool) -> None:
        name, misheard = self._fit_to_play(text, typed), {*self.misheard, old} if old == self.latest else {old}
        self._turn_to(old)
        if not name or name == old or self.table.named(name) not in (None, old):
            self._session.say(lines.still(old))
            return
        self._remember()
        self.table.players[self.table.players.index(old)] = name
        self.table.bots = [bot for bot in self.table.bots if bot != old]
        self.latest, self.misheard = name, misheard
        self._announce(Cue.ACCEPT, lines.renamed(old, name), self._warning_about(name))

    def _fit_to_play(self, text: str, typed: bool) -> str:
        """The name to play under, or "" after saying why not. A spoken one is spelled as it is known already."""
        try:
            name = checked_name(text)
        except Problem as problem:
            self._session.say(str(problem))
            return ""
        known = [*self.table.players, *self._party.players.names]
        same = (each for each in known if each.casefold() == name.casefold())
        alike = (each for each in known if not typed and sound_of(each) == sound_of(name) and each not in self.misheard)
        return next(same, None) or next(alike, name)

    def _warning_about(self, name: str) -> str:
        other = next((other for other in self.table.players if other != name and sound_alike(name, other)), None)
        return lines.too_like(name, other, self._offer_nickname(replacing=name)) if other else ""

    def _offer_nickname(self, *, replacing: str | None) -> str:
        self._nickname_offered = next(name for name in _NICKNAMES if not self.table.named(name))
        self._nickname_replaces = replacing
        return self._nickname_offered

    def _turn_to(self, name: str | None) -> None:
        self.latest, self.misheard = name, set()
        self._awaits_correction, self._nickname_offered = False, ""

    def _remember(self) -> None:
        self._earlier.append(deepcopy(self.table))

    def _announce(self, *parts: str | Cue) -> None:
        self._party.pronounce([*self.table.players, *self._session.spoken_names.ways])
        self._session.say(*parts)
        self._publish()

    def _publish(self) -> None:
        self._session.log("seated", players=list(self.table.players))
        self._session.draw(lambda: self.table.view(common.who_plays(self.table.players)))
