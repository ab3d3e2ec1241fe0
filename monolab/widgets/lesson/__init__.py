"""The screens of a lesson: its questions, its page and the student's work."""
