// Defines each function of vector_library.h at every width that g++ may call, under the names of
// x86-64's vector function ABI. libmvec's own widths round differently from one another, and a
// work-item's result must not depend on its place in a loop. So every width here goes to the widest
// that the CPU has.
#ifdef __x86_64__

#include <immintrin.h>

// Only a program built for AVX2 comes here.
#define SYCLEMU_256 [[gnu::target("avx2")]]
#define SYCLEMU_512 [[gnu::target("avx512f")]]

namespace {

// Fills the spare lanes. It is a special case of no function, so it takes no slow path.
constexpr double kSpare = 0.5;

template <__m512d Function(__m512d)>
SYCLEMU_512 __m256d InLowerHalf(__m256d x) {
  const __m512d all =
      Function(__builtin_shufflevector(x, _mm256_set1_pd(kSpare), 0, 1, 2, 3, 4, 5, 6, 7));
  return __builtin_shufflevector(all, all, 0, 1, 2, 3);
}

}  // namespace

// libmvec's functions are weak, so that toolchains with an older glibc still link.
#define SYCLEMU_DEFINE(name)                                                                     \
  extern "C" {                                                                                   \
  [[gnu::weak]] SYCLEMU_256 __m256d _ZGVdN4v_##name(__m256d x);                                  \
  [[gnu::weak]] SYCLEMU_512 __m512d _ZGVeN8v_##name(__m512d x);                                  \
  SYCLEMU_512 __m512d _ZGVeN8v_syclemu_##name(__m512d x) { return _ZGVeN8v_##name(x); }          \
  SYCLEMU_256 __m256d _ZGVdN4v_syclemu_##name(__m256d x) {                                       \
    return __builtin_cpu_supports("avx512f") ? InLowerHalf<_ZGVeN8v_##name>(x)                   \
                                             : _ZGVdN4v_##name(x);                               \
  }                                                                                              \
  SYCLEMU_256 __m128d _ZGVbN2v_syclemu_##name(__m128d x) {                                       \
    return _mm256_castpd256_pd128(_ZGVdN4v_syclemu_##name(__m256d{x[0], x[1], kSpare, kSpare})); \
  }                                                                                              \
  SYCLEMU_256 double syclemu_##name(double x) {                                                  \
    return _ZGVdN4v_syclemu_##name(__m256d{x, kSpare, kSpare, kSpare})[0];                       \
  }                                                                                              \
  }

SYCLEMU_DEFINE(cos)
SYCLEMU_DEFINE(erf)
SYCLEMU_DEFINE(erfc)
SYCLEMU_DEFINE(sin)
SYCLEMU_DEFINE(tan)

#endif
