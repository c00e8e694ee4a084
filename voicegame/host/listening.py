"""Waiting for the reply to a question."""

from collections.abc import Callable
from dataclasses import dataclass

from voicegame.hearing.heard import Expectation, Heard
from voicegame.host import wording as common
from voicegame.host.session import Session
from voicegame.host.stage import Input
from voicegame.talk import sureness
from voicegame.talk.menu import Menu, Reply


@dataclass(frozen=True)
class Response:
    heard: Heard
    reply: Reply | None  # None if it was something else


async def next_reply(session: Session, expectation: Expectation | None, seconds: float) -> Input | None:
    """The next input that begins before the host has been quiet for `seconds`."""
    item = await session.listen(expectation, unless=lambda: session.is_quiet)
    deadline = session.now + seconds
    item = item or await session.listen(expectation, deadline)
    return item or await session.listen(expectation, unless=lambda: not session.is_hearing_from_before(deadline))


async def response(
    session: Session, menu: Menu, asked_at: float, seconds: float, ends_the_wait: Callable[[Heard], bool]
) -> Response | None:
    """The first reply, or the first other utterance that `ends_the_wait`; None after that many seconds of neither.

    A reply that is only possible is asked for once more, and counts if it comes twice.
    """
    deadline = doubted = None
    while deadline is None or session.now <= deadline or session.is_hearing_from_before(deadline):
        if deadline is None and session.is_quiet:
            deadline = session.now + seconds
        item = await next_reply(session, menu.expectation, seconds if deadline is None else deadline - session.now)
        if item is None:
            break
        if not isinstance(item, Heard):
            continue
        is_since = item.typed or item.start >= asked_at
        if is_since and (reply := session.reply_to(item, menu)):
            return Response(item, reply)
        possible = menu.likeliest(item, sureness.WORTH_ASKING_AGAIN) if is_since else None
        if possible is None:
            if ends_the_wait(item):
                return Response(item, None)
        elif possible == doubted:
            return Response(item, possible)
        else:
            if doubted is None and session.is_quiet:
                session.say(common.SAY_AGAIN)
                deadline = None
            doubted = possible
    return None
