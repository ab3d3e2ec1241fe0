"""Lesson 16: its questions, and the activities that only it uses."""
