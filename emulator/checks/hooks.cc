// Where the program's accesses enter the checks.
//
// --check compiles with -fsanitize=thread but does not link that sanitizer, so the calls that the
// compiler puts before each access arrive here. In a program that does link it, its own definitions
// come first and these are never called.
#include "emulator/checks/hooks.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "emulator/checks/host_checker.h"
#include "emulator/checks/kernel_checker.h"
#include "emulator/report/pause.h"
#include "runtime/intrinsics/host/check.h"

namespace syclemu::emulator::checks {
namespace {

bool Listening() { return hooks_are_on.load(std::memory_order_relaxed) && check_pauses == 0; }

[[gnu::always_inline]] inline bool IsOnOwnStack(uintptr_t address) {
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return AddressRange{frame, Fiber::Current().stack_top}.Contains(address);
}

// Drops the accesses that need no check, which are most. Calls `in_kernel` with the checker for the
// rest of a kernel's.
template <class InKernel>
[[gnu::always_inline]] inline void Route(const Request& request, const InKernel& in_kernel) {
  if (!Listening() || request.bytes == 0) return;
  if (intrinsics::host::current_item != nullptr) {
    GroupChecker* const checker = GroupChecker::Current();
    if (checker == nullptr || IsOnOwnStack(request.address) ||
        checker->IsOwnState(request.address)) {
      return;
    }
    const PauseChecks pause;
    in_kernel(*checker);
  } else if (Plot* const plot = Heap::PlotAt(request.address)) {
    const PauseChecks pause;
    CheckHostAccess(*plot, request);
  } else if (Downloads::MayInclude(request)) {
    const PauseChecks pause;
    Downloads::CheckHostAccess(request);
  }
}

[[maybe_unused]] void OnAccess(const volatile void* address, size_t bytes, Touch touch,
                               const void* code) {
  const Request request = {reinterpret_cast<uintptr_t>(address), bytes, touch, code};
  Route(request, [&](GroupChecker& checker) { checker.OnPlainAccess(request); });
}

[[maybe_unused]] void OnAtomic(const volatile void* address, size_t bytes, Touch touch, int order,
                               const void* code) {
  const Request request = {reinterpret_cast<uintptr_t>(address), bytes, touch, code};
  // g++ keeps hints for lock elision in the upper bits.
  Route(request, [&](GroupChecker& checker) { checker.OnAtomic(request, order & 0xff); });
}

}  // namespace
}  // namespace syclemu::emulator::checks

namespace syclemu::intrinsics::host {

using emulator::checks::GroupChecker;

void CheckAccess(Touch touch, const void* address, size_t bytes, CallSite site) {
  const emulator::checks::Request request = {reinterpret_cast<uintptr_t>(address), bytes, touch,
                                             __builtin_return_address(0), site};
  emulator::checks::Route(request,
                          [&](GroupChecker& checker) { checker.OnAnnouncedAccess(request); });
}

void AllowHostMemory(const void* address, size_t bytes) {
  if (GroupChecker* const checker = GroupChecker::Current()) {
    checker->Allow(emulator::checks::AddressRange::At(address, bytes));
  }
}

Unchecked::Unchecked() { ++emulator::check_pauses; }
Unchecked::~Unchecked() { --emulator::check_pauses; }

bool ExpectLoadsOfPadding() {
  emulator::checks::ExpectLoadsOfPadding();
  return true;
}

}  // namespace syclemu::intrinsics::host

#ifdef __has_feature
#if __has_feature(thread_sanitizer)
#define SYCLEMU_HAS_REAL_TSAN
#endif
#endif

// A library that is itself instrumented must call the real functions.
#if !defined(__SANITIZE_THREAD__) && !defined(SYCLEMU_HAS_REAL_TSAN)

using syclemu::emulator::checks::OnAccess;
using syclemu::emulator::checks::OnAtomic;
using syclemu::intrinsics::host::Touch;

#define SYCLEMU_CALLER __builtin_return_address(0)

#define SYCLEMU_PLAIN_HOOKS(prefix, bytes)                   \
  void prefix##read##bytes(void* address) {                  \
    OnAccess(address, bytes, Touch::kRead, SYCLEMU_CALLER);  \
  }                                                          \
  void prefix##write##bytes(void* address) {                 \
    OnAccess(address, bytes, Touch::kWrite, SYCLEMU_CALLER); \
  }

#define SYCLEMU_UPDATE_HOOK(bits, name, builtin)                                   \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* address,    \
                                              uint##bits##_t operand, int order) { \
    OnAtomic(address, bits / 8, Touch::kAtomicUpdate, order, SYCLEMU_CALLER);      \
    return builtin(address, operand, __ATOMIC_SEQ_CST);                            \
  }

#define SYCLEMU_EXCHANGE_HOOK(bits, name)                                                      \
  int __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t* expected, \
                                   uint##bits##_t desired, int order, int) {                   \
    OnAtomic(address, bits / 8, Touch::kAtomicUpdate, order, SYCLEMU_CALLER);                  \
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
      int order, int) {                                                                          \
    OnAtomic(address, bits / 8, Touch::kAtomicUpdate, order, SYCLEMU_CALLER);                    \
    return __sync_val_compare_and_swap(address, expected, desired);                              \
  }                                                                                              \
  SYCLEMU_EXCHANGE_HOOK(bits, compare_exchange_strong)                                           \
  SYCLEMU_EXCHANGE_HOOK(bits, compare_exchange_weak)                                             \
  SYCLEMU_UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                       \
  SYCLEMU_UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                       \
  SYCLEMU_UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                       \
  SYCLEMU_UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                       \
  SYCLEMU_UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                         \
  SYCLEMU_UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                       \
  SYCLEMU_UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand)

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
  using syclemu::emulator::checks::GroupChecker;
  if (GroupChecker* const checker = GroupChecker::Current()) checker->OnFence(order & 0xff);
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
