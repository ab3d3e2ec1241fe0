"""Lesson 10: its questions, and the activities that only it uses."""
