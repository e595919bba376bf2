#pragma once

#include <cstddef>
#include <iterator>
#include <sycl/id.hpp>
#include <type_traits>

namespace sycl::detail {

// Walks a box of a multi-dimensional buffer in row-major order.
template <class T, int Dimensions>
class RangedIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  RangedIterator() = default;
  RangedIterator(T* first, const range<Dimensions>& box, const range<Dimensions>& buffer)
      : first_(first), box_(box), buffer_(buffer) {}

  template <class U, std::enable_if_t<std::is_same_v<const U, T> && !std::is_same_v<U, T>, int> = 0>
  RangedIterator(const RangedIterator<U, Dimensions>& other)
      : first_(other.first_),
        box_(other.box_),
        buffer_(other.buffer_),
        position_(other.position_) {}

  reference operator*() const {
    if (box_ == buffer_) return first_[position_];
    return first_[Linearize(Delinearize<id<Dimensions>>(position_, box_), buffer_)];
  }
  pointer operator->() const { return &**this; }
  reference operator[](difference_type n) const { return *(*this + n); }

  RangedIterator& operator+=(difference_type n) {
    position_ += n;
    return *this;
  }
  RangedIterator& operator-=(difference_type n) { return *this += -n; }
  RangedIterator& operator++() { return *this += 1; }
  RangedIterator& operator--() { return *this -= 1; }
  RangedIterator operator++(int) { return ++*this - 1; }
  RangedIterator operator--(int) { return --*this + 1; }

  friend RangedIterator operator+(RangedIterator it, difference_type n) { return it += n; }
  friend RangedIterator operator+(difference_type n, RangedIterator it) { return it += n; }
  friend RangedIterator operator-(RangedIterator it, difference_type n) { return it -= n; }
  friend difference_type operator-(const RangedIterator& a, const RangedIterator& b) {
    return a.position_ - b.position_;
  }

  friend bool operator==(const RangedIterator& a, const RangedIterator& b) { return a - b == 0; }
  friend bool operator!=(const RangedIterator& a, const RangedIterator& b) { return a - b != 0; }
  friend bool operator<(const RangedIterator& a, const RangedIterator& b) { return a - b < 0; }
  friend bool operator>(const RangedIterator& a, const RangedIterator& b) { return a - b > 0; }
  friend bool operator<=(const RangedIterator& a, const RangedIterator& b) { return a - b <= 0; }
  friend bool operator>=(const RangedIterator& a, const RangedIterator& b) { return a - b >= 0; }

 private:
  friend class RangedIterator<const T, Dimensions>;

  T* first_ = nullptr;
  range<Dimensions> box_;
  range<Dimensions> buffer_;
  difference_type position_ = 0;
};

}  // namespace sycl::detail
