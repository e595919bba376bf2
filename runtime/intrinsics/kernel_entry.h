// Turns a kernel body into something that a backend can launch.
//
// A body is a struct that holds the user's kernel object and is copied as bytes. There are two
// forms, and Name is the kernel's name, or its type when it has none.
//
// Every pass of syclemu-c++ instantiates `Announce<Name, Body, Attributes>` once for each kernel.
// That is how the compiler's plugin finds kernels, and pairs the host's with the device's.
#pragma once

#include "runtime/backend/kernel.h"

namespace syclemu::intrinsics {

// These are hidden, or else g++ would let two libraries with like-named kernels share one record.

// For kernels without work-groups. Body has
//   void operator()(size_t x, size_t y, size_t z) const, called once for each point of the launch;
//   bool Contains(size_t x, size_t y, size_t z) const, for hardware that rounds the launch up.
// Attributes has `static constexpr backend::KernelAttributes Get()`.
template <class Name, class Body, class Attributes>
[[gnu::visibility("hidden")]] const backend::Kernel& FlatKernel();

// For nd_range kernels. Body has `void operator()() const`, and asks work_item.h where it is.
template <class Name, class Body, class Attributes>
[[gnu::visibility("hidden")]] const backend::Kernel& GroupedKernel();

// True for a Body in which one work-item runs many of the user's, in a loop of its own.
template <class Body>
inline constexpr bool kLoopsOverItems = false;

template <class Name, class Body, class Attributes>
struct KernelName;

// syclemu-c++ defines this macro for -fsycl-default-sub-group-size.
constexpr backend::KernelAttributes WithDefaults(backend::KernelAttributes attributes) {
#ifdef SYCLEMU_DEFAULT_SUB_GROUP_SIZE
  if (attributes.sub_group_size == 0 && !attributes.explicit_simd) {
    attributes.sub_group_size = SYCLEMU_DEFAULT_SUB_GROUP_SIZE;
  }
#endif
  return attributes;
}

}  // namespace syclemu::intrinsics

#ifdef SYCLEMU_SPIRV
#include "runtime/intrinsics/spirv/kernel_entry.h"
#else
#include "runtime/intrinsics/host/kernel_entry.h"
#include "runtime/intrinsics/host/xe.h"
#endif
