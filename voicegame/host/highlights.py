"""What is worth telling after a game. It is read off the moves that stand, so an undone one never counts."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from typing import Any

from voicegame.host.party import Party
from voicegame.host.wording import counted, joined
from voicegame.storage.records import Feat
from voicegame.storage.save_format import Game

_MOST_TOLD = 2
NO_RECORDS = "No records yet. Finish a game to set some."
CONFIRM_CLEARING = "Wipe all the records, for good? Yes or no?"
CLEARED = "A clean slate."
NOT_CLEARED = "The records stand."


@dataclass(frozen=True)
class Highlight:
    line: str
    feat: Feat | None = None  # if it competes for a record


def comeback(game: Game, title: str, hands: Callable[[Any], Sequence[Sized]], least: int) -> list[Highlight]:
    """The winner's comeback, if they went out after falling `least` cards further behind than they were dealt.

    `hands` gives each seat's cards in a state.
    """
    history, winner = game.history, game.history.state.winners[0]
    states = [history.before(number) for number in range(len(history.moves))]
    gaps = [len(hands(state)[winner]) - min(len(hands(state)[seat]) for seat in state.seats) for state in states]
    name, went_out = game.players[winner], not len(hands(history.state)[winner])
    if not went_out or max(gaps) - gaps[0] < least:
        return []
    behind = f"{counted(max(gaps), 'card')} behind"
    feat = Feat(f"{game.kind} comeback", name, max(gaps), f"Best comeback in {title}", f"from {behind}")
    return [Highlight(f"What a comeback! {name} was {behind}.", None if name in game.bots else feat)]


def tell_highlights(party: Party, highlights: Sequence[Highlight]) -> str:
    """Say and return each record that falls, then the best of the rest up to two, or one if brief."""
    beaten = [(each, each.feat and party.records.beaten_by(each.feat)) for each in highlights]
    fallen = [joined(each.line, _new_record(each.feat, old)) for each, old in beaten if each.feat and old]
    others = [each.line for each, old in beaten if each.line and not old]
    room = (1 if party.variety.is_brief else _MOST_TOLD) - len(fallen)
    told = [*fallen, *others[: max(room, 0)]]
    for line in told:
        party.session.say(line)
    return joined(*told)


def records_line(records: Sequence[Feat]) -> str:
    return joined(*(f"{feat.title}: {feat.player}, {feat.result}." for feat in records)) or NO_RECORDS


def _new_record(feat: Feat, old: Feat) -> str:
    is_own = feat.player.casefold() == old.player.casefold()
    return "That's a new record!" if is_own else f"That's a new record, taken from {old.player}!"
