import base64
import contextvars
import re
import threading

import pytest

import monolab as ml
from monolab.drawing.primitives.painter import Painter
from monolab.widgets.base import FAULTS, LiveCanvas, Panel, Worker, download_link, upload_button


def test_a_fault_shows_in_the_panel_and_tests_can_see_it():
    panel = Panel()
    panel.button("Break", lambda: int("<b>")).click()
    assert isinstance(FAULTS.pop(), ValueError)
    assert "&lt;b&gt;" in panel.message.value and "<b>" not in panel.message.value
    panel.button("Fine", lambda: None).click()
    assert panel.error is None and not panel.message.value


def test_a_served_page_keeps_a_traceback_to_the_server(monkeypatch, capfd):
    monkeypatch.setenv("VOILA_KERNEL_ID", "1")
    panel = Panel()
    panel.guard(open)("/no/such/file")
    assert isinstance(FAULTS.pop(), OSError) and "/no/such/file" in capfd.readouterr().err
    assert "went wrong" in panel.message.value and ".py" not in panel.message.value
    assert "/no/such" not in panel.message.value


def test_a_refusal_is_a_sentence_and_not_a_fault():
    panel = Panel()
    panel.guard(ml.Rules)("mars")
    assert "board must be one of" in panel.message.value and not FAULTS


@pytest.mark.native("threads")
def test_only_the_latest_job_delivers():
    worker, results = Worker(Panel()), []
    started, release = threading.Event(), threading.Event()
    worker.start(lambda: started.set() or release.wait(), results.append)
    started.wait()
    worker.start(lambda: results.append("skipped"), results.append)
    worker.start(lambda: "latest", results.append)
    assert worker.busy
    release.set()
    worker.wait()
    assert results == ["latest"] and not worker.busy


def test_a_job_delivers_in_the_context_that_started_it():
    request, worker, seen = contextvars.ContextVar("request"), Worker(Panel()), []
    request.set("click")
    worker.start(lambda: None, lambda _: seen.append(request.get()))
    worker.wait()
    assert seen == ["click"]


def test_a_cancelled_job_is_silent_and_a_failed_one_shows():
    panel, results = Panel(), []
    worker = Worker(panel)
    with panel.lock:
        worker.start(lambda: 1 / 0, results.append)
        worker.cancel()
    worker.wait()
    assert panel.error is None
    worker.start(lambda: ml.Rules("mars"), results.append, lambda: results.append("failed"))
    worker.wait()
    assert results == ["failed"] and isinstance(panel.error, ml.BadValueError)


def test_a_failed_frame_does_not_break_the_next(monkeypatch):
    canvas, sent = LiveCanvas(), []
    manager = canvas._canvas._canvas_manager
    monkeypatch.setattr(manager, "send", lambda _, buffers: sent.append(bytes(buffers[0])))
    bad, good = Painter((10, 10)), Painter((10, 10))
    bad.text("lost", (1, 1), 5)
    bad.text(object(), (1, 1), 5)
    good.text("kept", (1, 1), 5)
    with pytest.raises(TypeError):
        canvas.show(bad)
    canvas.show(good)
    canvas.show(good)
    assert len(sent) == 1 and b"kept" in sent[0] and b"lost" not in sent[0]


def test_a_download_carries_its_content_and_name():
    link = download_link("<Save>", 'a"b.txt', "héllo")
    assert base64.b64decode(re.search('base64,([^"]+)', link)[1]).decode() == "héllo"
    assert 'download="a&quot;b.txt"' in link and "&lt;Save&gt;" in link


def test_uploads_arrive_every_time_unless_too_large():
    panel, files = Panel(), []
    button = upload_button(panel, "Load", ".txt", lambda *file: files.append(file), max_bytes=3)
    for content in (b"abc", b"abc", b"abcd"):
        button.receive("a.txt", content)
    assert files == [("a.txt", b"abc")] * 2 and isinstance(panel.error, ml.TooLargeError)
