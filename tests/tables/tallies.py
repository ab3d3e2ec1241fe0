from monolab.classwork.tables.tallies.reading import find_tally, interpret


def tally_from(content, name, dice=(6, 6), columns=None, **where):
    return interpret(find_tally(content, name, **where), dice, columns).counts
