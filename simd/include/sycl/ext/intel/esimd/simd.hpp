#pragma once

#include <cstdint>
#include <iosfwd>
#include <sycl/ext/intel/esimd/detail/operators.hpp>
#include <sycl/ext/intel/esimd/detail/simd_obj_impl.hpp>
#include <sycl/ext/intel/esimd/simd_view.hpp>
#include <type_traits>

#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd {

// N elements of type T, which one work-item computes on together.
template <class T, int N>
class simd : public detail::simd_obj_impl<T, N, simd<T, N>> {
 public:
  using detail::simd_obj_impl<T, N, simd>::simd_obj_impl;
  simd() = default;

  // Element i is base + i * step.
  SYCLEMU_SIMD_INLINE simd(T base, T step) {
    using Wide = detail::lanes::Wide<T>;
    simd<Wide, N> ramp;
    SYCLEMU_UNROLL
    for (int i = 0; i < N; ++i) detail::Lanes(ramp)[i] = static_cast<Wide>(i);
    *this = ramp * static_cast<Wide>(step) + static_cast<Wide>(base);
  }

  // These load as copy_from does.
  template <
      class Options = element_aligned_tag,
      std::enable_if_t<std::is_class_v<Options> && !std::is_convertible_v<Options, T>, int> = 0>
  SYCLEMU_SIMD_INLINE simd(const T* from, Options options = {},
                           detail::CallSite site = detail::CallSite::Here()) {
    this->copy_from(from, options, site);
  }
  template <class Accessor, class Options = element_aligned_tag, detail::IfAccessor<Accessor> = 0>
  SYCLEMU_SIMD_INLINE simd(const Accessor& from, uint64_t byte_offset, Options options = {},
                           detail::CallSite site = detail::CallSite::Here()) {
    this->copy_from(from, byte_offset, options, site);
  }
};

namespace detail {

// simd_mask<N>. An element that is not zero is set, and comparisons give 0 and 1.
template <class T, int N>
class simd_mask_impl : public simd_obj_impl<T, N, simd_mask_impl<T, N>> {
 public:
  using simd_obj_impl<T, N, simd_mask_impl>::simd_obj_impl;
  simd_mask_impl() = default;

  template <class U, std::enable_if_t<std::is_same_v<U, T>, int> = 0>
  SYCLEMU_SIMD_INLINE explicit simd_mask_impl(const U* from, CallSite site = CallSite::Here()) {
    this->copy_from(from, element_aligned, site);
  }
};

}  // namespace detail

template <int N>
using mask_type_t = typename simd_mask<N>::raw_vector_type;

// Prints {1, 2, 3}. A simd of one element prints as a scalar.
template <class Char, class Traits, class T, int N, std::enable_if_t<(N > 1), int> = 0>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const simd<T, N>& vector) {
  for (int i = 0; i < N; ++i) {
    out << (i == 0 ? "{" : ", ") << +static_cast<detail::lanes::Wide<T>>(vector[i]);
  }
  return out << "}";
}

template <class To, class From, int N>
SYCLEMU_SIMD_INLINE simd<To, N> convert(const simd<From, N>& value) {
  return value;
}

}  // namespace sycl::ext::intel::esimd
