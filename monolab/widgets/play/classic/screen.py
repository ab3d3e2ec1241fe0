"""The questions of the classic game, as buttons."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets

from monolab._display import Markup, signed
from monolab.drawing.board.deed import deed_colour
from monolab.drawing.board.game_data import Look
from monolab.drawing.primitives.picture import Picture
from monolab.games import classic as do
from monolab.games.classic import Game
from monolab.games.classic.rules.tradable import trading_partners
from monolab.games.classic.view import Preview
from monolab.games.values import Action
from monolab.widgets.play.classic import forms, notes
from monolab.widgets.play.classic.scene import Scene
from monolab.widgets.play.screen import Choice, Question, Screen
from monolab.widgets.play.seating import Seating

_LISTS = {"Build": do.Build, "Sell": do.Sell, "Mortgage": do.Mortgage, "Unmortgage": do.Unmortgage}
"""The menus that list every legal action of one kind."""
_ALL_ON_SHOW = ("debt", "place", "lift")
"""The questions whose very answers are of those kinds."""


class ClassicScreen(Screen):
    game: Game

    def __init__(self, seating: Seating, refresh: Callable[[], None]) -> None:
        super().__init__(seating, refresh)
        board = self.game.board
        self.scene = scene = Scene(seating, self.game, self.watch)
        self.dice, self.bid = forms.DiceForm(self), forms.BidForm(self)
        self.talk, self.trade = forms.TalkForm(self), forms.TradeForm(self)
        self.real_dice = ipywidgets.ToggleButton(
            seating.real_dice, description="Real dice", tooltip="Enter dice thrown by hand"
        )
        self.real_dice.observe(lambda change: setattr(seating, "real_dice", change.new), "value")
        self.view = scene.view
        self.tools = [scene.next_roll, scene.model, self.watch(self.real_dice), scene.deed]
        self.css = "".join(
            f".ml-goods .ml-deed-{space.index}{{--ml-deed:{deed_colour(board, space)}}}"
            for space in board.spaces
            if space.is_deed
        )
        self._menu: str | None = None
        self._opened_at: object = None
        self._peeking: int | None = None
        self._actions: Sequence[Action] = ()

    # What the shell calls.

    def moved(self) -> None:
        """Hands go face down, unless nobody shares the screen. A list stays while it is of use."""
        game = self.game
        self._actions = () if self.seating.bot_to_act else game.actions
        if self._menu not in _LISTS or self._opened_at != self._moment() or not self._listed():
            self._menu = None
        if len(self.seating.people) > 1:
            self._peeking = None
        self.dice.clear()
        self.bid.clear()

    def play(self, action: Action) -> None:
        super().play(action)
        self.scene.put_deed_away()

    def ask(self) -> Question | None:
        if self._menu:
            return self._in_menu(self._menu)
        if self.seating.bot_to_act:
            return None
        question = self._cards() if self.game.to_be_asked else self._plain()
        if self._peeking is None:
            return question
        return question._replace(note=Markup(question.note + notes.hand(self.game, self._peeking)))

    def asides(self) -> list[Choice]:
        game = self.game
        mine = [game.to_act] * (game.to_act in self.seating.people)
        if self._menu:
            return self._peeks(mine if self._menu == "Trade" else [])
        menus = [
            name for name in _LISTS if game.question not in _ALL_ON_SHOW and self._listed(name)
        ]
        menus += ["Trade"] * bool(mine and trading_partners(game.position))
        menus += ["Table talk"] * bool(self.talk.speakers())
        menus += ["Out of turn"] * bool(self._out_of_turn())
        opened = [Choice(f"{name}…", partial(self._open, name)) for name in menus]
        return [*opened, *self._peeks([] if game.to_be_asked or self._must_look() else mine)]

    def draw(self) -> None:
        game, deed = self.game, self.game.space.index if self.game.space else None
        framed = [] if deed is None else [deed]
        if self._menu == "Trade":
            framed = list(self.trade.deeds)
        elif game.proposal:
            framed = [*game.proposal.trade.give, *game.proposal.trade.get]
        elif game.to_be_asked:
            framed = [game.view().previews[0].lands_on]
        leads = {p.lands_on: p.card for p in self._previews() if p.card is not None}
        self.scene.draw(Look(deed, framed=framed, cards=leads), self._peeking)

    def scores(self) -> tuple[list[str], list[list[object]]]:
        game, money = self.game, self.game.board.money
        ranked = sorted(range(len(game.players)), key=lambda n: (game.bankrupt[n], -game.worth(n)))
        return ["Player", "Cash", "Deeds", "Worth"], [
            [game.players[seat], "", "", "Bankrupt"]
            if game.bankrupt[seat]
            else [
                game.players[seat],
                money(game.cash[seat]),
                len(game.deeds(seat)),
                money(game.worth(seat)),
            ]
            for seat in ranked
        ]

    def picture(self) -> Picture:
        return self.scene.picture()

    # Questions.

    def _plain(self) -> Question:
        game = self.game
        folded = () if game.question in _ALL_ON_SHOW else (*_LISTS.values(), do.Trade)
        answers = [action for action in self._actions if not isinstance(action, folded)]
        question = Question(game.prompt, [*map(self.choice, answers)], game.to_act)
        if do.Roll() in answers and self.seating.real_dice:
            computer = self.choice(do.Roll(), "Let the computer throw")
            choices = [self.dice.choice(), *question.choices[1:], computer]
            return question._replace(choices=choices, controls=self.dice.dice)
        if game.question == "buy" and (why := game.why_not(do.Buy())):
            return question._replace(note=notes.paragraph(f"{why} Raise the rest to buy it."))
        if game.question == "bid" and game.auction:
            quick = [self.choice(bid, small=True) for bid in answers[2:]]
            choices = [self.choice(do.Pass(), "Leave the auction"), self.bid.choice(), *quick]
            note = notes.bidders(game, self.seating.pieces, game.auction)
            return question._replace(choices=choices, note=note, controls=[self.bid.line])
        if game.proposal:
            text = f"{game.players[game.proposal.player]} offers {game.to_act} a trade."
            question = question._replace(text=text, note=notes.terms(game, game.proposal))
            if self._must_look():
                return question._replace(choices=[question.choices[0], *self._peeks([game.to_act])])
        return question

    def _must_look(self) -> bool:
        """Whether to hold back Accept: that it is there, or not, would tell what a hand holds."""
        proposal = self.game.proposal
        return bool(proposal and proposal.trade.get_cards) and self._peeking != self.game.to_act

    def _cards(self) -> Question:
        """The roller's own question, or the one to the whole table. Neither depends on a hand."""
        game = self.game
        note = notes.paragraph(f"As it stands: {game.view().previews[0]}.")
        if game.question == "card" and not game.played:
            text, seat = game.prompt, game.to_act
            first = self.choice(do.Pass())
        else:
            stop = game.board.names[game.view().previews[0].lands_on]
            text, seat = (
                f"{game.roller} is heading for {stop}. Does anyone answer with a card?",
                None,
            )
            first = Choice("Nobody answers", partial(self._answer, None, None))
        plays = [
            Choice(f"Play {signed(p.card)} → {p}", partial(self._answer, self._peeking, p.card))
            for p in self._previews()
            if p.card is not None
        ]
        return Question(text, [first, *plays, *self._peeks(self._asked())], seat, note)

    def _asked(self) -> list[int]:
        """The people to whom the open question about cards is put."""
        game = self.game
        alone = game.question == "card" and not game.played
        return [
            seat for seat in game.to_be_asked[: 1 if alone else None] if seat in self.seating.people
        ]

    def _previews(self) -> Sequence[Preview]:
        return self.game.view(self._peeking).previews if self._peeking in self._asked() else ()

    def _answer(self, speaker: int | None, card: int | None) -> None:
        """Everyone before the speaker passes. A bot among them may get its card in first."""
        game, seating, played = self.game, self.seating, self.game.played
        with seating.one_decision():
            while game.to_be_asked and game.played == played:
                if card is not None and game.to_act == speaker:
                    self.play(do.PlayCard(card))
                elif seating.bot_to_act:
                    seating.move_bots()
                else:
                    self.play(do.Pass())

    # Menus and hands.

    def _moment(self) -> object:
        return self.game.turn, self.game.to_act, self.game.question

    def _open(self, menu: str | None) -> None:
        self._menu, self._opened_at = menu, self._moment()
        self.trade.clear()

    def _listed(self, menu: str | None = None) -> list[Action]:
        kind = _LISTS[menu or str(self._menu)]
        return [action for action in self._actions if isinstance(action, kind)]

    def _in_menu(self, menu: str) -> Question:
        game, back = self.game, Choice("Back", partial(self._open, None))
        if menu == "Trade":
            return self.trade.question(back, self._peeking == game.to_act)
        if menu == "Table talk":
            return self.talk.question(back)
        if menu == "Out of turn":
            text = f"Before {game.to_act} rolls, anyone may build, mortgage or trade."
            return Question(text, [back, *self._out_of_turn()])
        text = f"{game.to_act} has {game.board.money(game.view().my_cash)}."
        if game.question == "buy" or game.auction:
            text = f"{text} {game.prompt}"
        return Question(text, [back, *map(self.choice, self._listed())], game.to_act)

    def _out_of_turn(self) -> list[Choice]:
        game = self.game
        steps = (do.StepIn(seat) for seat in self.seating.people)
        return [
            self.choice(step, f"{game.players[step.player]} steps in")
            for step in steps
            if game.question == "roll" and not game.why_not(step)
        ]

    def _peeks(self, seats: Sequence[int | None]) -> list[Choice]:
        def button(seat: int) -> Choice:
            shown = seat == self._peeking
            label = "Hide the cards" if shown else f"{self.game.players[seat]} peeks"
            return Choice(label, partial(setattr, self, "_peeking", None if shown else seat), True)

        return [button(seat) for seat in seats if seat is not None and self.game.hand_sizes[seat]]
