// Where the compiler's announcements enter the checks.
//
// --check compiles with -fsanitize=thread but does not link that sanitizer, so the calls that the
// compiler puts before each access arrive here. In a program that does link it, its own definitions
// come first and these are never called.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "emulator/checks/routing.h"

namespace syclemu::emulator::checks {
namespace {

[[gnu::noinline]] void RoutePlain(uintptr_t address, size_t bytes, Touch touch, const void* code) {
  const Request request = {address, bytes, touch, code};
  Route(request, [&](GroupChecker& checker) { checker.OnPlainAccess(request); });
}

[[maybe_unused, gnu::always_inline]] inline void OnAccess(const volatile void* pointer,
                                                          size_t bytes, Touch touch,
                                                          const void* code) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  if (!IsPrivate(address) || Strays::Any()) RoutePlain(address, bytes, touch, code);
}

[[maybe_unused]] void OnAtomic(const volatile void* address, size_t bytes, Touch touch, int order,
                               const void* code) {
  const Request request = {reinterpret_cast<uintptr_t>(address), bytes, touch, code};
  const Reach reach = std::exchange(next_reach, kDevice);
  // g++ keeps hints for lock elision in the upper bits.
  Route(request, [&](GroupChecker& checker) { checker.OnAtomic(request, order & 0xff, reach); });
}

// One that is about to fail only reads.
template <class T>
void OnCompareExchange(const volatile T* address, T expected, int success, int failure,
                       const void* code) {
  const bool stores = __atomic_load_n(address, __ATOMIC_RELAXED) == expected;
  OnAtomic(address, sizeof(T), stores ? Touch::kAtomicUpdate : Touch::kAtomicRead,
           stores ? success : failure, code);
}

[[maybe_unused]] void OnFence(int order) {
  const Reach reach = std::exchange(next_reach, kDevice);
  InCheckedKernel([&](GroupChecker& checker) { checker.OnFence(order & 0xff, reach); });
}

}  // namespace
}  // namespace syclemu::emulator::checks

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define SYCLEMU_HAS_REAL_TSAN
#endif
#endif

// A library that is itself instrumented must call the real functions.
#if !defined(__SANITIZE_THREAD__) && !defined(SYCLEMU_HAS_REAL_TSAN)

using syclemu::emulator::checks::OnAccess;
using syclemu::emulator::checks::OnAtomic;
using syclemu::emulator::checks::OnCompareExchange;
using syclemu::intrinsics::host::Touch;

#define SYCLEMU_CALLER __builtin_return_address(0)

#define SYCLEMU_PLAIN_HOOKS(prefix, bytes)                   \
  void prefix##read##bytes(void* address) {                  \
    OnAccess(address, bytes, Touch::kRead, SYCLEMU_CALLER);  \
  }                                                          \
  void prefix##write##bytes(void* address) {                 \
    OnAccess(address, bytes, Touch::kWrite, SYCLEMU_CALLER); \
  }

#define SYCLEMU_UPDATE_HOOK(bits, name, builtin, touch)                            \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* address,    \
                                              uint##bits##_t operand, int order) { \
    OnAtomic(address, bits / 8, Touch::touch, order, SYCLEMU_CALLER);              \
    return builtin(address, operand, __ATOMIC_SEQ_CST);                            \
  }

#define SYCLEMU_EXCHANGE_HOOK(bits, name)                                                      \
  int __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t* expected, \
                                   uint##bits##_t desired, int success, int failure) {         \
    OnCompareExchange(address, *expected, success, failure, SYCLEMU_CALLER);                   \
    return __atomic_compare_exchange_n(address, expected, desired, false, __ATOMIC_SEQ_CST,    \
                                       __ATOMIC_SEQ_CST);                                      \
  }

#define SYCLEMU_ATOMIC_HOOKS(bits)                                                               \
  uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* address, int order) { \
    OnAtomic(address, bits / 8, Touch::kAtomicRead, order, SYCLEMU_CALLER);                      \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                           \
  }                                                                                              \
  void __tsan_atomic##bits##_store(volatile uint##bits##_t* address, uint##bits##_t value,       \
                                   int order) {                                                  \
    OnAtomic(address, bits / 8, Touch::kAtomicWrite, order, SYCLEMU_CALLER);                     \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                          \
  }                                                                                              \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
      volatile uint##bits##_t* address, uint##bits##_t expected, uint##bits##_t desired,         \
      int success, int failure) {                                                                \
    OnCompareExchange(address, expected, success, failure, SYCLEMU_CALLER);                      \
    return __sync_val_compare_and_swap(address, expected, desired);                              \
  }                                                                                              \
  SYCLEMU_EXCHANGE_HOOK(bits, compare_exchange_strong)                                           \
  SYCLEMU_EXCHANGE_HOOK(bits, compare_exchange_weak)                                             \
  SYCLEMU_UPDATE_HOOK(bits, exchange, __atomic_exchange_n, kAtomicExchange)                      \
  SYCLEMU_UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add, kAtomicUpdate)                        \
  SYCLEMU_UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub, kAtomicUpdate)                        \
  SYCLEMU_UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and, kAtomicUpdate)                        \
  SYCLEMU_UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or, kAtomicUpdate)                          \
  SYCLEMU_UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor, kAtomicUpdate)                        \
  SYCLEMU_UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand, kAtomicUpdate)

extern "C" {

void __tsan_init() { syclemu::emulator::checks::hooks_are_compiled_in = true; }

SYCLEMU_PLAIN_HOOKS(__tsan_, 1)
SYCLEMU_PLAIN_HOOKS(__tsan_, 2)
SYCLEMU_PLAIN_HOOKS(__tsan_, 4)
SYCLEMU_PLAIN_HOOKS(__tsan_, 8)
SYCLEMU_PLAIN_HOOKS(__tsan_, 16)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 2)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 4)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 8)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 16)

SYCLEMU_ATOMIC_HOOKS(8)
SYCLEMU_ATOMIC_HOOKS(16)
SYCLEMU_ATOMIC_HOOKS(32)
SYCLEMU_ATOMIC_HOOKS(64)

void __tsan_read_range(void* address, size_t bytes) {
  OnAccess(address, bytes, Touch::kRead, SYCLEMU_CALLER);
}
void __tsan_write_range(void* address, size_t bytes) {
  OnAccess(address, bytes, Touch::kWrite, SYCLEMU_CALLER);
}
void __tsan_vptr_read(void** address) {
  OnAccess(static_cast<void*>(address), sizeof(void*), Touch::kRead, SYCLEMU_CALLER);
}
void __tsan_vptr_update(void** address, void*) {
  OnAccess(static_cast<void*>(address), sizeof(void*), Touch::kWrite, SYCLEMU_CALLER);
}

void* __tsan_memmove(void* to, const void* from, size_t bytes) {
  OnAccess(from, bytes, Touch::kRead, SYCLEMU_CALLER);
  OnAccess(to, bytes, Touch::kWrite, SYCLEMU_CALLER);
  return std::memmove(to, from, bytes);
}
[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, size_t bytes);
void* __tsan_memset(void* to, int value, size_t bytes) {
  OnAccess(to, bytes, Touch::kWrite, SYCLEMU_CALLER);
  return std::memset(to, value, bytes);
}

void __tsan_atomic_thread_fence(int order) {
  syclemu::emulator::checks::OnFence(order);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

// The checks need none of these, but compilers and the standard library's headers call them.
void __tsan_atomic_signal_fence(int) {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
void __tsan_mutex_create(void*, unsigned) {}
void __tsan_mutex_destroy(void*, unsigned) {}
void __tsan_mutex_pre_lock(void*, unsigned) {}
void __tsan_mutex_post_lock(void*, unsigned, int) {}
int __tsan_mutex_pre_unlock(void*, unsigned) { return 0; }
void __tsan_mutex_post_unlock(void*, unsigned) {}
void __tsan_mutex_pre_signal(void*, unsigned) {}
void __tsan_mutex_post_signal(void*, unsigned) {}

}  // extern "C"

#endif
