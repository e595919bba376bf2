// The sorters of sycl_ext_oneapi_group_sort. All are stable.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <sycl/detail/group_merge_sort.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/sycl_span.hpp>
#include <tuple>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

enum class group_algorithm_data_placement : uint8_t { blocked, striped };

#define SYCLEMU_PLACEMENT(name)                                                            \
  struct name##_key : detail::CompileTimeKey {                                             \
    template <group_algorithm_data_placement Placement>                                    \
    using value_t =                                                                        \
        property_value<name##_key,                                                         \
                       std::integral_constant<group_algorithm_data_placement, Placement>>; \
  };                                                                                       \
  template <group_algorithm_data_placement Placement>                                      \
  inline constexpr name##_key::value_t<Placement> name;
SYCLEMU_PLACEMENT(input_data_placement)
SYCLEMU_PLACEMENT(output_data_placement)
#undef SYCLEMU_PLACEMENT

template <class Group, size_t Extent>
class group_with_scratchpad {
 public:
  group_with_scratchpad(Group g, span<std::byte, Extent> scratch) : group_(g), scratch_(scratch) {}
  Group get_group() const { return group_; }
  span<std::byte, Extent> get_memory() const { return scratch_; }

 private:
  Group group_;
  span<std::byte, Extent> scratch_;
};

enum class sorting_order { ascending, descending };

namespace detail {

template <class Key, class Properties>
constexpr bool IsStriped() {
  if constexpr (Properties::template has_property<Key>()) {
    return Properties::template get_property<Key>().value ==
           group_algorithm_data_placement::striped;
  }
  return false;
}

// The order of a radix sort: by the masked bits, once those are made to ascend with the value.
template <class T, sorting_order Order>
class RadixOrder {
 public:
  using Mask = std::bitset<sizeof(T) * 8>;

  RadixOrder(Mask mask) {
    for (size_t bit = 0; bit < mask.size(); ++bit) mask_ |= uint64_t{mask[bit]} << bit;
  }
  bool operator()(T a, T b) const {
    return Order == sorting_order::ascending ? Digits(a) < Digits(b) : Digits(b) < Digits(a);
  }

 private:
  uint64_t Digits(T value) const {
    constexpr uint64_t kSign = uint64_t{1} << (sizeof(T) * 8 - 1);
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    if constexpr (!std::is_integral_v<T>) {
      if (bits == kSign) bits = 0;  // The two zeros are equal.
      return ((bits & kSign) != 0 ? ~bits : bits | kSign) & mask_;
    }
    return (std::is_signed_v<T> ? bits ^ kSign : bits) & mask_;
  }

  uint64_t mask_ = 0;
};

}  // namespace detail

namespace default_sorters {

template <class Compare = std::less<>>
class joint_sorter {
 public:
  template <size_t Extent>
  joint_sorter(span<std::byte, Extent> scratch, Compare less = {})
      : scratch_(scratch), less_(less) {}

  template <class Group, class Pointer>
  void operator()(Group g, Pointer first, Pointer last) const {
    using T = typename std::iterator_traits<Pointer>::value_type;
    const auto count = static_cast<size_t>(last - first);
    sycl::detail::MergeSort(g, first, sycl::detail::ScratchArray<T>(scratch_, count), count, less_);
  }

  template <class T>
  static constexpr size_t memory_required(memory_scope /*scope*/, size_t count) {
    return sycl::detail::ScratchBytes<T>(count);
  }

 private:
  span<std::byte> scratch_;
  Compare less_;
};

template <class T, class Compare = std::less<>, size_t PerItem = 1>
class group_sorter {
 public:
  template <size_t Extent>
  group_sorter(span<std::byte, Extent> scratch, Compare less = {})
      : scratch_(scratch), less_(less) {}

  template <class Group>
  T operator()(Group g, T value) const {
    (*this)(g, span<T, PerItem>(&value, 1), empty_properties_t());
    return value;
  }

  template <class Group, class Properties>
  void operator()(Group g, span<T, PerItem> values, Properties /*placement*/) const {
    sycl::detail::SortPrivate<T, PerItem>(
        g, scratch_, detail::IsStriped<input_data_placement_key, Properties>(),
        detail::IsStriped<output_data_placement_key, Properties>(),
        [&](size_t k) { return values[k]; }, [&](size_t k, const T& value) { values[k] = value; },
        less_);
  }

  static constexpr size_t memory_required(memory_scope /*scope*/, size_t items) {
    return sycl::detail::ScratchBytes<T>(2 * items * PerItem);
  }

 private:
  span<std::byte> scratch_;
  Compare less_;
};

template <class Key, class Value, class Compare = std::less<>, size_t PerItem = 1>
class group_key_value_sorter {
  struct Pair {
    Key key;
    Value value;
  };

 public:
  template <size_t Extent>
  group_key_value_sorter(span<std::byte, Extent> scratch, Compare less = {})
      : scratch_(scratch), less_(less) {}

  template <class Group>
  std::tuple<Key, Value> operator()(Group g, Key key, Value value) const {
    (*this)(g, span<Key, PerItem>(&key, 1), span<Value, PerItem>(&value, 1), empty_properties_t());
    return {key, value};
  }

  template <class Group, class Properties>
  void operator()(Group g, span<Key, PerItem> keys, span<Value, PerItem> values,
                  Properties /*placement*/) const {
    sycl::detail::SortPrivate<Pair, PerItem>(
        g, scratch_, detail::IsStriped<input_data_placement_key, Properties>(),
        detail::IsStriped<output_data_placement_key, Properties>(),
        [&](size_t k) { return Pair{keys[k], values[k]}; },
        [&](size_t k, const Pair& pair) {
          keys[k] = pair.key;
          values[k] = pair.value;
        },
        [&](const Pair& a, const Pair& b) { return less_(a.key, b.key); });
  }

  static constexpr size_t memory_required(memory_scope /*scope*/, size_t items) {
    return sycl::detail::ScratchBytes<Pair>(2 * items * PerItem);
  }

 private:
  span<std::byte> scratch_;
  Compare less_;
};

}  // namespace default_sorters

// They give a radix sort's order, whatever BitsPerPass is.
namespace radix_sorters {

#define SYCLEMU_MASKED_CONSTRUCTOR(name, Key, ...)                                 \
  template <size_t Extent>                                                         \
  name(span<std::byte, Extent> scratch, std::bitset<sizeof(Key) * 8> mask = ~0ULL) \
      : default_sorters::name<__VA_ARGS__>(scratch, detail::RadixOrder<Key, Order>(mask)) {}

template <class T, sorting_order Order = sorting_order::ascending, unsigned BitsPerPass = 4>
struct joint_sorter : default_sorters::joint_sorter<detail::RadixOrder<T, Order>> {
  SYCLEMU_MASKED_CONSTRUCTOR(joint_sorter, T, detail::RadixOrder<T, Order>)

  static constexpr size_t memory_required(memory_scope /*scope*/, size_t count) {
    return sycl::detail::ScratchBytes<T>(count);
  }
};

template <class T, sorting_order Order = sorting_order::ascending, size_t PerItem = 1,
          unsigned BitsPerPass = 4>
struct group_sorter : default_sorters::group_sorter<T, detail::RadixOrder<T, Order>, PerItem> {
  SYCLEMU_MASKED_CONSTRUCTOR(group_sorter, T, T, detail::RadixOrder<T, Order>, PerItem)
};

template <class Key, class Value, sorting_order Order = sorting_order::ascending,
          size_t PerItem = 1, unsigned BitsPerPass = 4>
struct group_key_value_sorter
    : default_sorters::group_key_value_sorter<Key, Value, detail::RadixOrder<Key, Order>, PerItem> {
  SYCLEMU_MASKED_CONSTRUCTOR(group_key_value_sorter, Key, Key, Value,
                             detail::RadixOrder<Key, Order>, PerItem)
};

#undef SYCLEMU_MASKED_CONSTRUCTOR

}  // namespace radix_sorters
}  // namespace sycl::ext::oneapi::experimental
