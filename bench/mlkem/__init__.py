"""ML-KEM's benchmarks: whole operations on the system simulation, and mlkem-native beside them."""
