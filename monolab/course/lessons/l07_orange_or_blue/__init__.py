"""Lesson 7: its questions, and the activities that only it uses."""
