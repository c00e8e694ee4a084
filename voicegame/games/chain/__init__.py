"""Word Chain: say a word of your card's category that starts with the last letter of the word before."""

from dataclasses import replace

from voicegame.games.chain import commands, dealing, wording
from voicegame.games.chain.codec import CODEC
from voicegame.games.chain.explaining import about_the_cards
from voicegame.games.chain.flow import ChainFlow
from voicegame.games.chain.highlights import highlights
from voicegame.games.chain.ways import other_ways
from voicegame.host.spec import Demo, GameSpec
from voicegame.rules.chain import PLAYERS

_PRINTED = GameSpec(
    name="chain",
    title=wording.TITLE,
    description="the word game",
    spoken_names="word (chain|chains)|respond|chain|words|[the] (word|words|chain|letter|letters|spelling) (game|one)",
    players=PLAYERS,
    rules=wording.RULES,
    finer_points=wording.LIGHTNING_RULE,
    gist=wording.GIST,
    commands=commands.OWN,
    deal=dealing.deal,
    codec=CODEC,
    flow=ChainFlow,
    explain=about_the_cards,
    highlights=highlights,
    demo=Demo(("Ann", "Bob", "Sam"), dealing.deal_for_demo, {"hand_size": 3}),
    check_flags=dealing.check_hand_size,
)
GAME = replace(_PRINTED, ways=other_ways(_PRINTED))
