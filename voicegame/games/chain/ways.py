"""Word Chain's other ways to play, as the lobby and the command line know them."""

from dataclasses import replace

from voicegame.games.chain import dealing
from voicegame.games.chain import mode_wording as lines
from voicegame.games.chain.modes import KnockoutFlow, TogetherFlow
from voicegame.host.party import Party
from voicegame.host.roster import Roster
from voicegame.host.spec import DAILY, Deal, GameSpec
from voicegame.rules import chain
from voicegame.storage.save_format import Game

_DEMO_SECONDS = 12
_A_CROWD = 6
_CLASSIC = "classic [mode|word chain]|(normal|ordinary|regular) word chain"


def other_ways(printed: GameSpec) -> tuple[GameSpec, ...]:
    way = replace(printed, way_of=printed.name, finer_points="", check_flags=lambda flags, players: None)
    knockout = replace(
        way,
        name="knockout",
        mode="knockout",
        title="Knockout",
        description="with lives and a shrinking timer",
        spoken_names="knockout|knock out|(knockout|knock out) (mode|game|word chain)|word chain knockout|sudden death|"
        "last (one|man|person) standing|elimination",
        rules=lines.KNOCKOUT_RULES,
        gist=lines.KNOCKOUT_GIST,
        length="five minutes",
        if_ended="The most lives win.",
        deal=dealing.deal_without_hands,
        flow=KnockoutFlow,
        demo=replace(printed.demo, deal=dealing.deal_without_hands, settings={}, blanks=0.35),
        suits=_why_knockout,
    )
    together = replace(
        way,
        name="together",
        mode="together",
        title="Together",
        description="everyone against the clock",
        spoken_names="together|all together|together (mode|game)|(play|work|do it|word chain) together|co op|coop|"
        "cooperative [mode|game]|(against|beat) the clock",
        players=range(printed.players.stop),
        rules=lines.TOGETHER_RULES,
        gist=lines.TOGETHER_GIST,
        finer_points=lines.TOGETHER_FINER_POINTS,
        length="three minutes",
        if_ended="",
        deal=dealing.deal_together,
        flow=TogetherFlow,
        demo=replace(printed.demo, deal=_deal_briefly, settings={}),
        suits=_why_together,
    )
    daily = replace(
        together,
        name=DAILY,
        title="Today's chain",
        description="new each day",
        spoken_names="(today's|[the] daily) (chain|game|challenge|puzzle|word chain)|the daily|chain of the day",
        deal=dealing.deal_for_today,
        suits=_why_daily,
    )
    # By this name the printed game can be had at a table whose `mode` is another.
    classic = replace(printed, name="classic", way_of=printed.name, spoken_names=_CLASSIC)
    return knockout, together, daily, classic


def _deal_briefly(party: Party, table: Roster) -> Deal:
    return replace(dealing.deal_together(party, table), seconds=_DEMO_SECONDS)


def _why_knockout(party: Party, game: Game) -> str:
    draws = sum(isinstance(move, chain.TimeOut) for move in game.history.moves)
    was_easy = game.kind == "chain" and not game.mode and draws <= 1 and len(game.people) > 1
    return "Too easy? For more pressure, say Knockout." if was_easy and not _has_beginner(party, game) else ""


def _why_together(party: Party, game: Game) -> str:
    is_mixed = _has_beginner(party, game) or len(game.people) >= _A_CROWD or game.teams
    return "To play as one team against the clock, say Together." if is_mixed and len(game.people) > 1 else ""


def _why_daily(party: Party, game: Game) -> str:
    return "There's a new challenge each day. Just say: today's chain." if len(game.people) == 1 else ""


def _has_beginner(party: Party, game: Game) -> bool:
    return any(party.settings.of(name).level == "easy" for name in game.people)
