// The hot loops, compiled once for each level so that they unroll, and once
// more for the drop-in, which keeps them rolled. A file includes a level's
// constants and then this, and defines a level_t from LEVEL_MEMBERS. level.h
// has the contracts.

#include "bounded.h"
#include "level.h"
#include "uniform.h"

enum {
  kPaired = kEta == KPLUS_PAIRED_BOUND,
  kEtaBits = kPaired ? 3 : 4,
  kBeta = kTau * kEta,
  kGamma1 = 1 << (kZBits - 1),
  kGamma2 = (KPLUS_Q - 1) / 2 / kHighValues,
  kLaneOffset = kPaired ? KPLUS_PAIRED_OFFSET >> 8 : KPLUS_NARROW_OFFSET,
  kMostZ = kGamma1 - kBeta - 1,  // The size of the largest z that passes.
  // The coefficients in a turn of the simplest loops.
  kStep = KPLUS_ROLLED ? 2 : 8,
};

#include "level_checks.h"
#include "level_products.h"

static KPLUS_WORD_ALIGNED void sample_secret(kplus_kmac_t *kmac,
                                             uint32_t *packed,
                                             const uint32_t *seed,
                                             uint32_t counter) {
  sample_bounded(kmac, packed, seed, counter, kEta);
}

static KPLUS_WORD_ALIGNED void unpack_secret(ring_poly_t *s,
                                             const kplus_word_t *words) {
  unpack(s, words, kEtaBits, KPLUS_Q + kEta);
}

static KPLUS_WORD_ALIGNED void unpack_mask(ring_poly_t *y,
                                           const kplus_word_t *words) {
  unpack(y, words, kZBits, KPLUS_Q + kGamma1);
}

enum {
  kLeastBytes = (kK + kL + 1) * sizeof(slot_t),
  kMatrixBytes = kK * kL * sizeof(slot_t),
};

_Static_assert(LEVEL_BYTES(WORKSPACE) == kLeastBytes &&
                   LEVEL_BYTES(PREPARED_WORKSPACE) >=
                       kLeastBytes + (kL + 1) * sizeof(slot_t) &&
                   LEVEL_BYTES(FAST_WORKSPACE) ==
                       LEVEL_BYTES(PREPARED_WORKSPACE) + kMatrixBytes,
               "the header must match session.c and sign.c");
_Static_assert(LEVEL_BYTES(PREPARED_PRIVATE) ==
                       4 + kMatrixBytes + LEVEL_BYTES(PRIVATE_KEY) &&
                   LEVEL_BYTES(PREPARED_PUBLIC) ==
                       4 + kMatrixBytes + LEVEL_BYTES(PUBLIC_KEY) + kHashBytes,
               "the header must match prepared.c");
_Static_assert(LEVEL_BYTES(SELF_TEST) >= kLeastBytes +
                                             LEVEL_BYTES(PRIVATE_KEY) +
                                             LEVEL_BYTES(SIGNATURE),
               "the header must match self_test.c");

// clang-format off
#define LEVEL_MEMBERS                                               \
  .k = kK, .l = kL, .eta = kEta, .tau = kTau, .omega = kOmega,      \
  .gamma2 = kGamma2, .high_values = kHighValues,                    \
  .eta_bits = kEtaBits, .z_bits = kZBits,                           \
  .w1_bits = kHighValues > 16 ? 6 : 4,                              \
  .commitment_bytes = kLambda / 4,                                  \
  .public_key_bytes = LEVEL_BYTES(PUBLIC_KEY),                      \
  .private_key_bytes = LEVEL_BYTES(PRIVATE_KEY),                    \
  .signature_bytes = LEVEL_BYTES(SIGNATURE),                        \
  .take_blocks = KPLUS_ROLLED ? NULL : kplus_take_blocks,           \
  .dot_but_last = KPLUS_ROLLED ? NULL : dot_but_last,               \
  .dot = dot, .pointwise = pointwise,                               \
  .sample_secret = sample_secret, .z_in_range = z_in_range,         \
  .unpack_secret = unpack_secret, .unpack_mask = unpack_mask,       \
  .add_to_low = add_to_low, .add_to_mask = add_to_mask,             \
  .pack_z = pack_z, .make_hints = make_hints
// clang-format on
