"""Widgets. They show state and send actions; no rule lives here."""
