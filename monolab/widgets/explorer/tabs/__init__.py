"""The explorer's tabs. Each imports its own mathematics when it is first opened."""
