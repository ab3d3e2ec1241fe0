"""The teacher's screens for a class's work."""
