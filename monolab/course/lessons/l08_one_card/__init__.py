"""Lesson 8: its questions, and the activities that only it uses."""
