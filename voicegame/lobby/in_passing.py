"""What people mention while they give names or choose a game: "I'm Lily and I'm six", "Knockout with just animals"."""

from collections.abc import Sequence

from voicegame.hearing.heard import Heard
from voicegame.host.roster import Roster
from voicegame.lobby import commands as own
from voicegame.lobby.introductions import Introduction
from voicegame.lobby.reading import Wish
from voicegame.talk import commands
from voicegame.talk.menu import means
from voicegame.talk.requests import Request
from voicegame.talk.templates import found_within
from voicegame.talk.topics import topic_within
from voicegame.words.lexicon import Lexicon


def with_wishes_in_passing(wishes: Sequence[Wish], heard: Heard, table: Roster, lexicon: Lexicon) -> list[Wish]:
    """The wishes, after the topic that comes with a game and before the needs that come with names."""
    joining = [name for wish in wishes if isinstance(wish, Introduction) for name in wish.joining]
    needs = found_within(heard.text, commands.NEEDS, (*table.names, *joining)) if joining else ()
    topic = topic_within(heard.text, lexicon) if not joining and any(means(each, own.GAME) for each in wishes) else None
    first: list[Request] = [topic] if topic else []
    return [*first, *wishes, *needs]
