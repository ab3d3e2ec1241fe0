"""How a lesson's page hears that the teacher holds the class to some steps."""

from collections.abc import Callable
from typing import Any

import msgspec

from monolab.classwork.work.pace import Hold
from monolab.widgets.live import Live
from monolab.widgets.panel import Panel


def follow_hold(panel: Panel, obey: Callable[[Hold | None], object]) -> Live:
    """Call `obey` with the hold on whoever is working, at each change. It outlasts a lost link."""

    def hear(pace: dict[str, Any]) -> None:
        obey(msgspec.convert(pace["hold"], Hold | None))

    live = Live(panel)
    live.on("pace", hear)
    live.on("ready", lambda _: live.ask("class_pace", then=hear))
    live.on("state", lambda state: state.get("student") or obey(None))
    return live
