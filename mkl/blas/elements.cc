#include "mkl/blas/elements.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace syclemu::mkl {
namespace {

template <class To, class From>
[[gnu::always_inline]] inline To Cast(From value) {
  if constexpr (kIsNarrow<From>) {
    return Cast<To>(static_cast<float>(value));
  } else if constexpr (std::is_integral_v<To>) {
    // Indices are the only 64-bit integers, and are far below this bound.
    using Limits = std::numeric_limits<std::conditional_t<sizeof(To) == 8, int32_t, To>>;
    const double nearest = std::isnan(value) ? 0 : std::nearbyint(static_cast<double>(value));
    return static_cast<To>(std::clamp<double>(nearest, Limits::min(), Limits::max()));
  } else {
    return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): int8_t is a number.
  }
}

template <class To, class From>
[[gnu::always_inline]] inline void ConvertLoop(To* to, const From* from, int64_t length) {
  for (int64_t i = 0; i < length; ++i) to[i] = Cast<To>(from[i]);
}

// A product with a vector spends most of its time here, so the loop uses wider registers if it can.
template <class To, class From>
[[gnu::target("avx2")]] void ConvertLoopWithAvx2(To* to, const From* from, int64_t length) {
  ConvertLoop(to, from, length);
}

template <class To, class From>
void ConvertLines(const Lines& to, const Lines& from, int64_t length, int64_t count) {
  const bool avx2 = __builtin_cpu_supports("avx2");
  for (int64_t line = 0; line < count; ++line) {
    To* const out = static_cast<To*>(to.first) + line * to.pitch;
    const From* const in = static_cast<const From*>(from.first) + line * from.pitch;
    avx2 ? ConvertLoopWithAvx2(out, in, length) : ConvertLoop(out, in, length);
  }
}

}  // namespace

std::complex<double> Load(Type type, const void* element) {
  return WithType(type, [element]<class T>() -> std::complex<double> {
    const T value = *static_cast<const T*>(element);
    if constexpr (kIsComplex<T>) {
      return value;
    } else {
      return Cast<double>(value);
    }
  });
}

void Store(Type type, void* element, std::complex<double> value) {
  WithType(type, [&]<class T>() {
    if constexpr (kIsComplex<T>) {
      *static_cast<T*>(element) = static_cast<T>(value);
    } else {
      *static_cast<T*>(element) = Cast<T>(value.real());
    }
  });
}

void Convert(const Lines& to, const Lines& from, int64_t length, int64_t count) {
  if (to.pitch == length && from.pitch == length) {
    length *= count;
    count = 1;
  }
  WithType(to.type, [&]<class To>() {
    WithType(from.type, [&]<class From>() {
      if constexpr ((kIsReal<To> && !kIsComplex<From>) || (kIsReal<From> && !kIsComplex<To>)) {
        ConvertLines<To, From>(to, from, length, count);
      }
    });
  });
}

}  // namespace syclemu::mkl
