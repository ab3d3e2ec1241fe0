"""The choices worth weighing, and the plain one among them."""

from monolab.board import Space
from monolab.games.classic import Bot, Game, StrongBot
from monolab.games.classic import actions as a
from monolab.games.classic.bots.valuation import judge
from monolab.games.classic.position import Position
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action

_RAISES_IN_A_PRICE = 25

Plan = list[Action]
"""A choice, and the steps that it is taken for: a mortgage, say, and then the purchase."""


def plans(game: Game) -> dict[Action, Plan]:
    """Each choice that has a point, the plain one first. Cash is raised only for a purpose."""
    funded = _funded(game)
    plain = funded if funded and _decides_a_group(game) else [_plain_choice(game)]
    found = {plain[0]: plain}
    for action in game.legal():
        is_idle_loan = isinstance(action, a.Mortgage | a.Sell) and game.question != "debt"
        is_jump = isinstance(action, a.Bid) and action.amount != game.lowest_bid
        if not (is_idle_loan or is_jump):
            found.setdefault(action, [action])
    if funded:
        found[funded[0]] = funded
    return {action.worded(game.describe(action)): plan for action, plan in found.items()}


def _plain_choice(game: Game) -> Action:
    """Buy what you can pay for, raise a bid by a little, and make no trade. Else do as `Bot`."""
    if game.question == "buy" and not game.why_not(a.BUY):
        return a.BUY
    choice = Bot().choose(game.view())
    if isinstance(choice, a.Bid) and game.space and game.lowest_bid:
        return a.Bid(min(choice.amount, game.lowest_bid + game.space.price // _RAISES_IN_A_PRICE))
    return game.legal()[0] if isinstance(choice, a.Trade | a.Accept) else choice


def sole_holder(position: Position, deed: int) -> int | None:
    """The player who has all the rest of this deed's group, if one does."""
    owners = {position.owners[other] for other in position.lookups.groups[deed] if other != deed}
    return owners.pop() if len(owners) == 1 else None


def _decides_a_group(game: Game) -> bool:
    """Whether the deed on offer at its price would complete somebody's group."""
    return game.question == "buy" and sole_holder(game.position, game.position.space) is not None


def family(game: Game, action: Action) -> object:
    """What choices share if they differ only in a bid's size, or in which deed of a group."""
    match action:
        case a.Bid():
            return a.Bid
        case a.Build(deed) | a.Sell(deed) | a.Mortgage(deed) | a.Unmortgage(deed):
            return type(action), game.board.spaces[deed].group
    return action


def _funded(game: Game) -> Plan:
    """Raising the cash for the purchase, the bid or the house that is out of reach, if any is."""
    game, bot = game.view().sample(0), StrongBot()
    plan: list[Action] = []
    if game.question in ("roll", "manage"):
        while not game.view().sites(game.view().my_cash):
            step = bot.develop(game.view())
            if not isinstance(step, a.Mortgage):
                return []
            plan.append(step)
            game.play(step)
        sites = game.view().sites(game.view().my_cash)
        return [*plan, a.Build(judge(game.view()).best_site(sites))] if plan else []
    if game.question not in ("buy", "bid") or not game.space:
        return []
    goal = a.BUY if game.lowest_bid is None else a.Bid(game.lowest_bid)
    while game.why_not(goal):
        plan.append(_loan_for(game.view(), game.space) or bot.raise_cash(game.view()))
        game.play(plan[-1])
    return [*plan, goal] if plan else []


def _loan_for(view: PlayerView, space: Space) -> Action | None:
    """The cheapest spare deed to mortgage that is not in the group of the one to be bought."""
    spaces = view.board.spaces
    spare = [spaces[deed] for deed in judge(view).spare_deeds()]
    others = [deed for deed in spare if deed.group != space.group]
    if not others:
        return None
    return a.Mortgage(
        min(others, key=lambda deed: view.position.rents[deed.index] / deed.price).index
    )
