"""The screens for making, taking and practising quizzes."""
