"""Word Chain's moves, and how each is announced."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from voicegame.games.chain import wording as lines
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.games.chain.hints import Secrets, word_to_hint_at
from voicegame.hearing.voices.voice import UNKNOWN, Voice
from voicegame.host import characters
from voicegame.host import wording as common
from voicegame.host.game_flow import Described, GameFlow
from voicegame.host.party import Party
from voicegame.host.questions import Question, ask
from voicegame.rules import chain
from voicegame.storage.saves import Save
from voicegame.talk import commands
from voicegame.talk.answers import Turn, Verdict
from voicegame.talk.menu import Menu
from voicegame.voice.cues import Cue
from voicegame.words.judgement import Reason
from voicegame.words.spelling import last_letter


@dataclass(frozen=True)
class Correction:
    """A word that the table insists on, after "I said", "spell it" or "that was Bob"."""

    text: str
    is_spelled: bool = True  # or typed: its letters are certain
    player: str | None = None
    voice: Voice = UNKNOWN


class ChainMoves(GameFlow):
    def __init__(self, spec: Described, party: Party, save: Save) -> None:
        super().__init__(spec, party, save)
        self.revision = 0  # counts the moves made or taken back, but for hints, which end no turn
        self.ran_out_at: float | None = None  # when a timer last did
        self._correction: Correction | None = None  # for the next turn to judge first
        self._secrets = Secrets(self.game)

    @property
    def state(self) -> chain.State:
        state: chain.State = self.game.history.state
        return state

    @property
    def used(self) -> tuple[str, ...]:
        return () if self.party.settings.table.repeats else self.state.words

    @property
    def last_word(self) -> str | None:
        """The word to be answered; None for an opener."""
        return self.state.words[-1] if self.state.letter else None

    @property
    def player_on_turn(self) -> str | None:
        """None in a free-for-all."""
        return None if self.state.free_for_all else self.game.players[self.state.turn]

    @property
    def needs_names(self) -> bool:
        """Whether several may answer, and the host cannot go by their voices."""
        hears_voices = self.session.has_microphone and self.party.settings.table.voices
        return len(self.answerers(self.state)) > 1 and not hears_voices

    @property
    def follows_a_word(self) -> bool:
        return any(isinstance(move, chain.Play) for move in self.game.history.moves[-1:])

    def status(self, *, with_next: bool = False) -> str:
        seats = sorted(self.state.seats, key=lambda seat: (seat <= self.state.turn, seat))[:-1] if with_next else []
        return lines.whose_turn(self.player_on_turn, [self.game.players[seat] for seat in seats])

    def allowed_seconds(self) -> float | None:
        """The present turn's timer, if it has one: the longest of those who may answer."""
        settings, names = self.party.settings, self.game.players
        timers = [settings.of(names[seat]).turn_seconds for seat in self.answerers(self.state)]
        timers = timers or [settings.table.turn_seconds]
        limits = [timer for timer in timers if not isinstance(timer, str)]
        return max(limits) if len(limits) == len(timers) and self.state.letter is not None else None

    def move(self, move: object) -> list[Any]:
        if not isinstance(move, chain.Hint):
            self.revision += 1
        return super().move(move)

    def card_counts(self) -> dict[str, int]:
        return {self.game.players[seat]: len(self.state.hands[seat]) for seat in self.state.seats}

    def recap(self) -> str:
        return common.joined(super().recap(), lines.last_word(self.last_word))

    def words_played(self) -> tuple[str, ...]:
        return self.state.words

    def is_bot(self, seat: int) -> bool:
        return self.game.players[seat] in self.game.bots

    def answerers(self, state: chain.State) -> list[int]:
        """The seats of the people who may answer."""
        return [seat for seat in state.answerers if not self.is_bot(seat)]

    def last_word_of_a_person(self) -> tuple[int, chain.Play] | None:
        """The move's number and the move, unless a person has moved since."""
        history = self.game.history
        for number, move in reversed(list(enumerate(history.moves))):
            if isinstance(move, chain.Play) and not self.is_bot(move.seat):
                return number, move
            is_bots_draw = isinstance(move, chain.TimeOut) and not self.answerers(history.before(number))
            if not (isinstance(move, chain.Play) or is_bots_draw):
                break
        return None

    def last_word_or_draw(self) -> int | None:
        """The latest move's number, hints aside, if it is one of these."""
        for number, move in reversed(list(enumerate(self.game.history.moves))):
            if not isinstance(move, chain.Hint):
                return number if isinstance(move, chain.Play | chain.TimeOut) else None
        return None

    def hints_left(self, seat: int) -> int:
        return self.party.settings.of(self.game.players[seat]).hints - self.state.hinted.count(seat)

    def turn_of(self, state: chain.State) -> Turn:
        hands = {self.game.players[seat]: _categories(state.hands[seat]) for seat in self.answerers(state)}
        return Turn(
            self.party.lexicon,
            tuple(dict.fromkeys(category for hand in hands.values() for category in hand)),
            state.letter,
            () if self.party.settings.table.repeats else state.words,
            tuple(self.game.seated),
            hands if state.free_for_all else {},
            commands=(*IN_A_TURN, commands.CREDIT) if self.last_word_of_a_person() else IN_A_TURN,
            sentences=self.session.sentences,
            last_word=state.words[-1] if state.words else "",
        )

    def play_card(self, play: chain.Play, remark: str = "", voice: Voice = UNKNOWN) -> None:
        name, was_open = self.game.players[play.seat], self.state.free_for_all
        if was_open:
            self.session.screens.outdate_drafts()
        held = _categories(self.state.hands[play.seat])
        events = self.move(play)
        self.party.voices.learn(name, voice, play)
        variety = self.party.variety
        if self.is_bot(play.seat):
            text, remark = lines.bot_played(name, play.word, play.card), characters.pleased(variety, name)
        elif variety.is_brief:
            text = lines.played_briefly(play.word, play.card, name if was_open else None, held)
        else:
            text = lines.played(play.word, play.card, name if was_open else None)
        line = self.session.say(Cue.ACCEPT, text, "" if self.state.winners else remark)
        card = play.card
        self.session.log_at_start(
            line, "played", player=name, word=play.word, category=card.category, lightning=card.lightning
        )
        self.tell_hinted_words()
        if chain.DownToOne(play.seat) in events:
            is_cue_enough = variety.is_brief and list(self.card_counts().values()).count(1) > 1  # it was named before
            self.session.say(Cue.LAST_CARD, "" if is_cue_enough else lines.last_card(name, briefly=variety.is_brief))

    def play_word(self, seat: int, verdict: Verdict, seconds_left: float | None = None) -> None:
        word, card = verdict.word or "", self.state.card_for(seat, verdict.fits, verdict.lightning)
        assert card is not None
        entries = self.party.lexicon.entries(card.category, self.state.letter)
        is_rare = not any(entry.offerable and word.startswith(entry.forms) for entry in entries)
        praise = lines.praise(self.party.variety, is_rare=is_rare, seconds_left=seconds_left)
        self.play_card(chain.Play(seat, card, word, last_letter(word)), praise, verdict.voice)

    async def card_to_overrule_with(self, state: chain.State, seat: int, refused: Verdict) -> chain.Card | None:
        """The card for a refused word that is to count after all. The host asks if that is unclear."""
        held = _categories(state.hands[seat])
        fitting = [each for each in (refused.named_card, *refused.belongs) if each and each in held]
        category = fitting[0] if fitting else await self._which_card(refused.word or "", held)
        return state.card_for(seat, [category] if category else [], refused.lightning)

    def overrule(self, seat: int, card: chain.Card, refused: Verdict) -> None:
        """Count a refused word after all, and learn it if only the lists were against it."""
        word = refused.word or ""
        teaches = refused.reason in (Reason.UNKNOWN, Reason.CATEGORY) and card.category not in refused.belongs
        remark = lines.learned(self.party.variety) if teaches else ""
        if teaches:
            with self.party.surviving():
                self.party.lexicon.teach(card.category, word)
                self.party.taught.add(card.category, word)
        self.play_card(chain.Play(seat, card, word, last_letter(word), teaches), remark, refused.voice)

    def time_out(self, *, passed: bool) -> None:
        if self.answerers(self.state):
            self.session.screens.outdate_drafts()
        variety, self.ran_out_at = self.party.variety, None if passed else self.session.now
        for event in self.move(chain.time_out(self.state, self.party.shuffles)):
            if isinstance(event, chain.Drew):
                name = self.game.players[event.seat]
                text = lines.drew(name, event.card, passed=passed, briefly=variety.is_brief)
                remark = characters.sore(variety, name) if self.is_bot(event.seat) else ""
                line = self.session.say(Cue.DRAW if passed else Cue.TIME_UP, text, remark)
                if event.card is not None:
                    self.session.log_at_start(line, "drew", player=name, count=1)
            else:
                self.session.say(Cue.TIME_UP, lines.NOBODY_GOT_IT)
        if self.state.is_stuck and not self.game.people:
            self.new_letter()
        elif self._begins_a_stuck_round():
            self.session.say(lines.offer_new_letter(variety))

    def new_letter(self) -> None:
        self.move(chain.NewLetter())
        self.tell_hinted_words()

    def give_hint(self, seat: int) -> str | None:
        if self.hints_left(seat) <= 0:
            self.session.say(lines.NO_HINTS_LEFT)
            return None
        if (found := word_to_hint_at(self.party, self.game, seat, self.used)) is None:
            self.session.say(lines.NO_HINT_KNOWN)
            return None
        category, entry = found
        self.move(chain.Hint(seat, entry.word))
        hint = lines.hint(category, entry)
        self.session.say(hint)
        return hint

    def undo(self) -> None:
        taken_back: list[str] = []
        # A computer would only make its move again, so undo goes back to where a person can act.
        while (what := self.take_back()) is not None:
            taken_back.append(what)
            if self.answerers(self.state) or not self.game.people:
                break
        self.session.say(*((Cue.UNDO, lines.undone(taken_back)) if taken_back else (common.NOTHING_TO_UNDO,)))

    def go_back(self, move_number: int, correction: Correction | None = None) -> None:
        """Return in silence to before that move. The restored turn then judges `correction`."""
        while len(self.game.history.moves) > move_number and self.take_back():
            pass
        self._correction = correction

    def take_back(self) -> str | None:
        """Undo one move in silence, and tell what it was. Hints stay given."""
        history = self.game.history
        if all(isinstance(move, chain.Hint) for move in history.moves):
            return None
        hints = []
        while isinstance(move := history.pop(), chain.Hint):
            hints.append(move)
        what = lines.move_name(move, self.state, self.game.players)
        for hint in hints:
            history.push(hint)
        self.revision += 1
        self.store()
        self.session.screens.outdate_drafts()
        self.session.log("undone")
        self.party.voices.unlearn(move)
        if isinstance(move, chain.Play) and move.taught:
            self.party.lexicon.forget(move.card.category, move.word)
            with self.party.surviving():
                self.party.taught.remove(move.card.category, move.word)
        return what

    def _begins_a_stuck_round(self) -> bool:
        """Whether everyone has failed on this word, and the turn has come round to the first person who then had it."""
        history = self.game.history
        states = [self.state, *(history.before(number) for number in reversed(range(len(history.moves))))]
        turns = [state.turn for state in takewhile(lambda state: state.is_stuck, states) if self.answerers(state)]
        return bool(turns) and self.state.turn == next((seat for seat in turns[::-1] if seat in self.state.seats), None)

    def tell_hinted_words(self) -> None:
        if words := self._secrets.to_tell(self.party.lexicon):
            self.session.say(lines.had_in_mind(words))

    async def _which_card(self, word: str, held: Sequence[str]) -> str | None:
        if len(held) == 1:
            return held[0]
        named = self.party.lexicon.category_named
        said = [*held, *(category.removesuffix("s") for category in held), "foods", "colours", "clothes", "transport"]
        ways = {way: category for way in said for category in held if category in (way, named(way))}
        menu = Menu((commands.NO, commands.UNDO), choices=ways, shown=(*held, "cancel"))
        answer = await ask(self.party, Question(lines.which_card(word, held), menu, help=lines.WHICH_CARD_HELP))
        return answer.reply if answer and isinstance(answer.reply, str) else None

    def _leaving(self, seat: int) -> chain.Move:
        return chain.Leave(seat)

    def _ending_early(self) -> chain.Move:
        return chain.EndEarly()


def _categories(hand: Sequence[chain.Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.category for card in hand))
