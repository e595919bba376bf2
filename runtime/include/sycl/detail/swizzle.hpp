#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/access/access.hpp>
#include <sycl/detail/shape.hpp>
#include <sycl/detail/vec_interface.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl::detail {

template <int Size, int... Indexes>
inline constexpr bool kAreIndexesOf =
    IsVecSize(sizeof...(Indexes)) && ((Indexes >= 0 && Indexes < Size) && ...);

// A view of some of a vec's elements. `Stored` is const for a view that only reads.
template <typename Stored, int... Indexes>
class Swizzle : public VecInterface<Swizzle<Stored, Indexes...>, std::remove_const_t<Stored>,
                                    sizeof...(Indexes)> {
  using T = std::remove_const_t<Stored>;
  static constexpr int kSize = sizeof...(Indexes);
  using Vec = vec<T, kSize>;
  static constexpr bool kWritable =
      !std::is_const_v<Stored> && ((1 << Indexes) + ...) == ((1 << Indexes) | ...);

 public:
  Swizzle(const Swizzle&) = default;

  SYCLEMU_INLINE constexpr Stored& operator[](int index) const { return data_[IndexOf(index)]; }

  template <int... Chosen, typename = std::enable_if_t<kAreIndexesOf<kSize, Chosen...>>>
  SYCLEMU_INLINE constexpr auto swizzle() const {
    return Select<Chosen...>();
  }

  // From a vec, a swizzle or a scalar. The source is read in full first, since it may overlap.
  template <typename Source = Vec,
            std::enable_if_t<kWritable && kIsOperandOf<Vec, Source>, int> = 0>
  constexpr const Swizzle& operator=(const Source& source) const {
    T values[kSize]{};
    for (int i = 0; i < kSize; ++i) values[i] = Lane<Vec>(source, i);
    for (int i = 0; i < kSize; ++i) (*this)[i] = values[i];
    return *this;
  }
  // Never chosen over the template; it stops the compiler declaring one that would rebind the view.
  Swizzle& operator=(const volatile Swizzle&) volatile = delete;

  template <bool Writable = kWritable, typename = std::enable_if_t<Writable>>
  void load(size_t offset, const T* pointer) const {
    Vec value{};
    value.load(offset, pointer);
    *this = value;
  }
  template <typename U, access::address_space Space, access::decorated Decorated,
            typename = std::enable_if_t<kWritable && std::is_same_v<const U, const T>>>
  void load(size_t offset, multi_ptr<U, Space, Decorated> pointer) const {
    load(offset, &*pointer);
  }

 private:
  template <typename, int>
  friend class sycl::vec;
  template <typename, int...>
  friend class Swizzle;
  template <typename, typename, int>
  friend class VecInterface;

  SYCLEMU_INLINE explicit constexpr Swizzle(Stored* data) : data_(data) {}

  // The indexes, four bits each.
  static constexpr uint64_t kPacked = [] {
    uint64_t packed = 0;
    int shift = -4;
    ((packed |= static_cast<uint64_t>(Indexes) << (shift += 4)), ...);
    return packed;
  }();
  SYCLEMU_INLINE static constexpr int IndexOf(int index) { return (kPacked >> (4 * index)) & 15; }

  // The undefined fourth element of three repeats another, which makes that view read-only.
  template <int First, int... Rest>
  SYCLEMU_INLINE constexpr auto Select() const {
    return Swizzle<Stored, IndexOf(First), IndexOf(Rest < kSize ? Rest : First)...>(data_);
  }

  Stored* data_;
};

}  // namespace sycl::detail
