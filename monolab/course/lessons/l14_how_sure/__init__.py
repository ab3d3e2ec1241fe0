"""Lesson 14. It uses only public names, as a teacher's own lesson would."""
