"""Quizzes in which each student gets their own numbers, and the bank that they draw on."""
