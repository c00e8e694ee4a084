"""The lobby's start: a game to go on with, the same players again, or a new table."""

from collections.abc import Sequence

from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.spec import GameSpec, codecs_of, spec_of, with_ways
from voicegame.lobby import commands as own
from voicegame.lobby import wording as lines
from voicegame.lobby.asking import Asker, LobbyQuestion, ways
from voicegame.lobby.choosing import game_choices
from voicegame.storage.files import Unreadable
from voicegame.storage.saves import Save, is_old_news, unfinished
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.requests import Request

_REPLIES = (commands.YES, commands.NO, own.SAME_PLAYERS, own.NEW_PLAYERS)
_ADDITIONS = (commands.JOIN, own.ADD_BOT, commands.LEAVE, own.GAME)  # these take the last table for granted


async def welcome(party: Party, specs: Sequence[GameSpec], asker: Asker) -> Save | Roster:
    """The game to go on with, or the table of last time, or else an empty one."""
    party.session.draw(lambda: Roster().view(lines.WELCOME))
    last = Roster(list(party.players.last_table))
    last.teams = {name: list(its) for name in last.players if (its := party.players.of(name).members) is not None}
    last.add_bots(party.players.last_bots)
    party.pronounce(last.names)
    answer = None
    if save := _game_to_offer(party, specs):
        party.table = Roster.of(save.game)  # whom a request may name meanwhile
        try:
            answer = await asker.ask(_carry_on(save, specs))
        except BaseException:
            save.close()
            raise
        if means(answer, commands.YES, commands.RESUME):
            return save
        save.game.declined = True
        with party.reporting_file_errors():
            save.write()
        save.close()
    party.table = last
    if not (last.people and len(last.players) > 1):
        return Roster()
    if not means(answer, own.SAME_PLAYERS, own.NEW_PLAYERS):
        answer = await asker.ask(_same_players(last, specs))
    says_more = means(answer, *_ADDITIONS) or (isinstance(answer, Request) and answer.text)
    if says_more:  # it is for the next question, at the table that this one settles
        asker.carry_over()
    return last if means(answer, commands.YES, own.SAME_PLAYERS, *_ADDITIONS) else Roster()


def _carry_on(save: Save, specs: Sequence[GameSpec]) -> LobbyQuestion:
    return LobbyQuestion(
        lambda: lines.carry_on(spec_of(save.game, specs).title, save.game.seated),
        (*_REPLIES, commands.RESUME),
        shown=("yes", "no", "same players"),
        example=lines.CARRY_ON_HELP,
        help=lines.CARRY_ON_HELP,
        choices=ways("[start|play] [a] (new|fresh|different) (game|one)|start (over|again|afresh)", commands.NO),
        changes_table=False,
    )


def _same_players(last: Roster, specs: Sequence[GameSpec]) -> LobbyQuestion:
    return LobbyQuestion(
        lambda: lines.same_players(last.players),
        (*_REPLIES, *_ADDITIONS),
        shown=("same players", "new players"),
        example=lines.SAME_PLAYERS_HELP,
        help=lines.SAME_PLAYERS_HELP,
        choices=game_choices(with_ways(specs)),
        changes_table=False,
    )


def _game_to_offer(party: Party, specs: Sequence[GameSpec]) -> Save | None:
    for found in unfinished(party.folder, codecs_of(specs)):
        if isinstance(found, Save):
            if not found.game.declined:
                return found
            found.close()
            break
        if isinstance(found, Unreadable) and not is_old_news(found, party.folder):
            party.warn(str(found))
    return None
