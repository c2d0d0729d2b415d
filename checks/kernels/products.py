"""The full products."""

from kplus.checks.products import product_kernel

KERNELS = (
    product_kernel("polymul_t32", "Kronecker+, l = 64, t = 32", 9_100),
    product_kernel("polymul_t8", "Kronecker+, l = 64, t = 8", 12_700),
    product_kernel("polymul_ntt_truncated", "five NTT layers, degree-7 products", 8_300),
    product_kernel("polymul_ntt", "FIPS 204's NTT", 13_300),
    product_kernel("rsa_baseline", "one substitution, big-integer product", 76_000),
)
