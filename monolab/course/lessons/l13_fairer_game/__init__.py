"""Lesson 13: its questions, and the activities that only it uses."""
