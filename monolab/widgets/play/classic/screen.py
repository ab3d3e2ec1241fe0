"""The questions of the classic game, as buttons."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from monolab._display import Markup
from monolab.drawing.board.deed import deed_colour
from monolab.drawing.board.game_data import Look
from monolab.games import classic as do
from monolab.games.classic.position import Proposal
from monolab.games.classic.rules.tradable import trading_partners
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.widgets.play.classic import forms, notes, summary
from monolab.widgets.play.classic.advice import AdviceCard
from monolab.widgets.play.classic.hands import Hands
from monolab.widgets.play.classic.review import ReviewCard
from monolab.widgets.play.classic.scene import Scene
from monolab.widgets.play.screen import Choice, Question, Screen, Shell
from monolab.widgets.play.table import Table

_MANAGING = {
    "Build": (do.Build,),
    "Sell": (do.Sell,),
    "Mortgage": (do.Mortgage,),
    "Unmortgage": (do.Unmortgage,),
}
_LISTS: dict[str, tuple[type[Action], ...]] = _MANAGING | {"Raise": (do.Mortgage, do.Sell)}
"""The menus that list every legal action of some kinds."""
_FOLDED = (do.Build, do.Sell, do.Mortgage, do.Unmortgage, do.Trade)
_ALL_ON_SHOW = ("debt", "place", "lift")
"""The questions whose very answers are of those kinds."""


class ClassicScreen(Screen):
    view: PlayerView
    title = staticmethod(summary.title)
    standings = staticmethod(summary.standings)
    picture = staticmethod(summary.picture)

    def __init__(self, table: Table, shell: Shell) -> None:
        super().__init__(table, shell)
        board = self.view.board
        self.scene, self.hands = Scene(self), Hands(self, self.answer_roll)
        self.advice, self.review = AdviceCard(self, self.hands), ReviewCard(self)
        self.dice, self.bid = forms.DiceForm(self), forms.BidForm(self)
        self.talk, self.trade = forms.TalkForm(self), forms.TradeForm(self)
        self.real_dice = ipywidgets.ToggleButton(
            bool(table.real_dice), description="Real dice", tooltip="Enter dice thrown by hand"
        )
        self.real_dice.observe(lambda change: setattr(table, "real_dice", change.new), "value")
        self.box = self.scene.box
        dice = [] if table.real_dice is None else [self.watch(self.real_dice)]
        self.tools = [*self.scene.toggles, *dice, self.scene.deed]
        self.css = "".join(
            f".ml-goods .ml-deed-{space.index}{{--ml-deed:{deed_colour(board, space)}}}"
            for space in board.spaces
            if space.is_deed
        )
        self._menu: str | None = None
        self._opened_at: object = None
        self._actions: Sequence[Action] = ()

    # What the shell calls.

    @property
    def on_show(self) -> PlayerView:
        return self.review.earlier or self.view

    def moved(self) -> None:
        """Hands go face down, unless nobody shares the screen. A list stays while it is of use."""
        view = self.view
        self._actions = () if self.table.is_waiting else view.actions
        if not self._is_menu_of_use():
            self._menu = None
        self._put_away()
        self.real_dice.value = bool(self.table.real_dice)
        self.dice.clear()
        self.bid.clear()

    def _is_menu_of_use(self) -> bool:
        """With a device each, what the others say must not close a form that is half filled in."""
        is_same_question = self._opened_at == self._moment()
        if self._menu in _LISTS:
            is_raised = self._menu == "Raise" and not self.view.why_not(do.Buy())
            return is_same_question and bool(self._listed()) and not is_raised
        if self.table.own_seat is None:
            return False
        if self._menu == "Table talk":
            return bool(self.talk.speakers())
        return is_same_question and not self.table.is_waiting

    def leave(self) -> None:
        super().leave()
        self._put_away()

    def _put_away(self) -> None:
        self.hands.hide()
        self.advice.close()
        self.review.close()

    def play(self, action: Action) -> None:
        super().play(action)
        self.scene.put_deed_away()
        if self._menu == "Table talk":
            self._menu = None

    def answer_roll(self, speaker: int | None, card: int | None) -> None:
        self.table.answer_roll(speaker, card)
        self.scene.put_deed_away()

    def ask(self) -> Question | None:
        self.advice.guard_secrets()
        if self._menu:
            return self._in_menu(self._menu)
        if self.table.is_waiting:
            return None
        question = self.hands.question() if self.view.to_be_asked else self._plain()
        return question._replace(note=Markup(question.note + self.hands.in_words()))

    def while_waiting(self) -> str:
        return "" if self.table.own_seat is None else self.hands.in_words()

    def ending(self) -> Question:
        if self.review.is_open:
            return self.review.question()
        question = super().ending()
        if not self.table.review:
            return question
        review = Choice("Review the game", self.review.open)
        return question._replace(choices=[review, *question.choices])

    def asides(self) -> list[Choice]:
        view, own = self.view, self.table.own_seat
        mine = [view.to_act] if view.to_act in self.table.people else []
        if self._menu:
            return self.hands.peeks(mine if self._menu == "Trade" else [])
        stepping_in = self._out_of_turn()
        on_offer = {
            **{
                name: view.question not in _ALL_ON_SHOW and self._listed(name) for name in _MANAGING
            },
            "Trade": mine and trading_partners(view.position),
            "Table talk": self.talk.speakers(),
            "Out of turn": own is None and stepping_in,
        }
        menus = [
            Choice(f"{name}…", partial(self._open, name)) for name in on_offer if on_offer[name]
        ]
        peeks = self.hands.peeks([] if view.to_be_asked or self._must_look() else mine)
        if own is not None and not mine:
            menus += [
                step._replace(label="Step in to build or trade") for step in self._out_of_turn()
            ]
            peeks = self.hands.peeks([own])
        return [*menus, *peeks, *self.review.way_back(), *self.advice.buttons()]

    def draw(self) -> None:
        view = self.on_show
        deed = view.space.index if view.space else None
        framed = [] if deed is None else [deed]
        if self._menu == "Trade":
            framed = list(self.trade.deeds)
        elif view.proposal:
            framed = [*view.proposal.trade.give, *view.proposal.trade.get]
        elif view.to_be_asked:
            framed = [view.previews[0].lands_on]
        leads = {p.lands_on: p.card for p in self.hands.previews() if p.card is not None}
        face_up = self.hands.face_up if view is self.view else None
        self.scene.cover([card.box for card in (self.advice, self.review) if card.is_open])
        self.chances = self.scene.draw(view, Look(deed, framed=framed, cards=leads), face_up)

    def scores(self) -> tuple[list[str], list[list[object]]]:
        return summary.scores(self.view)

    # Questions.

    def _plain(self) -> Question:
        view = self.view
        folded = () if view.question in _ALL_ON_SHOW else _FOLDED
        answers = [action for action in self._actions if not isinstance(action, folded)]
        question = Question(view.prompt, [*map(self.choice, answers)], view.to_act)
        if do.Roll() in answers and self.table.real_dice:
            computer = self.choice(do.Roll(), "Let the computer throw")
            choices = [self.dice.choice(), *question.choices[1:], computer]
            return question._replace(choices=choices, controls=self.dice.dice)
        if view.question == "buy" and (why := view.why_not(do.Buy())):
            first = Choice("Raise the money…", partial(self._open, "Raise"))
            return question._replace(choices=[first, *question.choices], note=notes.paragraph(why))
        if view.question == "bid" and view.auction:
            quick = [self.choice(bid, small=True) for bid in answers[2:]]
            choices = [*self.bid.choices(), *quick]
            note = notes.bidders(view, self.pieces, view.auction)
            return question._replace(choices=choices, note=note, controls=[self.bid.line])
        if view.proposal:
            return self._offered(question, view.proposal)
        return question

    def _offered(self, question: Question, proposal: Proposal) -> Question:
        view, choices = self.view, question.choices
        text = f"{view.players[proposal.player]} offers {view.to_act} a trade."
        if not (proposal.trade.give or proposal.trade.get):  # With no deeds, the terms are short.
            text = view.prompt
        note = notes.terms(view, proposal) + notes.stakes(view, proposal)
        if self._must_look():
            choices = [choices[0], *self.hands.peeks([view.to_act])]
        elif why := view.why_not(do.Accept()):
            choices = [*choices, Choice(why, None)]
        return question._replace(text=text, note=Markup(note), choices=choices)

    def _must_look(self) -> bool:
        """Whether to hold back Accept: that it is there, or not, would tell what a hand holds."""
        proposal, face_up = self.view.proposal, self.hands.peeking == self.view.to_act
        return bool(proposal and proposal.trade.get_cards) and not face_up

    # Menus.

    def _moment(self) -> object:
        return self.view.turn, self.view.to_act, self.view.question

    def _open(self, menu: str | None) -> None:
        """Table talk and stepping in are for anyone. The other menus are the player to act's."""
        self._menu, self._opened_at = menu, self._moment()
        self.hands.hide(unless=None if menu in ("Table talk", "Out of turn") else self.view.to_act)
        self.advice.close()
        self.trade.clear()

    def _listed(self, menu: str | None = None) -> list[Action]:
        kinds = _LISTS[menu or str(self._menu)]
        return [action for action in self._actions if isinstance(action, kinds)]

    def _in_menu(self, menu: str) -> Question:
        view, back = self.view, Choice("Back", partial(self._open, None))
        if menu == "Trade":
            return self.trade.question(back, self.hands.peeking == view.to_act)
        if menu == "Table talk":
            return self.talk.question(back)
        if menu == "Out of turn":
            text = f"Before {view.to_act} rolls, anyone may build, mortgage or trade."
            return Question(text, [back, *self._out_of_turn()])
        text = f"{view.to_act} has {view.board.money(view.my_cash)}."
        if view.question == "buy" or view.auction:
            text = f"{text} {view.prompt}"
        listed = [self.choice(action)._replace(key=repr(action)) for action in self._listed()]
        return Question(text, [back, *listed], view.to_act)

    def _out_of_turn(self) -> list[Choice]:
        view = self.view
        steps = (do.StepIn(seat) for seat in self.table.people)
        return [
            self.choice(step, f"{view.players[step.player]} steps in")
            for step in steps
            if view.question == "roll" and not self.table.view(step.player).why_not(step)
        ]
