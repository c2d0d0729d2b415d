"""One module a family of OTBN operations, each with a tuple KERNELS."""
