"""The strip over the question at a hosted table: its code, who is away, and the clock."""

from monolab._display import Markup, escape, listed
from monolab.games.hosted import TableNews

_HURRY = 10


def table_strip(news: TableNews, waited: float, is_connected: bool) -> Markup:
    """`waited` is the seconds since the news came. The browser counts down by itself."""
    with_bots = {*news["stood_in"], *news["out_of_time"]} - {news["seat"]}
    absent = set(news["absent"]) - with_bots
    words = f"Table {news['code']}. You are {news['players'][news['seat']]}."
    if not is_connected:
        words = "The class server cannot be reached. Your seat is kept."
    elif absent and "save" not in news:
        words = f"Not at the table just now: {_names(news, absent)}."
    elif with_bots and "save" not in news:
        words = f"A bot is playing for {_names(news, with_bots)}."
    clock = ""
    if is_connected and "seconds_left" in news:
        left = news["seconds_left"]
        style = f"--ml-from:{left};--ml-whole:{news['seconds']};"
        style += f"animation-delay:{-waited:.2f}s,{left - _HURRY - waited:.2f}s"
        # Markup that is the same as the last would not start the count again.
        clock = (
            f'<span class="ml-clock" role="timer" aria-label="Seconds left for this decision" '
            f'data-moves="{news["moves"]}" style="{style}"></span>'
        )
    return Markup(f"<div><span>{escape(words)}</span>{clock}</div>")


def _names(news: TableNews, seats: set[int]) -> str:
    return listed(news["players"][seat] for seat in sorted(seats))
