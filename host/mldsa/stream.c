// mu for a message that arrives in pieces.

#include "../stack.h"
#include "message.h"

// A stream's `live`, from its start to its end. It is not 1, so that a stream
// that was never started does not pass by what happened to be in its memory.
enum { kLive = 0x4556494c };

// Frees KMAC, and returns KMAC's first error. `mu` may be NULL.
static KPLUS_NOINLINE kplus_status_t end(kplus_mldsa_stream_t *stream,
                                         uint8_t *mu) {
  uint32_t words[kHashWords];
  kplus_kmac_finish(&stream->kmac, words, kHashWords);
  if (mu) kplus_copy(mu, words, sizeof words);
  stream->live = 0;
  return kplus_kmac_close(&stream->kmac);
}

// Only a start that succeeds writes to the caller's stream.
static KPLUS_NOINLINE kplus_status_t begin(kplus_mldsa_stream_t *stream,
                                           const level_t *level,
                                           const uint8_t *key,
                                           size_t key_length,
                                           const kplus_mldsa_message_t *head) {
  kplus_mldsa_stream_t fresh = {.live = kLive};
  uint32_t tr[kHashWords];
  KPLUS_TRY(kplus_kmac_open(&fresh.kmac));
  if (key_length == level->public_key_bytes) {
    kplus_hash_public_key(&fresh.kmac, level, key, tr);
  } else {
    kplus_copy(tr, key + kKeyTr, sizeof tr);
  }
  kplus_absorb_message(&fresh.kmac, tr, head);
  if (fresh.kmac.status != kKplusOk) return end(&fresh, NULL);
  *stream = fresh;
  return kKplusOk;
}

kplus_status_t kplus_mldsa_stream_start(kplus_mldsa_stream_t *stream,
                                        const level_t *level,
                                        const uint8_t *key, size_t key_length,
                                        const uint8_t *context,
                                        size_t context_length) {
  const kplus_mldsa_message_t head = {.context = context,
                                      .context_length = context_length};
  if (!stream || !level || kplus_missing(key, key_length) ||
      !kplus_message_acceptable(&head))
    return kKplusBadArgument;
  if (key_length != level->public_key_bytes &&
      key_length != level->private_key_bytes)
    return kKplusBadKey;
  if (!kplus_kmac_idle() && stream->live == kLive) return kKplusBadSequence;
  return kplus_wipe_deep_stack(begin(stream, level, key, key_length, &head));
}

kplus_status_t kplus_mldsa_stream_update(kplus_mldsa_stream_t *stream,
                                         const uint8_t *bytes, size_t length) {
  if (!stream) return kKplusBadArgument;
  if (stream->live != kLive) return kKplusBadSequence;
  if (kplus_missing(bytes, length)) {
    // The message would lack this piece, so it gets no mu.
    end(stream, NULL);
    return kplus_wipe_deep_stack(kKplusBadArgument);
  }
  kplus_kmac_absorb(&stream->kmac, bytes, length);
  return kplus_wipe_shallow_stack(kKplusOk);
}

kplus_status_t kplus_mldsa_stream_finish(kplus_mldsa_stream_t *stream,
                                         uint8_t mu[KPLUS_MLDSA_MU_BYTES]) {
  kplus_status_t status = !stream ? kKplusBadArgument : kKplusBadSequence;
  if (stream && stream->live == kLive) {
    status = end(stream, mu);
    if (!mu) status = kKplusBadArgument;
  }
  if (status != kKplusOk) kplus_wipe(mu, KPLUS_MLDSA_MU_BYTES);
  return kplus_wipe_deep_stack(status);
}
