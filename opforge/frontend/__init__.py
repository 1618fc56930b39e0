"""What users call besides ops: the facade, arrays, programs, loading and optimisers."""
