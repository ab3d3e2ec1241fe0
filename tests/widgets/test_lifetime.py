"""Jobs without threads, closing, and the bridge to the page."""

import asyncio
import gc
import itertools
import weakref
from types import SimpleNamespace

import IPython
import ipywidgets
import pytest
from ipywidgets.widgets.widget import _instances

import monolab as ml
from monolab.widgets.base import LiveCanvas, Panel, Worker


def endless():
    yield from itertools.count()


@pytest.mark.native("asyncio.run")
def test_without_threads_a_job_takes_turns_with_the_event_loop(no_threads):
    async def notebook():
        worker, seen, results = Worker(Panel()), [], []
        worker.start(endless, results.append, progress=seen.append)
        while not seen:
            await asyncio.sleep(0)
        assert worker.busy and "ml-busy" in worker.bar.value
        worker.start(lambda: "next", results.append, after=0.01)
        while worker.busy:
            await asyncio.sleep(0)
        assert results == ["next"] and not worker.bar.value

    asyncio.run(notebook())


def test_with_neither_threads_nor_a_loop_waiting_runs_the_job(no_threads):
    worker, results = Worker(Panel()), []
    worker.start(lambda: 1, lambda one: worker.start(lambda: one + 1, results.append))
    worker.wait()
    assert results == [2]


def test_a_job_that_waits_does_not_hold_up_the_next():
    worker, results = Worker(Panel()), []
    worker.start(lambda: "late", results.append, after=3600)
    worker.start(lambda: "soon", results.append)
    worker.wait()
    assert results == ["soon"]


class Parts(Panel):
    def __init__(self, refuse=False):
        self.spare = ipywidgets.Button()
        super().__init__()
        self.worker = Worker(self)
        self.more = self.button("More", lambda: ipywidgets.IntSlider())
        self.fill(self.more, Panel(), LiveCanvas())
        if refuse:
            ml.Rules("mars")


def test_closing_frees_every_part_and_stops_the_jobs():
    LiveCanvas()
    before = set(_instances)
    panel = Parts()
    panel.more.click()
    panel.fill(ipywidgets.HBox([ipywidgets.Checkbox()]))
    panel.worker.start(endless, print)
    panel.close()
    panel.worker.wait()
    assert set(_instances) == before
    panel.more.click()
    assert set(_instances) == before
    panel = weakref.ref(panel)
    gc.collect()
    assert panel() is None


def test_a_panel_that_refuses_its_arguments_leaves_nothing():
    LiveCanvas()
    before = set(_instances)
    with pytest.raises(ml.MonolabError):
        Parts(refuse=True)
    assert set(_instances) == before


def test_a_cell_that_runs_again_closes_its_own_panels_only(monkeypatch):
    request, after_cell = {}, []
    events = SimpleNamespace(
        callbacks={"post_run_cell": after_cell}, register=lambda _, call: after_cell.append(call)
    )
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request), events=events)
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)

    def run(cell, code):
        request.update(metadata={"cellId": cell}, header={"msg_id": object()})
        result = code()
        for callback in after_cell:
            callback()
        return result

    first, second = run("a", lambda: (Panel(), Panel()))
    other = run("b", Panel)
    for _ in range(2):
        run("c", first._repr_mimebundle_)
    assert not (first.closed or second.closed)
    run("a", first._repr_mimebundle_)
    assert second.closed and not first.closed
    run("a", Panel)
    assert first.closed and not other.closed
