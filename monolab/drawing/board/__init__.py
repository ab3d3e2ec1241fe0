"""Boards and games, painted from plain data."""
