// What a kernel may call of the C library, besides the math that SPIR-V has instructions for.
// The device pass redirects a call of NAME to __syclemu_c_NAME.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "runtime/intrinsics/work_item.h"

// Weak, so that the optimiser keeps it although nothing calls it yet.
#define SYCLEMU_C_FUNCTION(Result, name) \
  extern "C" [[clang::sycl_external, gnu::weak]] Result __syclemu_c_##name

// NOLINTBEGIN(misc-definitions-in-headers, bugprone-reserved-identifier)
SYCLEMU_C_FUNCTION(void, __assert_fail)(const char* condition, const char* file, uint32_t line,
                                        const char* /*function*/) {
  syclemu::intrinsics::spirv::RecordFailure("assertion", condition, file, line);
}

SYCLEMU_C_FUNCTION(void*, __syclemu_device_global)(const uint64_t* key) {
  const auto* place = __syclemu_places();
  while (place->key != *key) ++place;
  return place->value;
}

#define SYCLEMU_ROUND_TO_INTEGER(name)                                                \
  SYCLEMU_C_FUNCTION(int64_t, l##name)(double x) { return __builtin_##name(x); }      \
  SYCLEMU_C_FUNCTION(int64_t, ll##name)(double x) { return __builtin_##name(x); }     \
  SYCLEMU_C_FUNCTION(int64_t, l##name##f)(float x) { return __builtin_##name##f(x); } \
  SYCLEMU_C_FUNCTION(int64_t, ll##name##f)(float x) { return __builtin_##name##f(x); }
SYCLEMU_ROUND_TO_INTEGER(rint)
SYCLEMU_ROUND_TO_INTEGER(round)

#define SYCLEMU_SINE_AND_COSINE(T, suffix)                              \
  SYCLEMU_C_FUNCTION(void, sincos##suffix)(T x, T * sine, T * cosine) { \
    *sine = __builtin_sin##suffix(x);                                   \
    *cosine = __builtin_cos##suffix(x);                                 \
  }
SYCLEMU_SINE_AND_COSINE(double, )
SYCLEMU_SINE_AND_COSINE(float, f)

#define SYCLEMU_DIVIDE(name, T) \
  SYCLEMU_C_FUNCTION(name##_t, name)(T a, T b) { return {a / b, a % b}; }
SYCLEMU_DIVIDE(div, int)
SYCLEMU_DIVIDE(ldiv, int64_t)
SYCLEMU_DIVIDE(lldiv, int64_t)

// The optimiser also makes this out of loops. `volatile` keeps it from doing so here.
SYCLEMU_C_FUNCTION(void*, memmove)(char* to, const volatile char* from, size_t size) {
  if (to < from) {
    for (size_t i = 0; i < size; ++i) to[i] = from[i];
  } else {
    while (size-- > 0) to[size] = from[size];
  }
  return to;
}

SYCLEMU_C_FUNCTION(const void*, memchr)(const unsigned char* bytes, int value, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    if (bytes[i] == static_cast<unsigned char>(value)) return bytes + i;
  }
  return nullptr;
}

SYCLEMU_C_FUNCTION(size_t, strlen)(const char* text) {
  size_t length = 0;
  while (static_cast<const volatile char*>(text)[length] != '\0') ++length;
  return length;
}

SYCLEMU_C_FUNCTION(int, memcmp)(const unsigned char* a, const unsigned char* b, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    if (a[i] != b[i]) return a[i] - b[i];
  }
  return 0;
}
// NOLINTEND(misc-definitions-in-headers, bugprone-reserved-identifier)

#undef SYCLEMU_DIVIDE
#undef SYCLEMU_SINE_AND_COSINE
#undef SYCLEMU_ROUND_TO_INTEGER
#undef SYCLEMU_C_FUNCTION
