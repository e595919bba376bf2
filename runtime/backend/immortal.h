#pragma once

extern "C" {
// Null unless the program has ThreadSanitizer.
[[gnu::weak]] void __tsan_acquire(void* address);
[[gnu::weak]] void __tsan_release(void* address);
}

namespace syclemu::backend {

// The process's one T. It is made at first use, so that a program may fork before that, and never
// destroyed, since SYCL objects in statics may outlive every exit handler.
template <class T>
T& Immortal() {
  // ThreadSanitizer does not see the guard of a static in code that was compiled without it.
  static T* const object = [] {
    T* const made = new T;
    if (__tsan_release != nullptr) __tsan_release(made);
    return made;
  }();
  if (__tsan_acquire != nullptr) __tsan_acquire(object);
  return *object;
}

}  // namespace syclemu::backend
