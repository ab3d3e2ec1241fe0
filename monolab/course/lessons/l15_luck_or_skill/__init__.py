"""Lesson 15: Luck or skill?"""
