"""Evidence that the kernels and the firmware are right: oracles, vectors, mutation, the soak."""
