"""Quizzes that count. Their seeds, keys and hand-ins are kept apart from the logs that sync."""
