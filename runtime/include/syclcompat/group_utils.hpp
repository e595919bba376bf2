// Work-group algorithms over a tile of which each work-item holds N elements.
//
// In a blocked arrangement an item holds N neighbours; in a striped one, neighbouring items hold
// neighbouring elements. A class's local memory may be used again only after a barrier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/sycl.hpp>
#include <syclcompat/defs.hpp>
#include <type_traits>

namespace syclcompat {
namespace detail {

template <bool Striped, size_t N, class Item>
size_t PlaceInTile(const Item& item, size_t i) {
  return sycl::detail::PlaceInBlock(Striped, item.get_local_linear_id(),
                                    item.get_local_range().size(), i, N);
}

// Both leave out the elements from `valid` on.
template <bool Striped, class Item, class Iterator, class T, size_t N>
void LoadTile(const Item& item, Iterator from, T (&data)[N], size_t valid) {
  for (size_t i = 0; i < N; ++i) {
    if (const size_t at = PlaceInTile<Striped, N>(item, i); at < valid) data[i] = from[at];
  }
}
template <bool Striped, class Item, class Iterator, class T, size_t N>
void StoreTile(const Item& item, Iterator to, const T (&data)[N], size_t valid) {
  for (size_t i = 0; i < N; ++i) {
    if (const size_t at = PlaceInTile<Striped, N>(item, i); at < valid) to[at] = data[i];
  }
}

inline size_t ValidCount(int count) { return count < 0 ? 0 : count; }

// Bits whose unsigned order is the order of the keys.
template <class T>
auto OrderedBits(T key) {
  using Bits = syclemu::intrinsics::BitsOf<T>;
  constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  const auto bits = sycl::bit_cast<Bits>(key);
  if (std::is_unsigned_v<T>) return bits;
  return static_cast<Bits>(!std::is_integral_v<T> && (bits & kSign) != 0 ? ~bits : bits ^ kSign);
}

}  // namespace detail

namespace group {

template <class T, size_t N>
class exchange {
 public:
  exchange(uint8_t* local_memory) : tile_(reinterpret_cast<T*>(local_memory)) {}

  static size_t get_local_memory_size(size_t items) {
    return adjust_by_padding(items * N) * sizeof(T);
  }

  // A gap after every 16 elements keeps power-of-two strides off one memory bank.
  static size_t adjust_by_padding(size_t offset) {
    return N > 4 && (N & (N - 1)) == 0 ? offset + offset / 16 : offset;
  }

  // Each gives the place in local memory of an item's element `i`.
  struct blocked_offset {
    template <class Item>
    size_t operator()(Item item, size_t i) const {
      return adjust_by_padding(detail::PlaceInTile<false, N>(item, i));
    }
  };
  struct striped_offset {
    template <class Item>
    size_t operator()(Item item, size_t i) const {
      return adjust_by_padding(detail::PlaceInTile<true, N>(item, i));
    }
  };
  template <class Iterator>
  struct scatter_offset {
    scatter_offset(const int (&ranks)[N]) : begin(ranks) {}
    template <class Item>
    size_t operator()(Item /*item*/, size_t i) const {
      return adjust_by_padding(begin[i]);
    }
    Iterator begin;
  };

  template <class Item>
  void blocked_to_striped(Item item, T (&input)[N], T (&output)[N], SYCLEMU_CALL_SITE) {
    Move(item, input, blocked_offset(), output, striped_offset(), site);
  }
  template <class Item>
  void blocked_to_striped(Item item, T (&data)[N], SYCLEMU_CALL_SITE) {
    blocked_to_striped(item, data, data, site);
  }
  template <class Item>
  void striped_to_blocked(Item item, T (&input)[N], T (&output)[N], SYCLEMU_CALL_SITE) {
    Move(item, input, striped_offset(), output, blocked_offset(), site);
  }
  template <class Item>
  void striped_to_blocked(Item item, T (&data)[N], SYCLEMU_CALL_SITE) {
    striped_to_blocked(item, data, data, site);
  }
  template <class Item>
  void scatter_to_blocked(Item item, T (&data)[N], int (&ranks)[N], SYCLEMU_CALL_SITE) {
    Move(item, data, scatter_offset<const int*>(ranks), data, blocked_offset(), site);
  }
  template <class Item>
  void scatter_to_striped(Item item, T (&data)[N], int (&ranks)[N], SYCLEMU_CALL_SITE) {
    Move(item, data, scatter_offset<const int*>(ranks), data, striped_offset(), site);
  }

 private:
  template <class Item, class From, class To>
  void Move(Item item, const T* input, From from, T* output, To to,
            syclemu::intrinsics::CallSite site) {
    for (size_t i = 0; i < N; ++i) tile_[from(item, i)] = input[i];
    sycl::group_barrier(item.get_group(), site);
    for (size_t i = 0; i < N; ++i) output[i] = tile_[to(item, i)];
  }

  T* tile_;
};

// A stable sort of blocked keys by their bits [begin_bit, end_bit). It takes one bit at a time,
// whatever RadixBits is.
template <class T, int N, int RadixBits = 4>
class group_radix_sort {
 public:
  group_radix_sort(uint8_t* local_memory) : exchange_(local_memory) {}

  static size_t get_local_memory_size(size_t items) {
    return exchange<T, N>::get_local_memory_size(items);
  }

#define SYCLEMU_SORT(name, descending, striped)                                               \
  template <class Item>                                                                       \
  void name(const Item& item, T(&keys)[N], int begin_bit = 0, int end_bit = 8 * sizeof(T),    \
            SYCLEMU_CALL_SITE) {                                                              \
    for (int bit = begin_bit; bit < end_bit; ++bit) Split(item, keys, bit, descending, site); \
    if (striped) exchange_.blocked_to_striped(item, keys, site);                              \
  }
  SYCLEMU_SORT(sort, false, false)
  SYCLEMU_SORT(sort_descending, true, false)
  SYCLEMU_SORT(sort_blocked_to_striped, false, true)
  SYCLEMU_SORT(sort_descending_blocked_to_striped, true, true)
#undef SYCLEMU_SORT

 private:
  // Moves the keys whose `bit` equals `first` in front of the others.
  template <class Item>
  void Split(const Item& item, T (&keys)[N], int bit, bool first,
             syclemu::intrinsics::CallSite site) {
    const auto goes_first = [&](T key) { return (detail::OrderedBits(key) >> bit & 1) == first; };
    int mine = 0;
    for (const T key : keys) mine += goes_first(key);
    const auto g = item.get_group();
    int front = sycl::exclusive_scan_over_group(g, mine, sycl::plus<int>(), site);
    int back = sycl::reduce_over_group(g, mine, sycl::plus<int>(), site) +
               static_cast<int>(item.get_local_linear_id()) * N - front;
    int ranks[N];
    for (int i = 0; i < N; ++i) ranks[i] = goes_first(keys[i]) ? front++ : back++;
    exchange_.scatter_to_blocked(item, keys, ranks, site);
    sycl::group_barrier(g, site);
  }

  exchange<T, N> exchange_;
};

enum load_algorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED };

#define SYCLEMU_DIRECT(arrangement, striped)                                   \
  template <class T, size_t N, class Iterator, class Item>                     \
  void load_direct_##arrangement(const Item& item, Iterator from, T(&data)[N], \
                                 int valid = INT32_MAX) {                      \
    detail::LoadTile<striped>(item, from, data, detail::ValidCount(valid));    \
  }                                                                            \
  template <class T, size_t N, class Iterator, class Item>                     \
  void store_direct_##arrangement(const Item& item, Iterator to, T(&data)[N],  \
                                  size_t valid = SIZE_MAX) {                   \
    detail::StoreTile<striped>(item, to, data, valid);                         \
  }
SYCLEMU_DIRECT(blocked, false)
SYCLEMU_DIRECT(striped, true)
#undef SYCLEMU_DIRECT

enum class group_load_algorithm { blocked, striped };

template <class T, size_t N, group_load_algorithm Algorithm = group_load_algorithm::blocked>
class group_load {
 public:
  group_load(uint8_t* /*local_memory*/) {}
  static size_t get_local_memory_size(size_t /*items*/) { return 0; }

  template <class Item, class Iterator>
  void load(const Item& item, Iterator from, T (&data)[N], int valid = INT32_MAX) {
    detail::LoadTile<Algorithm == group_load_algorithm::striped>(item, from, data,
                                                                 detail::ValidCount(valid));
  }
};

enum class group_store_algorithm { blocked, striped };

template <class T, size_t N, group_store_algorithm Algorithm = group_store_algorithm::blocked>
class group_store {
 public:
  group_store(uint8_t* /*local_memory*/) {}
  static size_t get_local_memory_size(size_t /*items*/) { return 0; }

  template <class Item, class Iterator>
  void store(const Item& item, Iterator to, T (&data)[N], size_t valid = SIZE_MAX) {
    detail::StoreTile<Algorithm == group_store_algorithm::striped>(item, to, data, valid);
  }
};

// Passes values between the items of a work-group of the given size. An output that has no source
// is left as it was.
template <class T, int Size0, int Size1 = 1, int Size2 = 1>
class group_shuffle {
  static constexpr int kItems = Size0 * Size1 * Size2;

 public:
  group_shuffle(uint8_t* local_memory) : slots_(reinterpret_cast<T*>(local_memory)) {}
  static constexpr size_t get_local_memory_size(size_t items) { return items * sizeof(T); }

  template <class Item>
  void select(const Item& item, T input, T& output, int distance = 1, SYCLEMU_CALL_SITE) {
    slots_[item.get_local_linear_id()] = input;
    sycl::group_barrier(item.get_group(), site);
    const int64_t source = static_cast<int64_t>(item.get_local_linear_id()) + distance;
    if (source >= 0 && source < kItems) output = slots_[source];
  }

  // Wraps around the end of the group.
  template <class Item>
  void select2(const Item& item, T input, T& output, unsigned distance = 1, SYCLEMU_CALL_SITE) {
    const size_t me = item.get_local_linear_id();
    select(item, input, output, static_cast<int>((me + distance) % kItems - me), site);
  }

  // These move a blocked tile by one element. `dropped` gets the one that leaves it.
  template <int N, class Item>
  void shuffle_right(const Item& item, T (&input)[N], T (&output)[N], SYCLEMU_CALL_SITE) {
    const T last = input[N - 1];
    for (int i = N - 1; i > 0; --i) output[i] = input[i - 1];
    select(item, last, output[0], -1, site);
  }
  template <int N, class Item>
  void shuffle_right(const Item& item, T (&input)[N], T (&output)[N], T& dropped,
                     SYCLEMU_CALL_SITE) {
    shuffle_right(item, input, output, site);
    dropped = slots_[kItems - 1];
  }
  template <int N, class Item>
  void shuffle_left(const Item& item, T (&input)[N], T (&output)[N], SYCLEMU_CALL_SITE) {
    const T first = input[0];
    for (int i = 0; i < N - 1; ++i) output[i] = input[i + 1];
    select(item, first, output[N - 1], 1, site);
  }
  template <int N, class Item>
  void shuffle_left(const Item& item, T (&input)[N], T (&output)[N], T& dropped,
                    SYCLEMU_CALL_SITE) {
    shuffle_left(item, input, output, site);
    dropped = slots_[0];
  }

 private:
  T* slots_;
};

}  // namespace group
}  // namespace syclcompat
