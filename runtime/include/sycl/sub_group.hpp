#pragma once

#include <cstdint>
#include <sycl/detail/checked_arguments.hpp>
#include <sycl/detail/internal.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/device_event.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/range.hpp>
#include <type_traits>

namespace sycl {

template <class T, int N>
class vec;

// The calling work-item's sub-group. It holds nothing: every answer comes from the intrinsics.
class sub_group {
 public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  SYCLEMU_INLINE id_type get_group_id() const noexcept { return get_group_linear_id(); }
  SYCLEMU_INLINE id_type get_local_id() const noexcept { return get_local_linear_id(); }
  SYCLEMU_INLINE range_type get_local_range() const noexcept { return get_local_linear_range(); }
  SYCLEMU_INLINE range_type get_group_range() const noexcept { return get_group_linear_range(); }
  SYCLEMU_INLINE range_type get_max_local_range() const noexcept {
    return detail::intrinsics::SubGroupMaxSize();
  }

  SYCLEMU_INLINE linear_id_type get_group_linear_id() const noexcept {
    return detail::intrinsics::SubGroupId();
  }
  SYCLEMU_INLINE linear_id_type get_local_linear_id() const noexcept {
    return detail::intrinsics::SubGroupLane();
  }
  SYCLEMU_INLINE linear_id_type get_group_linear_range() const noexcept {
    return detail::intrinsics::SubGroupCount();
  }
  SYCLEMU_INLINE linear_id_type get_local_linear_range() const noexcept {
    return detail::intrinsics::SubGroupSize();
  }

  SYCLEMU_INLINE bool leader() const noexcept { return get_local_linear_id() == 0; }

  // The members from here on are DPC++'s deprecated ones.

  void barrier(access::fence_space space = access::fence_space::global_and_local,
               SYCLEMU_CALL_SITE) const {
    detail::BarrierFor(space, detail::intrinsics::Members::SubGroup(), site);
  }

  // Each lane takes the element at its own index, and for a vec one more in each following block.
  template <class T>
  std::remove_cv_t<T> load(T* from) const {
    return const_cast<std::remove_cv_t<T>*>(from)[get_local_linear_id()];
  }
  template <class T, addrspace Space, access::decorated D>
  std::remove_cv_t<T> load(multi_ptr<T, Space, D> from) const {
    return load(from.get());
  }
  template <int N, class T, addrspace Space, access::decorated D>
  vec<std::remove_cv_t<T>, N> load(multi_ptr<T, Space, D> from) const {
    vec<std::remove_cv_t<T>, N> result;
    for (int i = 0; i < N; ++i) result[i] = load(from.get() + i * get_max_local_range()[0]);
    return result;
  }

  template <class T>
  void store(T* to, const std::remove_cv_t<T>& x) const {
    to[get_local_linear_id()] = x;
  }
  template <class T, addrspace Space, access::decorated D>
  void store(multi_ptr<T, Space, D> to, const T& x) const {
    store(to.get(), x);
  }
  template <int N, class T, addrspace Space, access::decorated D>
  void store(multi_ptr<T, Space, D> to, const vec<T, N>& x) const {
    for (int i = 0; i < N; ++i) store(to.get() + i * get_max_local_range()[0], x[i]);
  }

  template <class T>
  T shuffle(T x, id_type source, SYCLEMU_CALL_SITE) const {
    return detail::intrinsics::Shuffle(detail::intrinsics::Members::SubGroup(), x,
                                       static_cast<uint32_t>(source[0]), site);
  }
  template <class T>
  T shuffle_down(T x, uint32_t delta, SYCLEMU_CALL_SITE) const {
    SYCLEMU_IF_CHECKED(detail::ExpectShift(delta, site));
    return shuffle(x, get_local_id() + delta, site);
  }
  template <class T>
  T shuffle_up(T x, uint32_t delta, SYCLEMU_CALL_SITE) const {
    SYCLEMU_IF_CHECKED(detail::ExpectShift(delta, site));
    return shuffle(x, get_local_id() - delta, site);
  }
  template <class T>
  T shuffle_xor(T x, id_type mask, SYCLEMU_CALL_SITE) const {
    SYCLEMU_IF_CHECKED(detail::ExpectMember(*this, get_local_linear_id() ^ mask[0], site));
    return shuffle(x, get_local_id() ^ mask, site);
  }

  friend bool operator==(const sub_group&, const sub_group&) noexcept { return true; }
  friend bool operator!=(const sub_group&, const sub_group&) noexcept { return false; }

 private:
  friend struct detail::Internal;
  SYCLEMU_INLINE constexpr sub_group() {}
};

namespace ext::oneapi {
using sycl::sub_group;
}  // namespace ext::oneapi

}  // namespace sycl
