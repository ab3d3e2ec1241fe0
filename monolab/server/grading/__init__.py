"""The unit's gradebook, filled from the server, with the teacher's own log kept there."""
