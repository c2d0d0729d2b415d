"""The ring of Dilithium and ML-DSA (FIPS 204)."""

from kplus.gen.ring import Ring

DILITHIUM = Ring(n=256, q=8380417)
