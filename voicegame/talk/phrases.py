"""The ways that people put each command.

`(a|b)` is a choice and `[a]` is optional. `{name}` is a seated player, `{number}` a number,
`{setting}` a setting, and `{text}` a few words or a spelling.
Fillers and politeness around a phrase ("um", "can you", "please") need no mention.
Where two commands that are both possible share a phrase, the earlier one in `PHRASES` takes it.
"""

from enum import Enum, auto


class Intent(Enum):
    REPEAT = auto()
    CARDS = auto()
    LETTER = auto()
    WHOSE_TURN = auto()
    SCORE = auto()
    TIME = auto()
    HINT = auto()
    PASS = auto()
    PAUSE = auto()
    RESUME = auto()
    UNDO = auto()
    ACCEPT = auto()
    I_SAID = auto()
    CREDIT = auto()
    SPELL = auto()
    NEW_LETTER = auto()
    HELP = auto()
    RULES = auto()
    QUIT = auto()
    END_GAME = auto()
    LEAVE = auto()
    FLIP = auto()
    FLIP_SLOWER = auto()
    FLIP_FASTER = auto()
    STUCK = auto()
    HUSH = auto()
    WHY = auto()
    CHALLENGE = auto()
    EXPLAIN = auto()
    USED_WORDS = auto()
    PLAYERS = auto()

    YES = auto()
    NO = auto()
    NOBODY = auto()

    SETTINGS = auto()
    FASTER = auto()
    SLOWER = auto()
    LOUDER = auto()
    QUIETER = auto()
    CUES_LOUDER = auto()
    CUES_QUIETER = auto()
    BRIEF = auto()
    FULL = auto()
    NEXT_VOICE = auto()
    MORE_TIME = auto()
    OWN_TIMER = auto()
    NO_TIMER = auto()
    USUAL_TIMER = auto()
    HEAD_START = auto()
    NO_HEAD_START = auto()
    READ_HAND = auto()
    OWN_KEY = auto()
    SET = auto()
    EASIER = auto()
    HARDER = auto()
    SCREEN = auto()

    GAME = auto()  # one of the games, each of which brings its own phrases
    SAME_PLAYERS = auto()
    NEW_PLAYERS = auto()
    THATS_ALL = auto()
    ADD_BOT = auto()
    JOIN = auto()
    REMATCH = auto()
    OTHER_GAME = auto()
    USE_KEY = auto()
    BARE_HANDS = auto()
    NEW_SOUNDS = auto()
    PICK = auto()
    QUICK_GAME = auto()
    RECORDS = auto()
    CLEAR_RECORDS = auto()


_WHATS = "(what's|what is)"

PHRASES: dict[Intent, tuple[str, ...]] = {
    Intent.REPEAT: (
        "repeat [that|it|the last one]",
        "say [that|it] again",
        "again|come again|pardon [me]|one more time|what was that|what did you say",
        "I didn't (hear|catch|get) (that|you)",
        "huh|I missed that|I wasn't listening|what was (that|the last) card",
    ),
    Intent.CARDS: (
        "[read|what are|tell me|show me] my (cards|categories)",
        f"[read|{_WHATS}|what's in] my hand",
        "cards|hand|what do I have [left]|what have I got [left]",
        "(what|which) (cards|categories) (do I have|have I got)",
        "[read|what are] {name}'s cards|what does {name} have",
        "what's {name} got|what are my choices",
    ),
    Intent.LETTER: (
        "(what|which) letter [is it|was it|was that|again|are we on|do I need]",
        f"letter|{_WHATS} (the|my) letter|what was the (letter|word|last word)|last word",
        "what does it [have to] start with",
        "what did (he|she|{name}) say|starting with what|what does it begin with",
    ),
    Intent.WHOSE_TURN: (
        "(whose|who's) (turn|go) [is it]",
        "(who's|who is) (next|up)|is it (my turn|my go|me)",
        "am I (up|next)|who goes (next|now)",
    ),
    Intent.SCORE: (
        f"score|scores|the score|{_WHATS} the score|what are the scores",
        "(who's|who is) (winning|ahead|in the lead)",
        "how many cards [are left|do I have|does everyone have|does {name} have]",
        "who won [that]|how am I doing|how big is the pile",
    ),
    Intent.TIME: (
        "time [left|check]|how much time [is left|left|do I have|have I got]",
        "how long [is left|do I have|have I got]|how many seconds [left]",
    ),
    Intent.HINT: (
        "[a] (hint|clue)|(give me|I need|I want|I'd like|can I have|can I get) a (hint|clue)",
        "I'm stuck|help me out",
        "(give us|gimme) a (hint|clue)",
    ),
    Intent.PASS: (
        "[I|I'll] pass|skip [me|it|my turn]|I give up|next player|{name} passes",
        "(I've got|I got|I have) nothing|[I'll] (draw|take) a card|I can't think of (one|anything)",
        "(can I|I want to|I'm gonna|I'll have to) pass|skip this one|move on",
    ),
    Intent.PAUSE: (
        "pause [it|the game]|(hold|hang) on [a second|a sec|a minute|a moment]",
        "wait a (second|sec|minute|moment)|(just a|one) (second|minute|moment)|time out|stop the (clock|timer)",
        "[let's] take a break|stop",
        "hold up|(one|just a) sec|wait wait [wait]|give (me|us) a (second|minute)|be right back",
    ),
    Intent.RESUME: (
        "resume [game|the game]|continue [the game]|unpause|carry on|go on|keep (going|playing)",
        "we're (back|ready|here|still here)|let's (go|continue|carry on)",
        "I'm back|play on|back to the game",
    ),
    Intent.UNDO: (
        "undo [that|it|the last move]|take (that|it) back|go back|scratch that|cancel that",
        "(that|it) (wasn't|was not) me|I didn't (say that|say anything|slap)|that doesn't count",
        "I didn't mean (that|it|to)|that's not what I said|wrong card|it was an accident",
    ),
    Intent.ACCEPT: (
        "[we] (accept|allow) [it|that]|except it|count (it|that)|(that|it) (counts|should count)",
        "we'll (allow|accept) it|I'll allow it|overrule|let it (count|stand)|give it to (him|her|them)",
        "(accept|allow) {text}",
        "it does count|let (him|her) have it|(close|good) enough|that's a real word",
    ),
    Intent.I_SAID: ("[no] (I|he|she|they) (said|meant) {text}", "[no] (the|my) word (was|is) {text}"),
    Intent.CREDIT: ("[no] (that|it) was {name}", "[no] {name} (was first|said it|said it first|got it first)"),
    Intent.SPELL: ("[let me|I'll|can I] spell it",),
    Intent.NEW_LETTER: ("[a|give us a|we need a] (new|different|fresh) letter|another letter|change [the] letter",),
    Intent.HELP: (
        "help [me]|I need help|what can (I|we) (say|do)|what do (I|we) (say|do)",
        "[what are the] (commands|options)",
        "what now|I'm (confused|lost)|what can you do",
    ),
    Intent.RULES: (
        "[the] rules|(what are|explain|tell me|tell us|teach me|teach us) the rules",
        "how (do you|do I|do we|to) play|instructions",
        "how does (it|this|the game) work|how do you win",
    ),
    Intent.QUIT: (
        "[I|I want to|we want to|let's] quit [game|the game]|exit [the game]",
        "good night|goodnight|goodbye|bye bye|stop playing|shut down|we're (done|finished)|that's enough for tonight",
        "bye|see you later|let's call it a night|we've had enough",
    ),
    Intent.END_GAME: (
        "[let's] (end|finish|stop) [the|this] game",
        "end it [here]",
    ),
    Intent.LEAVE: (
        "{name} (is leaving|leaves|has to go|has to leave|has left|wants to leave)|{name}'s leaving",
        "{name} (left|needs to go|is going home)|remove {name}|deal {name} out",
        "(I'm|I am) leaving|I (have|need|want) to leave|I (have|need|got) to go|I gotta go|(deal|count) me out",
        "{name}'s going (home|to bed)|{name} has to go (home|to bed)|take {name} out",
    ),
    Intent.FLIP: ("flip [it|a card|the card]|next card",),
    Intent.FLIP_SLOWER: (
        "[that's|it's] too fast|flip (slower|more slowly)|slower|slow down|not so fast",
        "I can't keep up|slow it down",
    ),
    Intent.FLIP_FASTER: (
        "[that's|it's] too slow|flip (faster|quicker)|faster|speed up|hurry up",
        "speed it up",
    ),
    Intent.STUCK: (
        "I don't know|dunno|[I have|I've got] no idea",
        "I dunno|[I have] no clue|I'm stumped|I can't think",
    ),
    Intent.HUSH: (
        "be quiet|shut up|stop talking|hush|shush|you talk too much",
        "quiet please|that's enough talking",
    ),
    Intent.WHY: (
        "why [not]|how come|what's wrong with (that|it)|what did I do",
        "why doesn't (that|it) count|why is that wrong|what was that for",
    ),
    Intent.CHALLENGE: (
        "[I] challenge [that|it]|objection|[that's] not fair",
        "that's not (a word|an animal|a food|a real word)|(that's|it's) not (a|an) {text}",
        "I object|that's cheating|that shouldn't count|we [already] had that|you made that up",
    ),
    Intent.EXPLAIN: (
        f"what counts (as|for) {{text}}|{_WHATS} a lightning card|{_WHATS} my sound",
        "what does (the|a) wild sound like|when do (we|I) slap",
        "what does {text} mean|what's the difference|how do you spell (that|it)",
    ),
    Intent.USED_WORDS: (
        "what have we had [so far]|(what|which) words have (been used|we had)|used words",
        "what's been (said|used|played)",
    ),
    Intent.PLAYERS: (
        "(who's|who is) playing|who have (you|we) got [so far]|[list the] players",
        "who do you have|who's in",
        "what level (is {name}|am I|are we) on|what are the levels",
    ),
    Intent.YES: (
        "yes [I did|it is|we are|we do|it was|I am|that's right]|yeah|yep|yup|sure|okay|ok|correct|right|uh huh",
        "that's (right|it|correct)|I did|of course|go ahead|ready|absolutely|me|I am|I do|we do",
        "[that's] true|that is (right|correct|true)|definitely|exactly|indeed|you bet|do it|sounds good",
    ),
    Intent.NO: (
        "no [I didn't|it isn't|we don't|way]|nope|nah|wrong|cancel|never mind|not (really|now|quite|yet)",
        "that's (wrong|not it|not right)|I didn't",
        "[that's] (false|incorrect)|that's not (true|correct)|(absolutely|definitely) not|I don't think so|forget it",
    ),
    Intent.NOBODY: ("[it was] (nobody|no one)|none [of us]",),
    Intent.SETTINGS: ("[the|change|change the|what are the] settings",),
    Intent.FASTER: (
        "(talk|speak) (faster|quicker)|faster|speed up",
        "you talk too slowly|you're talking too slowly",
    ),
    Intent.SLOWER: (
        "(talk|speak) (slower|more slowly)|slower|slow down",
        "(talk|speak) slowly|you talk too fast|you're talking too fast",
    ),
    Intent.LOUDER: (
        "[talk|speak] louder|speak up|volume up|turn it up",
        "(I|we) can't hear you|[you're|it's] too quiet|turn (up the volume|the volume up)|(increase|raise) the volume",
    ),
    Intent.QUIETER: (
        "[talk|speak] (quieter|softer)|volume down|turn it down",
        "[you're|it's] too loud|not so loud|turn (down the volume|the volume down)|(decrease|lower) the volume",
    ),
    Intent.CUES_LOUDER: ("(sounds|cues|sound effects) (louder|up)|louder (sounds|cues)",),
    Intent.CUES_QUIETER: ("(sounds|cues|sound effects) (quieter|down)|quieter (sounds|cues)",),
    Intent.BRIEF: (
        "be brief|(talk|say) less|(brief|short) announcements",
        "keep it (short|brief)",
    ),
    Intent.FULL: ("(talk|say) more|(full|long) announcements",),
    Intent.NEXT_VOICE: (
        "(change|switch) [your|the] voice|(next|another|different) voice",
        "use (a different|another) voice|change your accent",
    ),
    Intent.MORE_TIME: (
        "[I need|give me] more time|give {name} more time|more time for {name}|{name} needs more time",
        "can I have more time|extra time|I need longer",
    ),
    Intent.OWN_TIMER: ("give (me|{name}) {number} seconds|{number} seconds for (me|{name})",),
    Intent.NO_TIMER: ("(no timer|timer off|turn off the timer) [for me|for {name}]|turn off my timer",),
    Intent.USUAL_TIMER: ("(normal timer|usual timer|timer on) [for me|for {name}]",),
    Intent.HEAD_START: (
        "give {name} a (head start|handicap) [of {number} milliseconds]|(head start|handicap) for {name}",
    ),
    Intent.NO_HEAD_START: ("no (head start|handicap) for {name}",),
    Intent.READ_HAND: ("always read (my|{name}'s) (cards|hand)",),
    Intent.OWN_KEY: ("give {name} [the] key {text}|{name}'s key is {text}|key {text} for {name}",),
    Intent.SET: ("set [the] {setting} [to] {text}",),
    Intent.EASIER: (
        "make it (easy|easier) [for me|for {name}]|easier|[it's|this is] too hard",
        "easy mode|go easy on (me|us|{name})",
    ),
    Intent.HARDER: (
        "make it (hard|harder) [for me|for {name}]|harder|[it's|this is] too easy",
        "hard mode",
    ),
    Intent.SCREEN: (
        "(show|open) [me|us] the (screen|page)|large print",
        "[the] screen|put it on the screen",
    ),
    Intent.GAME: (),
    Intent.SAME_PLAYERS: ("[the] same [players|people|again|as last time|as before]",),
    Intent.NEW_PLAYERS: ("(new|different|change|change the) players|start (over|again)",),
    Intent.THATS_ALL: (
        "that's (all|it|everyone|everybody|all of us)|done",
        "(nobody|no one) else|no more|just (me|us)|let's (play|start)",
        "that's (us|the lot)|just the (two|three|four) of us|we're (good|all here|all set)|start [the game]",
    ),
    Intent.ADD_BOT: (
        "[add] [a|another|the] (computer|computer player|robot|bot)",
        "[add] {number} [more] (computer|computers|computer players|robots|bots)",
    ),
    Intent.JOIN: (
        "add a player|new player|(someone|somebody) (is joining|wants to join)|(I want to|can I) (join|play)",
        "add {text}|can {text} (join|play)",
        "{text} (is joining|wants to join|wants to play)",
    ),
    Intent.REMATCH: (
        "[a] rematch|[let's] play again|another (round|one)|one more [game|round]|same game",
        "[let's] go again|another game|best of three",
    ),
    Intent.OTHER_GAME: (
        "[play] [the] other (game|one)|(switch|change) (game|games)|[a] different game",
        "[play] something (else|different)",
    ),
    Intent.USE_KEY: ("[use|I want|I'll use|give me] [a] key|keyboard|keys",),
    Intent.BARE_HANDS: ("bare (hand|hands|handed)|just hands",),
    Intent.NEW_SOUNDS: ("(new|change|change the|different) sounds",),
    Intent.PICK: (
        "surprise (us|me)|you (pick|choose|decide)|either [one]",
        "up to you|your choice|(I|we) don't mind|whichever",
    ),
    Intent.QUICK_GAME: ("[just] a (quick|short) (game|one)|(quick|short) game",),
    Intent.RECORDS: (
        "[the|what are the] records|who's the fastest [ever]",
        "high scores|what's the record",
    ),
    Intent.CLEAR_RECORDS: ("(clear|reset|forget|delete) (the|our) records",),
}

# What may stand before or after an answer or a command without changing it.
OPENING_FILLERS = (
    "um|umm|uh|uhh|uhm|er|erm|ah|oh|ooh|hmm|hm|mm|ugh|well|so|okay|ok|alright|all right|right|yeah|wait|hey|host",
    "sorry|and|then|fine|actually|come on|never mind",
    "(how|what) about|maybe|perhaps|like|I (think|guess|know|say|choose|pick|play|have|got)|I've got|got it|got one",
    "(I'll|let's|I will|I'm going to|I'm gonna) (say|try|go with|go for|do|play|take|use)|let me (see|think)|let's see",
    "[I'm|I am] going (with|for)",
    "it's|it is|is it|my (word|answer) is|please|(can|could|would|will) you|(can|could) we|tell (me|us)|remind me",
)
CLOSING_FILLERS = ("please|thanks|thank you|maybe|I (think|guess)|then|um|uh|er|erm|right|okay|host|now",)
