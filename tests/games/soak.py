"""Random play with every invariant checked: python -m tests.games.soak [games] [first seed]"""

import random
import sys
import time
from collections import Counter

import monolab as ml
from monolab.board import HOTEL
from monolab.board.rent import rent_due
from monolab.games import game_from_json
from monolab.games.classic import Bid, EnterDice, Trade
from monolab.rules import free_parking
from tests.games.table import CRAMPED, LOOPING, NAMES, STARTER, seen_in, snapshot

BOARDS = ["us", "uk", "teaching", STARTER, CRAMPED, LOOPING]
DECKS = [
    {},
    {"strategy_deck": True},
    {"hand_limit": 1},
    {"extension": "restore"},
    {"extension": "wild"},
    {"extension": "wild", "hand_limit": 2},
]
FROM_BANK = {"salary", "collected", "sold", "mortgaged", "jackpot"}
TO_BANK = {"bought", "won", "built", "unmortgaged"}
TRANSFERS = {"rent", "tax", "fine", "paid", "interest", "offer", "bankrupt"}


def house_rules(pick, board, deck):
    """Any of the four that can apply."""
    options = {"auctions": pick.random() < 0.7, "double_salary_on_go": pick.random() < 0.3}
    if board.jail is not None:
        options["rent_in_jail"] = pick.random() < 0.7
    if free_parking(board) and not deck:
        options["free_parking_jackpot"] = pick.random() < 0.7
    return options


def new_game(seed):
    """Thirty-six seeds in a row cover every board with every kind of deck."""
    pick = random.Random(seed)
    board = ml.Rules(BOARDS[seed % 6]).board
    again = board.jail is not None and pick.random() < 0.3
    dice = pick.choice([None, None, (4, 6), (1, 2)])
    deck = DECKS[seed // 6 % 6]
    rules = ml.Rules(board, dice, again, **deck, **house_rules(pick, board, deck))
    players = NAMES[: pick.randint(2, 8)]
    position = {}
    if pick.random() < 0.5:
        position["owners"] = {g: pick.choice(players) for g in board.groups if pick.random() < 0.8}
        position["cash"] = {name: pick.choice([0, 60, 400, 5000]) for name in players}
    rounds = pick.randint(1, 40)
    if pick.random() < 0.2:
        position |= {"to_roll": pick.choice(players), "round": pick.randint(1, rounds)}
    free = sum(len(m) for g, m in board.groups.items() if g not in position.get("owners", ()))
    return ml.Game(
        players,
        rules,
        seed,
        rounds=rounds,
        deal=pick.randint(0, free // len(players)),
        position=position,
        real_decks=pick.random() < 0.9,
    )


def wild_guess(game, pick):
    """An action from the open ranges or from off turn, which may well be illegal."""
    me, other = game.to_act, pick.randrange(len(game.players))

    def some(items):
        return pick.sample(items, pick.randint(0, min(2, len(items))))

    match pick.randrange(5):
        case 0:
            return Bid(pick.randint(0, 400))
        case 1:
            return EnterDice(pick.randint(1, 6), pick.randint(1, 6))
        case 2:
            return pick.choice([*game.side_actions(other), "pass"])
    return Trade(
        other,
        *(some(game.deeds(seat)) for seat in (me, other)),
        *(pick.choice([0, 0, pick.randint(0, 300)]) for _ in "ab"),
        *(some(game.view(seat).hand) for seat in (me, other)),
        *(pick.randint(0, game.jail_cards[seat]) for seat in (me, other)),
    )


def account(cash, event):
    """Move money as the log says that it moved."""
    if event.kind in FROM_BANK:
        cash[event.player] += event.amount
    elif event.kind in TO_BANK or event.kind in TRANSFERS:
        cash[event.player] -= event.amount
        if event.kind in TRANSFERS and event.to is not None:
            cash[event.to] += event.amount
    elif event.kind == "traded":
        cash[event.player] += event.trade.get_cash - event.trade.give_cash
        cash[event.to] -= event.trade.get_cash - event.trade.give_cash


def pot_after(pot, event):
    """The jackpot, as the log says that it grew and was won."""
    if event.kind == "jackpot":
        assert event.amount == pot
        return 0
    is_levy = event.kind in ("tax", "fine", "paid") and event.to is None
    return pot + event.amount if is_levy else pot


def check_sample(game, pick):
    """A sample looks the same to its player, keeps every invariant, and can be saved."""
    seat = pick.randrange(len(game.players))
    sample = game.view(seat).sample(pick.randrange(99))
    assert seen_in(sample.view(seat)) == seen_in(game.view(seat))
    check(sample, list(game.cash))
    assert game_from_json(sample.to_json()).position == sample.position
    assert sample.view(seat).sample(1).position == game.view(seat).sample(1).position


def check(game, cash):
    board, houses, owners, mortgaged = game.board, game.houses, game.owners, game.mortgaged
    position = game.position
    assert list(game.cash) == cash
    assert min(*cash, game.houses_left, game.hotels_left) >= 0
    assert sum(n % HOTEL for n in houses) + game.houses_left == board.houses
    assert houses.count(HOTEL) + game.hotels_left == board.hotels
    for group in board.groups.values():
        levels, holders = [houses[i] for i in group], [owners[i] for i in group]
        if any(levels):
            assert max(levels) - min(levels) <= 1
            assert len(set(holders)) == 1 and mortgaged.isdisjoint(group)
        for i in group:
            if owners[i] is None or i in mortgaged:
                assert game.rents[i] == 0 and (owners[i] is not None or i not in mortgaged)
            else:
                assert i in game.deeds(owners[i])
                if board.spaces[i].kind != "utility":
                    held = holders.count(owners[i])
                    assert game.rents[i] == rent_due(board, board.spaces[i], held, houses[i], 0)
    if game.real_decks:
        cards = Counter(sum(position.hands, position.strategy_deck))
        assert cards == ({1: 18, -1: 18, 2: 6, -2: 6} if game.rules.strategy_deck else {})
        for deck, pile in game.position.decks.items():
            held = [n for cards in position.jail_cards for name, n in cards if name == deck]
            assert sorted([*pile, *held]) == list(range(len(board.decks[deck])))
    for seat, out in enumerate(game.bankrupt):
        assert not position.shown[seat] or Counter(position.shown[seat]) <= Counter(
            position.hands[seat]
        )
        if out:
            assert seat not in owners and seat != game.to_act
            assert cash[seat] == game.hand_sizes[seat] == game.jail_cards[seat] == 0
    assert bool(game.winners) == game.over


def play_through(seed):
    """One game by bots and by chance. Returns it, with nothing having gone wrong."""
    game, pick = new_game(seed), random.Random(seed)
    bots = [pick.choice([None, None, ml.Bot(), ml.CautiousBot(), ml.StrongBot()]) for _ in NAMES]
    cash, states, read, pot = list(game.cash), {0: snapshot(game)}, 0, 0
    while not game.over:
        actions = game.actions
        assert actions and game.prompt
        if pick.random() < 0.25 and game.why_not(guess := wild_guess(game, pick)) is None:
            action = guess
        elif bot := bots[game.to_act]:
            action = bot.choose(game.view())
        else:
            kind = pick.choice([actions[0].kind, pick.choice(actions).kind])
            action = pick.choice([action for action in actions if action.kind == kind])
        game.play(action)
        for event in game.events[read:]:
            account(cash, event)
            pot = pot_after(pot, event)
        read = len(game.events)
        check(game, cash)
        assert game.pot == (pot if game.rules.free_parking_jackpot else 0)
        if pick.random() < 0.002:
            check_sample(game, pick)
        if pick.random() < 0.02:
            states[len(game.history)] = snapshot(game)

    history, events, end = list(game.history), game.events, snapshot(game)
    for played in sorted(states, reverse=True):
        game.undo(len(game.history) - played)
        assert snapshot(game) == states[played]
        if played == (middle := sorted(states)[len(states) // 2]):
            loaded = game_from_json(game.to_json())
    for copy, played in ((game, 0), (loaded, middle)):
        for action in history[played:]:
            copy.play(action)
        assert (copy.events, snapshot(copy)) == (events, end)
    return game


if __name__ == "__main__":
    games, first = (int(word) for word in [*sys.argv[1:], *["10000", "0"][len(sys.argv) - 1 :]])
    actions, began = 0, time.process_time()
    for seed in range(first, first + games):
        try:
            actions += len(play_through(seed).history)
        except Exception:
            print(f"Fault in the game with seed {seed}.")
            raise
    print(f"{games:,} games, {actions:,} actions, no fault, {time.process_time() - began:.0f} s.")
