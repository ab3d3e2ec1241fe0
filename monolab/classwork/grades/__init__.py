"""The gradebook: what a class handed in, marked again on the teacher's computer."""
