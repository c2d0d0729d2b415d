// The three levels. Each is in a section of its own, and so is its image, so
// the linker drops those that a program does not name.

#include "backend.h"
#include "kplus/images.h"

#define OF(level, name) KPLUS_MLKEM##level##_##name
#define ENTRY(level, mode) .image.mode = &kplus_entry_mlkem##level##_##mode

// clang-format off
#define LEVEL_MEMBERS(level)                                              \
  .k = OF(level, K), .eta = OF(level, ETA),                               \
  .du = OF(level, DU), .dv = OF(level, DV),                               \
  .workspace_bytes = OF(level, WORKSPACE_BYTES),                          \
  .u_offset = OF(level, U_OFFSET), .v_offset = OF(level, V_OFFSET),       \
  ENTRY(level, secrets), ENTRY(level, error), ENTRY(level, key),          \
  ENTRY(level, randomness), ENTRY(level, u), ENTRY(level, v),             \
  ENTRY(level, ciphertext), ENTRY(level, message),                        \
  .image.key_head_blocks = OF(level, KEY_HEAD),                           \
  .image.row_head_blocks = OF(level, ROW_HEAD),                           \
  .image.poly = OF(level, POLY), .image.inputs = OF(level, INPUTS),       \
  .image.side = OF(level, SIDE)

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
    ENTRY(1024, key_head),
    ENTRY(1024, u_head),
    ENTRY(1024, packed_head),
    .known_answer = {0xf2dd0341, 0x88a0f27a, 0xe333428e, 0xcb4a55fc},
};
