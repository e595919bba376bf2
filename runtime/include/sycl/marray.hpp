#pragma once

#include <cstddef>
#include <sycl/aliases.hpp>
#include <sycl/detail/elementwise_operators.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

template <typename DataT, size_t NumElements>
class marray : detail::ElementwiseOperators<marray<DataT, NumElements>> {
  static_assert(NumElements > 0, "an marray has at least one element");

 public:
  using value_type = DataT;
  using reference = DataT&;
  using const_reference = const DataT&;
  using iterator = DataT*;
  using const_iterator = const DataT*;

  constexpr marray() = default;

  explicit constexpr marray(const DataT& value) {
    for (DataT& element : data_) element = value;
  }

  template <typename... Pieces,
            std::enable_if_t<detail::kPiecesFill<marray, Pieces...> &&
                                 (sizeof...(Pieces) > 1 || (detail::kIsScalar<Pieces> && ...)),
                             int> = 0>
  SYCLEMU_INLINE constexpr marray(const Pieces&... pieces) {
    DataT* next = data_;
    ((next = detail::AppendPiece(next, pieces)), ...);
  }

  template <typename T = DataT, std::enable_if_t<std::is_convertible_v<const T&, DataT>, int> = 0>
  constexpr marray& operator=(const T& value) {
    return *this = marray(static_cast<DataT>(value));
  }

  SYCLEMU_INLINE constexpr operator detail::ScalarIfSingle<DataT, NumElements>() const {
    return data_[0];
  }

  static constexpr size_t size() noexcept { return NumElements; }

  SYCLEMU_INLINE constexpr reference operator[](size_t index) { return data_[index]; }
  SYCLEMU_INLINE constexpr const_reference operator[](size_t index) const { return data_[index]; }

  constexpr iterator begin() { return data_; }
  constexpr const_iterator begin() const { return data_; }
  constexpr iterator end() { return data_ + NumElements; }
  constexpr const_iterator end() const { return data_ + NumElements; }

 private:
  DataT data_[NumElements]{};
};

template <typename T, typename... Others,
          typename = std::enable_if_t<(std::is_same_v<T, Others> && ...)>>
marray(T, Others...) -> marray<T, sizeof...(Others) + 1>;

}  // namespace sycl
