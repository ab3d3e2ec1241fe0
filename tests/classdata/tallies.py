from monolab.classwork.tables.tallies.reading import find_tables, interpret


def tally_from(content, name, dice=(6, 6), columns=None, **where):
    return interpret(find_tables(content, name, **where), dice, columns).counts
