"""Reading a class's dice rolls from a spreadsheet, with no guess made in silence.

`table` finds the header and the lines of data. `layouts` lists every way in which the columns
could hold rolls, and `counting` tries each. A file is read only if one way fits and every column
of numbers is either used or `harmless`. Anything else is one of the `doubts`, which the teacher
settles.
"""
