// The one algorithm behind sycl_ext_oneapi_group_sort: a stable merge sort by a whole group.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <sycl/group_barrier.hpp>
#include <sycl/sycl_span.hpp>

namespace sycl::detail {

template <class T>
constexpr size_t ScratchBytes(size_t count) {
  return count * sizeof(T) + alignof(T);
}

// Room for `count` elements in `scratch`. Ends the kernel if there is none.
template <class T>
T* ScratchArray(span<std::byte> scratch, size_t count, SYCLEMU_CALL_SITE) {
  const size_t padding = -reinterpret_cast<uintptr_t>(scratch.data()) % alignof(T);
  if (scratch.size() < padding + count * sizeof(T)) {
    intrinsics::Fail(syclemu::ReportKind::kOutOfBounds,
                     "a sorter's scratch memory is less than memory_required", site);
  }
  return reinterpret_cast<T*>(scratch.data() + padding);
}

// Merges each pair of sorted runs of `width` elements. An element's new place is its place in its
// own run, plus the number of elements of the other run that go before it.
template <class Group, class From, class To, class Less>
void MergeRuns(Group g, From from, To to, size_t count, size_t width, const Less& less) {
  for (size_t i = g.get_local_linear_id(); i < count; i += g.get_local_linear_range()) {
    const bool is_left = (i & width) == 0;
    const size_t pair = i & ~(2 * width - 1);
    const size_t other = std::min(is_left ? pair + width : pair, count);
    size_t low = other;
    for (size_t high = std::min(other + width, count); low < high;) {
      const size_t middle = low + (high - low) / 2;
      if (is_left ? less(from[middle], from[i]) : !less(from[i], from[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    to[pair + (i & (width - 1)) + (low - other)] = from[i];
  }
  group_barrier(g);
}

// Begins and ends with a barrier. `spare` has room for `count` elements.
template <class Group, class Data, class T, class Less>
void MergeSort(Group g, Data data, T* spare, size_t count, const Less& less) {
  group_barrier(g);
  // A pass whose runs are as long as the data only copies it back.
  for (size_t width = 1; width < count; width *= 4) {
    MergeRuns(g, data, spare, count, width, less);
    MergeRuns(g, spare, data, count, 2 * width, less);
  }
}

// Sorts the `PerItem` elements that each work-item has. `get(k)` gives the item's k-th, and
// `set(k, element)` replaces it. Striped elements lie a group's size apart in the whole sequence.
template <class T, size_t PerItem, class Group, class Get, class Set, class Less>
void SortPrivate(Group g, span<std::byte> scratch, bool striped_in, bool striped_out, Get get,
                 Set set, const Less& less) {
  const size_t items = g.get_local_linear_range();
  const size_t own = g.get_local_linear_id();
  const auto place = [&](bool striped, size_t k) {
    return striped ? k * items + own : own * PerItem + k;
  };
  T* const all = ScratchArray<T>(scratch, 2 * items * PerItem);
  group_barrier(g);  // The others may still be using the scratch memory.
  for (size_t k = 0; k < PerItem; ++k) new (all + place(striped_in, k)) T(get(k));
  MergeSort(g, all, all + items * PerItem, items * PerItem, less);
  for (size_t k = 0; k < PerItem; ++k) set(k, all[place(striped_out, k)]);
  group_barrier(g);
}

}  // namespace sycl::detail
