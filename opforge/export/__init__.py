"""Ops as files: kernel sources, type stubs and the op reference; and kernels built ahead."""
