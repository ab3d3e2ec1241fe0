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
    found = {plain[0]: plain}
    for action in game.legal():
        is_idle_loan = isinstance(action, a.Mortgage | a.Sell) and game.question != "debt"
        is_jump = isinstance(action, a.Bid) and action.amount != game.lowest_bid
        if not (is_idle_loan or is_jump):
            found.setdefault(action, [action])
    found |= {swap: [swap] for swap in _swaps(game)}
    if funded:
        found[funded[0]] = funded
    return {action.worded(game.describe(action)): plan for action, plan in found.items()}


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
    if game.question not in ("roll", "manage") or game.view().has_offered:
        return []
    return [trade for trade in offers(game.view()) if trade.give and not game.why_not(trade)]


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
    group = game.position.lookups.groups[game.space.index]
    while game.why_not(goal):
        deed = judge(game.view()).next_to_mortgage(sparing=group)
        plan.append(bot.raise_cash(game.view()) if deed is None else a.Mortgage(deed))
        game.play(plan[-1])
    return [*plan, goal] if plan else []
