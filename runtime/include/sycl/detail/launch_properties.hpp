// The properties that change a launch, and not its kernel's code.
#pragma once

#include <cstddef>
#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <utility>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

class handler;

namespace detail {

void UseRootSync(handler& cgh);
void SetWorkGroupScratch(handler& cgh, size_t bytes);

// What a property does to a launch. The header of each property that does something specialises it.
template <class Value>
struct LaunchProperty {
  static void Apply(handler& /*cgh*/, const Value& /*value*/) {}
};

// The second argument is a list of properties, a kernel that gives one, or anything else that
// parallel_for takes. Pass 0 as the third.
template <class... Values>
void ApplyLaunchProperties(
    [[maybe_unused]] handler& cgh,
    [[maybe_unused]] const ext::oneapi::experimental::properties<
        ext::oneapi::experimental::detail::properties_type_list<Values...>>& all,
    int) {
  using ext::oneapi::experimental::detail::KeyOf;
  (LaunchProperty<Values>::Apply(cgh, all.template get_property<typename KeyOf<Values>::type>()),
   ...);
}

template <class Other>
SYCLEMU_INLINE void ApplyLaunchProperties(handler& /*cgh*/, const Other& /*other*/, long) {}

template <class Kernel, class = decltype(std::declval<Kernel&>().get(
                            ext::oneapi::experimental::properties_tag()))>
void ApplyLaunchProperties(handler& cgh, const Kernel& kernel, int) {
  // Older programs do not declare `get` const.
  auto& functor = const_cast<Kernel&>(kernel);
  ApplyLaunchProperties(cgh, functor.get(ext::oneapi::experimental::properties_tag()), 0);
}

}  // namespace detail
}  // namespace sycl
