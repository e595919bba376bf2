// What the library tells the checks about memory. `syclemu-c++ --check` defines SYCLEMU_CHECK, and
// has the compiler announce every ordinary load and store itself.
#pragma once

#include <cstddef>

#include "runtime/intrinsics/call_site.h"

#if defined(SYCLEMU_CHECK) && !defined(__clang__)
// Sends this translation unit's calls to the hooks, as clang does unasked.
asm(".set memcpy, __tsan_memcpy\n.set memmove, __tsan_memmove\n.set memset, __tsan_memset");
#endif

namespace syclemu::intrinsics::host {

enum class Touch {
  kRead,
  kWideRead,  // Of more than may be used, so it never counts as uninitialised.
  kWrite,
  kAtomicRead,
  kAtomicWrite,
  kAtomicUpdate,
};

// Checks an access that follows at once. The loads or stores that carry it out are not checked
// again.
void CheckAccess(Touch touch, const void* address, size_t bytes, CallSite site);

// Lets the running kernel use memory that is the host's only because the device is emulated.
void AllowHostMemory(const void* address, size_t bytes);

// While one exists, nothing that this thread touches is checked. It must not span a barrier.
class Unchecked {
 public:
  Unchecked();
  Unchecked(const Unchecked&) = delete;
  Unchecked& operator=(const Unchecked&) = delete;
  ~Unchecked();
};

// For the runtime, when the program frees USM. The backend may get it back only later.
void NoteFree(const void* address);

// As ReportError and ReportWarning, and name the allocation that `address` lies in, even if it was
// just freed.
[[gnu::cold, gnu::format(printf, 4, 5)]] void ReportErrorAt(const void* address, const char* kind,
                                                            CallSite site, const char* format, ...);
[[gnu::cold, gnu::format(printf, 4, 5)]] void ReportWarningAt(const void* address, const char* kind,
                                                              CallSite site, const char* format,
                                                              ...);

// Optimised code from clang may load a struct's padding on its own, as if it were a member.
bool ExpectLoadsOfPadding();
#if defined(SYCLEMU_CHECK) && defined(__clang__) && defined(__OPTIMIZE__)
inline const bool kLoadsPadding = ExpectLoadsOfPadding();
#endif

}  // namespace syclemu::intrinsics::host
