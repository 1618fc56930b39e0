"""What is timed: cases, their inputs, and the same work for each peer."""
