"""Compiling kernels with Numba, and caching them by a digest of their code."""
