"""Lesson 6: its questions, and the activities that only it uses."""
