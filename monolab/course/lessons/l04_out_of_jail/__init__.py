"""Lesson 4: its questions, and the activities that only it uses."""
