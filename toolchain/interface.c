// The C library's interface, for toolchain/interface.py to read from this
// file's DWARF. That holds every type and enumerator of the headers. It holds
// no macro's value, so those that Python needs become enumerators here.

#include "kplus/mldsa.h"
#include "kplus/mldsa44_tiny.h"
#include "kplus/mlkem.h"
#include "kplus/poly.h"
#include "sim.h"

#define EXPORT(macro) enum { macro_##macro = macro }

#define EXPORT_LEVEL(level)                              \
  EXPORT(KPLUS_MLDSA##level##_PUBLIC_KEY_BYTES);         \
  EXPORT(KPLUS_MLDSA##level##_PRIVATE_KEY_BYTES);        \
  EXPORT(KPLUS_MLDSA##level##_SIGNATURE_BYTES);          \
  EXPORT(KPLUS_MLDSA##level##_WORKSPACE_BYTES);          \
  EXPORT(KPLUS_MLDSA##level##_FAST_WORKSPACE_BYTES);     \
  EXPORT(KPLUS_MLDSA##level##_PREPARED_PRIVATE_BYTES);   \
  EXPORT(KPLUS_MLDSA##level##_PREPARED_PUBLIC_BYTES);    \
  EXPORT(KPLUS_MLDSA##level##_PREPARED_WORKSPACE_BYTES); \
  EXPORT(KPLUS_MLDSA##level##_SELF_TEST_BYTES)

#define EXPORT_KEM_LEVEL(level)                   \
  EXPORT(KPLUS_MLKEM##level##_PUBLIC_KEY_BYTES);  \
  EXPORT(KPLUS_MLKEM##level##_PRIVATE_KEY_BYTES); \
  EXPORT(KPLUS_MLKEM##level##_CIPHERTEXT_BYTES);  \
  EXPORT(KPLUS_MLKEM##level##_WORKSPACE_BYTES)

EXPORT_LEVEL(44);
EXPORT_LEVEL(65);
EXPORT_LEVEL(87);
EXPORT(KPLUS_MLDSA_SEED_BYTES);
EXPORT(KPLUS_MLDSA_RANDOM_BYTES);
EXPORT(KPLUS_MLDSA_MU_BYTES);
EXPORT(KPLUS_MLDSA_MAX_CONTEXT_BYTES);
EXPORT_KEM_LEVEL(512);
EXPORT_KEM_LEVEL(768);
EXPORT_KEM_LEVEL(1024);
EXPORT(KPLUS_MLKEM_SEED_BYTES);
EXPORT(KPLUS_MLKEM_RANDOM_BYTES);
EXPORT(KPLUS_MLKEM_SECRET_BYTES);
EXPORT(KPLUS_BOOT_APP_IMEM_BYTES);
EXPORT(KPLUS_BOOT_APP_DMEM_BYTES);
EXPORT(SIM_SRAM);
EXPORT(SIM_SRAM_BYTES);
EXPORT(SIM_FLASH);
EXPORT(SIM_FLASH_BYTES);
