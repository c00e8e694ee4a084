"""Making sure of a request, and carrying out those that are answered alike in the lobby and in every game."""

from dataclasses import replace

from voicegame.host import highlights
from voicegame.host import setting_wording as lines
from voicegame.host import wording as common
from voicegame.host.adjusting import adjust, level_lines, proposal, setting_of
from voicegame.host.needs import help_with
from voicegame.host.party import Party
from voicegame.host.questions import NEEDED, OFFER, YES_OR_NO, Question, confirm, offer, which_player
from voicegame.host.showing import show_the_screen
from voicegame.host.topics import choose_topic, open_lists, what_topics_there_are
from voicegame.storage.options import OPTIONS
from voicegame.talk import adjustments, commands
from voicegame.talk.menu import Menu, means
from voicegame.talk.requests import Request, Targets

_WHOM = {commands.LEAVE: common.WHO_LEAVES, commands.CREDIT: common.WHO_WAS_IT}


async def settled(
    party: Party, request: Request, me: str | None = None, like: Question | None = None, *, logged_as: str = ""
) -> Request | None:
    """Log a request, and give it back with its players named and nothing left to doubt; None if it was not meant.

    The host asks for whom it is, and before it acts on a guess. A reply may make another request of it. `me` is
    taken for the speaker of a wish about their own settings. The questions are put `like` that one.
    """
    session, like = party.session, like or Question("")
    session.log("command", name=logged_as or request.name)
    if request.command in commands.NEEDS:
        await _offer_help(party, request, me)
        return None
    while True:
        if not _has_targets(party, request := _for_seats(party, _with_names(party, request, me))):
            people = party.table.players if request.command is commands.LEAVE else party.table.people
            if not people:
                session.say(common.NAMES_FIRST)
                return None
            text, policy = _WHOM.get(request.command, common.FOR_WHOM), OFFER if request.is_guess else NEEDED
            about = replace(request, targets=Targets(), is_guess=False)
            reply = await which_player(party, Question(text, Menu((), about=about), policy), people)
            if reply is None:
                return None
            request = reply if isinstance(reply, Request) else replace(about, targets=Targets((reply,)))
            continue
        if not (text := like.text if request.is_guess and like.text else _question(party, request)):
            return request
        session.hush()
        menu = replace(YES_OR_NO.with_commands([request.command, *adjustments.ANY_SETTING]), about=request)
        if_unanswered = common.PLAYING_ON if session.end_game else ""
        answer = await offer(party, replace(like, text=text, menu=menu, if_unanswered=if_unanswered))
        if answer is None or not isinstance(reply := answer.reply, Request):
            return None
        session.log("command", name=reply.name)
        if means(reply, commands.YES):
            if request.voice.is_stranger:
                party.voices.note_mistake(None)
            return replace(request, is_guess=False)
        if means(reply, commands.NO):
            session.say(common.ALL_RIGHT)
            return None
        request, like = reply, replace(like, text="")


async def _offer_help(party: Party, need: Request, me: str | None) -> None:
    """Offer what helps with a stated need, once. The question names whom it is for, so that may be a guess."""
    name = need.player or need.speaker or me
    question, helps = help_with(party, need.command, name)
    if question and (
        first := await settled(party, helps[0], like=Question(question if name or not need.command.is_own else ""))
    ):
        for request in (first, *helps[1:]) if first.command is helps[0].command else (first,):
            adjust(party, request)


def _is_for_players(party: Party, request: Request) -> bool:
    setting = setting_of(party, request)
    return request.command in _WHOM or (bool(setting) and OPTIONS[setting].personal)


def _with_names(party: Party, request: Request, me: str | None) -> Request:
    """With "me" and "everyone but" turned into names, as far as can be."""
    targets, people = request.targets, party.table.people
    if not _is_for_players(party, request):
        return request
    me = None if request.command in _WHOM or me in request.voice.not_from else me
    speaker = request.speaker or me or (people[0] if len(people) == 1 else None)
    is_own = targets.me or (not targets and (request.command.is_own or request.command is commands.LEAVE))
    if request.command is commands.LEAVE and targets.computers:
        return replace(request, targets=Targets(tuple(party.table.bots)))
    if is_own and speaker is None:
        return replace(request, targets=Targets(someone=True))
    own = (speaker,) if is_own and speaker else ()
    if targets.everyone and (left_out := [*map(party.table.seat_of, targets.but + own)]):
        return replace(request, targets=Targets(tuple(name for name in people if name not in left_out)))
    return replace(request, targets=Targets(tuple(dict.fromkeys(targets.names + own)))) if own else request


def _for_seats(party: Party, request: Request) -> Request:
    """What is asked for a member is for their team, except that they can leave without it."""
    seats = tuple(dict.fromkeys(map(party.table.seat_of, request.targets.names)))
    return (
        request
        if request.command is commands.LEAVE
        else replace(request, targets=replace(request.targets, names=seats))
    )


def _has_targets(party: Party, request: Request) -> bool:
    must_be_named = request.command in _WHOM or setting_of(party, request) == "keys"
    return bool(request.targets.names) or not (
        must_be_named or (request.targets.someone and _is_for_players(party, request))
    )


def _question(party: Party, request: Request) -> str:
    """What to ask before carrying it out, if anything."""
    names = request.targets.names
    if setting_of(party, request) == "bot_level" and names:  # easier for it, or easier to beat?
        return common.joined(lines.is_a_computer(names[0], with_cure=False), proposal(party, request))
    if not request.is_guess or (request.command in commands.TOPICS and not request.categories):
        return ""
    if setting_of(party, request):
        return proposal(party, request)
    question = request.command.question or common.WAS_THAT_FOR_ME * request.voice.is_stranger
    who, what = common.listed(names), common.listed(request.categories)
    return question.format(who=who, what=what, Is="Are" if len(names) > 1 else "Is")


async def answer_aside(party: Party, request: Request) -> None:
    """Carry out a settled request for one of `commands.ASIDES`, or for any setting."""
    session, players = party.session, party.table.players
    match request.command:
        case commands.HUSH:
            session.hush()
            if not party.variety.is_brief and await confirm(party, common.OFFER_BRIEF, Request(adjustments.BRIEF)):
                adjust(party, Request(adjustments.BRIEF))
        case commands.PLAYERS if request.text:
            session.say(*level_lines(party, players, even_medium=True))
        case commands.PLAYERS:
            session.say(common.who_plays(players, party.table.teams), *level_lines(party, players))
        case commands.QUICK_GAME | commands.LONG_GAME:
            party.next_length = "short" if request.command is commands.QUICK_GAME else "long"
            session.say(common.next_game_is(party.next_length))
        case commands.CLEAR_RECORDS if party.records.all:
            await _offer_to_clear_records(party)
        case commands.RECORDS | commands.CLEAR_RECORDS:
            session.say(highlights.records_line(party.records.all))
        case commands.TOPIC | commands.NOT_TOPIC | commands.ANY_TOPIC:
            session.say(choose_topic(party, request))
        case commands.LISTS if request.text:
            await open_lists(party, at_once=request.text == "open")
        case commands.LISTS:
            session.say(what_topics_there_are(party))
        case commands.SETTINGS:
            session.say(common.SETTINGS_HELP)
        case commands.SCREEN:
            show_the_screen(session)
        case _:
            adjust(party, request)


async def _offer_to_clear_records(party: Party) -> None:
    if not await confirm(party, highlights.CONFIRM_CLEARING, plainly=True):
        party.session.say(highlights.NOT_CLEARED)
        return
    with party.reporting_file_errors():
        party.records.clear()
        party.session.say(highlights.CLEARED)
