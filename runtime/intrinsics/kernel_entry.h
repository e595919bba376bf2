// Turns a kernel body into something that a backend can launch.
//
// A body is a struct that holds the user's kernel object and is copied as bytes. There are two
// forms, and Name is the kernel's name, or its type when it has none.
#pragma once

#include "runtime/backend/kernel.h"

namespace syclemu::intrinsics {

// For kernels without work-groups. Body has
//   void operator()(size_t x, size_t y, size_t z) const, called once for each point of the launch;
//   bool Contains(size_t x, size_t y, size_t z) const, for hardware that rounds the launch up.
// Attributes has `static constexpr backend::KernelAttributes Get()`.
template <class Name, class Body, class Attributes>
const backend::Kernel& FlatKernel();

// For nd_range kernels. Body has `void operator()() const`, and asks work_item.h where it is.
template <class Name, class Body, class Attributes>
const backend::Kernel& GroupedKernel();

}  // namespace syclemu::intrinsics

#ifdef __SYCL_DEVICE_ONLY__
#include "runtime/intrinsics/spirv/kernel_entry.h"
#else
#include "runtime/intrinsics/host/kernel_entry.h"
#endif
