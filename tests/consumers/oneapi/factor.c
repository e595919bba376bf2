#include <mkl.h>

/* This is valid only as C. */
float Factor(void) {
  float* new = mkl_malloc(sizeof(float), 128);
  *new = (uintptr_t)new % 128 == 0 ? 3 : 0;
  const float factor = *new;
  mkl_free(new);
  return factor;
}
