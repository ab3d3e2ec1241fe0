"""The questions that `Chain` answers, by topic. Each is a function of a `Kernel`."""
