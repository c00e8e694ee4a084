"""The commands that change a setting. If one has no question, or comes with an amount, the host states the value."""

from voicegame.talk.requests import Command

NO_DECOYS = Command(
    "no_decoys",
    "(no|no more|without|stop the|turn off [the]|switch off [the]) decoys|[turn|switch] [the] decoys off",
    is_guessable=False,
    setting="decoys",
    value=False,
)
DECOYS = Command(
    "decoys",
    "(with|bring back [the]|turn on [the]|switch on [the]) decoys|[turn|switch] [the] decoys [back] on",
    is_guessable=False,
    setting="decoys",
    value=True,
)
SET = Command(
    "set",
    "(set|change) [the|my|{who}'s] {setting} [to] {text}|(set|change) [the] {setting} [to] ({number}|{time}) for {who}",
    is_guessable=False,
)
FASTER = Command(
    "faster",
    "(talk|speak) (faster|quicker)|faster|speed up|you talk too slowly|you're talking too slowly",
    question="Shall I talk faster?",
    also_means="flip_faster",
    setting="speech_rate",
    step=1,
)
SLOWER = Command(
    "slower",
    "(talk|speak) (slower|more slowly|slowly)|slower|slow down|you talk too fast|you're talking too fast",
    question="Shall I talk slower?",
    also_means="flip_slower",
    setting="speech_rate",
    step=-1,
)
LOUDER = Command(
    "louder",
    "[talk|speak] louder|speak up|volume up|turn it up|(I|we) can't hear you|[you're|it's] too quiet|"
    "[turn] (up the volume|the volume up|volume up|it up) (to|by) {number} [percent]|volume [to|at] {number} [percent]|"
    "turn (up the volume|the volume up)|(increase|raise) the volume",
    question="Shall I talk louder?",
    setting="speech_volume",
    step=1,
)
QUIETER = Command(
    "quieter",
    "[talk|speak] (quieter|softer)|volume down|turn it down|[you're|it's] too loud|not so loud|"
    "[turn] (down the volume|the volume down|volume down|it down) (to|by) {number} [percent]|"
    "turn (down the volume|the volume down)|(decrease|lower) the volume",
    question="Shall I talk more quietly?",
    setting="speech_volume",
    step=-1,
)
CUES_LOUDER = Command(
    "cues_louder",
    "(sounds|cues|sound effects) (louder|up)|louder (sounds|cues)",
    question="Louder sounds?",
    setting="cue_volume",
    step=1,
)
CUES_QUIETER = Command(
    "cues_quieter",
    "(sounds|cues|sound effects) (quieter|down)|quieter (sounds|cues)",
    question="Quieter sounds?",
    setting="cue_volume",
    step=-1,
)
BRIEF = Command(
    "brief",
    "be brief|(talk|say) less|(brief|short) announcements|keep it (short|brief)",
    question="Shall I say less?",
    also_means="hush",
    setting="announcements",
    value="brief",
)
FULL = Command(
    "full",
    "(talk|say) more|(full|long) announcements",
    question="Shall I say more?",
    setting="announcements",
    value="full",
)
NEXT_VOICE = Command(
    "next_voice",
    "(change|switch) [your|the] voice|(next|another|different) voice|use (a different|another) voice|"
    "change your accent",
    question="Shall I try another voice?",
    setting="voice",
    step=1,
)
MORE_TIME = Command(
    "more_time",
    "[I need|give {who}] more time|more time for {who}|{who} (needs|need) more time|can (I|{who}) have more time|"
    "extra time|I need longer",
    setting="turn_seconds",
    step=1,
    is_own=True,
)
LESS_TIME = Command(
    "less_time",
    "[give {who}] less time|less time for {who}|{who} (needs|need) less time|[a] shorter timer [for {who}]",
    setting="turn_seconds",
    step=-1,
)
OWN_TIMER = Command(
    "own_timer",
    "give {who} {time} [a turn|each]|{time} (for {who}|a turn|each)|{who} (needs|need|gets|get) {time}|I need {time}|"
    "make (it|the timer|turns) {time} [for {who}]",
    setting="turn_seconds",
)
NO_TIMER = Command(
    "no_timer",
    "(no timer|timer off|turn off the timer|turn the timer off) [for {who}]|turn off (my|{who}'s) timer",
    setting="turn_seconds",
    value="off",
)
USUAL_TIMER = Command("usual_timer", "(normal timer|usual timer|timer on) [for {who}]", setting="turn_seconds")
HEAD_START = Command(
    "head_start",
    "give {who} a (head start|handicap) [of {time}]|give {who} a {time} head start|(head start|handicap) for {who}",
    setting="head_start_ms",
    value="auto",
    is_own=True,
)
NO_HEAD_START = Command(
    "no_head_start", "no (head start|head starts|handicap) for {who}", setting="head_start_ms", value=0, is_own=True
)
MORE_HINTS = Command(
    "more_hints",
    "give {who} ({number}|more|{number} more) hints|({number}|more) hints (each|for {who})",
    setting="hints",
    step=1,
)
FEWER_HINTS = Command(
    "fewer_hints", "give {who} (fewer|less) hints|(fewer|less) hints [for {who}]", setting="hints", step=-1
)
NO_HINTS = Command("no_hints", "no hints [for {who}]|turn off [the] hints", setting="hints", value=0)
HAND_SIZE = Command(
    "hand_size", "[deal] {number} cards (each|for {who})|(deal|give) {who} {number} cards [each]", setting="hand_size"
)
READ_HAND = Command(
    "read_hand",
    "always read (my|{who}'s) (cards|hand)",
    question="Always read the cards for {who}?",
    setting="read_hands",
    value=True,
    is_own=True,
)
OWN_KEY = Command(
    "own_key",
    "give {name} [the] key {text}|{name}'s key is {text}|key {text} for {name}",
    is_guessable=False,
    setting="keys",
    is_own=True,
)
EASIER = Command(
    "easier",
    "make it (easy|easier) [for {who}]|easier [for {who}]|[it's|this is] too hard|easy mode [for {who}]|"
    "go easy on {who}|make {who} (easy|easier)|put {who} on (easy|medium)",
    question="Make it easier for {who}?",
    setting="level",
    step=-1,
)
HARDER = Command(
    "harder",
    "make it (hard|harder) [for {who}]|harder [for {who}]|[it's|this is] too easy|hard mode [for {who}]|"
    "make {who} (hard|harder)|put {who} on hard",
    question="Make it harder for {who}?",
    setting="level",
    step=1,
)
HELPING = Command(
    "helping",
    "(helping|help) is (fine|okay|allowed)|helping's (fine|okay|allowed)|(we're|I'm|I was) [just] helping|"
    "we (can|may) help each other",
    "Is helping fine?",
    setting="helping",
    value=True,
)
NO_HELPING = Command(
    "no_helping", "no [more] helping|helping (is not|isn't) allowed", "No more helping?", setting="helping", value=False
)
VOICES_OFF = Command(
    "voices_off",
    "(don't listen|do not listen|stop listening) (to|for) (who's|who is) (talking|speaking)|forget our voices|"
    "(don't tell|stop telling) (us|our voices) apart|turn off voice recognition",
    "Shall I stop telling your voices apart?",
    setting="voices",
    value=False,
)
VOICES_ON = Command(
    "voices_on",
    "listen (to|for) (who's|who is) (talking|speaking) [again]|learn our voices|turn on voice recognition",
    is_guessable=False,
    setting="voices",
    value=True,
)

NO_LIGHTNING = Command(
    "no_lightning",
    "(no|without|turn off [the]|no more) lightning [cards|rounds]|[turn [the]] lightning off",
    "No more lightning rounds?",
    setting="lightning",
    value=False,
)
WITH_LIGHTNING = Command(
    "with_lightning",
    "[turn [the]] lightning [back] on|(turn on|bring back) [the] lightning",
    "Lightning rounds again?",
    setting="lightning",
    value=True,
)
NO_LETTERS = Command(
    "no_letters",
    "(no|without|turn off [the]) letters|[turn [the]] letters off",
    "Play without letters, so that any word of the category counts?",
    setting="letters",
    value=False,
)
WITH_LETTERS = Command(
    "with_letters",
    "[turn [the]] letters [back] on|(turn on|bring back) [the] letters",
    "Play with letters again?",
    setting="letters",
    value=True,
)

_HOUSE_RULES = (NO_LIGHTNING, WITH_LIGHTNING, NO_LETTERS, WITH_LETTERS, NO_DECOYS, DECOYS)
VOICE_SETTINGS = (FASTER, SLOWER, LOUDER, QUIETER, CUES_LOUDER, CUES_QUIETER, BRIEF, FULL, NEXT_VOICE)
_ABOUT_VOICES = (HELPING, NO_HELPING, VOICES_OFF, VOICES_ON)
_TIMERS = (MORE_TIME, LESS_TIME, OWN_TIMER, NO_TIMER, USUAL_TIMER)
_HANDICAPS = (EASIER, HARDER, HEAD_START, NO_HEAD_START, MORE_HINTS, FEWER_HINTS, NO_HINTS, HAND_SIZE)
ANY_SETTING = (*VOICE_SETTINGS, *_TIMERS, *_HANDICAPS, *_HOUSE_RULES, *_ABOUT_VOICES, READ_HAND, OWN_KEY, SET)
