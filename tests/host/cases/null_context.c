#include "case.h"

int main(void) {
  kplus_mldsa_stream_t stream;
  EXPECT(kplus_mldsa_stream_start(&stream, &kplus_mldsa44, pk, sizeof pk, 0,
                                  5) == kKplusBadArgument);
  return 0;
}
