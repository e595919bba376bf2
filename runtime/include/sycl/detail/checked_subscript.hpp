// An accessor's subscripts under --check, which compares each with the accessor's range.
#pragma once

#include <cstddef>
#include <sycl/id.hpp>
#include <sycl/range.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/check.h"

namespace sycl::detail {

template <int D>
[[gnu::noinline]] void NoteBadSubscript(const void* element, size_t element_bytes,
                                        const void* first, id<D> index, range<D> size,
                                        range<D> whole) {
  syclemu::intrinsics::host::Subscripts at = {element, element_bytes, first, D, {}, {}, {}};
  for (int d = 0; d < D; ++d) {
    at.index[d] = index[d];
    at.range[d] = size[d];
    at.whole[d] = whole[d];
  }
  syclemu::intrinsics::host::NoteBadSubscripts(at);
}

// `size` is the accessor's range, and `whole` its buffer's.
template <class T, int D>
SYCLEMU_INLINE T* CheckedAddress(T* first, const id<D>& index, const range<D>& size,
                                 const range<D>& whole) {
  T* const element = first + Linearize(index, whole);
  if (index[0] >= size[0] || (D > 1 && index[D / 2] >= size[D / 2]) ||
      (D > 2 && index[D - 1] >= size[D - 1])) {
    NoteBadSubscript(const_cast<const std::remove_cv_t<T>*>(element), sizeof(T),
                     const_cast<const std::remove_cv_t<T>*>(first), index, size, whole);
  }
  return element;
}

// What the first `Given` subscripts of `a[i][j][k]` give. Element::At makes the result.
template <class T, class Element, int D, int Given>
struct CheckedSubscript {
  SYCLEMU_INLINE decltype(auto) operator[](size_t next) const {
    id<D> longer = index;
    longer[Given] = next;
    if constexpr (Given + 1 == D) {
      return Element::At(CheckedAddress(first, longer, size, whole));
    } else {
      return CheckedSubscript<T, Element, D, Given + 1>{first, longer, size, whole};
    }
  }

  T* first;
  id<D> index;
  range<D> size;
  range<D> whole;
};

}  // namespace sycl::detail
