// What every kplus call returns.

#ifndef KPLUS_STATUS_H_
#define KPLUS_STATUS_H_

// No value is 0, and any two differ in at least four bits: compare with
// kKplusOk, never with a truth value.
typedef enum kplus_status {
  // Done; from verification, the signature is valid.
  kKplusOk = 0x5b6,
  // Verification rejects the signature.
  kKplusInvalidSignature = 0x10b,
  // A null pointer, length, shape, hash or workspace that the call cannot take.
  kKplusBadArgument = 0x145,
  // A key of the wrong length, a zeroed private key, one with a coefficient out
  // of range, or one whose parts do not agree.
  kKplusBadKey = 0x158,
  // A call out of order: not open, no start, or no operand loaded. Also, other
  // software has used OTBN, and the run, challenge or sum in it is lost.
  kKplusBadSequence = 0x1e9,
  // A coefficient outside the stated range.
  kKplusOutOfRange = 0x207,
  // OTBN was not idle. Nothing was touched.
  kKplusBusy = 0x219,
  // OTBN is locked until reset.
  kKplusLocked = 0x22a,
  // A run set ERR_BITS, which the handle keeps. While OTBN's software errors
  // are fatal, as ROM leaves them, the status is kKplusLocked instead.
  kKplusOtbnError = 0x24c,
  // LOAD_CHECKSUM, or a restored word, is wrong.
  kKplusBadChecksum = 0x252,
  // INSN_CNT is wrong.
  kKplusBadInstructionCount = 0x261,
  // OTBN did not finish.
  kKplusTimeout = 0x27f,
  // KMAC was not idle, or did not answer.
  kKplusKmacError = 0x2ad,
  // Signing rejected every attempt.
  kKplusTooManyAttempts = 0x2cb,
  // A self-test, or the check of a new signature or of a key pair, failed.
  kKplusCheckFailed = 0x2d5,
} kplus_status_t;

#define KPLUS_CHECKED __attribute__((warn_unused_result))

#endif  // KPLUS_STATUS_H_
