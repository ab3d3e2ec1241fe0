"""Best play: the landing model as a Markov decision process."""
