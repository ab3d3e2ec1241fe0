"""Lesson 2: its questions, and the activities that only it uses."""
