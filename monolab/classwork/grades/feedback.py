"""Each student's marks and comments, to print. It holds no right answer that they did not give."""

import html
from collections.abc import Iterable
from functools import lru_cache

from monolab._display import escape
from monolab.classwork.grades.scores import Column, Result, Row
from monolab.classwork.markup import as_html

_STYLE = """
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 48em; margin: 1.5em auto; }
section + section { break-before: page; }
h1 { font-size: 1.4em; margin-bottom: 0; }
h2 { font-size: 1.05em; margin: 1em 0 0.2em; border-bottom: 1px solid; break-after: avoid; }
h2 span.score { float: right; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
td, th { text-align: left; vertical-align: top; padding: 0.2em 0.4em; overflow-wrap: anywhere; }
th, td:last-child { white-space: nowrap; width: 1%; }
p { margin: 0.15em 0; }
.answer { white-space: pre-wrap; border-left: 2px solid #999; padding-left: 0.5em; }
.comment { font-style: italic; font-weight: 600; }
"""

question_html = lru_cache(maxsize=5000)(as_html)


def feedback_html(rows: Iterable[Row]) -> str:
    """A page for each student."""
    pages = "".join(map(_page, rows))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Feedback</title>'
        f"<style>{_STYLE}</style><body>{pages}</body></html>"
    )


def _page(row: Row) -> str:
    total = f"Total: {row.score or 0} of {row.out_of}"
    about = " · ".join(filter(None, [row.id, row.class_name, total]))
    columns = (column for column in row.columns if not column.is_omitted)
    parts = "".join(_assignment(column, row.results[column.number]) for column in columns)
    return f"<section><h1>{html.escape(row.name)}</h1><p>{escape(about)}</p>{parts}</section>"


def _assignment(column: Column, result: Result) -> str:
    """Only the questions that lost a mark or have a comment are written out."""
    if result.score is None:
        score = {"excused": "Excused", "missing": "Not handed in"}.get(result.status, "Not marked")
    else:
        score = f"{result.score} of {column.out_of}" + (" so far" if result.is_provisional else "")
    lines = []
    for place, mark in enumerate(result.marks):
        heading, most = column.headings[place], column.maxima[place]
        has_lost = column.weights[place] and not mark.is_waiting and (mark.score or 0) < most
        if not (has_lost or mark.comments or mark.is_by_hand):
            continue
        level = [] if mark.level is None else [column.rubrics[place][mark.level].text]
        asked = mark.asked or heading.text
        question = question_html(asked) if asked else escape(heading.topic)
        answer = escape(mark.answer or "No answer")
        points = "" if mark.score is None else f"{mark.score} of {most}"
        lines.append(
            f'<tr><th>{escape(heading.label)}</th><td><p>{question}</p><p class="answer">{answer}'
            f"</p>{_comments([*level, *mark.comments])}</td><td>{points}</td></tr>"
        )
    title = f'<h2>{escape(column.title)} <span class="score">{score}</span></h2>'
    return f"{title}{_comments(result.comments)}<table>{''.join(lines)}</table>"


def _comments(comments: Iterable[str]) -> str:
    return "".join(f'<p class="comment">{escape(comment)}</p>' for comment in comments)
