"""The choices worth weighing, and the plain one among them."""

from monolab.coach.offers import offers
from monolab.coach.prices import small_raise
from monolab.games.classic import Bot, Game, StrongBot
from monolab.games.classic import actions as a
from monolab.games.classic.bots.valuation import judge
from monolab.games.classic.position import Position
from monolab.games.values import Action

Plan = list[Action]
"""A choice, and the steps that it is taken for: a mortgage, say, and then the purchase."""


def plans(game: Game) -> dict[Action, Plan]:
    """Each choice that has a point, the plain one first. Cash is raised only for a purpose."""
    funded = _funded(game)
    plain = funded if funded and _decides_a_group(game) else [_plain_choice(game)]
    found: dict[Action, Plan] = {offer: [offer] for offer in _rescues(game)}
    found[plain[0]] = plain
    for action in (*game.legal(), *_swaps(game)):
        if _has_a_point(game, action):
            found.setdefault(action, [action])
    if funded:
        found[funded[0]] = funded
    return {action.worded(game.describe(action)): plan for action, plan in found.items()}


def _has_a_point(game: Game, action: Action) -> bool:
    """One offer is made in a turn, and none twice. Buildings are sold only if loans fall short."""
    view = game.view()
    match action:
        case a.Trade(to):
            return not (view.has_offered or ("rejected", view.me, to, action) in view.log)
        case a.Bid(amount):
            return amount == game.lowest_bid
        case a.Mortgage():
            return game.question == "debt"
        case a.Sell() if debt := game.position.debt:
            loans = sum(game.board.spaces[deed].mortgage for deed in judge(view).spare_deeds())
            return game.question == "debt" and view.my_cash + loans < debt.amount
    return not isinstance(action, a.Sell)


def _plain_choice(game: Game) -> Action:
    """Buy what you can pay for, raise a bid by a little, and make no trade. Else do as `Bot`."""
    if game.question == "buy" and not game.why_not(a.BUY):
        return a.BUY
    choice = Bot().choose(game.view())
    if isinstance(choice, a.Bid) and game.space and game.lowest_bid:
        return a.Bid(min(choice.amount, game.lowest_bid + small_raise(game.space)))
    return game.legal()[0] if isinstance(choice, a.Trade | a.Accept) else choice


def _swaps(game: Game) -> list[a.Trade]:
    """Offers of deeds for deeds, which the game's own list leaves out."""
    if game.question not in ("roll", "manage"):
        return []
    return [trade for trade in offers(game.view()) if trade.give and not game.why_not(trade)]


def _rescues(game: Game) -> list[a.Trade]:
    """With nothing to lose: a deed that another player needs, for the cash that would save me."""
    view, position, found = game.view(), game.position, []
    if not (position.debt and view.is_ruined) or view.has_offered:
        return []
    short = position.debt.amount - view.can_raise(view.me)
    for deed in view.my_deeds:
        if (buyer := sole_holder(position, deed)) not in (None, view.me):
            loan = 0 if deed in view.mortgaged else game.board.spaces[deed].mortgage
            price = max(short + loan, game.board.spaces[deed].price)
            found.append(a.Trade(buyer, give=(deed,), get_cash=price))
    return [trade for trade in found if not game.why_not(trade)]


def sole_holder(position: Position, deed: int) -> int | None:
    """The player who has all the rest of this deed's group, if one does."""
    owners = {position.owners[other] for other in position.lookups.groups[deed] if other != deed}
    return owners.pop() if len(owners) == 1 else None


def _decides_a_group(game: Game) -> bool:
    """Whether the deed on offer at its price would complete somebody's group."""
    return game.question == "buy" and sole_holder(game.position, game.position.space) is not None


def family(game: Game, action: Action) -> object:
    """What choices share if they differ only in a bid's size, or in which deed of a group.

    In debt, all loans are one family, for they mostly end up being taken in another order.
    """
    if game.question == "debt":
        return type(action)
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
    group = game.position.lookups.groups[game.space.index]
    while game.why_not(goal):
        deed = judge(game.view()).next_to_mortgage(sparing=group)
        plan.append(bot.raise_cash(game.view()) if deed is None else a.Mortgage(deed))
        game.play(plan[-1])
    return [*plan, goal] if plan else []
