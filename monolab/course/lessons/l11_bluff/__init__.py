"""Lesson 11: its questions, and the activities that only it uses."""
