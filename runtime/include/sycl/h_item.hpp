// Hierarchical kernels. One work-item of each group runs the group's code, so its variables are
// shared as they should be, and parallel_for_work_item is a loop.
#pragma once

#include <cstddef>
#include <new>
#include <sycl/detail/internal.hpp>
#include <sycl/group.hpp>
#include <sycl/item.hpp>

#include "runtime/intrinsics/work_item.h"

namespace sycl {

template <int Dimensions>
class h_item {
  using Item = item<Dimensions, false>;

 public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

#define SYCLEMU_VIEW(name, member)                                                            \
  Item get_##name() const noexcept { return member; }                                         \
  id<Dimensions> get_##name##_id() const noexcept { return (member).get_id(); }               \
  size_t get_##name##_id(int dimension) const noexcept { return (member).get_id(dimension); } \
  range<Dimensions> get_##name##_range() const noexcept { return (member).get_range(); }      \
  size_t get_##name##_range(int dimension) const noexcept { return (member).get_range(dimension); }
  SYCLEMU_VIEW(global, global_)
  SYCLEMU_VIEW(local, logical_)
  SYCLEMU_VIEW(logical_local, logical_)
  SYCLEMU_VIEW(physical_local, physical_)
#undef SYCLEMU_VIEW

  friend bool operator==(const h_item& a, const h_item& b) noexcept {
    return a.global_ == b.global_ && a.logical_ == b.logical_ && a.physical_ == b.physical_;
  }
  friend bool operator!=(const h_item& a, const h_item& b) noexcept { return !(a == b); }

 private:
  friend struct detail::Internal;

  h_item(const group<Dimensions>& g, const id<Dimensions>& index, const range<Dimensions>& extent)
      : logical_(detail::Internal::Make<Item>(index, extent)),
        physical_(detail::Internal::Make<Item>(index % id<Dimensions>(g.get_local_range()),
                                               g.get_local_range())),
        global_(detail::Internal::Make<Item>(
            g.get_group_id() * id<Dimensions>(g.get_local_range()) + physical_.get_id(),
            g.get_global_range())) {}

  Item logical_;
  Item physical_;
  Item global_;
};

#ifdef SYCLEMU_CHECK
namespace detail {

// A frame of its own parts the item's variables from the group's.
template <int Dimensions, class WorkItemFunction>
[[gnu::noinline]] void RunCheckedWorkItem(const WorkItemFunction& function,
                                          const h_item<Dimensions>& item) {
  h_item<Dimensions> own = item;
  const intrinsics::host::ActingAs acting(own.get_physical_local().get_linear_id(),
                                          __builtin_frame_address(0));
  function(static_cast<h_item<Dimensions>&&>(own));
}

}  // namespace detail
#endif

template <int Dimensions>
template <class WorkItemFunction>
void group<Dimensions>::parallel_for_work_item(range<Dimensions> logical_range,
                                               const WorkItemFunction& function) const noexcept {
#ifdef SYCLEMU_CHECK
  detail::intrinsics::host::NoteImplicitBarrier();
#endif
  for (size_t i = 0; i < logical_range.size(); ++i) {
    auto item = detail::Internal::Make<h_item<Dimensions>>(
        *this, detail::Delinearize<id<Dimensions>>(i, logical_range), logical_range);
#ifdef SYCLEMU_CHECK
    detail::RunCheckedWorkItem(function, item);
#else
    function(static_cast<h_item<Dimensions>&&>(item));
#endif
  }
#ifdef SYCLEMU_CHECK
  detail::intrinsics::host::NoteImplicitBarrier();
#endif
}

template <class T, int Dimensions = 1>
class private_memory {
  // A kernel has no heap, so there is room for the largest work-group of any Intel GPU.
  static constexpr size_t kCapacity = 1024;

 public:
  private_memory(const group<Dimensions>& g, SYCLEMU_CALL_SITE)
      : count_(g.get_local_linear_range()) {
    if (count_ > kCapacity) {
      count_ = 0;
      detail::intrinsics::Fail("unsupported", "private_memory holds up to 1024 work-items", site);
    }
    for (size_t i = 0; i < count_; ++i) new (&values_[i]) T;
  }
  private_memory(const private_memory&) = delete;
  private_memory& operator=(const private_memory&) = delete;
  ~private_memory() {
    for (size_t i = 0; i < count_; ++i) values_[i].~T();
  }

  T& operator()(const h_item<Dimensions>& item) {
    return values_[item.get_physical_local().get_linear_id()];
  }

 private:
  size_t count_;
  union {
    T values_[kCapacity];
  };
};

}  // namespace sycl
