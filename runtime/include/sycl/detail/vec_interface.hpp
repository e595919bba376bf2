#pragma once

#include <cstddef>
#include <sycl/access/access.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/elementwise_operators.hpp>
#include <sycl/detail/shape.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/attributes.h"

namespace sycl::detail {

constexpr bool IsVecSize(int size) { return (size >= 1 && size <= 4) || size == 8 || size == 16; }

// The members that vec and its swizzles share. `Self` provides operator[] and swizzle().
template <typename Self, typename T, int N>
class VecInterface : ElementwiseOperators<vec<T, N>> {
  static_assert(IsVecSize(N), "a vec or swizzle has 1, 2, 3, 4, 8 or 16 elements");

 public:
  using element_type = T;
  using value_type = T;

  static constexpr size_t size() noexcept { return N; }
  static constexpr size_t byte_size() noexcept { return sizeof(T) * kStored; }
  static constexpr size_t get_count() { return size(); }
  static constexpr size_t get_size() { return byte_size(); }

  SYCLEMU_INLINE constexpr operator ScalarIfSingle<T, N>() const { return AsSelf()[0]; }

  // Class types are left out: their constructors take the conversion above.
  template <typename U,
            std::enable_if_t<N == 1 && std::is_scalar_v<U> && !std::is_same_v<U, T>, int> = 0,
            typename = decltype(static_cast<U>(std::declval<T>()))>
  SYCLEMU_INLINE explicit constexpr operator U() const {
    return static_cast<U>(AsSelf()[0]);
  }

  template <typename ConvertT, rounding_mode Mode = rounding_mode::automatic>
  vec<ConvertT, N> convert() const {
    vec<ConvertT, N> result{};
    for (int i = 0; i < N; ++i) result[i] = Convert<ConvertT, Mode>(AsSelf()[i]);
    return result;
  }

  template <typename AsT>
  constexpr AsT as() const {
    const vec<T, N> value = AsSelf();
    return sycl::bit_cast<AsT>(value);
  }

  void store(size_t offset, T* pointer) const {
    const vec<T, N> value = AsSelf();
    for (int i = 0; i < N; ++i) pointer[offset * N + i] = value[i];
  }
  template <access::address_space Space, access::decorated Decorated>
  void store(size_t offset, multi_ptr<T, Space, Decorated> pointer) const {
    store(offset, &*pointer);
  }
  // From SYCL 1.2.1, which DPC++ keeps. Offsets count from the start of the buffer.
  template <int Dimensions, access_mode Mode, target Target, access::placeholder P>
  void store(size_t offset, const accessor<T, Dimensions, Mode, Target, P>& to) const {
    store(offset, to.template get_multi_ptr<access::decorated::no>());
  }

#define SYCLEMU_MEMBER(name, available, ...)                                         \
  SYCLEMU_INLINE constexpr decltype(auto) name() {                                   \
    static_assert(available, #name "() does not exist for this number of elements"); \
    return __VA_ARGS__;                                                              \
  }                                                                                  \
  SYCLEMU_INLINE constexpr decltype(auto) name() const {                             \
    static_assert(available, #name "() does not exist for this number of elements"); \
    return __VA_ARGS__;                                                              \
  }
#define SYCLEMU_ELEMENT(name, index, available) \
  SYCLEMU_MEMBER(name, (index) < N && (available), AsSelf()[index])
#define SYCLEMU_HALF(name, first, stride) \
  SYCLEMU_MEMBER(name, N > 1,             \
                 Half<first, stride>(AsSelf(), std::make_integer_sequence<int, kStored / 2>()))

  SYCLEMU_ELEMENT(x, 0, N <= 4)
  SYCLEMU_ELEMENT(y, 1, N <= 4)
  SYCLEMU_ELEMENT(z, 2, N <= 4)
  SYCLEMU_ELEMENT(w, 3, N <= 4)
  SYCLEMU_ELEMENT(r, 0, N == 4)
  SYCLEMU_ELEMENT(g, 1, N == 4)
  SYCLEMU_ELEMENT(b, 2, N == 4)
  SYCLEMU_ELEMENT(a, 3, N == 4)
  SYCLEMU_ELEMENT(s0, 0, true)
  SYCLEMU_ELEMENT(s1, 1, true)
  SYCLEMU_ELEMENT(s2, 2, true)
  SYCLEMU_ELEMENT(s3, 3, true)
  SYCLEMU_ELEMENT(s4, 4, true)
  SYCLEMU_ELEMENT(s5, 5, true)
  SYCLEMU_ELEMENT(s6, 6, true)
  SYCLEMU_ELEMENT(s7, 7, true)
  SYCLEMU_ELEMENT(s8, 8, true)
  SYCLEMU_ELEMENT(s9, 9, true)
  SYCLEMU_ELEMENT(sA, 10, true)
  SYCLEMU_ELEMENT(sB, 11, true)
  SYCLEMU_ELEMENT(sC, 12, true)
  SYCLEMU_ELEMENT(sD, 13, true)
  SYCLEMU_ELEMENT(sE, 14, true)
  SYCLEMU_ELEMENT(sF, 15, true)
  SYCLEMU_HALF(lo, 0, 1)
  SYCLEMU_HALF(hi, kStored / 2, 1)
  SYCLEMU_HALF(even, 0, 2)
  SYCLEMU_HALF(odd, 1, 2)

#ifdef SYCL_SIMPLE_SWIZZLES
// Each level appends every letter to the names so far, and its index to theirs.
#define SYCLEMU_SWIZZLE(xyzw, rgba, ...)                                 \
  SYCLEMU_MEMBER(xyzw, N <= 4, AsSelf().template swizzle<__VA_ARGS__>()) \
  SYCLEMU_MEMBER(rgba, N == 4, AsSelf().template swizzle<__VA_ARGS__>())
#define SYCLEMU_THREE_LETTERS(p, q, ...)      \
  SYCLEMU_SWIZZLE(p, q, __VA_ARGS__)          \
  SYCLEMU_SWIZZLE(p##x, q##r, __VA_ARGS__, 0) \
  SYCLEMU_SWIZZLE(p##y, q##g, __VA_ARGS__, 1) \
  SYCLEMU_SWIZZLE(p##z, q##b, __VA_ARGS__, 2) \
  SYCLEMU_SWIZZLE(p##w, q##a, __VA_ARGS__, 3)
#define SYCLEMU_TWO_LETTERS(p, q, ...)              \
  SYCLEMU_SWIZZLE(p, q, __VA_ARGS__)                \
  SYCLEMU_THREE_LETTERS(p##x, q##r, __VA_ARGS__, 0) \
  SYCLEMU_THREE_LETTERS(p##y, q##g, __VA_ARGS__, 1) \
  SYCLEMU_THREE_LETTERS(p##z, q##b, __VA_ARGS__, 2) \
  SYCLEMU_THREE_LETTERS(p##w, q##a, __VA_ARGS__, 3)
#define SYCLEMU_ONE_LETTER(p, q, index)     \
  SYCLEMU_TWO_LETTERS(p##x, q##r, index, 0) \
  SYCLEMU_TWO_LETTERS(p##y, q##g, index, 1) \
  SYCLEMU_TWO_LETTERS(p##z, q##b, index, 2) \
  SYCLEMU_TWO_LETTERS(p##w, q##a, index, 3)

  SYCLEMU_ONE_LETTER(x, r, 0)
  SYCLEMU_ONE_LETTER(y, g, 1)
  SYCLEMU_ONE_LETTER(z, b, 2)
  SYCLEMU_ONE_LETTER(w, a, 3)

#undef SYCLEMU_ONE_LETTER
#undef SYCLEMU_TWO_LETTERS
#undef SYCLEMU_THREE_LETTERS
#undef SYCLEMU_SWIZZLE
#endif

#undef SYCLEMU_HALF
#undef SYCLEMU_ELEMENT
#undef SYCLEMU_MEMBER

 protected:
  // Three elements take the room of four.
  static constexpr int kStored = N == 3 ? 4 : N;

 private:
  SYCLEMU_INLINE constexpr Self& AsSelf() { return static_cast<Self&>(*this); }
  SYCLEMU_INLINE constexpr const Self& AsSelf() const { return static_cast<const Self&>(*this); }

  template <int First, int Stride, typename View, int... I>
  SYCLEMU_INLINE static constexpr auto Half(View& view,
                                            std::integer_sequence<int, I...> /*unused*/) {
    return view.template Select<(First + Stride * I)...>();
  }
};

}  // namespace sycl::detail
