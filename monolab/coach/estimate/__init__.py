"""The instant estimate of who will win. Start with `features`, which says what it weighs."""
