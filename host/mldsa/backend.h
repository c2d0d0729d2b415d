// What the scheme asks of a backend: whole steps of FIPS 204's algorithms.
//
// A step has finished with its inputs when it returns, unless its contract says
// otherwise. It may go on in the background, so its outputs are valid only
// after the next step, or after `settle`. Errors go to the session. After an
// error the outputs hold anything.

#ifndef KPLUS_HOST_MLDSA_BACKEND_H_
#define KPLUS_HOST_MLDSA_BACKEND_H_

#include "level.h"

typedef struct session session_t;

enum { kMaxTerms = KPLUS_CHALLENGE_WEIGHT };

// The draws that SampleInBall accepts, in order: a position j, plus 256 if the
// sign is negative.
typedef struct challenge_terms {
  uint32_t terms[kMaxTerms];
} challenge_terms_t;

// A row of t, packed as the keys have it.
typedef KPLUS_VIEW key_row { uint32_t t1[kT1Words], t0[kT0Words]; }
key_row_t;

// The coefficients of a row that have a hint, as a signature lists them.
typedef struct hint_list {
  const uint8_t *first, *end;
} hint_list_t;

struct kplus_mldsa_backend {
  // out = NTT(in), from [0, 2q). The two may share a slot.
  void (*transform)(session_t *session, ntt_poly_t *out, const ring_poly_t *in);

  // Rounds INTT(row) + s2, where s2 is packed. It may destroy the row.
  void (*key_row)(session_t *session, key_row_t *out, row_poly_t *row,
                  const uint8_t *s2);

  // Decomposes INTT(row). The low parts replace the row, and the high parts are
  // packed into w1.
  void (*commit_row)(session_t *session, uint32_t *w1, row_poly_t *row);

  // Makes c, for the steps below. With the session's private key those are
  // `respond` and `hint`. Without one it is `rebuild_row`.
  void (*challenge)(session_t *session, const challenge_terms_t *terms);

  // Returns -c times polynomial i of s2 and then s1. They are taken in order,
  // from 0. The result is valid at once, and lasts to the next step.
  response_t (*respond)(session_t *session, size_t i);

  // The same for -c t0[i], after the last response.
  const wide_poly_t *(*hint)(session_t *session, size_t i);

  // Packs UseHint(INTT(row) - 2^13 c t1) into w1, where t1 is packed. It may
  // destroy the row. The hints must last as long as the step.
  void (*rebuild_row)(session_t *session, uint32_t *w1, row_poly_t *row,
                      const uint8_t *t1, hint_list_t hints);

  // Makes the outputs of the last step valid. It is NULL if they always are.
  void (*settle)(session_t *session);

  // Leaves no secret outside the workspace. May be NULL.
  kplus_status_t (*close)(session_t *session);

  // For a backend that is built from steps.h, and otherwise NULL. In place, it
  // gives each coefficient of INTT(row) as a residue below 3q/4 in size.
  void (*inverse)(session_t *session, row_poly_t *row);
};

typedef kplus_mldsa_backend_t backend_t;

// The backend of the drop-in under -Os and -Oz: a small image, which only
// transforms.
extern const backend_t kplus_mldsa_on_compact_otbn;

// Whether a backend keeps c, and any transformed secrets, in the workspace.
KPLUS_INLINE bool backend_needs_slots(const backend_t *backend) {
  return backend->inverse != NULL;
}

// Where a private key has the polynomial of response i.
KPLUS_INLINE size_t key_response(const level_t *level, size_t i) {
  return key_secret(level, i < level->k ? level->l + i : i - level->k);
}

// Response i, once `lanes` holds it. An even i shares them with the next one,
// if the level pairs its responses.
KPLUS_INLINE response_t response_in(const level_t *level,
                                    const narrow_poly_t *lanes, size_t i) {
  return (response_t){(const uint8_t *)lanes +
                      (level_pairs(level) ? i % 2 : 0)};
}

#endif  // KPLUS_HOST_MLDSA_BACKEND_H_
