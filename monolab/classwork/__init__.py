"""A class's work, with no widget: marking, students' work, quizzes, grades and publishing."""
