"""Questions, the checker that marks them, and its grammar."""
