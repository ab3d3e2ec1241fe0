"""Lesson 1: its questions, and the activities that only it uses."""
