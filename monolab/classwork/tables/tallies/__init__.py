"""Reading a class's dice rolls from a spreadsheet, with no guess made in silence.

`finding` gives a sheet's columns, `layouts` lists the ways in which they could hold rolls, and
`counting` tries each. A file is read if one way is sure and accounts for every column of numbers.
Otherwise `reading` asks, and offers the ways that fit.
"""
