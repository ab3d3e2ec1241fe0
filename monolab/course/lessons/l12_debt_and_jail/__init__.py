"""Lesson 12: its questions, and the activities that only it uses."""
