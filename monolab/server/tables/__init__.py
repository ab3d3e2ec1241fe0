"""Hosted games. A `Room` is one table, a `Host` runs it, and a `Hall` seats a class."""
