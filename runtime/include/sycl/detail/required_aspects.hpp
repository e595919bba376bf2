// syclemu-c++ starts the body of each function that has device_has with a call of RequireAspects.
#pragma once

#include <cstdint>
#include <sycl/aspects.hpp>

#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/work_item.h"

#ifdef __SYCL_DEVICE_ONLY__
// Tells the compiler that any kernel that can reach the call needs these aspects.
extern "C" [[clang::nomerge]] void __syclemu_require_aspects(uint64_t bits) noexcept;
#endif

namespace sycl::detail {

// A bit for each aspect that an emulated device lacks. Zero for null, which is host code.
[[gnu::const]] uint64_t AspectsLackedBy(const void* description) noexcept;

// The device pass gives the aspects to every kernel that can get here, and they are checked at
// submission. On the library route the launch fails on arrival.
template <uint64_t Bits>
constexpr void RequireAspects(
    [[maybe_unused]] syclemu::intrinsics::CallSite site = syclemu::intrinsics::CallSite::Here()) {
  if (Bits == 0 || __builtin_is_constant_evaluated()) return;
#ifdef __SYCL_DEVICE_ONLY__
  __syclemu_require_aspects(Bits);
#elif !defined(SYCLEMU_HAS_DEVICE_PASS)
  namespace host = syclemu::intrinsics::host;
  if (const uint64_t lacked = Bits & AspectsLackedBy(host::CurrentDevice())) {
    host::ReportFatal(syclemu::ReportKind::kUnsupported, site,
                      "a function's device_has asks for aspect::%s, which this device lacks",
                      kAspectNames[__builtin_ctzll(lacked)]);
  }
#endif
}

}  // namespace sycl::detail
