// sycl_ext_oneapi_local_memory: an object in local memory for each call in the source.
#pragma once

#include <new>
#include <sycl/group.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>

#include "runtime/intrinsics/work_item.h"

namespace sycl {
namespace detail {

// Notes where a group was passed, for a function whose last parameter is a pack.
struct GroupAtSite {
  template <int Dimensions>
  SYCLEMU_INLINE GroupAtSite(group<Dimensions> g, SYCLEMU_CALL_SITE)
      : leader(g.leader()), call_site(site) {}

  bool leader;
  intrinsics::CallSite call_site;
};

// Lets an array be constructed as one object.
template <class T>
struct LocalObject {
  static_assert(std::is_trivially_destructible_v<T>, "Local memory is never destroyed");
  T value;
};

}  // namespace detail

namespace ext::oneapi {

template <class T, class... Args>
SYCLEMU_INLINE local_ptr<T> group_local_memory(sycl::detail::GroupAtSite g, Args&&... args) {
  namespace intrinsics = sycl::detail::intrinsics;
  using Object = sycl::detail::LocalObject<T>;
  auto* object = intrinsics::StaticLocalMemory<Object>(g.call_site);
  // In a loop, the others may still be using the last object.
  intrinsics::Barrier(intrinsics::Members::WorkGroup(), g.call_site);
  if (g.leader) {
    if constexpr (std::is_array_v<T>) {
      new (object) Object{{static_cast<Args&&>(args)...}};
    } else if constexpr (std::is_constructible_v<T, Args...>) {
      new (&object->value) T(static_cast<Args&&>(args)...);
    } else {
      new (&object->value) T{static_cast<Args&&>(args)...};
    }
  }
  intrinsics::Barrier(intrinsics::Members::WorkGroup(), g.call_site);
  return &object->value;
}

template <class T, class Group>
SYCLEMU_INLINE local_ptr<T> group_local_memory_for_overwrite([[maybe_unused]] Group g,
                                                             SYCLEMU_CALL_SITE) {
  using Object = sycl::detail::LocalObject<T>;
  auto* object = sycl::detail::intrinsics::StaticLocalMemory<Object>(site);
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    group_barrier(g, site);
    if (g.leader()) new (object) Object;
    group_barrier(g, site);
  }
  return &object->value;
}

}  // namespace ext::oneapi
}  // namespace sycl
