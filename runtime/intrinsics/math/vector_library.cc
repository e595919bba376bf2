// Defines each function of vector_library.h at every width that g++ may call, under the names of
// x86-64's vector function ABI. libmvec's own widths round differently from one another, and a
// work-item's result must not depend on its place in a loop. So every width here goes to the widest
// that the CPU has.
#ifdef __x86_64__

#include <immintrin.h>

#include "runtime/intrinsics/math/polynomial/trigonometric.h"

// Only a program built for AVX2 comes here.
#define SYCLEMU_256 [[gnu::target("avx2")]]
#define SYCLEMU_512 [[gnu::target("avx512f,avx512dq")]]

namespace {

// Fills the spare lanes. It is a special case of no function, so it takes no slow path.
constexpr float kSpare = 0.5f;

// The next wider vector that starts with x.
SYCLEMU_256 __m128 Widen(float x) { return _mm_setr_ps(x, kSpare, kSpare, kSpare); }
SYCLEMU_256 __m128d Widen(double x) { return _mm_setr_pd(x, kSpare); }
SYCLEMU_256 __m256 Widen(__m128 x) { return _mm256_setr_m128(x, _mm_set1_ps(kSpare)); }
SYCLEMU_256 __m256d Widen(__m128d x) { return _mm256_setr_m128d(x, _mm_set1_pd(kSpare)); }
SYCLEMU_512 __m512 Widen(__m256 x) {
  return __builtin_shufflevector(x, _mm256_set1_ps(kSpare), 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
                                 12, 13, 14, 15);
}
SYCLEMU_512 __m512d Widen(__m256d x) {
  return __builtin_shufflevector(x, _mm256_set1_pd(kSpare), 0, 1, 2, 3, 4, 5, 6, 7);
}

// The inverse.
SYCLEMU_256 float Narrow(__m128 x) { return x[0]; }
SYCLEMU_256 double Narrow(__m128d x) { return x[0]; }
SYCLEMU_256 __m128 Narrow(__m256 x) { return _mm256_castps256_ps128(x); }
SYCLEMU_256 __m128d Narrow(__m256d x) { return _mm256_castpd256_pd128(x); }
SYCLEMU_512 __m256 Narrow(__m512 x) {
  return __builtin_shufflevector(x, x, 0, 1, 2, 3, 4, 5, 6, 7);
}
SYCLEMU_512 __m256d Narrow(__m512d x) { return __builtin_shufflevector(x, x, 0, 1, 2, 3); }

SYCLEMU_512 __m512 Fma(__m512 a, float b, __m512 c) {
  return _mm512_fmadd_ps(a, _mm512_set1_ps(b), c);
}

template <__m512 Function(__m512)>
[[gnu::noinline]] SYCLEMU_512 __m512 Replace(__m512 result, __mmask16 lanes, __m512 x) {
  return _mm512_mask_mov_ps(result, lanes, Function(x));
}

// sin(x) or cos(x), half as fast again as libmvec's, which is left the large arguments.
template <bool Cosine, __m512 ForLarge(__m512)>
SYCLEMU_512 __m512 Wave(__m512 x) {
  using syclemu::intrinsics::polynomial::kSine;
  constexpr float kInversePi = 0x1.45f306p-2f;
  const __m512 angle = _mm512_abs_ps(x);
  const __m512 shift = _mm512_set1_ps(0x1.8p23f);
  const __m512 shifted =
      Cosine ? Fma(angle, kInversePi, _mm512_set1_ps(0.5f)) + shift : Fma(angle, kInversePi, shift);
  const __m512 k = Cosine ? shifted - shift - 0.5f : shifted - shift;
  const __m512 r = Fma(k, 0x1.ee59dap-49f, Fma(k, 0x1.777a5cp-24f, Fma(k, -0x1.921fb6p1f, angle)));
  const __m512 z = r * r;
  __m512 sum = _mm512_set1_ps(kSine[3]);
  for (int i = 2; i >= 0; --i) sum = _mm512_fmadd_ps(sum, z, _mm512_set1_ps(kSine[i]));
  constexpr int kSmallerMagnitude = 2;
  const __m512 sine =
      _mm512_range_ps(_mm512_fmadd_ps(r * z, sum, r), _mm512_set1_ps(1), kSmallerMagnitude);
  const auto odd = __builtin_bit_cast(__m512, __builtin_bit_cast(__v16su, shifted) << 31);
  __m512 result = _mm512_xor_ps(sine, odd);
  if (!Cosine) result = _mm512_xor_ps(result, _mm512_xor_ps(x, angle));
  const __mmask16 large = _mm512_cmp_ps_mask(angle, _mm512_set1_ps(0x1p17f), _CMP_NLT_UQ);
  return large == 0 ? result : Replace<ForLarge>(result, large, x);
}

}  // namespace

// `b`, `d` and `e` are the ABI's prefixes for 128, 256 and 512 bits. What follows them is the
// function for 512 bits. libmvec's are weak, so that toolchains with an older glibc still link.
#define SYCLEMU_DEFINE(name, T, T128, T256, T512, b, d, e, ...)                               \
  extern "C" {                                                                                \
  [[gnu::weak]] SYCLEMU_256 T256 d##name(T256 x);                                             \
  [[gnu::weak]] SYCLEMU_512 T512 e##name(T512 x);                                             \
  SYCLEMU_512 T512 e##syclemu_##name(T512 x) { return __VA_ARGS__(x); }                       \
  SYCLEMU_512 static T256 Through512_##name(T256 x) { return Narrow(__VA_ARGS__(Widen(x))); } \
  SYCLEMU_256 T256 d##syclemu_##name(T256 x) {                                                \
    return __builtin_cpu_supports("avx512dq") ? Through512_##name(x) : d##name(x);            \
  }                                                                                           \
  SYCLEMU_256 T128 b##syclemu_##name(T128 x) { return Narrow(d##syclemu_##name(Widen(x))); }  \
  SYCLEMU_256 T syclemu_##name(T x) { return Narrow(b##syclemu_##name(Widen(x))); }           \
  }
#define SYCLEMU_FLOAT_BY(name, ...) \
  SYCLEMU_DEFINE(name, float, __m128, __m256, __m512, _ZGVbN4v_, _ZGVdN8v_, _ZGVeN16v_, __VA_ARGS__)
#define SYCLEMU_FLOAT(name) SYCLEMU_FLOAT_BY(name, _ZGVeN16v_##name)
#define SYCLEMU_DOUBLE(name)                                                               \
  SYCLEMU_DEFINE(name, double, __m128d, __m256d, __m512d, _ZGVbN2v_, _ZGVdN4v_, _ZGVeN8v_, \
                 _ZGVeN8v_##name)

SYCLEMU_FLOAT(asinhf)
SYCLEMU_FLOAT(atanhf)
SYCLEMU_FLOAT_BY(cosf, Wave<true, _ZGVeN16v_cosf>)
SYCLEMU_FLOAT_BY(sinf, Wave<false, _ZGVeN16v_sinf>)
SYCLEMU_FLOAT(tanf)
SYCLEMU_DOUBLE(asinh)
SYCLEMU_DOUBLE(atanh)
SYCLEMU_DOUBLE(cos)
SYCLEMU_DOUBLE(erf)
SYCLEMU_DOUBLE(erfc)
SYCLEMU_DOUBLE(sin)
SYCLEMU_DOUBLE(tan)

#endif
