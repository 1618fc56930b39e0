"""Static programs: a function recorded once on a tape, then fused and run by name."""
