// What options ask for, and the compile-time rules that Intel's GPUs set for each message.
#pragma once

#include <cstddef>
#include <sycl/ext/intel/esimd/detail/memory_operands.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd::detail {

// The template arguments of an lsc_ function, in the role of options.
template <lsc_data_size kSize, cache_hint kL1, cache_hint kL2, class AlignmentTag = None>
struct LscOptions {};

struct Demands {
  constexpr bool HasHints() const { return l1 != cache_hint::none || l2 != cache_hint::none; }

  size_t alignment = 0;  // Zero leaves it to the operation.
  cache_hint l1 = cache_hint::none;
  cache_hint l2 = cache_hint::none;
  bool lsc_form = false;
  lsc_data_size data_size = lsc_data_size::default_size;
};

template <class Vector, class Options>
constexpr Demands DemandsOf(const Options* /*options*/) {
  if constexpr (is_simd_flag_type_v<Options>) {
    return {Options::template alignment<Vector>};
  } else if constexpr (is_property_list_v<Options>) {
    static_assert(!Options::template has_property<cache_hint_L3_key>(),
                  "cache_hint_L3 is reserved: the cache once called L3 is cache_hint_L2");
    return {getPropertyValue<Options, alignment_key, size_t>(0),
            getPropertyValue<Options, cache_hint_L1_key>(cache_hint::none),
            getPropertyValue<Options, cache_hint_L2_key>(cache_hint::none)};
  } else {
    static_assert(std::is_same_v<Options, None>, "Expected a property list or an alignment tag");
    return {};
  }
}

template <class Vector, lsc_data_size kSize, cache_hint kL1, cache_hint kL2, class AlignmentTag>
constexpr Demands DemandsOf(const LscOptions<kSize, kL1, kL2, AlignmentTag>* /*options*/) {
  return {DemandsOf<Vector>(static_cast<AlignmentTag*>(nullptr)).alignment, kL1, kL2, true, kSize};
}

template <class Value, class... Choices>
constexpr bool IsOneOf(Value value, Choices... choices) {
  return ((value == static_cast<Value>(choices)) || ...);
}

constexpr bool IsLscVectorSize(size_t count) { return IsOneOf(count, 1, 2, 3, 4, 8, 16, 32, 64); }

// The rules that all messages share. Local memory has no cache, and ignores hints.
template <Action kAction, class T, int N, class Options, class Place = Global>
struct MessageRules {
  static_assert(N > 0, "The number of elements cannot be deduced: spell it out");

  static constexpr Demands kDemands = DemandsOf<simd<T, N>>(static_cast<Options*>(nullptr));
  static constexpr bool kHinted = !kIsLocal<Place> && kDemands.HasHints();
  static constexpr bool kNeedsLsc = kHinted || kDemands.lsc_form;
  static constexpr size_t kBytesInMemory = kDemands.data_size == lsc_data_size::u8u32 ? 1
                                           : kDemands.data_size == lsc_data_size::u16u32
                                               ? 2
                                               : sizeof(T);

  static_assert((kDemands.alignment & (kDemands.alignment - 1)) == 0,
                "An alignment must be a power of two");

  static_assert(kDemands.data_size != lsc_data_size::u16u32h, "No GPU implements u16u32h");
  static_assert(kBytesInMemory == sizeof(T) || sizeof(T) == 4,
                "u8u32 and u16u32 need elements of their own size, or of 4 bytes");
  static_assert(!IsOneOf(kDemands.data_size, lsc_data_size::u8, lsc_data_size::u16,
                         lsc_data_size::u32, lsc_data_size::u64) ||
                    sizeof(T) * 2 == 1U << static_cast<int>(kDemands.data_size),
                "The lsc_data_size differs from the element's size");

 private:
  using Hint = cache_hint;
  static constexpr Hint kL1 = kDemands.l1;
  static constexpr Hint kL2 = kDemands.l2;
  static constexpr bool kReadHints = IsOneOf(kL1, Hint::uncached, Hint::cached, Hint::streaming) &&
                                     IsOneOf(kL2, Hint::uncached, Hint::cached);
  static constexpr bool kWriteL2 = IsOneOf(kL2, Hint::uncached, Hint::write_back);

  static_assert(kAction != Action::kLoad || !kHinted || kReadHints ||
                    (kL1 == Hint::read_invalidate && kL2 == Hint::cached),
                "A load's L1 / L2 cache hints must be uncached, cached or streaming / uncached or "
                "cached, or else read_invalidate / cached");
  static_assert(kAction != Action::kPrefetch ||
                    (kReadHints && (kL1 != Hint::uncached || kL2 != Hint::uncached)),
                "A prefetch needs L1 / L2 cache hints: uncached, cached or streaming / uncached or "
                "cached, and not both uncached");
  static_assert(kAction != Action::kStore || !kHinted ||
                    (kL1 == Hint::write_back && kL2 == Hint::write_back) ||
                    (IsOneOf(kL1, Hint::uncached, Hint::write_through, Hint::streaming) &&
                     kWriteL2),
                "A store's L1 / L2 cache hints must be uncached, write_through or streaming / "
                "uncached or write_back, or else both write_back");
  static_assert(kAction != Action::kAtomic || !kHinted || (kL1 == Hint::uncached && kWriteL2),
                "An atomic's L1 / L2 cache hints must be uncached / uncached or write_back");
};

// The alignment to check: the one promised, or else the one assumed. No message needs more than an
// allocation is sure to have.
constexpr size_t AlignmentToCheck(size_t promised, size_t assumed) {
  constexpr size_t kAllocationAlignment = 64;
  if (promised == 0) return assumed;
  return promised < kAllocationAlignment ? promised : kAllocationAlignment;
}

// N consecutive elements. With a mask or cache hints they must fit one LSC message.
template <Action kAction, class T, int N, class Options, class Place, bool kMasked>
struct BlockRules {
  using Message = MessageRules<kAction, T, N, Options, Place>;
  static constexpr bool kIsLsc = Message::kNeedsLsc || kMasked;
  static constexpr size_t kBytes = sizeof(T) * N;
  static constexpr size_t kWord = sizeof(T) < 4 ? 4 : sizeof(T);
  static constexpr size_t kAlignment =
      AlignmentToCheck(Message::kDemands.alignment,
                       kIsLsc || (kAction == Action::kLoad && !kIsLocal<Place>) ? kWord : 16);

  static_assert(
      !kIsLsc || kAlignment >= kWord,
      "A block with a mask or cache hints must be aligned to 4 bytes and to its elements");
  static_assert(!kIsLsc || (kBytes % kWord == 0 && IsLscVectorSize(kBytes / kWord)) ||
                    (kAlignment >= 8 && (kBytes == 512 || (kBytes == 24 && sizeof(T) < 4))),
                "A block with a mask or cache hints must be 1, 2, 3, 4, 8, 16, 32 or 64 words of "
                "max(4, sizeof(T)) bytes, or 512 bytes aligned to 8");

  static SYCLEMU_INLINE void CheckDevice([[maybe_unused]] CallSite site) {
    if constexpr (kIsLsc)
      Require(Feature::kLscMessages, "a block with a mask or cache hints", site);
    if constexpr (kIsLsc && kBytes > 256) Require(Feature::kLongBlocks, "a block", site);
  }
};

// N elements from N / VS addresses.
template <Action kAction, class T, int N, int VS, class Options, class Place>
struct LaneRules : MessageRules<kAction, T, N, Options, Place> {
  using Message = MessageRules<kAction, T, N, Options, Place>;
  static_assert(IsLscVectorSize(VS), "Elements per offset must be 1, 2, 3, 4, 8, 16, 32 or 64");
  static_assert(N % VS == 0, "The elements per offset must divide the number of elements");
  static_assert(Message::kDemands.alignment == 0 || Message::kDemands.alignment >= sizeof(T),
                "Each address must be aligned to its element at least");

  static constexpr bool kIsLsc = Message::kNeedsLsc || VS > 1 || !IsOneOf(N, 1, 2, 4, 8, 16, 32);
};

}  // namespace sycl::ext::intel::esimd::detail
