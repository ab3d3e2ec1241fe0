"""Awkward boards, for the tests of everything that draws one."""

from importlib.resources import files

from monolab.board import board_from_data, load_board

NAMES = [
    "Llanfairpwllgwyngyllgogerychwyrndrobwll",
    "東京スカイツリー前駅",
    "The Very Long Avenue of the Republic",
    "Улица Достоевского",
    "<b>$x$</b>",
    "شارع النيل",
    "Mill",
]


def starter():
    return load_board(str(files("monolab.board") / "data" / "starter.toml"))


def odd_board(size, jail=None):
    """A board of any size with long names in several scripts, and a jail where you like."""
    spaces = [{"name": "Start", "kind": "go"}]
    for n in range(1, size):
        space = {"name": f"{NAMES[n % len(NAMES)]} {n}"}
        if n == jail:
            space |= {"kind": "jail"}
        elif n % 5 == 0:
            space |= {"kind": "railroad", "price": 200, "rent": [25] * ((size - 1) // 5)}
        elif n % 9 == 0:
            space |= {"kind": "free"}
        else:
            space |= {"kind": "street", "group": f"group {n // 4}", "price": 60, "house_cost": 50}
            space |= {"rent": [4, 20, 60, 180, 320, 450]}
        spaces.append(space)
    return board_from_data({"version": 1, "name": f"Odd {size}", "spaces": spaces}, "a test")
