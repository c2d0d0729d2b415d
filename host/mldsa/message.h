// From a message, in any of its forms, to mu.

#ifndef KPLUS_HOST_MLDSA_MESSAGE_H_
#define KPLUS_HOST_MLDSA_MESSAGE_H_

#include "../kmac.h"
#include "level.h"

// Whether the form, the lengths and the pointers agree. The functions below
// take no other message.
bool kplus_message_acceptable(const kplus_mldsa_message_t *message);

void kplus_hash_public_key(kplus_kmac_t *kmac, const level_t *level,
                           const uint8_t *public_key, uint32_t tr[kHashWords]);

// Starts a stream on tr, and then M' as Algorithms 2 and 4 form it.
void kplus_absorb_message(kplus_kmac_t *kmac, const void *tr,
                          const kplus_mldsa_message_t *message);

// `mu` may be `tr`, which is not read if the message is mu already.
void kplus_hash_message(kplus_kmac_t *kmac, const void *tr,
                        const kplus_mldsa_message_t *message,
                        uint32_t mu[kHashWords]);

#endif  // KPLUS_HOST_MLDSA_MESSAGE_H_
