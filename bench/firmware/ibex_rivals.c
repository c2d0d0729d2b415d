// The candidates for the Ibex backend's arithmetic, side by side.

#include "mldsa/ibex_ntt.h"
#include "mldsa/level.h"

// q = k 2^13 + 1 with k = 1023, so k (x mod 2^13) - (x >> 13) is k x modulo q.
// A product is too wide for one such step. The twiddles carry 1/k^2.
KPLUS_INLINE int32_t k_red(int32_t x, const int32_t *w) {
  int64_t product = (int64_t)x * w[0];
  int64_t once = 1023 * (int32_t)(product & 0x1fff) - (product >> 13);
  return 1023 * (int32_t)(once & 0x1fff) - (int32_t)(once >> 13);
}

void ntt_barrett(int32_t *poly, const int32_t (*zetas)[2]) {
  forward_ntt(poly, poly, zetas, barrett, unchanged);
}
void ntt_montgomery(int32_t *poly, const int32_t (*zetas)[2]) {
  forward_ntt(poly, poly, zetas, montgomery, unchanged);
}
void ntt_k_red(int32_t *poly, const int32_t (*zetas)[2]) {
  forward_ntt(poly, poly, zetas, k_red, unchanged);
}

void row_of_four(row_poly_t *out, const matrix_entry_t *row,
                 const ntt_poly_t *y) {
  kplus_mldsa44.dot(out, row, y);
}
