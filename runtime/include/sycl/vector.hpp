#pragma once

#include <cstddef>
#include <sycl/access/access.hpp>
#include <sycl/aliases.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/detail/swizzle.hpp>
#include <sycl/detail/vec_interface.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

// Most members are in detail::VecInterface, and the operators in detail::ElementwiseOperators.
template <typename DataT, int NumElements>
class vec : public detail::VecInterface<vec<DataT, NumElements>, DataT, NumElements> {
  using Interface = detail::VecInterface<vec, DataT, NumElements>;

 public:
  vec() = default;

  template <int N = NumElements, std::enable_if_t<(N > 1), int> = 0>
  SYCLEMU_INLINE explicit constexpr vec(const DataT& value) : data_{} {
    for (int i = 0; i < NumElements; ++i) data_[i] = value;
  }
  template <int N = NumElements, std::enable_if_t<N == 1, int> = 0>
  SYCLEMU_INLINE constexpr vec(const DataT& value) : data_{value} {}
  // As in DPC++, `vec<float, 1>{an_int}` is no narrowing.
  template <class Number,
            std::enable_if_t<NumElements == 1 && std::is_arithmetic_v<Number> &&
                                 std::is_arithmetic_v<DataT> && !std::is_same_v<Number, DataT>,
                             int> = 0>
  SYCLEMU_INLINE constexpr vec(Number value) : data_{static_cast<DataT>(value)} {}

  template <typename First, typename... Pieces,
            std::enable_if_t<(sizeof...(Pieces) > 0) && detail::kPiecesFill<vec, First, Pieces...>,
                             int> = 0>
  SYCLEMU_INLINE constexpr vec(const First& first, const Pieces&... pieces) : data_{} {
    DataT* next = detail::AppendPiece(data_, first);
    ((next = detail::AppendPiece(next, pieces)), ...);
  }

  template <
      typename Stored, int... Indexes,
      std::enable_if_t<detail::kHasShapeOf<vec, detail::Swizzle<Stored, Indexes...>>, int> = 0>
  SYCLEMU_INLINE constexpr vec(const detail::Swizzle<Stored, Indexes...>& view)
      : data_{view.data_[Indexes]...} {}

  template <typename T = DataT, std::enable_if_t<std::is_convertible_v<const T&, DataT>, int> = 0>
  SYCLEMU_INLINE constexpr vec& operator=(const T& value) {
    return *this = vec(static_cast<DataT>(value));
  }

  SYCLEMU_INLINE constexpr DataT& operator[](int index) { return data_[index]; }
  SYCLEMU_INLINE constexpr const DataT& operator[](int index) const { return data_[index]; }

  template <int... Indexes,
            typename = std::enable_if_t<detail::kAreIndexesOf<NumElements, Indexes...>>>
  SYCLEMU_INLINE constexpr detail::Swizzle<DataT, Indexes...> swizzle() {
    return Select<Indexes...>();
  }
  template <int... Indexes,
            typename = std::enable_if_t<detail::kAreIndexesOf<NumElements, Indexes...>>>
  SYCLEMU_INLINE constexpr detail::Swizzle<const DataT, Indexes...> swizzle() const {
    return Select<Indexes...>();
  }

  void load(size_t offset, const DataT* pointer) {
    for (int i = 0; i < NumElements; ++i) data_[i] = pointer[offset * NumElements + i];
  }
  template <typename T, access::address_space Space, access::decorated Decorated,
            typename = std::enable_if_t<std::is_same_v<const T, const DataT>>>
  void load(size_t offset, multi_ptr<T, Space, Decorated> pointer) {
    load(offset, &*pointer);
  }
  template <int Dimensions, access_mode Mode, target Target, access::placeholder P>
  void load(size_t offset, const accessor<DataT, Dimensions, Mode, Target, P>& from) {
    load(offset, from.template get_multi_ptr<access::decorated::no>());
  }

 private:
  friend Interface;

  // Unlike swizzle(), these can name the padding after three elements.
  template <int... Indexes>
  SYCLEMU_INLINE constexpr auto Select() {
    return detail::Swizzle<DataT, Indexes...>(data_);
  }
  template <int... Indexes>
  SYCLEMU_INLINE constexpr auto Select() const {
    return detail::Swizzle<const DataT, Indexes...>(data_);
  }

  alignas(Interface::byte_size() < 64 ? Interface::byte_size()
                                      : 64) DataT data_[Interface::kStored];
};

template <typename T, typename... Others,
          typename = std::enable_if_t<(std::is_same_v<T, Others> && ...)>>
vec(T, Others...) -> vec<T, sizeof...(Others) + 1>;

}  // namespace sycl
