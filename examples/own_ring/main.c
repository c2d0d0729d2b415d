// A product in a ring that no preset names. This command writes its files:
//
//   kplus export DIR --name prime653 -n 653 -q 4621 --modulus x^n-x-1 -b 1

#include "kplus/ring_prime653.h"
#include "sim.h"

static kplus_ring_prime653_a_t a;
static kplus_ring_prime653_b_t b;
static kplus_ring_prime653_workspace_t workspace;
static kplus_ring_prime653_product_t product;

int main(void) {
  kplus_otbn_t otbn;
  if (kplus_otbn_open(&otbn) != kKplusOk) return 1;

  // In this ring, X^653 is X + 1.
  a.coefficients[KPLUS_RING_PRIME653_N - 1] = -42;
  b.coefficients[1] = -1;
  if (kplus_ring_prime653_mul(&otbn, &a, &b, &workspace, &product) != kKplusOk)
    return 1;
  sim_print("-42 X^652 * -X = ");
  sim_print_number(product.coefficients[0]);
  sim_print(" + ");
  sim_print_number(product.coefficients[1]);
  sim_print(" X\n");

  // The driver refuses an operand that is past its bound.
  b.coefficients[1] = KPLUS_RING_PRIME653_B_BOUND + 1;
  if (kplus_ring_prime653_mul(&otbn, &a, &b, &workspace, &product) !=
      kKplusOutOfRange)
    return 1;
  sim_print("2 X is out of range\n");
  return kplus_otbn_close(&otbn) != kKplusOk;
}
