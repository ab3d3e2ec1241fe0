"""Lesson 5: its questions, and the activities that only it uses."""
