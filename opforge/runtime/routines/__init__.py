"""Computations on tensors whose derivatives are routines too."""
