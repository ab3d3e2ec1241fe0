"""The gradebook as a result, which shows itself and makes files."""

from dataclasses import replace
from pathlib import Path

from monolab._checks import shown
from monolab._files import FilePath, safe_stem, write_bytes, writing
from monolab.classwork.grades import feedback, platforms, report, saved, sheets
from monolab.classwork.grades.book import Book, Class
from monolab.errors import BadValueError

ENDINGS = (".csv", ".xlsx", ".html", ".json")


class Gradebook(Book):
    """What `gradebook` gives. It shows as a table, and `save` writes it.

    Each of `students` has a `name`, an `id`, a `score` and `marks`, one for each of `questions`. A
    mark has `score`, `tries`, `hints`, `solution_seen`, `answer` and `comments`.
    """

    def to_csv(self, by_question: bool = False) -> str:
        """What the list's platform imports, or else name, ID, class and scores.

        `by_question` gives every answer instead.
        """
        files = self.csv_files(self.everyone, by_question)
        if len(files) > 1:
            raise BadValueError("Each class list needs a file of its own. Use save(path).")
        return next(iter(files.values())).decode("utf-8-sig")

    def csv_files(self, group: Class, by_question: bool = False) -> dict[str, bytes]:
        """One for each list that a platform imports, by the list's name, and one for the rest."""
        if by_question:
            return {"": sheets.as_csv_file(sheets.questions_table(self, group.rows, group.columns))}
        files: dict[str, bytes] = {}
        imported = [found for found in group.lists if found.platform in platforms.IMPORTING]
        for found in imported:
            name = safe_stem(found.name[:60]) or "class"
            name = (
                f"{name}-{len(files) + 1}" if name.casefold() in map(str.casefold, files) else name
            )
            files[name] = platforms.platform_csv(self, found).encode(errors="replace")
        if len(imported) < len(group.lists) or not imported:
            done = {student.key for found in imported for student in found.students}
            rest = replace(group, rows=[row for row in group.rows if row.key not in done])
            files[""] = sheets.as_csv_file(sheets.scores_table(rest))
        return files

    def to_xlsx(self) -> bytes:
        """A workbook with the scores, and the detail on further sheets."""
        return sheets.workbook(self, self.everyone)

    def save(self, path: FilePath, by_question: bool = False) -> list[Path]:
        """Write marks (.csv or .xlsx), feedback to print (.html), or the whole gradebook (.json).

        It gives the files' paths: with lists from several courses, each gets a CSV of its own.
        """
        files = self.files_for(path, by_question)
        for file, content in files.items():
            write_bytes(file, content)
        return [*files]

    def files_for(self, path: FilePath, by_question: bool = False) -> dict[Path, bytes]:
        """What `save` would write."""
        file, ending = Path(path), Path(path).suffix.lower()
        if ending not in ENDINGS:
            raise BadValueError(
                f"Save a gradebook as .csv, .xlsx, .html or .json, not as {shown(ending)}."
            )
        if by_question and ending != ".csv":
            raise BadValueError(f"Only a .csv file can be by question, and {file.name} is not one.")
        if ending == ".csv":
            files = self.csv_files(self.everyone, by_question)
            stems = {
                name: f"{file.stem}-{name}" if name and len(files) > 1 else file.stem
                for name in files
            }
            return {file.with_stem(stems[name]): content for name, content in files.items()}
        if ending == ".xlsx":
            with writing(path):  # openpyxl drafts each sheet in a temporary file.
                return {file: self.to_xlsx()}
        text = saved.file_text(self) if ending == ".json" else feedback.feedback_html(self.students)
        return {file: text.encode(errors="replace")}

    def __repr__(self) -> str:
        return report.text(self)

    def _repr_html_(self) -> str:
        return report.html(self)
