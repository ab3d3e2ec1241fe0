"""Lesson 3: its questions, and the activities that only it uses."""
