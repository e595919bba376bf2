// Hierarchical kernels. One work-item of each group runs the group's code, so its variables are
// shared as they should be, and parallel_for_work_item is a loop.
#pragma once

#include <cstddef>
#include <new>
#include <sycl/detail/internal.hpp>
#include <sycl/group.hpp>
#include <sycl/item.hpp>
#include <type_traits>

#include "runtime/intrinsics/scheduling.h"
#include "runtime/intrinsics/work_item.h"

namespace sycl {

template <int Dimensions>
class h_item {
  using Item = item<Dimensions, false>;

 public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

#define SYCLEMU_VIEW(name, member)                                                             \
  SYCLEMU_INLINE Item get_##name() const noexcept { return member; }                           \
  SYCLEMU_INLINE id<Dimensions> get_##name##_id() const noexcept { return (member).get_id(); } \
  SYCLEMU_INLINE size_t get_##name##_id(int dimension) const noexcept {                        \
    return (member).get_id(dimension);                                                         \
  }                                                                                            \
  SYCLEMU_INLINE range<Dimensions> get_##name##_range() const noexcept {                       \
    return (member).get_range();                                                               \
  }                                                                                            \
  SYCLEMU_INLINE size_t get_##name##_range(int dimension) const noexcept {                     \
    return (member).get_range(dimension);                                                      \
  }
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

  SYCLEMU_INLINE h_item(const group<Dimensions>& g, const Item& logical,
                        const id<Dimensions>& physical)
      : logical_(logical),
        physical_(detail::Internal::Make<Item>(physical, g.get_local_range())),
        global_(detail::Internal::Make<Item>(
            g.get_group_id() * id<Dimensions>(g.get_local_range()) + physical,
            g.get_global_range())) {}

  Item logical_;
  Item physical_;
  Item global_;
};

namespace detail {

// An lvalue, as for `auto&`, unless the function takes only an rvalue.
template <int D, class WorkItemFunction>
using PassedItem = std::conditional_t<std::is_invocable_v<const WorkItemFunction&, h_item<D>&>,
                                      h_item<D>&, h_item<D>&&>;

#ifdef SYCLEMU_CHECK
// A frame of its own parts the item's variables from the group's.
template <int D, class WorkItemFunction>
[[gnu::noinline]] void RunWorkItem(const WorkItemFunction& function, h_item<D>&& item) {
  h_item<D> own = item;
  const intrinsics::host::ActingAs acting(own.get_physical_local().get_linear_id(),
                                          __builtin_frame_address(0));
  function(static_cast<PassedItem<D, WorkItemFunction>>(own));
}
SYCLEMU_INLINE void ImplicitBarrier() { intrinsics::host::NoteImplicitBarrier(); }
#else
template <int D, class WorkItemFunction>
SYCLEMU_INLINE void RunWorkItem(const WorkItemFunction& function, h_item<D>&& item) {
  function(static_cast<PassedItem<D, WorkItemFunction>>(item));
}
SYCLEMU_INLINE void ImplicitBarrier() {}
#endif

// Unless it `Wraps`, the logical range is the group's own.
template <bool Wraps, int D, class WorkItemFunction>
SYCLEMU_INLINE void RunWorkItems(const group<D> g, const range<D> logical_range,
                                 const WorkItemFunction& function) {
  const size_t depth = D == 3 ? logical_range[0] : 1;
  const size_t height = D == 1 ? 1 : logical_range[D == 3 ? 1 : 0];
  const size_t width = logical_range[D - 1];
  const size_t in_turn = g.get_local_range()[D - 1];
  ImplicitBarrier();
  for (size_t z = 0; z < depth; ++z) {
    for (size_t y = 0; y < height; ++y) {
      // Logical items that share a physical one share its private memory, so they take turns.
      for (size_t first = 0; first < width; first += in_turn) {
        const size_t count = width - first < in_turn ? width - first : in_turn;
        intrinsics::ForEachIndependent(count, [&](size_t x) SYCLEMU_INLINE_LAMBDA {
          const auto index = FromAxes<id<D>>(first + x, y, z);
          auto physical = Wraps ? index % id<D>(g.get_local_range()) : index;
          physical[D - 1] = x;
          RunWorkItem(function,
                      Internal::Make<h_item<D>>(
                          g, Internal::Make<item<D, false>>(index, logical_range), physical));
        });
      }
    }
  }
  ImplicitBarrier();
}

}  // namespace detail

template <int Dimensions>
template <class WorkItemFunction>
void group<Dimensions>::parallel_for_work_item(range<Dimensions> logical_range,
                                               const WorkItemFunction& function) const noexcept {
  detail::RunWorkItems<true>(*this, logical_range, function);
}

template <int Dimensions>
template <class WorkItemFunction>
void group<Dimensions>::parallel_for_work_item(const WorkItemFunction& function) const noexcept {
  detail::RunWorkItems<false>(*this, get_local_range(), function);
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
      detail::intrinsics::Fail(syclemu::ReportKind::kUnsupported,
                               "private_memory holds up to 1024 work-items", site);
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
