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

template <class T, class... Args>
SYCLEMU_INLINE T* ConstructLocal(intrinsics::LocalSite site, bool is_leader, Args&&... args) {
  auto* object = intrinsics::StaticLocalMemory<LocalObject<T>>(site.key, site.call, site.unit);
  // In a loop, the others may still be using the last object.
  intrinsics::Barrier(intrinsics::Members::WorkGroup(), site.call);
  if (is_leader) {
    if constexpr (std::is_array_v<T>) {
      new (object) LocalObject<T>{{static_cast<Args&&>(args)...}};
    } else if constexpr (std::is_constructible_v<T, Args...>) {
      new (&object->value) T(static_cast<Args&&>(args)...);
    } else {
      new (&object->value) T{static_cast<Args&&>(args)...};
    }
  }
  intrinsics::Barrier(intrinsics::Members::WorkGroup(), site.call);
  return &object->value;
}

template <class T, class Group>
SYCLEMU_INLINE T* DefaultInitializeLocal(intrinsics::LocalSite site, [[maybe_unused]] Group g) {
  auto* object = intrinsics::StaticLocalMemory<LocalObject<T>>(site.key, site.call, site.unit);
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    group_barrier(g, site.call);
    if (g.leader()) new (object) LocalObject<T>;
    group_barrier(g, site.call);
  }
  return &object->value;
}

// The site of a call in a source that syclemu-c++ has not rewritten.
template <class T, int Use>
SYCLEMU_INLINE intrinsics::LocalSite UnnamedSite(intrinsics::CallSite call) {
  intrinsics::RequireRewrittenCall();
  return intrinsics::LocalSite::Numbered<T, Use>(call);
}

}  // namespace detail

// Each function has a second form, with the argument that syclemu-c++ adds. See local_site.h.
namespace ext::oneapi {

template <class T, class... Args, int Use = sycl::detail::intrinsics::NextUse<T>()>
SYCLEMU_INLINE local_ptr<T> group_local_memory(sycl::detail::GroupAtSite g, Args&&... args) {
  return sycl::detail::ConstructLocal<T>(sycl::detail::UnnamedSite<T, Use>(g.call_site), g.leader,
                                         static_cast<Args&&>(args)...);
}
template <class T, class Group, class... Args>
SYCLEMU_INLINE local_ptr<T> group_local_memory(sycl::detail::intrinsics::LocalSite site, Group g,
                                               Args&&... args) {
  return sycl::detail::ConstructLocal<T>(site, g.leader(), static_cast<Args&&>(args)...);
}

template <class T, class Group, int Use = sycl::detail::intrinsics::NextUse<T>()>
SYCLEMU_INLINE local_ptr<T> group_local_memory_for_overwrite(Group g, SYCLEMU_CALL_SITE) {
  return sycl::detail::DefaultInitializeLocal<T>(sycl::detail::UnnamedSite<T, Use>(site), g);
}
template <class T, class Group>
SYCLEMU_INLINE local_ptr<T> group_local_memory_for_overwrite(
    sycl::detail::intrinsics::LocalSite site, Group g) {
  return sycl::detail::DefaultInitializeLocal<T>(site, g);
}

}  // namespace ext::oneapi
}  // namespace sycl
