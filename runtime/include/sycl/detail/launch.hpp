// Wraps users' kernels in the bodies that intrinsics/kernel_entry.h launches.
#pragma once

#include <new>
#include <sycl/detail/command_group.hpp>
#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/ext/oneapi/experimental/auto_local_range.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/specialization_id.hpp>
#include <type_traits>

#include "runtime/intrinsics/kernel_entry.h"

namespace sycl::detail {

// The name of a kernel that was given none.
class Unnamed;
using auto_name = Unnamed;  // As libraries spell it for DPC++.

template <class Name, class Kernel>
using NameOr = std::conditional_t<std::is_same_v<Name, Unnamed>, Kernel, Name>;

template <class Name>
inline constexpr bool kIsLibraryKernel = false;

// A kernel that is called with Args, and then with a kernel_handler if it takes one.
template <class Kernel, bool Plain, class... Args>
struct KernelCallOf {
  using Attributes = AttributesOf<Kernel, Args...>;

  template <class... Given>
  SYCLEMU_INLINE void operator()(Given&&... args) const {
    kernel(static_cast<Args&&>(args)...);
  }
  const uint64_t* const* Constants() const { return nullptr; }

  Kernel kernel;
};

template <class Kernel, class... Args>
struct KernelCallOf<Kernel, false, Args...> {
  static_assert(std::is_invocable_v<const Kernel&, Args..., kernel_handler>,
                "this kernel cannot be called: it must be const (no `mutable`) and take the item "
                "that its range gives");
  using Attributes = AttributesOf<Kernel, Args..., kernel_handler>;

  template <class... Given>
  SYCLEMU_INLINE void operator()(Given&&... args) const {
    kernel(static_cast<Args&&>(args)..., constants);
  }
  const uint64_t* const* Constants() const { return &Internal::Impl(constants); }

  Kernel kernel;
  kernel_handler constants = Internal::Make<kernel_handler>();
};

template <class Kernel, class... Args>
using Takes = std::disjunction<std::is_invocable<const Kernel&, Args...>,
                               std::is_invocable<const Kernel&, Args..., kernel_handler>>;

// Arguments are rvalues if the kernel takes them so, and otherwise lvalues, as for `auto&`.
template <class Kernel, bool AsRvalues, class... Args>
using KernelCallWith =
    KernelCallOf<Kernel,
                 std::is_invocable_v<const Kernel&, std::conditional_t<AsRvalues, Args, Args&>...>,
                 std::conditional_t<AsRvalues, Args, Args&>...>;

template <class Kernel, class... Args>
using KernelCall = KernelCallWith<Kernel, Takes<Kernel, Args...>::value, Args...>;

// What a range kernel is called with: an item, which converts to an id or a number.
template <int D, class Kernel, class... Rest>
using ItemFor = std::conditional_t<std::disjunction_v<Takes<Kernel, item<D, true>, Rest...>,
                                                      Takes<Kernel, item<D, true>&, Rest...>>,
                                   item<D, true>, item<D, false>>;

template <class Kernel>
struct SingleTaskBody {
  SYCLEMU_INLINE void operator()(size_t, size_t, size_t) const { call(); }
  bool Contains(size_t x, size_t, size_t) const { return x == 0; }

  KernelCall<Kernel> call;
};

template <int D, class Kernel>
struct RangeBody {
  using Item = ItemFor<D, Kernel>;

  SYCLEMU_INLINE void operator()(size_t x, size_t y, size_t z) const {
    call(Internal::Make<Item>(FromAxes<id<D>>(x, y, z), size));
  }
  bool Contains(size_t x, size_t y, size_t z) const {
    const Extent extent = ToExtent(size);
    return x < extent[0] && y < extent[1] && z < extent[2];
  }

  KernelCall<Kernel, Item> call;
  range<D> size;
};

// Apart from RangeBody, so that the usual kernel pays nothing for a deprecated feature.
template <int D, class Kernel>
struct OffsetRangeBody : RangeBody<D, Kernel> {
  SYCLEMU_INLINE void operator()(size_t x, size_t y, size_t z) const {
    this->call(Internal::Make<item<D>>(FromAxes<id<D>>(x, y, z) + offset, this->size, offset));
  }

  id<D> offset;
};

template <int D, class Kernel>
struct NdRangeBody {
  SYCLEMU_INLINE void operator()() const { call(Internal::Make<nd_item<D>>()); }

  KernelCall<Kernel, nd_item<D>> call;
};

template <int D, class Kernel>
SYCLEMU_INLINE const void* OwnRange(const RangeBody<D, Kernel>* body) {
  return &body->size;
}
SYCLEMU_INLINE const void* OwnRange(const void* /*body*/) { return nullptr; }

template <class Name, KernelRegistration::Describe Describe, class Body>
void LaunchBody(handler& cgh, const Body& body, const uint64_t* const* constants,
                const LaunchShape& shape) {
  Closure closure = {&body, alignof(Body), nullptr, nullptr, constants, OwnRange(&body)};
  if constexpr (!std::is_trivially_copy_constructible_v<Body> ||
                !std::is_trivially_destructible_v<Body>) {
    closure.copy = [](void* to, const void* from) {
      new (to) Body(*static_cast<const Body*>(from));
    };
    closure.destroy = [](void* copy) { static_cast<Body*>(copy)->~Body(); };
  }
  const void* name = nullptr;
  if constexpr (!kIsLibraryKernel<Name>) {
    static_cast<void>(&registered_kernel<Name, Describe>);
    name = &kKernelNameTag<Name>;
  }
  AddLaunch(cgh, Describe(), name, closure, shape);
}

// Replaces a local range that is auto_range.
template <class Attributes, int D>
nd_range<D> WithLocalRange(handler& cgh, const nd_range<D>& size) {
  if (size.get_local_range() != ext::oneapi::experimental::auto_range<D>()) return size;
  const Extent local = ChooseLocalSize(cgh, ToExtent(size.get_global_range()), Attributes::Get());
  return {size.get_global_range(), FromAxes<range<D>>(local[0], local[1], local[2]),
          size.get_offset()};
}

// These two add a step to the group, so one action can launch several kernels. Body is as
// intrinsics/kernel_entry.h describes, and `constants` is what its KernelCall gives.
template <class Name, class Attributes, class Body, int D>
void LaunchFlat(handler& cgh, const Body& body, const range<D>& size,
                const uint64_t* const* constants = nullptr) {
  LaunchBody<Name, &intrinsics::FlatKernel<Name, Body, Attributes>>(cgh, body, constants,
                                                                    {D, ToExtent(size)});
}

template <class Name, class Attributes, class Body, int D>
void LaunchGrouped(handler& cgh, const Body& body, const nd_range<D>& size,
                   const uint64_t* const* constants = nullptr) {
  LaunchBody<Name, &intrinsics::GroupedKernel<Name, Body, Attributes>>(
      cgh, body, constants,
      {D, ToExtent(size.get_global_range()), ToExtent(size.get_local_range()),
       ToExtent(size.get_offset(), 0)});
}

// Launches a body whose member `call` is the user's kernel. Extra are attributes from elsewhere.
template <class Name, class Extra = AttributeList<>, class Body, int D>
void LaunchCall(handler& cgh, const Body& body, const range<D>& size) {
  using Attributes = AttributeList<typename decltype(body.call)::Attributes, Extra>;
  LaunchFlat<NameOr<Name, decltype(body.call.kernel)>, Attributes>(cgh, body, size,
                                                                   body.call.Constants());
}

template <class Name, class Extra = AttributeList<>, class Body, int D>
void LaunchCall(handler& cgh, const Body& body, const nd_range<D>& size) {
  using Attributes = AttributeList<typename decltype(body.call)::Attributes, Extra>;
  LaunchGrouped<NameOr<Name, decltype(body.call.kernel)>, Attributes>(
      cgh, body, WithLocalRange<Attributes>(cgh, size), body.call.Constants());
}

// For parallel_for with anything between the range and the kernel, and for
// parallel_for_work_group. Each has `static void Launch(handler&, ...)`
// with the handler's arguments.
template <class Name>
struct ReductionLauncher;
template <class Name>
struct HierarchicalLauncher;

}  // namespace sycl::detail
