// What simd and simd_mask share: the elements, and the ways to select and move them.
#pragma once

#include <cstdint>
#include <sycl/ext/intel/esimd/detail/region.hpp>
#include <sycl/ext/intel/esimd/detail/vector_traits.hpp>
#include <sycl/ext/intel/esimd/simd_view.hpp>
#include <type_traits>

#include "runtime/intrinsics/call_site.h"
#include "simd/lanes/lanes.h"

namespace sycl::ext::intel::esimd::detail {

using syclemu::intrinsics::CallSite;

// Loads and stores whole vectors. It is defined with the other memory operations.
template <class T, int N>
struct SimdTransfer;

template <class Accessor>
using IfAccessor = decltype(std::declval<const Accessor&>().byte_size(), 0);

// The elements are a plain array, so the layout is the same for every instruction set and in
// SPIR-V.
template <class T, int N, class Derived>
class simd_obj_impl : public VectorBase {
  static_assert(is_valid_simd_elem_type_v<T> && !std::is_const_v<T> && sizeof(T) <= 8,
                "a simd holds an arithmetic type, half, bfloat16 or tfloat32, without const");
  static_assert(N > 0, "a simd needs at least one element");

  template <int Size>
  using Resized = VectorLike<Derived, T, Size>;

 public:
  using element_type = T;
  using raw_element_type = T;
  using raw_vector_type = RawVector<T, N>;
  using value_type = Derived;
  static constexpr int length = N;

  simd_obj_impl() = default;

  // Inherited constructors lose their tag, so these carry the instruction set as an argument.
  template <int = SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE simd_obj_impl(const raw_vector_type& raw) {
    Assign(raw.lane);
  }

  // From braces: simd<int, 3> v({1, 2, 3}).
  template <int Size, std::enable_if_t<Size == N, int> = SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE simd_obj_impl(const T (&&elements)[Size]) {
    Assign(elements);
  }

  // Every element is `value`.
  template <class U, std::enable_if_t<is_valid_simd_elem_type_v<U>, int> = SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE simd_obj_impl(U value) {
    lanes::Convert<N>(data_.lane, lanes::Splat<T>{lanes::ConvertLane<T>(value)});
  }
  template <class U, std::enable_if_t<std::is_enum_v<U> && std::is_convertible_v<U, int>, int> =
                         SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE simd_obj_impl(U value) : simd_obj_impl(+value) {}
  template <class U, std::enable_if_t<std::is_class_v<U> && !is_valid_simd_elem_type_v<U> &&
                                          kLengthOf<U> != N && std::is_convertible_v<const U&, T>,
                                      int> = SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE explicit simd_obj_impl(const U& value)
      : simd_obj_impl(static_cast<T>(value)) {}

  // Converts each element. Only vectors of a mask's element type convert to masks.
  template <class Vector,
            std::enable_if_t<kLengthOf<Vector> == N &&
                                 (!is_simd_mask_type_v<Derived> ||
                                  std::is_same_v<typename Operand<Vector>::Element, T>),
                             int> = SYCLEMU_SIMD_ISA>
  SYCLEMU_SIMD_INLINE simd_obj_impl(const Vector& other) {
    if constexpr (is_any_simd_view_type_v<Vector>) {
      Assign(Lanes(other.read()));
    } else {
      Assign(Lanes(other));
    }
  }

  SYCLEMU_INLINE raw_vector_type& data_ref() { return data_; }
  SYCLEMU_INLINE const raw_vector_type& data_ref() const { return data_; }
  SYCLEMU_SIMD_INLINE raw_vector_type data() const { return data_; }
  SYCLEMU_SIMD_INLINE Derived read() const { return data_; }
  SYCLEMU_SIMD_INLINE Derived& write(const Derived& value) { return self() = value; }

  SYCLEMU_INLINE operator ScalarOf<T, N>() const { return data_.lane[0]; }
  template <class To, IfNarrowScalar<To, T, N> = 0>
  SYCLEMU_INLINE operator To() const {
    return lanes::ConvertLane<To>(data_.lane[0]);
  }

  // Takes elements from `on` where the mask is set, and elsewhere keeps them or takes `off`'s.
  SYCLEMU_SIMD_INLINE void merge(const Derived& on, const simd_mask<N>& mask) {
    merge(on, self(), mask);
  }
  SYCLEMU_SIMD_INLINE void merge(const Derived& on, const Derived& off, const simd_mask<N>& mask) {
    lanes::Blend<N>(data_.lane, Lanes(mask), Lanes(on), Lanes(off));
  }

  template <class U>
  SYCLEMU_INLINE auto bit_cast_view() & {
    return simd_view<Derived, CastRegion<U, sizeof data_>>(self());
  }
  template <class U, int Height, int Width>
  SYCLEMU_INLINE auto bit_cast_view() & {
    return simd_view<Derived, typename CastRegion2D<U, sizeof data_, Height, Width>::type>(self());
  }

  // A view of a variable, or a copy from a temporary.
  template <int Size, int Stride>
  SYCLEMU_INLINE simd_view<Derived, region1d_t<T, Size, Stride>> select(uint16_t offset = 0) & {
    static_assert(Size > 1 || Stride == 1, "a region of one element must have stride 1");
    return {self(), {{}, 0, offset}};
  }
  template <int Size, int Stride>
  SYCLEMU_SIMD_INLINE Resized<Size> select(uint16_t offset = 0) && {
    return select<Size, Stride>(offset).read();
  }
  SYCLEMU_INLINE auto operator[](int index) & { return select<1, 1>(static_cast<uint16_t>(index)); }
  SYCLEMU_SIMD_INLINE T operator[](int index) const& {
    return data_.lane[N == 1 ? 0 : CheckIndex(static_cast<unsigned>(index), N)];
  }

  template <int Size>
  SYCLEMU_SIMD_INLINE Resized<Size> iselect(const simd<uint16_t, Size>& indices) const {
    Resized<Size> result;
    for (int i = 0; i < Size; ++i) Lanes(result)[i] = (*this)[Lanes(indices)[i]];
    return result;
  }
  SYCLEMU_SIMD_INLINE void iupdate(uint16_t index, T value) {
    data_.lane[CheckIndex(index, N)] = value;
  }
  template <int Size>
  SYCLEMU_SIMD_INLINE void iupdate(const simd<uint16_t, Size>& indices, const Resized<Size>& values,
                                   const simd_mask<Size>& mask) {
    Derived updated = self();  // Any argument may be this vector.
    for (int i = 0; i < Size; ++i) {
      if (Lanes(mask)[i] != 0) updated.iupdate(Lanes(indices)[i], Lanes(values)[i]);
    }
    self() = updated;
  }

  // `Rep` blocks that start `VS` elements apart, each of `W` elements that lie `HS` apart.
  template <int Rep, int VS, int W, int HS>
  SYCLEMU_SIMD_INLINE Resized<Rep * W> replicate_vs_w_hs(uint16_t offset) const {
    constexpr int kSpan = (Rep - 1) * VS + (W - 1) * HS;
    static_assert(VS >= 0 && HS >= 0 && kSpan < N, "replicate reads past the end of the vector");
    constexpr int kRun = HS == 1 ? W : 1;
    const T* const first = data_.lane + CheckIndex(offset, N - kSpan);
    Resized<Rep * W> result;
    SYCLEMU_UNROLL
    for (int i = 0; i < Rep * W; i += kRun) {
      lanes::Copy<kRun * sizeof(T)>(Lanes(result) + i, first + (i / W * VS + i % W * HS));
    }
    return result;
  }
  template <int Rep, int VS, int W>
  SYCLEMU_SIMD_INLINE Resized<Rep * W> replicate_vs_w(uint16_t offset) const {
    return replicate_vs_w_hs<Rep, VS, W, 1>(offset);
  }
  template <int Rep, int W>
  SYCLEMU_SIMD_INLINE Resized<Rep * W> replicate_w(uint16_t offset) const {
    return replicate_vs_w_hs<Rep, 0, W, 1>(offset);
  }
  template <int Rep>
  SYCLEMU_SIMD_INLINE Resized<Rep * N> replicate() const {
    return replicate_vs_w_hs<Rep, 0, N, 1>(0);
  }

  SYCLEMU_SIMD_INLINE uint16_t any() const { return CountZeros() != N; }
  SYCLEMU_SIMD_INLINE uint16_t all() const { return CountZeros() == 0; }

  // `Options` is an alignment tag or a list of properties. ChunkSize tunes the messages of a GPU,
  // and means nothing here.
  template <class Options, int ChunkSize = 32>
  SYCLEMU_SIMD_INLINE void copy_from(const T* from, Options options,
                                     CallSite site = CallSite::Here()) {
    SimdTransfer<T, N>::Load(data_.lane, from, options, site);
  }
  template <int ChunkSize = 32>
  SYCLEMU_SIMD_INLINE void copy_from(const T* from, CallSite site = CallSite::Here()) {
    copy_from(from, element_aligned, site);
  }
  template <class Accessor, class Options = element_aligned_tag, int ChunkSize = 32,
            IfAccessor<Accessor> = 0>
  SYCLEMU_SIMD_INLINE void copy_from(const Accessor& from, uint64_t byte_offset,
                                     Options options = {}, CallSite site = CallSite::Here()) {
    SimdTransfer<T, N>::Load(data_.lane, from, byte_offset, options, site);
  }
  template <class Options, int ChunkSize = 32>
  SYCLEMU_SIMD_INLINE void copy_to(T* to, Options options, CallSite site = CallSite::Here()) const {
    SimdTransfer<T, N>::Store(data_.lane, to, options, site);
  }
  template <int ChunkSize = 32>
  SYCLEMU_SIMD_INLINE void copy_to(T* to, CallSite site = CallSite::Here()) const {
    copy_to(to, element_aligned, site);
  }
  template <class Accessor, class Options = element_aligned_tag, int ChunkSize = 32,
            IfAccessor<Accessor> = 0>
  SYCLEMU_SIMD_INLINE void copy_to(const Accessor& to, uint64_t byte_offset, Options options = {},
                                   CallSite site = CallSite::Here()) const {
    SimdTransfer<T, N>::Store(data_.lane, to, byte_offset, options, site);
  }

 private:
  SYCLEMU_INLINE Derived& self() { return static_cast<Derived&>(*this); }

  template <class U>
  SYCLEMU_SIMD_INLINE void Assign(const U* from) {
    if constexpr (std::is_same_v<U, T>) {
      lanes::Copy<sizeof data_>(data_.lane, from);
    } else {
      lanes::Convert<N>(data_.lane, from);
    }
  }

  SYCLEMU_SIMD_INLINE int CountZeros() const {
    static_assert(std::is_integral_v<T>, "any() and all() need integer elements");
    int zeros = 0;
    for (int i = 0; i < N; ++i) zeros += data_.lane[i] == 0;
    return zeros;
  }

  raw_vector_type data_;
};

}  // namespace sycl::ext::intel::esimd::detail
