#include "message.h"

// By kplus_mldsa_form_t, which is also the last byte of each hash's OID.
static const uint8_t kDigestBytes[] = {0,  32, 48, 64, 28, 28, 32,
                                       28, 32, 48, 64, 32, 64};
// The DER of 2.16.840.1.101.3.4.2, NIST's hash algorithms.
static const uint8_t kHashOid[] = {0x06, 0x09, 0x60, 0x86, 0x48,
                                   0x01, 0x65, 0x03, 0x04, 0x02};

void kplus_hash_public_key(kplus_kmac_t *kmac, const level_t *level,
                           const uint8_t *public_key, uint32_t tr[kHashWords]) {
  kplus_kmac_start(kmac, kKmacShake256);
  kplus_kmac_absorb(kmac, public_key, level->public_key_bytes);
  kplus_kmac_finish(kmac, tr, kHashWords);
}

bool kplus_message_acceptable(const kplus_mldsa_message_t *message) {
  if (!message || kplus_missing(message->bytes, message->length) ||
      kplus_missing(message->context, message->context_length)) {
    return false;
  }
  size_t form = message->form;
  if (form == kKplusMu)
    return message->length == KPLUS_MLDSA_MU_BYTES && !message->context_length;
  return message->context_length <= KPLUS_MLDSA_MAX_CONTEXT_BYTES &&
         (form == kKplusMessage || (form < sizeof kDigestBytes &&
                                    message->length == kDigestBytes[form]));
}

void kplus_absorb_message(kplus_kmac_t *kmac, const void *tr,
                          const kplus_mldsa_message_t *message) {
  uint8_t hash = (uint8_t)message->form;
  kplus_kmac_seed(kmac, kKmacShake256, tr, kHashBytes,
                  (uint32_t)message->context_length << 8 | (hash != 0));
  kplus_kmac_absorb(kmac, message->context, message->context_length);
  if (hash) {
    kplus_kmac_absorb(kmac, kHashOid, sizeof kHashOid);
    kplus_kmac_absorb(kmac, &hash, 1);
  }
  kplus_kmac_absorb(kmac, message->bytes, message->length);
}

void kplus_hash_message(kplus_kmac_t *kmac, const void *tr,
                        const kplus_mldsa_message_t *message,
                        uint32_t mu[kHashWords]) {
  if (message->form == kKplusMu) {
    kplus_copy(mu, message->bytes, kHashBytes);
  } else {
    kplus_absorb_message(kmac, tr, message);
    kplus_kmac_finish(kmac, mu, kHashWords);
  }
}
