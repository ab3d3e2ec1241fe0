"""Writing over a file keeps its protection, and a failure leaves it as it was."""

import errno
import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from monolab._files import write_text
from monolab.cli import main
from monolab.errors import BadFileError

RECORD = Path(__file__).parent / "samples" / "record-v2.json"


def grades(output):
    return main(["grades", str(RECORD), "-o", str(output)])


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture
def marks(tmp_path):
    file = tmp_path / "marks.xlsx"
    file.write_text("last week")
    return file


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_file_keeps_its_mode_and_gets_a_new_date(marks, mode):
    marks.chmod(mode)
    os.utime(marks, (0, 0))
    assert grades(marks) == 0
    assert marks.read_bytes().startswith(b"PK")
    assert stat.S_IMODE(marks.stat().st_mode) == mode and marks.stat().st_mtime > 0


def test_a_link_stays_a_link_and_its_file_keeps_its_owner(marks):
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(marks, *owner)
    link = marks.with_name("link.xlsx")
    link.symlink_to(marks)
    write_text(link, "this week")
    assert link.is_symlink() and marks.read_text() == "this week"
    assert (marks.stat().st_uid, marks.stat().st_gid) == owner


def test_a_read_only_file_is_refused(marks, capsys):
    marks.chmod(0o444)
    assert grades(marks) == 2
    assert "marks.xlsx is read-only" in capsys.readouterr().err
    assert [file.read_text() for file in marks.parent.iterdir()] == ["last week"]


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo])
def test_what_is_no_file_is_not_replaced(tmp_path, make):
    make(tmp_path / "marks.csv")
    with pytest.raises(BadFileError, match="not a file"):
        write_text(tmp_path / "marks.csv", "marks")
    assert [file.is_file() for file in tmp_path.iterdir()] == [False]


@pytest.mark.parametrize("step", [(os, "fsync"), (tempfile, "_mkstemp_inner")])
def test_a_full_disk_is_told_in_words(marks, capsys, monkeypatch, step):
    monkeypatch.setattr(*step, full_disk)
    assert grades(marks) == 2
    assert "No space left on device. Make room on the disk." in capsys.readouterr().err
    assert [file.read_text() for file in marks.parent.iterdir()] == ["last week"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_so_is_printing_to_a_full_disk():
    command = [sys.executable, "-c", "from monolab.cli import main; exit(main(['odds']))"]
    with open("/dev/full", "w") as full:
        run = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert run.returncode == 2
    assert "No space left" in run.stderr and "Traceback" not in run.stderr
