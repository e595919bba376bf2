// Bit manipulation, and small helpers for code that was migrated from CUDA.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/sycl.hpp>
#include <syclcompat/cooperative_groups.hpp>
#include <syclcompat/math.hpp>
#include <syclcompat/memory.hpp>
#include <syclcompat/sub_group_utils.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

namespace syclcompat {
namespace detail {

// An int that overloads can tell from other ints.
template <int Kind>
class ErrorNumber {
 public:
  ErrorNumber() = default;
  ErrorNumber(int value) : value_(value) {}
  operator int() const { return value_; }

 private:
  int value_;
};

}  // namespace detail

using err0 = detail::ErrorNumber<0>;
using err1 = detail::ErrorNumber<1>;

inline int cast_double_to_int(double value, bool high_half = true) {
  return static_cast<int>(sycl::bit_cast<uint64_t>(value) >> (high_half ? 32 : 0));
}

inline double cast_ints_to_double(int high, int low) {
  return sycl::bit_cast<double>(static_cast<uint64_t>(high) << 32 | static_cast<uint32_t>(low));
}

template <class T>
T reverse_bits(T value) {
  static_assert(std::is_unsigned_v<T>, "reverse_bits takes an unsigned integer");
  T result = 0;
  for (size_t bit = 0; bit < 8 * sizeof(T); ++bit) {
    result = static_cast<T>(result << 1 | (value >> bit & 1));
  }
  return result;
}

// Byte i of the result is the one of the eight in `high`:`low` that nibble i of `selector` names.
inline unsigned byte_level_permute(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) {
    const unsigned chosen = selector >> 4 * i & 7;
    result |= ((chosen < 4 ? low : high) >> 8 * (chosen % 4) & 0xff) << 8 * i;
  }
  return result;
}

// At each position, the bits of a, b and c form a number, a's highest, that picks a bit of `table`.
inline uint32_t ternary_logic_op(uint32_t a, uint32_t b, uint32_t c, uint8_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((table >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

// The position of the lowest set bit, counting from 1, or 0 when there is none.
template <class T>
int ffs(T value) {
  static_assert(std::is_integral_v<T>, "ffs takes an integer");
  return value == 0 ? 0 : static_cast<int>(sycl::ctz(value)) + 1;
}

inline int get_sycl_language_version() { return SYCL_LANGUAGE_VERSION; }

// 0, 1 and 2 are CUDA's names for default streams.
inline queue_ptr int_as_queue_ptr(uintptr_t handle) {
  return handle <= 2 ? get_current_device().default_queue() : sycl::bit_cast<queue_ptr>(handle);
}

// Reads a kernel's arguments as cuLaunchKernel passes them. The function's first `Leading`
// parameters and its last `Trailing` ones are passed; those between, such as an nd_item, are not.
template <int Leading, int Trailing, class Function>
class args_selector;

template <int Leading, int Trailing, class Result, class... Parameters>
class args_selector<Leading, Trailing, Result(Parameters...)> {
 public:
  template <int I>
  using arg_type =
      std::tuple_element_t<(I < Leading ? I : sizeof...(Parameters) - Trailing + I - Leading),
                           std::tuple<Parameters...>>;

  // `pointers` has one for each argument. If it is null, `extra` is a list of keys and values that
  // ends with null, in which the key 1 precedes a buffer that holds the arguments as a struct
  // would.
  args_selector(void** pointers, void** extra) : pointers_(pointers) {
    for (; extra != nullptr && *extra != nullptr; extra += 2) {
      if (reinterpret_cast<uintptr_t>(extra[0]) == 1) {
        buffer_ = static_cast<char*>(extra[1]);
        break;
      }
    }
  }

  template <int I>
  arg_type<I>& get() {
    return *static_cast<arg_type<I>*>(pointers_ != nullptr ? pointers_[I] : buffer_ + Offset<I>());
  }

 private:
  template <int I>
  static constexpr size_t Offset() {
    if constexpr (I == 0) {
      return 0;
    } else {
      constexpr size_t kAlignment = alignof(arg_type<I>);
      return (Offset<I - 1>() + sizeof(arg_type<I - 1>) + kAlignment - 1) / kAlignment * kAlignment;
    }
  }

  void** pointers_;
  char* buffer_ = nullptr;
};

}  // namespace syclcompat
