"""Tables in users' CSV and xlsx files. Tallies and class lists are both read as a `Sheet`."""
