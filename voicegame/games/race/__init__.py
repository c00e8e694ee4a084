"""Wild Race: slap on a wild card, and don't be last."""

from voicegame.games.race import commands, dealing, wording
from voicegame.games.race.codec import CODEC
from voicegame.games.race.flow import RaceFlow
from voicegame.games.race.highlights import highlights
from voicegame.host.spec import Demo, GameSpec
from voicegame.rules.race import PLAYERS

GAME = GameSpec(
    name="race",
    title=wording.TITLE,
    description="the slapping game",
    spoken_names="wild race|race|wild|slap|slapping|[the] (slap|slapping|slappy|snap|race|racing|wild) (game|one)",
    players=PLAYERS,
    rules=wording.RULES,
    gist=wording.GIST,
    length="ten minutes",
    commands=commands.OWN,
    deal=dealing.deal,
    codec=CODEC,
    flow=RaceFlow,
    highlights=highlights,
    demo=Demo(("Ann", "Bob", "Sam", "Maria"), dealing.deal_short, {"pace": 1.5}),
)
