"""The choices worth weighing, and the plain one among them."""

from monolab.games.classic import Bot, Game, StrongBot
from monolab.games.classic import actions as a
from monolab.games.classic.bots.valuation import judge
from monolab.games.values import Action

Plan = list[Action]
"""A choice, and the steps that it is taken for: a mortgage, say, and then the purchase."""


def plans(game: Game) -> dict[Action, Plan]:
    """Each choice that has a point, the plain one first. Cash is raised only for a purpose."""
    view, plain = game.view(), plain_choice(game)
    found: dict[Action, Plan] = {}
    for action in (plain, *game.legal()):
        if isinstance(action, a.Mortgage | a.Sell) and game.question != "debt":
            continue
        if isinstance(action, a.Bid) and action != plain and action.amount != view.lowest_bid:
            continue
        found[action] = [action]
    if funded := _funded(game):
        found[funded[0]] = funded
    in_order = sorted(found, key=lambda action: action != plain)
    return {action.worded(game.describe(action)): found[action] for action in in_order}


def plain_choice(game: Game) -> Action:
    """Buy what you can pay for, and make no trade. Otherwise, what `Bot` does."""
    if game.question == "buy" and not game.why_not(a.BUY):
        return a.BUY
    choice = Bot().choose(game.view())
    if isinstance(choice, a.Trade | a.Accept):
        return game.legal()[0]
    return choice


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
        plan.append(bot.raise_cash(game.view()))
        game.play(plan[-1])
    return [*plan, goal] if plan else []
