// Thread-local state that is too large for a `thread_local`.
//
// Kernels reach the library's thread-local variables at fixed offsets, which is the fastest way. So
// when the library is loaded by dlopen, all of those variables must fit in the few hundred bytes
// that the C library keeps in reserve.
#pragma once

#include <pthread.h>

#include <utility>

namespace syclemu::backend {

// Each thread's one T, which is made on the heap at first use and destroyed when the thread ends.
// The main thread's outlives the exit handlers, which may still run kernels.
template <class T>
class PerThread {
 public:
  static T& Get() { return object_ != nullptr ? *object_ : Create(); }

 private:
  [[gnu::noinline]] static T& Create() {
    static const pthread_key_t owner = [] {
      pthread_key_t key = 0;
      pthread_key_create(&key, [](void*) { delete std::exchange(object_, nullptr); });
      return key;
    }();
    object_ = new T();
    pthread_setspecific(owner, object_);
    return *object_;
  }

  static inline __thread T* object_ __attribute__((tls_model("initial-exec"))) = nullptr;
};

}  // namespace syclemu::backend
