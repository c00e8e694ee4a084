"""The commands that are given between games."""

from voicegame.talk import commands as common
from voicegame.talk.requests import Command, Stakes

GAME = Command("game", stakes=Stakes.REPLY, is_guessable=False)  # one of the games, each of which brings its phrases
SAME_PLAYERS = Command("same_players", "[the] same [players|people|again|as last time|as before]", stakes=Stakes.REPLY)
NEW_PLAYERS = Command(
    "new_players",
    "(new|different|change|change the) players|start (over|again)",
    "Start over with new players?",
    Stakes.REPLY,
    also_means="restart",
)
THATS_ALL = Command(
    "thats_all",
    "that's (all|it|everyone|everybody|all of us)|done|(nobody|no one) else|no more|just (me|us)|let's (play|start)|"
    "that's (us|the lot)|just the (two|three|four) of us|we're (good|all here|all set)|start [the game]",
    stakes=Stakes.REPLY,
    also_means="resume",
)
ADD_BOT = Command(
    "add_bot",
    "[add] [a|another|the] (computer|computer player|robot|bot)|"
    "[add] {number} [more] (computer|computers|computer players|robots|bots)",
    "Add a computer player?",
    Stakes.REPLY,
)
REMATCH = Command(
    "rematch",
    "[a] rematch|[let's] play again|another (round|one)|one more [game|round]|same game|[let's] go again|"
    "another game|best of three",
    "A rematch?",
    Stakes.REPLY,
    also_means="resume same_players",
)
OTHER_GAME = Command(
    "other_game",
    "[play] [the] other (game|one)|(switch|change) (game|games)|[a] different game|[play] something (else|different)",
    "The other game?",
    Stakes.REPLY,
)
PICK = Command(
    "pick",
    "surprise (us|me)|you (pick|choose|decide)|either [one]|up to you|your choice|(I|we) don't mind|whichever",
    "Shall I pick?",
    Stakes.REPLY,
    also_means="stuck",
)
# Other wordings for teams are read with the names, by `teams.read_team_request`.
_IN = "[[let's] play in|(split|put) us into|make]"
_MANY = "{number} (of us|people|players|children|kids|pupils|students) [here|playing|want to play]"
TEAMS = Command("teams", f"{_IN} [two|three|four|{{number}}] teams", "Play in teams?", Stakes.REPLY, is_guessable=False)
TEAMS_OF = Command("teams_of", f"{_IN} teams of {{number}}", "Play in teams?", Stakes.REPLY, is_guessable=False)
NO_TEAMS = Command("no_teams", "no [more] teams", "No more teams?", Stakes.REPLY, is_guessable=False)
CROWD = Command(
    "crowd",
    f"[there are|there's|we're|we are|(we|I) have|we've got] ({_MANY}|a (class|group|party) of {{number}})",
    stakes=Stakes.REPLY,
    is_guessable=False,
)

WAYS = Command(
    "ways",
    "what [else] can we play|what [other] (games|modes) (are there|do you have|have you got|can we play)|"
    "[list the] (games|modes)|(what are the|are there any|any) other ways to play|"
    "[are there|do you have|have you got|got] any (other|more) games|what else (is there|have you got)",
)

ABOUT_TEAMS = (TEAMS, TEAMS_OF, NO_TEAMS, CROWD)
OWN = (WAYS, SAME_PLAYERS, NEW_PLAYERS, THATS_ALL, ADD_BOT, REMATCH, OTHER_GAME, PICK, *ABOUT_TEAMS)
STARTS = (GAME, PICK, REMATCH, SAME_PLAYERS, OTHER_GAME)
# In the order in which they take a shared phrase. No player can go by one of their phrases.
ALL = (
    common.RESUME,
    *common.REPLIES,
    common.NOBODY,
    *common.IN_ANY_GAME,
    *common.WITH_WORDS,
    GAME,
    *OWN,
    common.CREDIT,
)
