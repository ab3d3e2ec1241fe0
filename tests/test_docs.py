"""The manual keeps up with the code. Its examples run as doctests."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import monolab as ml

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_stated_limits_are_the_real_ones():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    limits = re.findall(r"([\d,]+) <!-- ([\w.]+)\.(\w+) -->", text)
    assert len(limits) > 30
    for stated, module, name in limits:
        assert f"{getattr(import_module(f'monolab.{module}'), name):,}" == stated, name


def test_every_public_name_is_described():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert set(re.findall(r"\bml\.(\w+)", text)) == set(ml.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in {heading.lower().replace(" ", "-") for heading in headings}


def test_the_odds_and_the_games_need_no_widgets():
    program = (
        "import sys, monolab as ml; ml.landing_odds(); ml.Game(['a', 'b']).play('roll'); "
        "print(sorted({'ipywidgets', 'ipycanvas', 'vl_convert'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
