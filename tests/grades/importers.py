"""What Canvas and Moodle do with a file of marks, stated apart from the code that writes one.

The rules are those of Canvas's lib/gradebook_importer.rb and Moodle's
grade/import/csv/classes/load_data.php.
"""

import csv
import io
import re


def into_canvas(content, course):
    """`course` has each assignment's `title`, `points` and `marks` by student, under its number."""
    header, *rows = csv.reader(io.StringIO(content.decode()))
    assert len(header) > 3 and {*map(len, rows)} == {len(header)}
    names = 2 if header[:2] == ["LastName", "FirstName"] else 1
    assert (names == 2 or "Student" in header[0]) and "ID" in header[names]
    at = names + 1
    if header[at] == "SIS Login ID":
        at += 1
    elif header[at : at + 2] == ["SIS User ID", "SIS Login ID"]:
        at += 2
        for optional in "Integration ID", "Root Account":
            at += header[at] == optional
    assert "Section" in header[at]
    for heading in header[at + 1 :]:
        if re.search("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)", heading):
            continue
        numbered = re.fullmatch(r"(.*) \((\d+)\)", heading)
        by_title = (n for n, assignment in course.items() if assignment["title"] == heading)
        number = (
            int(numbered[2]) if numbered and int(numbered[2]) in course else next(by_title, None)
        )
        new = {"title": numbered[1] if numbered else heading, "points": None, "marks": {}}
        assignment, place = course.setdefault(number or max(course) + 1, new), header.index(heading)
        for row in rows:
            if "Points Possible" in row[0]:
                assignment["points"] = float(row[place])
            else:
                assignment["marks"][int(row[names])] = row[place].strip()


def into_moodle(content, users, identifier, new_items):
    """Each new item's marks, by user. `users` maps the `identifier` column's values to them."""
    items, user = {heading: {} for heading in new_items}, None
    for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig"))):
        if value := row[identifier].strip():  # A blank one leaves the user of the row before.
            user = users[value]
        if user is None:
            raise LookupError("No user is mapped.")
        for heading, marks in items.items():
            if row[heading].strip() != "-":
                marks[user] = float(row[heading])
                assert marks[user] <= 100
    return items
