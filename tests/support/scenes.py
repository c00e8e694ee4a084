"""Moments of a game, as a screen is told of them."""

from dataclasses import replace

from voicegame.screen.view import Caption, Card, Seat, View

NAMES = ("Ann", "Bob", "Zoë", "Bartholomew", "Priya", "Grandma Jo", "Kwame", "Robot Rita")
LONG_NAMES = tuple(f"{name} Featherstonehaugh-Smythe"[:30] for name in NAMES)
LABELS = "animals, food, tools, lightning space, music, sports, weather, transportation, household, clothing, drinks"
CARDS = tuple(Card(label, "lightning" in label) for label in [*LABELS.split(", "), "lightning transportation"])
CURE = "The microphone gives only silence. Unmute it, or allow this terminal to use it in the privacy settings."

TURN = View(
    title="Word Chain",
    heading="Bob's turn, after ship",
    main="P",
    main_label="P as in Papa",
    seconds_left=14,
    seconds_total=20,
    hand=CARDS[:5],
    seats=tuple(Seat(name, f"{n} cards", name == "Bob") for name, n in zip(NAMES[:3], (4, 5, 6), strict=True)),
    commands=("repeat", "my cards", "hint", "pass", "pause", "undo", "help"),
    chain=("camel", "lemon", "Neptune", "egg", "grapes", "ship"),
)
FULL_TABLE = replace(
    TURN,
    heading="Bartholomew's turn, after international space station",
    main="W",
    main_label="W as in Whiskey",
    seconds_left=4,
    hand=CARDS,
    seats=tuple(Seat(name, "12 cards", name == "Bartholomew") for name in NAMES),
    commands=(*TURN.commands, "accept it", "new letter", "score", "quit"),
    chain=(*TURN.chain * 5, "piccolo", "okapi", "international space station"),
)
LIGHTNING = replace(
    TURN,
    heading="Lightning! Anyone, after ship",
    mood="alert",
    hand=(),
    seats=tuple(Seat(name, "4 cards", True, hand=CARDS[4 * n : 4 * n + 4]) for n, name in enumerate(NAMES[:3])),
)
FLIP = View(
    title="Wild Race",
    heading="Ann flips",
    main="10♥",
    main_label="ten of hearts",
    mood="red",
    seats=tuple(Seat(name, "7 cards", name == "Ann", key) for name, key in zip(NAMES, "alqpzmgh", strict=True)),
    commands=("pause", "score", "undo"),
    keys="alqpzmgh ",
)
KNOCKOUT = replace(
    TURN,
    title="Knockout",
    seconds_left=7,
    seconds_total=9,
    hand=(),
    category="transportation",
    seats=tuple(Seat(name, active=name == "Bob", lives=(n + 2) % 4, is_out=n % 4 == 2) for n, name in enumerate(NAMES)),
)
TOGETHER = replace(KNOCKOUT, title="Together", heading="Anyone, after ship", seats=(), count=12, record=31)
TEAMS = tuple(Seat(f"Team {name}", "7 cards", name == "Bob", members=NAMES[3:]) for name in NAMES)
SCENES = {
    "knockout": KNOCKOUT,
    "together": TOGETHER,
    "together without letters": replace(TOGETHER, main="animals", category="animals", main_label="", count=32),
    "teams": replace(FULL_TABLE, seats=TEAMS),
    "teams in a race": replace(FLIP, seats=tuple(replace(t, key=k) for t, k in zip(TEAMS, FLIP.keys, strict=False))),
    "last minute": replace(FLIP, seconds_left=42, seconds_total=60),
    "lobby": View(heading="Welcome", main="Who's playing?", commands=("same players", "help")),
    "turn": TURN,
    "full table": FULL_TABLE,
    "opener": replace(FULL_TABLE, main="A–Z", main_label="Any letter you like.", seconds_left=None),
    "long main item": replace(FULL_TABLE, main="Any word", main_label="", seconds_left=None),
    "long names": replace(FULL_TABLE, seats=tuple(Seat(name, "12 cards") for name in LONG_NAMES)),
    "lightning": LIGHTNING,
    "full lightning": replace(LIGHTNING, seats=tuple(Seat(name, "12 cards", True, hand=CARDS) for name in LONG_NAMES)),
    "fault": View(heading=CURE, main="Paused", main_label="Paused", mood="alert", commands=("resume",)),
    "flip": FLIP,
    "wild": replace(FLIP, heading="Slap!", main="WILD", main_label="wild card", mood="alert"),
    "win": View("Word Chain", "Game over", "Bartholomew wins!", "", "win", seats=FULL_TABLE.seats, commands=("yes",)),
    "win with highlights": View(
        "Word Chain",
        "Rematch, Wild Race, or goodnight?",
        "Priya wins!",
        "Longest word: Bartholomew's international space station, twenty-five letters. That's a new record!",
        "win",
        seats=tuple(Seat(name, "12 cards, 2 wins", name == "Priya") for name in NAMES),
        commands=("rematch", "Wild Race", "add a player", "undo", "goodnight"),
        chain=FULL_TABLE.chain,
    ),
}
CAPTIONS = (
    Caption("notice", "Say help at any time."),
    Caption("player", "Zoë: Mars"),
    Caption("host", "Mars, space. Ann, S as in Sierra."),
    Caption("heard", "ship"),
    Caption("cue", "ding"),
    Caption("host", "Ship, transportation. Bob, P as in Papa. Animals, food, tools, lightning space, music."),
)
