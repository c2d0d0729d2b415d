// The runs of a level's image, within a session.
//
// A function that returns a bool returns false after any error of the session.
// DMEM may then be touched no more. If it returns true, OTBN is idle.

#ifndef KPLUS_HOST_MLKEM_OTBN_RUNS_H_
#define KPLUS_HOST_MLKEM_OTBN_RUNS_H_

#include "otbn_layout.h"
#include "session.h"

// The first run of a row that takes two. `entry` is NULL if it takes one.
typedef struct kem_head {
  const kplus_otbn_entry_t *entry;
  uint16_t blocks;
  uint16_t rest;  // Where the other blocks go, in bytes from poly.
} kem_head_t;

// otbn/mlkem/run_mlkem.s says what each mode takes and gives.
typedef struct kem_image {
  const kplus_otbn_entry_t *secrets, *error, *key, *randomness, *u, *v,
      *ciphertext, *message;
  kem_head_t key_head, u_head, packed_head;
  uint16_t poly, inputs, side;  // In DMEM.
} kem_image_t;

extern const kem_image_t kplus_kem_image512, kplus_kem_image768,
    kplus_kem_image1024;

// Takes OTBN, and loads as much of the image as `last` needs. An end follows if
// this succeeds.
bool kplus_kem_begin(kem_session_t *session, const kplus_otbn_entry_t *last);

void kplus_kem_start(kem_session_t *session, const kplus_otbn_entry_t *entry);

// Waits for that run, and samples the matrix meanwhile.
bool kplus_kem_await(kem_session_t *session);

// Sends a row, and runs its head on the way.
bool kplus_kem_feed(kem_session_t *session, const kem_row_t *row,
                    const kem_head_t *head);

// After the last access to DMEM, or an error. It leaves no entry under way.
void kplus_kem_end(kem_session_t *session);

#endif  // KPLUS_HOST_MLKEM_OTBN_RUNS_H_
