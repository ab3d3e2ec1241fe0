"""Lesson 5's questions, and the calculations behind them."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from monolab._checks import shown
from monolab._display import listed, percent
from monolab.classwork.marking.code import Code
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.course.activities.algebra import compared
from monolab.course.activities.dice import RULES, both, chance, count, doubles, roll_ends, total_of
from monolab.course.activities.fill_in import Blank, FillIn
from monolab.course.activities.tiny_board import ROWS, SPACES, STATES
from monolab.movement import Token
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES

BOARD = RULES.board
(PARKING,), (GO_TO_JAIL,) = BOARD.find("Free Parking"), BOARD.find("Go To Jail")
JAILED = [roll_ends(Token(PARKING, n))[BOARD.size] for n in range(DOUBLES_TO_JAIL)]
"""The chance that a roll from Free Parking ends in jail, by the doubles rolled so far."""
SIMULATED = 300_000

TO_JAIL = total_of(GO_TO_JAIL - PARKING)
_RESTING = BOARD.size - 1
_PATHS = [ROWS["Park"][middle] * ROWS[middle]["Go"] for middle in STATES]


def tiny_graph() -> Any:
    import networkx as nx

    graph = nx.DiGraph()
    graph.add_edge("Go", "Go", probability=1 / 4)
    graph.add_edge("Go", "Jail", probability=3 / 4)
    graph.add_edge("Park", "Go", probability=1 / 2)
    graph.add_edge("Park", "Park", probability=1 / 4)
    graph.add_edge("Park", "Jail", probability=1 / 4)
    graph.add_edge("Jail", "Go", probability=1 / 4)
    graph.add_edge("Jail", "Park", probability=1 / 2)
    graph.add_edge("Jail", "Jail", probability=1 / 4)
    return graph


def _read_graph(build: Callable[[], Any]) -> dict[str, object]:
    """What a student's graph says, with the checks that give least away first."""
    import networkx as nx

    from monolab.markov.entries import as_entry

    graph = build()
    if not isinstance(graph, nx.DiGraph) or graph.is_multigraph():
        return {"What you return": shown(graph)}
    written = {(a, b): as_entry(x) for a, b, x in graph.edges(data="probability")}
    arrows = {pair: x for pair, x in written.items() if x is not None}
    return {
        "What you return": "a DiGraph",
        "Your states": ", ".join(sorted(map(str, graph))),
        "Arrows with no `probability=`": len(written) - len(arrows),
        **{
            f"The total of the arrows out of {state}": str(
                sum(x for (start, _), x in arrows.items() if start == state)
            )
            for state in STATES
        },
        **{f"From {a} to {b}": str(arrows.get((a, b), 0)) for a in STATES for b in STATES},
    }


def _stopping_on_go_to_jail() -> Any:
    graph = tiny_graph()
    graph.add_edge("Park", "Go To Jail", **graph["Park"]["Jail"])
    graph.remove_edge("Park", "Jail")
    return graph


def _with_equal_totals() -> Any:
    graph = tiny_graph()
    for start in STATES[1:]:
        for end in STATES:
            graph.add_edge(start, end, probability=Fraction(1, len(STATES)))
    return graph


def _likelier(first: Fraction, second: Fraction, names: tuple[str, str]) -> str:
    return {"more": names[0], "same": "same", "less": names[1]}[compared(first, second)]


QUESTIONS = (
    Prediction(
        key="route",
        question="Ada and Ben are both on Free Parking, at the start of a turn. Ada came from "
        "jail. Ben has never been there. Whose next roll is more likely to end in jail?",
        options=[
            Option("ada", "Ada"),
            Option("ben", "Ben"),
            Option("same", "They have the same chance"),
        ],
        answer=_likelier(JAILED[0], JAILED[0], ("ada", "ben")),
        result=f"Each has a chance of {percent(JAILED[0])}. No rule asks where you have been.",
    ),
    Prediction(
        key="run",
        question="Cy is on Free Parking too, and about to roll. He got there in this turn, with "
        "2+2 and then 3+3. Whose next roll is more likely to end in jail, Ada's or Cy's?",
        options=[
            Option("ada", "Ada"),
            Option("cy", "Cy"),
            Option("same", "They have the same chance"),
        ],
        answer=_likelier(JAILED[0], JAILED[-1], ("ada", "cy")),
        result=f"His chance is {percent(JAILED[-1])}, against her {percent(JAILED[0])}. Third "
        "doubles would send him to jail, so this part of his past does matter.",
    ),
    Written(
        key="never",
        level="warm-up",
        question="Look at the table of your moves on the tiny board. One move never happens, "
        "however long you roll. Which is it? Why?",
        hints=["How many steps is it from Go to Park? What is the smallest total?"],
        solution="Go to Park. It is one step, or five, and the dice make only 2, 3 or 4.",
    ),
    Typed(
        key="arrow",
        level="warm-up",
        question="On the tiny board, your token is on Park. What is the probability that the next "
        "roll leaves it on Go?",
        answer=ROWS["Park"]["Go"],
        mistakes=[
            (Fraction(1, 3), "The three totals are not equally likely. List the four outcomes."),
            (Fraction(1, 4), "Go is 3 steps from Park. Both 1+2 and 2+1 make 3."),
            (ROWS["Go"]["Park"], "That is from Go to Park. We want from Park to Go."),
            (chance(total_of(3)), "These dice have only the faces 1 and 2."),
        ],
        hints=[
            "Count the steps from Park round to Go. Go To Jail is one of them.",
            "The outcomes are 1+1, 1+2, 2+1 and 2+2. How many make that total?",
        ],
        solution="Go is 3 steps on. Two of the four outcomes make 3.",
    ),
    FillIn(
        key="rows",
        question="Finish the tiny board's transition matrix. Its spaces, in order, are "
        f"{listed(SPACES)}, and its two dice have the faces 1 and 2.",
        head=["", *(f"To {state}" for state in STATES)],
        rows={
            f"From {start}": [x if start == "Go" else Blank(x) for x in ROWS[start].values()]
            for start in STATES
        },
        hints=[
            "From Park, follow each total round the board: 2, 3 and 4. A 4 is a whole lap.",
            "A total of 3 has two of the four outcomes. Each row must add up to 1.",
        ],
        solution="From Park, the totals 2, 3 and 4 end on Jail, Go and Park. From Jail, they end "
        "on Go, Park and Jail.",
    ),
    Typed(
        key="two_rolls",
        question="On the tiny board, your token is on Park. What is the probability that it is on "
        "Go after exactly two rolls?",
        answer=sum(_PATHS),
        mistakes=[
            (ROWS["Park"]["Go"], "That is after one roll. Follow two arrows, one after the other."),
            (
                ROWS["Park"]["Go"] ** 2,
                "There are three paths, through Go, Park and Jail. On each, the second arrow "
                "starts where the first one ended.",
            ),
            (_PATHS[0], "That is one path. The first roll may end on Go, on Park or on Jail."),
            (_PATHS[0] + _PATHS[2], "One path is missing. A loop counts as an arrow."),
        ],
        hints=[
            "After the first roll you are on Go, Park or Jail. That makes three paths.",
            "Multiply the two arrows along each path. Then add the three results.",
        ],
        solution="Through Go, Park and Jail in turn: "
        + " + ".join(f"{ROWS['Park'][middle]} × {ROWS[middle]['Go']}" for middle in STATES)
        + ".",
    ),
    Typed(
        key="third",
        level="stretch",
        question="On the real board, Cy is on Free Parking and has rolled doubles twice this turn. "
        f"Go To Jail is {GO_TO_JAIL - PARKING} steps ahead, and Chance is 2 steps ahead. What is "
        "the probability that his next roll ends in jail?",
        answer=JAILED[-1],
        mistakes=[
            (chance(doubles), "That is the way by third doubles. There is another way."),
            (chance(TO_JAIL), "That is the way by Go To Jail. What if he rolls doubles?"),
            (chance(doubles) + chance(TO_JAIL), "You have counted 5+5 twice."),
            (JAILED[0], "That is the chance with no doubles so far. Cy is in another state."),
            (
                JAILED[-1] + JAILED[0] - chance(TO_JAIL),
                "He can reach Chance only with 1+1. Would he get to draw a card?",
            ),
            (chance(doubles) ** 3, "His first two doubles have already happened."),
        ],
        hints=[
            "Mark the outcomes that send him to jail on a grid of two dice.",
            "Mark the doubles and the totals of 10. Does any square get two marks?",
        ],
        solution=f"{count(doubles)} outcomes are doubles and {count(TO_JAIL)} make 10, but "
        f"{count(both(doubles, TO_JAIL))} is both. Chance adds nothing, since 1+1 is doubles.",
    ),
    Written(
        key="tries",
        question="You built jail from three states: Try 1, Try 2 and Try 3. Could one state, "
        "“In jail”, do the job of all three? Why, or why not?",
        hints=["What would you write on the arrow from “In jail” to Out?"],
        solution=f"No. The chance of getting out is {chance(doubles)} on the first two tries and 1 "
        "on the third, and a state has only one arrow to Out. Try 1 and Try 2 differ too, since "
        "they lead to different states.",
    ),
    Choice(
        key="column",
        question="In the tiny board's matrix, the column for Jail adds up to "
        f"{sum(row['Jail'] for row in ROWS.values())}. Sam says: “That is more than 1, so "
        "something is wrong.” What do you say?",
        options=[
            Option(
                "columns",
                "Sam is right. Every column must add up to 1.",
                "A row lists all that can happen from "
                "one state. Does a column list all that can happen?",
            ),
            Option("rows", "Nothing is wrong. Only the rows must add up to 1."),
            Option(
                "entries",
                "Sam is right. All nine entries together must add up to 1.",
                "Each row adds up to 1 by itself, so three rows add up to 3.",
            ),
            Option(
                "probability",
                "Nothing is wrong. That sum is the probability of being in Jail.",
                "No probability is "
                "more than 1. The entries of a column start from different states.",
            ),
        ],
        answer="rows",
        hints=["Pick a row in the matrix, and then a column. Which arrows light up?"],
        solution="From each state the token must go somewhere, so each row adds up to 1. A column "
        "collects arrows from different starts, and their sum is not a probability.",
    ),
    Typed(
        key="states",
        question=f"The real board has {BOARD.size} spaces, but no roll ends on Go To Jail. On any "
        "other space you may have rolled 0, 1 or 2 doubles so far this turn. Or you may be in "
        "jail, after 0, 1 or 2 failed tries. How many states is that?",
        answer=_RESTING * DOUBLES_TO_JAIL + JAIL_TRIES,
        mistakes=[
            (BOARD.size, "That counts the positions. Each space needs more than one state."),
            (_RESTING * DOUBLES_TO_JAIL, "Those are the states out of jail. Add the ones in jail."),
            (_RESTING * DOUBLES_TO_JAIL + 1, "Jail needs a state for each number of failed tries."),
            (BOARD.size * DOUBLES_TO_JAIL + JAIL_TRIES, "Leave out Go To Jail."),
            (
                _RESTING * DOUBLES_TO_JAIL * JAIL_TRIES,
                "Tries matter only in jail, and doubles only out of it. Count the two apart.",
            ),
        ],
        hints=[
            "Count the states out of jail first: so many spaces, times so many counts of doubles.",
            "Going to jail ends your turn, so the states in jail need no count of doubles.",
        ],
        solution=f"{_RESTING} × {DOUBLES_TO_JAIL} out of jail, and {JAIL_TRIES} in jail.",
    ),
    Code(
        key="build",
        level="stretch",
        optional=True,
        question="Finish `tiny_graph()`, which builds the tiny board's graph in Python. Add an "
        "arrow for each move out of Park and out of Jail, with its probability.",
        model=tiny_graph,
        observe=_read_graph,
        mistakes=[
            (_stopping_on_go_to_jail, "No roll ends on Go To Jail. Point that arrow at Jail."),
            (_with_equal_totals, "A total of 3 has two outcomes. The other totals have one each."),
        ],
        hints=[
            "Park and Jail need three arrows each: one for a total of 2, one for 3 and one for 4.",
            "From Park, a 2 reaches Go To Jail, so add "
            '`graph.add_edge("Park", "Jail", probability=1 / 4)`. A 4 is a whole lap.',
        ],
        solution="Each entry of the matrix that is not 0 is an edge.",
    ),
)
