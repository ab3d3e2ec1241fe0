"""Lesson 9: its questions, and the activities that only it uses."""
