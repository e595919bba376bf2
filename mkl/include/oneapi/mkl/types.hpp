#pragma once

#include <mkl_version.h>

#include <complex>
#include <cstdint>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace oneapi::mkl {

using bfloat16 = sycl::ext::oneapi::bfloat16;

enum class transpose : char { nontrans = 0, trans = 1, conjtrans = 3, N = 0, T = 1, C = 3 };
enum class uplo : char { upper = 0, lower = 1, U = 0, L = 1 };
enum class diag : char { nonunit = 0, unit = 1, N = 0, U = 1 };
enum class side : char { left = 0, right = 1, L = 0, R = 1 };
enum class layout : char { row_major = 0, col_major = 1, R = 0, C = 1 };
enum class index_base : char { zero = 0, one = 1 };

// A scalar argument. A pointer to USM is read when the call runs, and any other pointer at once.
template <class T>
class value_or_pointer {
 public:
  template <class U, std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  value_or_pointer(U value) : value_(static_cast<T>(value)) {}
  value_or_pointer(const T* pointer) : pointer_(pointer), is_pointer_(true) {}

  bool is_pointer() const { return is_pointer_; }
  T value() const { return value_; }
  const T* pointer() const { return pointer_; }

 private:
  T value_ = T();
  const T* pointer_ = nullptr;
  bool is_pointer_ = false;
};

namespace blas {

// A mode permits less precise arithmetic. This library always uses the operands' own precision.
enum class compute_mode : std::uint64_t {
  unset = 0,
  float_to_bf16 = 0x1,
  float_to_bf16x2 = 0x2,
  float_to_bf16x3 = 0x4,
  float_to_tf32 = 0x10,
  complex_3m = 0x10000,
  any = 0xffffffff,
  standard = std::uint64_t{1} << 61,
  prefer_alternate = std::uint64_t{1} << 62,
};

constexpr compute_mode operator|(compute_mode a, compute_mode b) {
  return static_cast<compute_mode>(static_cast<std::uint64_t>(a) | static_cast<std::uint64_t>(b));
}

constexpr compute_mode& operator|=(compute_mode& a, compute_mode b) { return a = a | b; }

}  // namespace blas
}  // namespace oneapi::mkl
