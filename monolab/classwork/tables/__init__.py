"""Tables as people keep them: spreadsheets, and the tallies in them."""
