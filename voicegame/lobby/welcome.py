"""The lobby's start: a game to go on with, the same players again, or a new table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from voicegame.hearing.heard import Heard
from voicegame.host.adjusting import adjust
from voicegame.host.listening import next_reply
from voicegame.host.party import Party
from voicegame.host.questions import PATIENCE_SECONDS, ask, offer_to_quit
from voicegame.host.session import Session
from voicegame.host.spec import GameSpec, codecs_of, spec_named
from voicegame.host.table import Table
from voicegame.host.waiting import Interrupted
from voicegame.lobby import wording as lines
from voicegame.storage.files import Unreadable
from voicegame.storage.saves import Save, is_old_news, unfinished
from voicegame.talk.intent_sets import SETTING_INTENTS
from voicegame.talk.intents import Command
from voicegame.talk.menu import Menu, Reply, means
from voicegame.talk.phrases import Intent

FOR_EVER = 86_400
HELLO = Menu((Intent.QUIT,), choices={"hello": "hello", "hi": "hello"}, shown=("hello",))
_REPLIES = (Intent.YES, Intent.NO, Intent.SAME_PLAYERS, Intent.NEW_PLAYERS)


async def ask_in_lobby(
    party: Party, question: str, menu: Menu, players: Sequence[str], help_text: str = ""
) -> Reply | None:
    """Ask a question, at which settings can be changed too."""
    menu = replace(menu.with_intents(SETTING_INTENTS), players=players)
    while True:
        answer = await ask(party.session, question, menu, help_text=help_text)
        if not (isinstance(answer, Command) and answer.intent in SETTING_INTENTS):
            return answer
        await adjust(party, answer, players)


async def hear_anything(session: Session, menu: Menu, seconds: float) -> Heard | None:
    while True:
        with suppress(Interrupted):
            item = await next_reply(session, menu.expectation, seconds)
            if item is None or isinstance(item, Heard):
                return item


async def welcome(party: Party, specs: Sequence[GameSpec]) -> Save | Table:
    """The game to go on with, or the table of last time, or else an empty one."""
    party.session.show(Table().view(lines.WELCOME))
    last = Table(list(party.players.last_table))
    last.add_bots(party.players.last_bots)
    answer = None
    if save := _game_to_offer(party, specs):
        menu = Menu((*_REPLIES, Intent.RESUME), shown=("yes", "no", "same players"))
        question = lines.carry_on(spec_named(save.game.kind, specs).title, save.game.seated)
        answer = await ask_in_lobby(party, question, menu, last.people)
        if means(answer, Intent.YES, Intent.RESUME):
            return save
        if answer is not None:
            save.game.declined = True
            with party.surviving():
                save.write()
        save.close()
    if last.people and len(last.players) > 1:
        if not means(answer, Intent.SAME_PLAYERS, Intent.NEW_PLAYERS):
            menu = Menu(_REPLIES, shown=("same players", "new players"))
            answer = await ask_in_lobby(party, lines.same_players(last.players), menu, last.people)
        if means(answer, Intent.YES, Intent.SAME_PLAYERS):
            return last
    if answer is None and party.session.has_microphone:  # any answer has shown that the host can hear
        await _check_hearing(party.session)
    return Table()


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


async def _check_hearing(session: Session) -> None:
    session.show_question(lines.SAY_HELLO, HELLO.shown)
    for line, seconds in (*[(lines.SAY_HELLO, PATIENCE_SECONDS)] * 2, (lines.CANNOT_HEAR, FOR_EVER)):
        session.say(line)
        if heard := await hear_anything(session, HELLO, seconds):
            session.hush()
            if means(HELLO.meaning(heard), Intent.QUIT):
                await offer_to_quit(session)
            session.say(lines.TYPING_WORKS if heard.typed else lines.HEARD_YOU)
            return
