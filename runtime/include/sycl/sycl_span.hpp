// std::span for programs in C++17. It is the same class in every language version, so that they can
// be linked together.
#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

inline constexpr size_t dynamic_extent = static_cast<size_t>(-1);

template <class T, size_t Extent = dynamic_extent>
class span;

namespace detail {

// The size of a contiguous container, when its type gives it.
template <class Container>
inline constexpr size_t kExtentOf = dynamic_extent;
template <class T, size_t N>
inline constexpr size_t kExtentOf<T[N]> = N;
template <class T, size_t N>
inline constexpr size_t kExtentOf<std::array<T, N>> = N;
template <class T, size_t N>
inline constexpr size_t kExtentOf<span<T, N>> = N;

template <class Container>
inline constexpr size_t kExtentOfReference =
    kExtentOf<std::remove_cv_t<std::remove_reference_t<Container>>>;

template <class Container>
using ContainedElement = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>;

template <class Iterator>
using PointeeOf = std::remove_reference_t<decltype(*std::declval<Iterator&>())>;

}  // namespace detail

template <class T, size_t Extent>
class span {
  template <class U>
  static constexpr bool kHolds = std::is_convertible_v<U (*)[], T (*)[]>;

  // Whether Container's type shows that it fits, or leaves that to run time.
  template <class Container, size_t N = detail::kExtentOfReference<Container>>
  static constexpr bool kFits = Extent == dynamic_extent || N == Extent;
  template <class Container>
  static constexpr bool kMayFit =
      !kFits<Container> && detail::kExtentOfReference<Container> == dynamic_extent;

  template <class Container, bool Enabled>
  using IfContainer = std::enable_if_t<Enabled && kHolds<detail::ContainedElement<Container>>,
                                       decltype(std::size(std::declval<Container&>()))>;

 public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = std::reverse_iterator<iterator>;

  static constexpr size_t extent = Extent;

  template <size_t N = Extent, std::enable_if_t<N == 0 || N == dynamic_extent, int> = 0>
  constexpr span() noexcept : span(static_cast<T*>(nullptr), size_t{0}) {}

  constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  template <class It,
            std::enable_if_t<std::is_class_v<It> && kHolds<detail::PointeeOf<It>>, int> = 0>
  constexpr span(It first, size_t count) : span(first.operator->(), count) {}
  template <class It, std::enable_if_t<kHolds<detail::PointeeOf<It>>, int> = 0>
  constexpr span(It first, It last) : span(first, static_cast<size_t>(last - first)) {}

  template <class Container, IfContainer<Container, kFits<Container>> = 0>
  constexpr span(Container&& container)  // NOLINT(bugprone-forwarding-reference-overload)
      : span(std::data(container), std::size(container)) {}
  template <class Container, IfContainer<Container, kMayFit<Container>> = 0>
  constexpr explicit span(Container&& container)  // NOLINT(bugprone-forwarding-reference-overload)
      : span(std::data(container), std::size(container)) {}

  SYCLEMU_INLINE constexpr T* data() const noexcept { return data_; }
  SYCLEMU_INLINE constexpr size_t size() const noexcept {
    return Extent == dynamic_extent ? size_ : Extent;
  }
  constexpr size_t size_bytes() const noexcept { return size() * sizeof(T); }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

  SYCLEMU_INLINE constexpr T& operator[](size_t index) const { return data_[index]; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return data_; }
  constexpr iterator end() const noexcept { return data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }

  constexpr span<T> first(size_t count) const { return {data_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }

  template <size_t Count>
  constexpr span<T, Count> first() const {
    return subspan<0, Count>();
  }
  template <size_t Count>
  constexpr span<T, Count> last() const {
    static_assert(Count <= Extent, "The part is longer than the span");
    return {end() - Count, Count};
  }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr auto subspan() const {
    static_assert(Offset <= Extent && (Count == dynamic_extent || Count <= Extent - Offset),
                  "The part passes the end of the span");
    constexpr bool kToEnd = Count == dynamic_extent && Extent != dynamic_extent;
    return span<T, kToEnd ? Extent - Offset : Count>(subspan(Offset, Count));
  }

 private:
  T* data_;
  size_t size_;
};

template <class Container>
span(Container&&)
    -> span<detail::ContainedElement<Container>, detail::kExtentOfReference<Container>>;
template <class It, class EndOrSize>
span(It, EndOrSize) -> span<detail::PointeeOf<It>>;

template <class T, size_t N>
span<const std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_bytes(span<T, N> s) noexcept {
  return {reinterpret_cast<const std::byte*>(s.data()), s.size_bytes()};
}

template <class T, size_t N, std::enable_if_t<!std::is_const_v<T>, int> = 0>
span<std::byte, N == dynamic_extent ? N : N * sizeof(T)> as_writable_bytes(span<T, N> s) noexcept {
  return {reinterpret_cast<std::byte*>(s.data()), s.size_bytes()};
}

}  // namespace sycl
