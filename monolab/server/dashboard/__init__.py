"""The teacher's view of a lesson: where everyone is, what they answered, and their pace."""
