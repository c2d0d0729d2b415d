"""The full products."""

from kplus.bench.products import product_kernel

KERNELS = (
    product_kernel("polymul_t32", "Kronecker+, l = 64, t = 32", 10_000),
    product_kernel("polymul_t8", "Kronecker+, l = 64, t = 8", 13_500),
    product_kernel("polymul_ntt_truncated", "five NTT layers, degree-7 products", 9_500),
    product_kernel("polymul_ntt", "FIPS 204's NTT", 13_500),
    product_kernel("rsa_baseline", "one substitution, big-integer product", 105_000),
)
