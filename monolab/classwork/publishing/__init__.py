"""What is made from a lesson's notebook: its student edition and its guided page."""
