"""The commands that belong to no one game, and the sets in which they are offered. A game brings its own.

Those that change a setting are in `adjustments`.
"""

from voicegame.talk.adjustments import ANY_SETTING, VOICE_SETTINGS
from voicegame.talk.requests import Command, Stakes

_WHATS = "(what's|what is)"

# Replies

YES = Command(
    "yes",
    "yes [I did|it is|we are|we do|it was|I am|that's right]|yeah|yep|yup|sure|okay|ok|correct|right|uh huh|"
    "that's (right|it|correct)|I did|of course|go ahead|ready|absolutely|me|I am|I do|we do|"
    "[that's] true|that is (right|correct|true)|definitely|exactly|indeed|you bet|do it|sounds good",
    stakes=Stakes.REPLY,
    also_means="resume accept",
    topics="yes|yeah|yep|yup",  # a plain yes
)
NO = Command(
    "no",
    "no [I didn't|it isn't|we don't|way]|nope|nah|wrong|cancel|never mind|not (really|now|quite|yet)|"
    "that's (wrong|not it|not right)|I didn't|[that's] (false|incorrect)|that's not (true|correct)|"
    "(absolutely|definitely) not|I don't think so|forget it",
    stakes=Stakes.REPLY,
    also_means="challenge nobody",
)
NOBODY = Command("nobody", "[it was] (nobody|no one)|none [of us]", stakes=Stakes.REPLY)
RESUME = Command(
    "resume",
    "resume [game|the game]|continue [the game]|unpause|carry on|go on|keep (going|playing)|"
    "we're (back|ready|here|still here)|let's (go|continue|carry on)|I'm back|play on|back to the game|"
    "[all] ready [now]",
    stakes=Stakes.REPLY,
    also_means="thats_all whose_turn flip",
)

# At any moment

REPEAT = Command(
    "repeat",
    "repeat [that|it|the last one]|say [that|it] again|again|come again|pardon [me]|one more time|what was that|"
    "what did you say|I didn't (hear|catch|get) (that|you)|huh|I missed that|I wasn't listening|"
    "what was (that|the last) card",
    also_means="letter",
)
HELP = Command(
    "help",
    "help [me]|I need help|what can (I|we) (say|do)|what do (I|we) (say|do)|[what are the] (commands|options)|"
    "what now|I'm (confused|lost)|what can you do",
    also_means="rules",
)
PAUSE = Command(
    "pause",
    "pause [it|the game]|(hold|hang) on [a second|a sec|a minute|a moment]|wait a (second|sec|minute|moment)|"
    "(just a|one) (second|minute|moment)|time out|stop the (clock|timer)|[let's] take a break|stop|hold up|"
    "(one|just a) sec|wait wait [wait]|give (me|us) a (second|minute)|be right back",
)
QUIT = Command(
    "quit",
    "[I|I want to|we want to|let's] quit [game|the game]|exit [the game]|good night|goodnight|goodbye|bye bye|"
    "stop playing|shut down|we're (done|finished)|that's enough for tonight|bye|see you later|"
    "let's call it a night|we've had enough",
    also_means="end_game",
)
HUSH = Command("hush", "be quiet|shut up|stop talking|hush|shush|you talk too much|quiet please|that's enough talking")
PLAYERS = Command(
    "players",
    "(who's|who is) playing|who have (you|we) got [so far]|[list the] players|who do you have|who's in|"
    "what level (is {name}|am I|are we) on|what are the levels",
    topics="level|levels|easy|hard",
)
SCORE = Command(
    "score",
    f"score|scores|the score|{_WHATS} the score|what are the scores|(who's|who is) (winning|ahead|in the lead)|"
    "how many cards [are left|do I have|does everyone have|does {name} have]|who won [that]|how am I doing|"
    "how big is the pile",
    also_means="records",
    topics="won",
)
RULES = Command(
    "rules",
    "[the] rules|(what are|explain|tell me|tell us|teach me|teach us) the rules|how (do you|do I|do we|to) play|"
    "instructions|how does (it|this|the game) work|how do you win",
    also_means="explain",
    topics="{text}",
)
EXPLAIN = Command(
    "explain",
    f"what counts (as|for) {{text}}|{_WHATS} a (lightning card|decoy)|"
    f"{_WHATS} my sound|what does (the|a) wild sound like|"
    "when do (we|I) slap|what does {text} mean|what's the difference|how do you spell (that|it)",
    also_means="rules",
    topics="{text}",
)
LENGTH = Command("length", "how long (does|will) (it|this|a game|the game|this game) (take|last)|how long is a game")
RECORDS = Command("records", "[the|what are the] records|who's the fastest [ever]|high scores|what's the record")
CLEAR_RECORDS = Command("clear_records", "(clear|reset|forget|delete) (the|our) records")
QUICK_GAME = Command("quick_game", "[just] a (quick|short) (game|one)|(quick|short) game|make it a (quick|short) one")
LONG_GAME = Command("long_game", "[make it] a (long|longer|big) (game|one)|(long|longer) game")
SETTINGS = Command("settings", "[the|change|change the|what are the] settings")
SCREEN = Command(
    "screen",
    "(show|open) [me|us] the (screen|page)|large print|[the] screen|put it on the screen",
    "Show the screen?",
)
LEAVE = Command(
    "leave",
    "{who} (is leaving|are leaving|leaves|has to go|have to go|has to leave|has left|wants to leave)|{name}'s leaving|"
    "{name} (left|needs to go|is going home)|remove {who}|(deal|count|take) {who} out|"
    "(I'm|I am) leaving|I (have|need|want) to leave|I (have|need|got) to go|I gotta go|"
    "{name}'s going (home|to bed)|{name} has to go (home|to bed)",
    "{Is} {who} leaving?",
    Stakes.MOVE,
)
JOIN = Command(
    "join",
    "add a player|new player|(someone|somebody) (is joining|wants to join)|(I want to|can I) (join|play)|"
    "add {text}|can {text} (join|play)|{text} (is joining|wants to join|wants to play)",
)

# In any game

CARDS = Command(
    "cards",
    f"[read|what are|tell me|show me] my (cards|categories)|[read|{_WHATS}|what's in] my hand|cards|hand|"
    "what do I have [left]|what have I got [left]|(what|which) (cards|categories) (do I have|have I got)|"
    "[read|what are] {name}'s cards|what does {name} have|what's {name} got|what are my choices|"
    "(what's|what is|what was) the (category|topic)|(what|which) category [is it|are we on]",
)
WHOSE_TURN = Command(
    "whose_turn",
    "(whose|who's) (turn|go) [is it]|(who's|who is) (next|up)|is it (my turn|my go|me)|am I (up|next)|"
    "who goes (next|now)|(who's|who is|who goes|who comes) after (me|that|{name})|what's the order",
    topics="after|next|order",
)
LAST_MOVE = Command(
    "last_move", "whose (card|word|flip) was (that|it)|who (said|played|flipped) (that|it)|what card was that"
)
UNDO = Command(
    "undo",
    "undo [that|it|the last move]|take (that|it) back|go back|scratch that|cancel that|"
    "(that|it) (wasn't|was not) me|I didn't (say that|say anything|slap)|that doesn't count|"
    "I didn't mean (that|it|to)|that's not what I said|wrong card|it was an accident",
    "Shall I take that back?",
    Stakes.MOVE,
    also_means="challenge",
)
WHY = Command(
    "why",
    "why [not]|how come|what's wrong with (that|it)|what did I do|why doesn't (that|it) count|why is that wrong|"
    "what was that for",
)
CHALLENGE = Command(
    "challenge",
    "[I] challenge [that|it]|objection|[that's] not fair|that's not (a word|an animal|a food|a real word)|"
    "(that's|it's) not (a|an) {text}|I object|that's cheating|that shouldn't count|we [already] had that|"
    "you made that up",
)
CREDIT = Command(
    "credit",
    "[no] (that|it) was ({name}|me)|[no] {name} (was first|said it|said it first|got it first)",
    "Was that {who}?",
    Stakes.MOVE,
)
END_GAME = Command("end_game", "[let's] (end|finish|stop) [the|this] game|end it [here]", also_means="other_game")
RESTART = Command(
    "restart",
    "[let's] start (over|again|afresh)|[let's] restart [the game]|(deal|shuffle) again|redeal|new deal",
    also_means="new_players",
)

# In any game of spoken words

ACCEPT = Command(
    "accept",
    "[we] (accept|allow) [it|that]|except it|count (it|that)|(that|it) (counts|should count)|"
    "we'll (allow|accept) it|I'll allow it|overrule|let it (count|stand)|give it to (him|her|them)|"
    "(accept|allow) {text}|it does count|let (him|her) have it|(close|good) enough|that's a real word",
    "Shall I count it?",
    Stakes.MOVE,
    also_means="no",  # it is possible only after a refusal, which "you're wrong" disputes
)
I_SAID = Command(
    "i_said", "[no] (I|he|she|they) (said|meant) {text}|[no] (the|my) word (was|is) {text}", is_guessable=False
)
SPELL = Command("spell", "[let me|I'll|can I] spell it")
THINKING = Command(
    "thinking",
    "[wait] (I'm|I am) [still|just] thinking|[still] thinking|let me think|"
    "give me (two|three|five|a few|a couple of) (seconds|secs)",
)

# Topics. In these templates "animals" stands for any categories, built in or from a list.

TOPIC = Command(
    "topic",
    "[let's] [do|play|have|play with] (just|only) [the] animals [tonight|today|this time]|[the] animals [only]|"
    "(let's do|let's play|let's have|do|play|we want|the topic is|topic) [the] animals [tonight|today|next]",
    "Just {what}?",
    also_means="lists",
)
NOT_TOPIC = Command(
    "not_topic",
    "(no|no more|without|leave out|take out|drop|anything but|everything but|everything except) [the] animals "
    "[tonight|today|this time]",
    "No {what}?",
)
ANY_TOPIC = Command(
    "any_topic",
    "(all|all the|every|any) (categories|category|topics|topic)|no topic|everything again",
    "Every category?",
)
LISTS = Command(
    "lists",
    "(what|which) topics (are there|do you have|have you got)|topics|(where's|where is|open) (the|my) "
    "(lists|list) folder|where (do|can) (I|we) put [my|our] (lists|word lists|own words)|open (my|the) lists",
    topics="open|folder|where|put|add|own",
)

# Needs, to which the host offers what helps. `host/needs.py` says what.

_IS = "(I'm|I am|she's|he's|she is|he is|{name} is|{name}'s) [a bit|a little|quite|very|only|just|nearly|partly|going]"
BLIND = Command(
    "blind",
    f"{_IS} (blind|partially sighted|visually impaired)|(I|she|he|{{name}}) can't see [well|the screen]",
    is_own=True,
)
YOUNG = Command(
    "young",
    f"({_IS}|{{name}} [aged|age|who's|who is]) (three|four|five|six|seven|eight|3|4|5|6|7|8) [years old]",
    is_own=True,
)
DEAF = Command("deaf", f"{_IS} (deaf|hard of hearing)|(I|she|he|{{name}}) (can't|don't|doesn't) hear [very] well")
SLOW = Command(
    "slow",
    "(I|she|he|{name}) (stammer|stammers|stutter|stutters|(have|has) (a stammer|a stutter|dementia|aphasia))",
    is_own=True,
)

REPLIES = (YES, NO)
TOPICS = (TOPIC, NOT_TOPIC)
NEEDS = (BLIND, YOUNG, DEAF, SLOW)
AT_ANY_QUESTION = (REPEAT, PAUSE, HELP, QUIT, *VOICE_SETTINGS)
# What the host answers in the same way in the lobby and in every game.
ASIDES = (
    *(HUSH, PLAYERS, RECORDS, CLEAR_RECORDS, QUICK_GAME, LONG_GAME, SETTINGS, SCREEN),
    *(*ANY_SETTING, *TOPICS, ANY_TOPIC, LISTS, *NEEDS),
)
IN_ANY_GAME = (
    *(REPEAT, CARDS, WHOSE_TURN, LAST_MOVE, SCORE, PAUSE, UNDO, HELP, RULES, LENGTH, QUIT, END_GAME, RESTART),
    *(LEAVE, WHY, CHALLENGE, EXPLAIN, *ASIDES, JOIN),
)
WITH_WORDS = (ACCEPT, I_SAID, SPELL, THINKING)
