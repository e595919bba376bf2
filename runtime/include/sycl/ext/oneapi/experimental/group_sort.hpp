// sycl_ext_oneapi_group_sort. Each function takes a group and a sorter, or a group with scratch
// memory and perhaps a comparison.
#pragma once

#include <cstddef>
#include <functional>
#include <sycl/ext/oneapi/experimental/group_helpers_sorters.hpp>
#include <sycl/group.hpp>
#include <tuple>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {
namespace detail {

template <class Group>
using IfGroup = std::enable_if_t<is_group_v<Group>, int>;

}  // namespace detail

template <class Group, class Pointer, class Sorter, detail::IfGroup<Group> = 0>
void joint_sort(Group g, Pointer first, Pointer last, Sorter sorter) {
  sorter(g, first, last);
}
template <class Group, size_t Extent, class Pointer, class Compare = std::less<>>
void joint_sort(group_with_scratchpad<Group, Extent> g, Pointer first, Pointer last,
                Compare less = {}) {
  default_sorters::joint_sorter<Compare>(g.get_memory(), less)(g.get_group(), first, last);
}

// One element for each work-item.

template <class Group, class T, class Sorter, detail::IfGroup<Group> = 0>
T sort_over_group(Group g, T value, Sorter sorter) {
  return sorter(g, value);
}
template <class Group, size_t Extent, class T, class Compare = std::less<>>
T sort_over_group(group_with_scratchpad<Group, Extent> g, T value, Compare less = {}) {
  return default_sorters::group_sorter<T, Compare>(g.get_memory(), less)(g.get_group(), value);
}

template <class Group, class Key, class Value, class Sorter, detail::IfGroup<Group> = 0>
std::tuple<Key, Value> sort_key_value_over_group(Group g, Key key, Value value, Sorter sorter) {
  return sorter(g, key, value);
}
template <class Group, size_t Extent, class Key, class Value, class Compare = std::less<>>
std::tuple<Key, Value> sort_key_value_over_group(group_with_scratchpad<Group, Extent> g, Key key,
                                                 Value value, Compare less = {}) {
  using Sorter = default_sorters::group_key_value_sorter<Key, Value, Compare>;
  return Sorter(g.get_memory(), less)(g.get_group(), key, value);
}

// An array for each work-item.

template <class Group, class T, size_t N, class Sorter, class Properties = empty_properties_t,
          detail::IfGroup<Group> = 0>
void sort_over_group(Group g, span<T, N> values, Sorter sorter, Properties placement = {}) {
  sorter(g, values, placement);
}
template <class Group, size_t Extent, class T, size_t N, class Compare = std::less<>,
          class Properties = empty_properties_t>
void sort_over_group(group_with_scratchpad<Group, Extent> g, span<T, N> values, Compare less = {},
                     Properties placement = {}) {
  default_sorters::group_sorter<T, Compare, N>(g.get_memory(), less)(g.get_group(), values,
                                                                     placement);
}
template <class Group, size_t Extent, class T, size_t N, class List>
void sort_over_group(group_with_scratchpad<Group, Extent> g, span<T, N> values,
                     properties<List> placement) {
  experimental::sort_over_group(g, values, std::less<>(), placement);
}

template <class Group, class Key, class Value, size_t N, class Sorter,
          class Properties = empty_properties_t, detail::IfGroup<Group> = 0>
void sort_key_value_over_group(Group g, span<Key, N> keys, span<Value, N> values, Sorter sorter,
                               Properties placement = {}) {
  sorter(g, keys, values, placement);
}
template <class Group, size_t Extent, class Key, class Value, size_t N, class Compare = std::less<>,
          class Properties = empty_properties_t>
void sort_key_value_over_group(group_with_scratchpad<Group, Extent> g, span<Key, N> keys,
                               span<Value, N> values, Compare less = {},
                               Properties placement = {}) {
  using Sorter = default_sorters::group_key_value_sorter<Key, Value, Compare, N>;
  Sorter(g.get_memory(), less)(g.get_group(), keys, values, placement);
}
template <class Group, size_t Extent, class Key, class Value, size_t N, class List>
void sort_key_value_over_group(group_with_scratchpad<Group, Extent> g, span<Key, N> keys,
                               span<Value, N> values, properties<List> placement) {
  experimental::sort_key_value_over_group(g, keys, values, std::less<>(), placement);
}

}  // namespace sycl::ext::oneapi::experimental
