// Run with --limit 100000000.

#include "case.h"

int main(void) {
  kplus_mldsa_stream_t stream = {0};
  EXPECT(kplus_otbn_open(&otbn) == kKplusOk);
  EXPECT(kplus_mldsa_stream_finish(&stream, mu) == kKplusBadSequence);
  EXPECT(kplus_mldsa_stream_start(&stream, &kplus_mldsa44, sk, sizeof sk, 0,
                                  0) == kKplusOk);
  // Whatever a second start answers, KMAC is free after the finish.
  kplus_status_t status =
      kplus_mldsa_stream_start(&stream, &kplus_mldsa44, sk, sizeof sk, 0, 0);
  EXPECT(status != 0);
  status = kplus_mldsa_stream_finish(&stream, mu);
  EXPECT(status != 0);
  EXPECT(kplus_mldsa_keygen(&mldsa, seed, pk, sk) == kKplusOk);
  return 0;
}
