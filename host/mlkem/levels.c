// The three levels. Each is in a section of its own, so the linker drops those
// that a program does not name.

#include "backend.h"
#include "otbn_runs.h"

// An image is wanted only if its level and the OTBN backend are both named. The
// backend's object defines them all, and these references are weak: they keep a
// level's image if that object is linked, but do not take it from an archive.
#pragma weak kplus_kem_image512
#pragma weak kplus_kem_image768
#pragma weak kplus_kem_image1024

#define OF(level, name) KPLUS_MLKEM##level##_##name

// clang-format off
#define LEVEL_MEMBERS(level)                                              \
  .k = OF(level, K), .eta = OF(level, ETA),                               \
  .du = OF(level, DU), .dv = OF(level, DV),                               \
  .workspace_bytes = OF(level, WORKSPACE_BYTES),                          \
  .u_offset = OF(level, U_OFFSET), .v_offset = OF(level, V_OFFSET),       \
  .image = &kplus_kem_image##level

#define CHECK_WORKSPACE(level)                                            \
  _Static_assert(OF(level, WORKSPACE_BYTES) ==                            \
                 OF(level, PRIVATE_KEY_BYTES) +                           \
                 OF(level, CIPHERTEXT_BYTES) +                            \
                 4 * BACKEND_WORDS(OF(level, K), OF(level, ETA)),         \
                 "the header must match session.c and backend.h")
// clang-format on

CHECK_WORKSPACE(512);
CHECK_WORKSPACE(768);
CHECK_WORKSPACE(1024);

// The known answers are kyber-py's.

const kem_level_t kplus_mlkem512 = {
    LEVEL_MEMBERS(512),
    .known_answer = {0xf85ad8e1, 0x43f2cf7e, 0x149cac09, 0x8bbe477a},
};

const kem_level_t kplus_mlkem768 = {
    LEVEL_MEMBERS(768),
    .known_answer = {0x45c2d5e4, 0x9844a4e7, 0xf359a911, 0x1110902a},
};

const kem_level_t kplus_mlkem1024 = {
    LEVEL_MEMBERS(1024),
    .known_answer = {0xf2dd0341, 0x88a0f27a, 0xe333428e, 0xcb4a55fc},
};
