// ESIMD's macros, tags and small type traits.
#pragma once

#include <cstdint>
#include <sycl/detail/kernel_attributes.hpp>
#include <type_traits>

#include "simd/lanes/element.h"

#define SYCL_ESIMD_FUNCTION
#define ESIMD_INLINE inline __attribute__((always_inline))
#define ESIMD_NOINLINE __attribute__((noinline))
#define ESIMD_NODEBUG
#define ESIMD_REGISTER(byte_offset)

// NOLINTBEGIN(bugprone-reserved-identifier): ESIMD programs use these names.
#define __ESIMD_API ESIMD_INLINE
#define __ESIMD_NS sycl::ext::intel::esimd
#define __ESIMD_DNS sycl::ext::intel::esimd::detail
#define __ESIMD_ENS sycl::ext::intel::experimental::esimd
#define __ESIMD_EDNS sycl::ext::intel::experimental::esimd::detail
#define __ESIMD_XMX_NS sycl::ext::intel::esimd::xmx

namespace sycl::ext::intel::esimd::detail {

// Vectors hold every element type as it is.
template <class T>
using __raw_t = T;
// NOLINTEND(bugprone-reserved-identifier)

namespace lanes = ::syclemu::lanes;

using tfloat32 = experimental::esimd::tfloat32;

constexpr bool isPowerOf2(unsigned value, unsigned limit = ~0U) {
  return (value & (value - 1)) == 0 && value <= limit;
}

template <unsigned N>
constexpr unsigned getNextPowerOf2() {
  unsigned power = N == 0 ? 0 : 1;
  while (power < N) power *= 2;
  return power;
}

template <int kBytes>
using uint_type_t = lanes::UnsignedOfSize<kBytes>;

template <class T>
using remove_cvref_t = std::remove_cv_t<std::remove_reference_t<T>>;

template <class T>
inline constexpr bool is_generic_floating_point_v = lanes::kIsFloat<T>;

template <class T>
inline constexpr bool is_valid_simd_elem_type_v =
    std::is_arithmetic_v<T> || lanes::kIsNarrowFloat<T>;

template <class T>
using is_esimd_scalar = std::is_arithmetic<T>;

template <class T>
inline constexpr bool kIsDword = std::is_integral_v<T> && sizeof(T) == 4;

// What a register of 32-bit lanes widens T to.
template <class T>
struct dword_type {
  using type = std::conditional_t<(std::is_integral_v<T> && sizeof(T) < 4),
                                  std::conditional_t<std::is_signed_v<T>, int, unsigned>, T>;
};

// The element type of T, or T itself if it is no vector.
template <class T, class = void>
struct element_type {
  using type = T;
};
template <class T>
struct element_type<T, std::void_t<typename T::element_type>> {
  using type = typename T::element_type;
};
template <class T>
using element_type_t = typename element_type<T>::type;

}  // namespace sycl::ext::intel::esimd::detail

namespace sycl::ext::intel::esimd {

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;

struct saturation_on_tag : std::true_type {};
struct saturation_off_tag : std::false_type {};
inline constexpr saturation_on_tag saturation_on{};
inline constexpr saturation_off_tag saturation_off{};

// What a caller promises of the address that a vector is copied from or to.
struct element_aligned_tag {
  template <class Vector, class Element = detail::element_type_t<Vector>>
  static constexpr unsigned alignment = alignof(Element);
};

struct vector_aligned_tag {
  template <class Vector>
  static constexpr unsigned alignment =
      detail::getNextPowerOf2<(sizeof(Vector) < 64 ? sizeof(Vector) : 64)>();
};

template <unsigned N>
struct overaligned_tag {
  static_assert(detail::isPowerOf2(N), "an alignment must be a power of two");
  template <class Vector>
  static constexpr unsigned alignment = N;
};

inline constexpr element_aligned_tag element_aligned{};
inline constexpr vector_aligned_tag vector_aligned{};
template <unsigned N>
inline constexpr overaligned_tag<N> overaligned{};

template <class T>
struct is_simd_flag_type : std::bool_constant<std::is_same_v<T, element_aligned_tag> ||
                                              std::is_same_v<T, vector_aligned_tag>> {};
template <unsigned N>
struct is_simd_flag_type<overaligned_tag<N>> : std::true_type {};
template <class T>
inline constexpr bool is_simd_flag_type_v = is_simd_flag_type<T>::value;

}  // namespace sycl::ext::intel::esimd
