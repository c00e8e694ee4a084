"""Word Chain's moves, and how each is announced."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from voicegame.games.chain import mode_wording
from voicegame.games.chain import wording as lines
from voicegame.games.chain.clock import TurnClock
from voicegame.games.chain.commands import IN_A_TURN
from voicegame.games.chain.hints import Secrets, everyday_words, word_to_hint_at
from voicegame.hearing.voices.voice import UNKNOWN, Voice
from voicegame.host import characters
from voicegame.host import wording as common
from voicegame.host.game_flow import Described, GameFlow
from voicegame.host.party import Party
from voicegame.host.questions import Question, ask
from voicegame.rules import chain
from voicegame.storage.levels import seconds_at_level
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
        self.revision = 0  # counts the moves made or taken back, but for asides, which end no turn
        self.is_fresh = False  # the latest move was just made, and not come back to by an undo or from a save
        self.clock = TurnClock(None)  # the present turn's
        self.ran_out_at: float | None = None  # when a timer last did
        self._correction: Correction | None = None  # for the next turn to judge first
        self._secrets = Secrets(self.game)
        party.voices.has_strangers = not self.state.mode.is_shared

    @property
    def state(self) -> chain.State:
        state: chain.State = self.game.history.state
        return state

    @property
    def used(self) -> tuple[str, ...]:
        return () if self.party.settings.table.repeats else self.state.words

    @property
    def last_word(self) -> str | None:
        """The word to be answered; None if the letter comes from none."""
        return next((word for word in self.state.words[-1:] if last_letter(word) == self.state.letter), None)

    @property
    def player_on_turn(self) -> str | None:
        """None where anyone may answer."""
        return None if self.state.free_for_all or self.state.mode.is_shared else self.game.players[self.state.turn]

    @property
    def needs_names(self) -> bool:
        """Whether several may answer, and the host cannot go by their voices."""
        hears_voices = self.session.has_microphone and self.party.settings.table.voices
        return len(self.answerers(self.state)) > 1 and not hears_voices

    @property
    def follows_a_word(self) -> bool:
        made = [move for move in self.game.history.moves[-3:] if not isinstance(move, chain.Lead)]
        return any(isinstance(move, chain.Play) for move in made[-1:])

    def status(self, *, with_next: bool = False) -> str:
        if self.state.mode.is_shared:
            return lines.EVERYONES_TURN
        seats = sorted(self.state.standing, key=lambda seat: (seat <= self.state.turn, seat))[:-1] if with_next else []
        return lines.whose_turn(self.player_on_turn, [self.game.players[seat] for seat in seats])

    def allowed_seconds(self) -> float | None:
        """The present turn's timer, if it has one: the longest of those who may answer."""
        if self.state.mode.is_shared:
            return self.state.clock
        timers = [self._timer_of(self.game.players[seat]) for seat in self.answerers(self.state)]
        timers = timers or [self.state.lap_seconds if self.state.lives else self.party.settings.table.turn_seconds]
        limits = [timer for timer in timers if not isinstance(timer, str)]
        return max(limits) if len(limits) == len(timers) and not self.state.is_opener else None

    def _timer_of(self, name: str) -> float | str:
        settings = self.party.settings
        usual = settings.of(name).turn_seconds
        shrinks = self.state.lives and usual != "off" and "turn_seconds" not in settings.own(name)
        return seconds_at_level(self.state.lap_seconds, settings.of(name).level) if shrinks else usual

    @property
    def may_have_new_letter(self) -> bool:
        """Whether everyone has failed on this letter, or no hand has an everyday answer to it."""
        state = self.state
        if state.is_stuck or not (state.letter and state.mode.has_hands) or state.free_for_all:
            return state.is_stuck
        held = {card.category for hand in state.hands for card in hand}
        return not any(everyday_words(self.party.lexicon, category, state.letter, self.used) for category in held)

    def move(self, move: object) -> list[Any]:
        if not isinstance(move, chain.Aside):
            self.revision, self.is_fresh = self.revision + 1, True
        if isinstance(move, chain.Play | chain.TimeOut) and self.state.mode.is_shared:
            move = replace(move, seconds=round(self.clock.spent(self.session.now), 2))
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
        """The seats of the people who may answer. In a shared game the first stands for them all."""
        return [seat for seat in state.answerers if not self.is_bot(seat)][: 1 if state.mode.is_shared else None]

    def last_word_of_a_person(self) -> tuple[int, chain.Play] | None:
        """The move's number and the move, unless a person has moved since."""
        history = self.game.history
        for number, move in reversed(list(enumerate(history.moves))):
            if isinstance(move, chain.Play) and not self.is_bot(move.seat):
                return number, move
            is_bots_draw = isinstance(move, chain.TimeOut) and not self.answerers(history.before(number))
            if not (isinstance(move, chain.Play | chain.Lead) or is_bots_draw):
                break
        return None

    def last_word_or_draw(self, before: int | None = None) -> int | None:
        """The latest move's number, or that of the latest before another, if it is one of these."""
        for number, move in reversed(list(enumerate(self.game.history.moves[:before]))):
            if not isinstance(move, chain.Aside):
                return number if isinstance(move, chain.Play | chain.TimeOut) else None
        return None

    def hints_left(self, seat: int) -> int:
        return self.party.settings.of(self.game.players[seat]).hints - self.state.hinted.count(seat)

    def turn_of(self, state: chain.State) -> Turn:
        hands = {self.game.players[seat]: _categories(state.hands[seat]) for seat in self.answerers(state)}
        hands |= {member: hands[team] for member, team in self.party.table.members.items() if team in hands}
        return Turn(
            self.party.lexicon,
            tuple(dict.fromkeys(category for hand in hands.values() for category in hand)),
            state.letter,
            () if self.party.settings.table.repeats else state.words,
            self.party.table.names,
            hands if state.free_for_all else {},
            commands=(*IN_A_TURN, commands.CREDIT)
            if self.last_word_of_a_person() and not state.mode.is_shared
            else IN_A_TURN,
            sentences=self.session.sentences,
            last_word=state.words[-1] if state.words else "",
        )

    def play_card(self, play: chain.Play, remark: str = "", voice: Voice = UNKNOWN) -> None:
        name, was_open = self.game.players[play.seat], self.state.free_for_all
        if was_open:
            self.session.screens.outdate_drafts()
        held = _categories(self.state.hands[play.seat])
        events = self.move(play)
        self.party.voices.learn(name, UNKNOWN if self.state.mode.is_shared else voice, play)
        variety = self.party.variety
        if not self.state.mode.has_hands:
            text = mode_wording.played(play.word, name if self.is_bot(play.seat) else None)
            remark = remark if play.taught else ""  # there is no time for praise
        elif self.is_bot(play.seat):
            text, remark = lines.bot_played(name, play.word, play.card), characters.pleased(variety, name)
        elif variety.is_brief:
            text = lines.played_briefly(play.word, play.card, name if was_open else None, held)
        else:
            text = lines.played(play.word, play.card, name if was_open else None)
        line = self.session.say(Cue.ACCEPT, text, "" if self.state.winners else remark)
        card, is_anyones = play.card, self.state.mode.is_shared and not self.is_bot(play.seat)
        self.session.log_at_start(
            line,
            "played",
            player=None if is_anyones else name,
            word=play.word,
            category=card.category,
            lightning=card.lightning,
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
            with self.party.reporting_file_errors():
                self.party.lexicon.teach(card.category, word)
                self.party.taught.add(card.category, word)
        self.play_card(chain.Play(seat, card, word, last_letter(word), teaches), remark, refused.voice)

    def time_out(self, *, passed: bool) -> None:
        if self.answerers(self.state):
            self.session.screens.outdate_drafts()
        if self.state.mode.is_shared and not passed:
            self.move(chain.EndEarly())
            self.session.say(Cue.TIME_UP, mode_wording.TIME_UP)
            return
        if self.state.mode.is_shared:
            self.session.say(Cue.DRAW, self.party.variety.once(mode_wording.PRICE_OF_A_PASS))
        variety, self.ran_out_at = self.party.variety, None if passed else self.session.now
        for event in self.move(chain.time_out(self.state, self.party.shuffles)):
            if isinstance(event, chain.Drew):
                name = self.game.players[event.seat]
                text = lines.drew(name, event.card, passed=passed, briefly=variety.is_brief)
                remark = characters.sore(variety, name) if self.is_bot(event.seat) else ""
                line = self.session.say(Cue.DRAW if passed else Cue.TIME_UP, text, remark)
                if event.card is not None:
                    self.session.log_at_start(line, "drew", player=name, count=1)
            elif isinstance(event, chain.LostLife):
                name = self.game.players[event.seat]
                text = mode_wording.lost_life(name, event.left, is_stuck=self.is_bot(event.seat))
                line = self.session.say(Cue.PENALTY if passed else Cue.TIME_UP, text)
                self.session.log_at_start(line, "life_lost", player=name, left=event.left)
            else:
                self.session.say(Cue.TIME_UP, lines.NOBODY_GOT_IT)
        if self.state.is_stuck and not self.game.people:
            self.new_letter()
        elif self._begins_a_stuck_round():
            self.session.say(lines.offer_new_letter(variety))

    def new_letter(self) -> None:
        self.move(chain.NewLetter(is_hopeless=not self.state.is_stuck))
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
        while not all(isinstance(move, chain.Aside) for move in self.game.history.moves[move_number:]):
            self.take_back()
        self._correction = correction

    def take_back(self) -> str | None:
        """Undo one move in silence, and tell what it was. Hints stay given."""
        history = self.game.history
        if all(isinstance(move, chain.Aside) for move in history.moves):
            return None
        hints = []
        while isinstance(move := history.pop(), chain.Aside):
            hints += [move] if isinstance(move, chain.Hint) else []
        what = lines.move_name(move, self.state, self.game.players)
        for hint in hints:
            history.push(hint)
        self.revision, self.is_fresh = self.revision + 1, False
        self.store()
        self.session.screens.outdate_drafts()
        self.session.log("undone")
        self.party.voices.unlearn(move)
        if isinstance(move, chain.Play) and move.taught:
            self.party.lexicon.forget(move.card.category, move.word)
            with self.party.reporting_file_errors():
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
