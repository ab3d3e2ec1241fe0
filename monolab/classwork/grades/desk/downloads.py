"""The files that the page offers, for the class on show."""

import base64
import io
import zipfile
from datetime import date

from monolab._display import counted
from monolab._files import safe_stem
from monolab.classwork.grades import feedback, platforms, saved, sheets
from monolab.classwork.grades.book import Class
from monolab.classwork.grades.desk.requests import Download
from monolab.classwork.grades.desk.screens import class_in
from monolab.classwork.grades.gradebook import Gradebook


def download(book: Gradebook, request: Download, news: list[str]) -> dict[str, str]:
    """The file's `name`, and its `content` in base 64. What goes with it is added to `news`."""
    group = class_in(book, request.view)
    stem = safe_stem(group.name[:60]) or "class"
    match request.kind:
        case "saved":
            files = {f"monolab-gradebook-{date.today()}.json": saved.file_text(book).encode()}
        case "feedback":
            rows = [row for row in book.students if row.key == request.student] or group.rows
            files = {f"{stem}-feedback.html": feedback.feedback_html(rows).encode(errors="replace")}
        case "xlsx":
            files = {f"{stem}-marks.xlsx": sheets.workbook(book, group)}
        case "scores":
            files = {f"{stem}-scores.csv": sheets.as_csv_file(sheets.scores_table(group))}
        case "questions":
            files = {f"{stem}-answers.csv": book.csv_files(group, by_question=True)[""]}
        case "marks":
            files = {f"{name or stem}-marks.csv": c for name, c in book.csv_files(group).items()}
            news += advice_on(book, group)
    name, content = (f"{stem}-marks.zip", _zipped(files)) if len(files) > 1 else files.popitem()
    return {"name": name, "content": base64.b64encode(content).decode()}


def advice_on(book: Gradebook, group: Class) -> list[str]:
    """How to import the marks, and what the file lacks."""
    lists = [found for found in group.lists if found.platform in platforms.IMPORTING]
    advice = [*dict.fromkeys(platforms.IMPORTING[found.platform] for found in lists)]
    rows = {book.by_key[student.key] for found in lists for student in found.students}
    if waiting := sum(result.is_provisional for row in rows for _, result in row.counted):
        advice.append(
            f"Left blank until their written answers are marked: {counted(waiting, 'score')}."
        )
    if doubts := sum(len(doubt.pieces) for doubt in book.matching.doubts if lists):
        advice.append(f"Left out until you say whose it is: {counted(doubts, 'piece')} of work.")
    return advice


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
