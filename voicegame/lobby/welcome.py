"""The lobby's start: a game to go on with, the same players again, or a new table."""

from collections.abc import Sequence

from voicegame.host.party import Party
from voicegame.host.spec import GameSpec, codecs_of, spec_named
from voicegame.host.table import Table
from voicegame.lobby import wording as lines
from voicegame.lobby.asking import Asker, Question, ways
from voicegame.lobby.choosing import game_choices
from voicegame.storage.files import Unreadable
from voicegame.storage.saves import Save, is_old_news, unfinished
from voicegame.talk.intents import Command
from voicegame.talk.menu import means
from voicegame.talk.phrases import Intent

_REPLIES = (Intent.YES, Intent.NO, Intent.SAME_PLAYERS, Intent.NEW_PLAYERS)
_ADDITIONS = (Intent.JOIN, Intent.ADD_BOT, Intent.LEAVE, Intent.GAME)  # these take the last table for granted


async def welcome(party: Party, specs: Sequence[GameSpec], asker: Asker) -> Save | Table:
    """The game to go on with, or the table of last time, or else an empty one."""
    party.session.draw(lambda: Table().view(lines.WELCOME))
    last = Table(list(party.players.last_table))
    last.add_bots(party.players.last_bots)
    party.pronounce(last.people)
    answer = None
    if save := _game_to_offer(party, specs):
        try:
            answer = await asker.ask(_carry_on(save, specs))
        except BaseException:
            save.close()
            raise
        if means(answer, Intent.YES, Intent.RESUME):
            return save
        save.game.declined = True
        with party.surviving():
            save.write()
        save.close()
    if not (last.people and len(last.players) > 1):
        return Table()
    if not means(answer, Intent.SAME_PLAYERS, Intent.NEW_PLAYERS):
        answer = await asker.ask(_same_players(last, specs))
    says_more = means(answer, *_ADDITIONS) or (isinstance(answer, Command) and answer.text)
    if says_more:  # it is for the next question, at the table that this one settles
        asker.carry_over()
    return last if means(answer, Intent.YES, Intent.SAME_PLAYERS, *_ADDITIONS) else Table()


def _carry_on(save: Save, specs: Sequence[GameSpec]) -> Question:
    return Question(
        lambda: lines.carry_on(spec_named(save.game.kind, specs).title, save.game.seated),
        (*_REPLIES, Intent.RESUME),
        shown=("yes", "no", "same players"),
        example=lines.CARRY_ON_HELP,
        help=lines.CARRY_ON_HELP,
        choices=ways("[start|play] [a] (new|fresh|different) (game|one)|start (over|again|afresh)", Intent.NO),
        about=save.game.seated,
        changes_table=False,
    )


def _same_players(last: Table, specs: Sequence[GameSpec]) -> Question:
    return Question(
        lambda: lines.same_players(last.players),
        (*_REPLIES, *_ADDITIONS),
        shown=("same players", "new players"),
        example=lines.SAME_PLAYERS_HELP,
        help=lines.SAME_PLAYERS_HELP,
        choices=game_choices(specs),
        about=last.players,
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
