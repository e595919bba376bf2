// Shows ThreadSanitizer the order that the library's own atomics give. A program may be built with
// it while the library is not, and it would then report races. Every source of the library starts
// with this header, for the sake of the two macros.
#pragma once

extern "C" {
// Null unless the program has ThreadSanitizer.
[[gnu::weak]] void __tsan_acquire(void* address);
[[gnu::weak]] void __tsan_release(void* address);
}

namespace syclemu::backend {

inline void HappensBefore(const void* address) {
  if (__tsan_release != nullptr) __tsan_release(const_cast<void*>(address));
}

inline void HappensAfter(const void* address) {
  if (__tsan_acquire != nullptr) __tsan_acquire(const_cast<void*>(address));
}

}  // namespace syclemu::backend

// libstdc++ calls these where it counts the owners of a shared_ptr.
// NOLINTBEGIN(bugprone-reserved-identifier)
#ifndef _GLIBCXX_SYNCHRONIZATION_HAPPENS_BEFORE
#define _GLIBCXX_SYNCHRONIZATION_HAPPENS_BEFORE ::syclemu::backend::HappensBefore
#define _GLIBCXX_SYNCHRONIZATION_HAPPENS_AFTER ::syclemu::backend::HappensAfter
#endif
// NOLINTEND(bugprone-reserved-identifier)
