// sycl_ext_oneapi_sub_group_mask: a bit for each lane of the largest sub-group of the kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/functional.hpp>
#include <sycl/id.hpp>
#include <sycl/sub_group.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl::ext::oneapi {

struct sub_group_mask {
  static constexpr size_t max_bits = 64;

  class reference {
   public:
    reference(sub_group_mask& mask, size_t position) : mask_(mask), position_(position) {}
    reference(const reference&) = default;

    reference& operator=(bool value) {
      mask_.set(position_, value);
      return *this;
    }
    reference& operator=(const reference& other) {  // NOLINT(bugprone-unhandled-self-assignment)
      return *this = static_cast<bool>(other);
    }
    operator bool() const { return mask_.test(position_); }
    bool operator~() const { return !*this; }
    reference& flip() { return *this = ~*this; }

   private:
    sub_group_mask& mask_;
    size_t position_;
  };

  sub_group_mask() = default;
  sub_group_mask(unsigned long long bits) : bits_(bits & Low(size_)) {}
  template <class T, size_t N, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  sub_group_mask(const marray<T, N>& bits) {
    insert_bits(bits);
  }

  bool operator[](id<1> position) const { return test(position); }
  reference operator[](id<1> position) { return {*this, position}; }
  bool test(id<1> position) const { return (bits_ & Bit(position)) != 0; }
  bool all() const { return bits_ == Low(size_); }
  bool any() const { return bits_ != 0; }
  bool none() const { return bits_ == 0; }
  uint32_t count() const { return __builtin_popcountll(bits_); }
  uint32_t size() const { return size_; }
  // Both give size() when no bit is set.
  id<1> find_low() const { return any() ? __builtin_ctzll(bits_) : size_; }
  id<1> find_high() const { return any() ? 63 - __builtin_clzll(bits_) : size_; }

  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void insert_bits(T bits, id<1> position = 0) {
    if (position[0] >= size_) return;
    const uint64_t field = Low(8 * sizeof(T)) << position[0] & Low(size_);
    bits_ = (bits_ & ~field) | (static_cast<uint64_t>(bits) << position[0] & field);
  }
  template <class T, size_t N>
  void insert_bits(const marray<T, N>& bits, id<1> position = 0) {
    for (size_t i = 0; i < N; ++i) insert_bits(bits[i], position + 8 * sizeof(T) * i);
  }

  template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  void extract_bits(T& bits, id<1> position = 0) const {
    bits = static_cast<T>((*this >> position).bits_);
  }
  template <class T, size_t N>
  void extract_bits(marray<T, N>& bits, id<1> position = 0) const {
    for (size_t i = 0; i < N; ++i) extract_bits(bits[i], position + 8 * sizeof(T) * i);
  }

  void set() { bits_ = Low(size_); }
  void set(id<1> position, bool value = true) {
    bits_ = value ? bits_ | Bit(position) : bits_ & ~Bit(position);
  }
  void reset() { bits_ = 0; }
  void reset(id<1> position) { set(position, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { bits_ ^= Low(size_); }
  void flip(id<1> position) { bits_ ^= Bit(position); }

  bool operator==(const sub_group_mask& other) const { return bits_ == other.bits_; }
  bool operator!=(const sub_group_mask& other) const { return bits_ != other.bits_; }

  sub_group_mask operator~() const { return With(~bits_); }
  sub_group_mask operator<<(size_t n) const { return With(n < size_ ? bits_ << n : 0); }
  sub_group_mask operator>>(size_t n) const { return With(n < size_ ? bits_ >> n : 0); }
  friend sub_group_mask operator&(const sub_group_mask& a, const sub_group_mask& b) {
    return a.With(a.bits_ & b.bits_);
  }
  friend sub_group_mask operator|(const sub_group_mask& a, const sub_group_mask& b) {
    return a.With(a.bits_ | b.bits_);
  }
  friend sub_group_mask operator^(const sub_group_mask& a, const sub_group_mask& b) {
    return a.With(a.bits_ ^ b.bits_);
  }

  sub_group_mask& operator<<=(size_t n) { return *this = *this << n; }
  sub_group_mask& operator>>=(size_t n) { return *this = *this >> n; }
  sub_group_mask& operator&=(const sub_group_mask& other) { return *this = *this & other; }
  sub_group_mask& operator|=(const sub_group_mask& other) { return *this = *this | other; }
  sub_group_mask& operator^=(const sub_group_mask& other) { return *this = *this ^ other; }

 private:
  static uint64_t Low(size_t count) {
    return count < max_bits ? (uint64_t{1} << count) - 1 : ~uint64_t{0};
  }
  uint64_t Bit(size_t position) const { return position < size_ ? uint64_t{1} << position : 0; }
  sub_group_mask With(uint64_t bits) const {
    sub_group_mask result = *this;
    result.bits_ = bits & Low(size_);
    return result;
  }

  uint32_t size_ = sycl::detail::intrinsics::SubGroupMaxSize();
  uint64_t bits_ = 0;
};

inline sub_group_mask group_ballot(sycl::sub_group, bool predicate = true, SYCLEMU_CALL_SITE) {
  return sycl::detail::intrinsics::Ballot(predicate, site);
}

}  // namespace sycl::ext::oneapi
