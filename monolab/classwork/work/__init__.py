"""A student's work, its file and its code."""
