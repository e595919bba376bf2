// The emulator's form of runtime/intrinsics/kernel_entry.h. Include that header, not this one.
#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/backend/kernel.h"
#include "runtime/intrinsics/host/item_loops.h"
#include "runtime/intrinsics/kernel_entry.h"

#ifdef __SYCL_DEVICE_ONLY__
// Tells compiler/passes/item/ of a kernel's loop, and whether its work-items are lanes: those can
// form vectors, and in an nd_range kernel they run in lock-step.
extern "C" void __syclemu_item_form(void (*loop)(), bool items_are_lanes,
                                    const syclemu::backend::KernelAttributes* attributes) noexcept;
#endif

namespace syclemu::intrinsics {
namespace host {

using AnyLoop = void (*)();

template <class Body>
inline constexpr bool kIsGrouped = std::is_invocable_v<const Body&>;

template <class Name>
constexpr const char* Signature() {
  return __PRETTY_FUNCTION__;
}

// The loop over the kernel's work-items.
template <class Body>
constexpr auto LoopOf() {
  if constexpr (kIsGrouped<Body>) {
    return &RunGrouped<Body>;
  } else {
    return &RunFlat<Body>;
  }
}

#if defined(__SYCL_DEVICE_ONLY__)

template <class Name, class Body, class Attributes>
void Announce() {
  constexpr auto kLoop = LoopOf<Body>();
  constexpr bool kItemsAreLanes = !Attributes::Get().explicit_simd && !kLoopsOverItems<Body>;
  static constexpr backend::KernelAttributes kAttributes = WithDefaults(Attributes::Get());
  __syclemu_item_form(reinterpret_cast<AnyLoop>(kLoop), kItemsAreLanes, &kAttributes);
}

// In a device pass, clang emits only what such a function reaches.
template <class Name, class Body, class Attributes>
[[clang::sycl_kernel_entry_point(KernelName<Name, Body, Attributes>)]] void EntryPoint() {
  Announce<Name, Body, Attributes>();
}

template <class Name, class Body, class Attributes>
backend::KernelForms FormsOf() {
  static_cast<void>(&EntryPoint<Name, Body, Attributes>);
  return {};
}

#elif defined(SYCLEMU_HAS_DEVICE_PASS)

// syclemu-c++ replaces the body of this function.
template <class Name, class Body, class Attributes>
backend::KernelForms Announce() {
  // The kernel is instantiated, so that it gets its warnings, but the host's form is not emitted.
  [[maybe_unused]] constexpr bool kExists = (static_cast<void>(&Body::operator()), true);
  return {};
}

template <class Name, class Body, class Attributes>
backend::KernelForms FormsOf() {
  return Announce<Name, Body, Attributes>();
}

#else

template <class Name, class Body, class Attributes>
[[gnu::visibility("hidden")]] backend::KernelForms FormsOf() {
  static const backend::ItemForm form = {reinterpret_cast<AnyLoop>(LoopOf<Body>())};
  return {&form, nullptr};
}

#endif

// Describes the kernel whose forms these are. It is `grouped` if its loop is a GroupedEntry.
backend::Kernel Describe(const char* signature, size_t closure_size,
                         const backend::KernelAttributes& attributes, bool grouped,
                         backend::KernelForms forms);

template <class Name, class Body, class Attributes>
[[gnu::visibility("hidden")]] const backend::Kernel& KernelOf() {
  constexpr backend::KernelAttributes kAttributes = WithDefaults(Attributes::Get());
  static const backend::Kernel kernel =
      Describe(Signature<Name>(), sizeof(Body), kAttributes, kIsGrouped<Body>,
               FormsOf<Name, Body, Attributes>());
  return kernel;
}

}  // namespace host

template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel() {
  return host::KernelOf<Name, Body, Attributes>();
}

template <class Name, class Body, class Attributes>
const backend::Kernel& GroupedKernel() {
  return host::KernelOf<Name, Body, Attributes>();
}

}  // namespace syclemu::intrinsics
