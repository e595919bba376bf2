// Brings the arguments of the memory operations into one form.
//
// Where Intel has an overload for each choice of optional arguments, and of simd or view for each,
// we have one function whose parameters default to None. It sorts them by type and position. A
// `class... Spelled` among its template parameters swallows argument types that a caller spells
// out.
// Arguments that may be scalars are taken by value, so that a lambda need not capture a constant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/access/access.hpp>
#include <sycl/detail/coordinates.hpp>
#include <sycl/detail/internal.hpp>
#include <sycl/ext/intel/esimd/common.hpp>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>

namespace sycl::ext::intel::esimd::detail {

// An argument that the caller left out.
struct None {};

// Options are a property list or an alignment tag. They come last.
template <class A>
inline constexpr bool kIsOptions = is_property_list_v<A> || is_simd_flag_type_v<A>;

template <class A>
inline constexpr bool kIsOperand = !std::is_same_v<A, None> && !kIsOptions<A>;

template <class... Arguments>
struct FindOptions {
  using type = None;
};
template <class First, class... Rest>
struct FindOptions<First, Rest...> {
  using type = std::conditional_t<kIsOptions<First>, First, typename FindOptions<Rest...>::type>;
};
template <class... Arguments>
using OptionsIn = typename FindOptions<Arguments...>::type;

template <class... Arguments>
struct NoMoreOperands {
  static_assert((!kIsOperand<Arguments> && ...), "This memory operation has too many operands");
  static constexpr bool value = true;
};

// A simd, a mask or a view has a length, and anything else has length zero.
template <class A, bool = kIsVector<A>>
struct Argument {
  using Element = void;
  static constexpr int kLength = 0;
  static constexpr bool kIsMask = false;
};
template <class A>
struct Argument<A, true> {
  using Element = typename A::element_type;
  static constexpr int kLength = A::length;
  static constexpr bool kIsMask = is_simd_mask_type_v<typename A::value_type>;
};

// Whether an argument that could be either is an offset and not a mask.
template <class A>
inline constexpr bool kIsOffset = kIsOperand<A> && !Argument<A>::kIsMask;

template <class... Lengths>
constexpr int FirstNonZero(Lengths... lengths) {
  int first = 0;
  ((first = first != 0 ? first : lengths), ...);
  return first;
}

// What an operation's first argument says: a pointer, an accessor, or the start of SLM.
template <class Where>
struct Memory {};

template <class T, class Held, bool kReads, bool kWrites>
struct MemoryOf {
  using Pointee = std::remove_cv_t<T>;  // Void unless the argument fixes the element type.
  using Element = std::remove_cv_t<Held>;
  static constexpr bool kCanRead = kReads;
  static constexpr bool kCanWrite = kWrites;
};

template <class T>
struct Memory<T*> : MemoryOf<T, T, true, !std::is_const_v<T>> {
  static SYCLEMU_INLINE Global Start(T* pointer) {
    return {reinterpret_cast<std::byte*>(const_cast<std::remove_cv_t<T>*>(pointer))};
  }
};

template <class T, access::address_space Space, access::decorated Decorated>
struct Memory<multi_ptr<T, Space, Decorated>> : Memory<T*> {
  static SYCLEMU_INLINE Global Start(const multi_ptr<T, Space, Decorated>& pointer) {
    return Memory<T*>::Start(pointer.get());
  }
};

template <class T, access_mode Mode, bool kLocal>
struct AccessorMemory
    : MemoryOf<void, T, Mode != access_mode::write && Mode != access_mode::discard_write,
               Mode != access_mode::read> {
  template <class Accessor>
  static SYCLEMU_INLINE auto Start(const Accessor& accessor) {
    auto* pointer = accessor.template get_multi_ptr<access::decorated::no>().get();
    const Global start = Memory<decltype(pointer)>::Start(pointer);
    if constexpr (kLocal) {
      return Bound(Local{static_cast<uint32_t>(start.address - intrinsics::LocalMemory())},
                   accessor);
    } else {
      return Bound(start, accessor);
    }
  }

 private:
  template <class Place, class Accessor>
  static SYCLEMU_INLINE auto Bound(Place start, [[maybe_unused]] const Accessor& accessor) {
#ifdef SYCLEMU_CHECK
    const auto& shape = sycl::detail::Internal::Impl(accessor).shape;
    const size_t span =
        accessor.empty() ? 0 : sycl::detail::Linearize(shape.size - 1, shape.Whole()) + 1;
    const Place begin = start + shape.Origin() * sizeof(T);
    return Bounded<Place>{start, begin, begin + span * sizeof(T)};
#else
    return start;
#endif
  }
};

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder Placeholder>
struct Memory<accessor<T, Dimensions, Mode, Target, Placeholder>>
    : AccessorMemory<T, Mode, Target == target::local> {};

template <class T, int Dimensions>
struct Memory<local_accessor<T, Dimensions>>
    : AccessorMemory<T, sycl::detail::kDefaultMode<T>, true> {};

template <>
struct Memory<Local> : MemoryOf<void, void, true, true> {
  static SYCLEMU_INLINE Local Start(Local place) { return place; }
};

template <class Where>
using IfMemory = std::enable_if_t<Memory<Where>::kCanRead || Memory<Where>::kCanWrite, int>;

template <class Where>
inline constexpr bool kIsPointer = !std::is_void_v<typename Memory<Where>::Pointee>;

template <class T, class Otherwise>
using UnlessVoid = std::conditional_t<std::is_void_v<T>, Otherwise, T>;

// The element type of an operation: what the caller spelled, or else the pointer's or the data's.
template <class T, class Where, class Data = None>
using ElementFor =
    UnlessVoid<T, UnlessVoid<typename Memory<Where>::Pointee, typename Argument<Data>::Element>>;

template <Action kAction, class T, class Where>
SYCLEMU_INLINE auto PlaceOf(const Where& where) {
  static_assert(!std::is_void_v<T>, "The element type cannot be deduced: spell it out");
  static_assert(!kIsPointer<Where> || std::is_same_v<typename Memory<Where>::Pointee, T>,
                "The pointer's type differs from the operation's element type");
  static_assert(kAction == Action::kStore || Memory<Where>::kCanRead,
                "This operation reads, and the accessor is write-only");
  static_assert(
      kAction == Action::kLoad || kAction == Action::kPrefetch || Memory<Where>::kCanWrite,
      "This operation writes, and the pointer or accessor is read-only");
  return Memory<Where>::Start(where);
}

// A scalar offset may be anything that converts to an integer, such as an id<1>.
template <class Offset>
SYCLEMU_INLINE uint64_t ScalarOffset(const Offset& offset) {
  if constexpr (kIsVector<Offset>) {
    static_assert(Offset::length == 1, "This operation takes one offset, not a vector of them");
    return static_cast<uint64_t>(Lanes(typename Offset::value_type(offset))[0]);
  } else {
    return static_cast<uint64_t>(offset);
  }
}

// One offset for each of N lanes. A scalar is every lane's.
template <int N, class Offsets>
SYCLEMU_SIMD_INLINE auto LaneOffsets(const Offsets& offsets) {
  static_assert(N > 0, "The number of elements cannot be deduced: spell it out");
  if constexpr (kIsVector<Offsets>) {
    static_assert(std::is_integral_v<typename Offsets::element_type>, "Offsets must be integers");
    static_assert(Offsets::length == N, "The number of offsets does not fit the data's length");
    return simd<typename Offsets::element_type, N>(offsets);
  } else {
    return simd<uint64_t, N>(ScalarOffset(offsets));
  }
}

// Which of N lanes take part: all, unless Mask is an operand.
template <int N, class Mask, bool = kIsOperand<Mask>>
struct ActiveLanes {
  SYCLEMU_INLINE explicit ActiveLanes(const Mask& /*mask*/) {}
  SYCLEMU_INLINE bool operator[](int /*lane*/) const { return true; }
};

template <int N, class Mask>
struct ActiveLanes<N, Mask, true> {
  static_assert(!kIsVector<Mask> || Argument<Mask>::kLength == N,
                "The mask needs one element for each offset");
  SYCLEMU_INLINE explicit ActiveLanes(const Mask& mask) : mask(mask) {}
  SYCLEMU_INLINE bool operator[](int lane) const { return Lanes(mask)[lane] != 0; }

  simd_mask<N> mask;
};

// What inactive lanes give. Without a pass-through value a GPU leaves them undefined, so they hold
// a pattern that a test will not mistake for a result.
template <class T, int N, class PassThru>
SYCLEMU_SIMD_INLINE simd<T, N> InactiveLanes([[maybe_unused]] const PassThru& pass_thru) {
  if constexpr (kIsOperand<PassThru>) {
    return pass_thru;
  } else {
    simd<T, N> undefined;
    __builtin_memset(static_cast<void*>(Lanes(undefined)), 0xCD, sizeof(T) * N);
    return undefined;
  }
}

}  // namespace sycl::ext::intel::esimd::detail
