#pragma once

// The element types and sizes that Intel's matrix engines (XMX) can multiply.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/info/info_desc.hpp>
#include <type_traits>
#include <vector>

namespace sycl::ext::oneapi::experimental::matrix {

namespace precision {
// Names the elements of a matrix that holds floats and multiplies their upper 19 bits.
class tf32 {
 public:
  tf32() = delete;
};
}  // namespace precision

enum class matrix_type {
  bf16,
  fp16,
  tf32,
  fp32,
  fp64,
  sint8,
  sint16,
  sint32,
  sint64,
  uint8,
  uint16,
  uint32,
  uint64
};

// Of each size and its maximum, one is zero.
struct combination {
  size_t max_msize, max_nsize, max_ksize;
  size_t msize, nsize, ksize;
  matrix_type atype, btype, ctype, dtype;
};

}  // namespace sycl::ext::oneapi::experimental::matrix

namespace sycl::ext::oneapi::experimental::info::device {
SYCLEMU_INFO(device, matrix_combinations, std::vector<matrix::combination>);
}  // namespace sycl::ext::oneapi::experimental::info::device

namespace sycl::detail::xmx {

using ext::oneapi::experimental::matrix::combination;
using ext::oneapi::experimental::matrix::matrix_type;
using ext::oneapi::experimental::matrix::precision::tf32;

template <typename T>
constexpr matrix_type TypeOf() {
  if constexpr (std::is_same_v<T, ext::oneapi::bfloat16>)
    return matrix_type::bf16;
  else if constexpr (std::is_same_v<T, half>)
    return matrix_type::fp16;
  else if constexpr (std::is_same_v<T, tf32>)
    return matrix_type::tf32;
  else if constexpr (std::is_same_v<T, float>)
    return matrix_type::fp32;
  else if constexpr (std::is_same_v<T, int32_t>)
    return matrix_type::sint32;
  else {
    static_assert(std::is_integral_v<T> && sizeof(T) == 1,
                  "no Intel GPU multiplies matrices of this type");
    return std::is_signed_v<T> ? matrix_type::sint8 : matrix_type::uint8;
  }
}

// Calls `visit` with each combination of an engine that is `width` lanes wide: 16, 8, or 0 for
// none.
template <typename Visit>
constexpr void ForEachCombination(size_t width, Visit visit) {
  using Type = matrix_type;
  struct Size {
    size_t m, n, k;
  };
  if (width == 0) return;
  for (const Type a : {Type::uint8, Type::sint8}) {
    for (const Type b : {Type::uint8, Type::sint8}) {
      visit(combination{8, 0, 0, 0, width, 32, a, b, Type::sint32, Type::sint32});
    }
  }
  if (width == 8) {
    for (const Type in : {Type::fp16, Type::bf16}) {
      visit(combination{8, 0, 0, 0, 8, 16, in, in, Type::fp32, Type::fp32});
    }
    visit(combination{0, 0, 0, 32, 32, 16, Type::bf16, Type::bf16, Type::fp32, Type::fp32});
    return;
  }
  for (const Type in : {Type::fp16, Type::bf16}) {
    for (const Type d : {Type::fp32, in}) {
      for (const Type c : {Type::fp32, in}) {
        visit(combination{8, 0, 0, 0, 16, 16, in, in, c, d});
        for (const Size size :
             {Size{16, 16, 16}, {1, 64, 16}, {32, 64, 16}, {1, 64, 32}, {32, 64, 32}}) {
          visit(combination{0, 0, 0, size.m, size.n, size.k, in, in, c, d});
        }
      }
    }
  }
  visit(combination{8, 0, 0, 0, 16, 8, Type::tf32, Type::tf32, Type::fp32, Type::fp32});
}

template <typename A, typename B, typename C, typename D>
constexpr bool CanMultiply(size_t width, size_t m, size_t n, size_t k) {
  bool found = false;
  ForEachCombination(width, [&](const combination& c) {
    found = found || ((m <= c.max_msize || m == c.msize) && n == c.nsize && k == c.ksize &&
                      c.atype == TypeOf<A>() && c.btype == TypeOf<B>() && c.ctype == TypeOf<C>() &&
                      c.dtype == TypeOf<D>());
  });
  return found;
}

}  // namespace sycl::detail::xmx
