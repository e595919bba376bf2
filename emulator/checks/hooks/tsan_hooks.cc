// The hooks of ThreadSanitizer's instrumentation.
//
// --check compiles with -fsanitize=thread but does not link that sanitizer, so the calls that the
// compiler puts before each access arrive here. In a program that does link it, its own definitions
// come first and these are never called.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "emulator/checks/checkers/redzones.h"
#include "emulator/checks/hooks/routing.h"

namespace syclemu::emulator::checks {
namespace {

[[maybe_unused]] void OnCheckedCodeLoaded() {
  hooks_are_compiled_in = true;
  if (!opened_unchecked.exchange(false)) return;
  std::fputs(
      "syclemu: note: code that was compiled with --check is loaded after the first use of SYCL, "
      "so it runs unchecked; load it first, or compile the earlier code with --check too\n",
      stderr);
}

[[gnu::noinline]] void RoutePlain(uintptr_t address, size_t bytes, AccessKind kind,
                                  const void* code, uint8_t alignment) {
  const AccessRequest request = {address, bytes, kind, code, {}, alignment};
  Route(request, [&](GroupChecker& checker) { checker.OnPlainAccess(request); });
}

[[gnu::noinline]] void OnRedzone(uintptr_t address, size_t bytes, AccessKind kind,
                                 const void* code) {
  if (!Listening()) return;
  const AccessRequest request = {address, bytes, kind, code};
  InCheckedKernel([&](GroupChecker& checker) {
    checker.OnFault(ReportKind::kOutOfBounds, Severity::kError, request,
                    [&] { return request.ToString() + " past the end of a private array"; });
  });
}

[[maybe_unused, gnu::always_inline]] inline void OnAccess(const volatile void* pointer,
                                                          size_t bytes, AccessKind kind,
                                                          const void* code, uint8_t alignment = 1) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  if (!IsPrivate(address) || BadSubscripts::Any()) {
    RoutePlain(address, bytes, kind, code, alignment);
  } else if (const uintptr_t last = address + bytes - 1;
             Redzones::Any() && bytes != 0 && IsOnOwnStack(last) && Redzones::Contain(last))
      [[unlikely]] {
    OnRedzone(address, bytes, kind, code);
  }
}

// A GPU runs other work-items while one spins on a volatile, so such a loop must yield here.
[[maybe_unused]] void PollVolatile(const void* address, size_t bytes) {
  GroupChecker* const checker = GroupChecker::Current();
  if (checker == nullptr || !Listening() || IsPrivate(reinterpret_cast<uintptr_t>(address)) ||
      !checker->OnVolatileRead()) {
    return;
  }
  uint64_t bits = 0;
  std::memcpy(&bits, address, std::min(bytes, sizeof bits));
  intrinsics::host::Polled(address, bits);
}

[[maybe_unused]] void CheckOverlap(const void* to, const void* from, size_t bytes,
                                   const void* code) {
  const auto [low, high] =
      std::minmax({reinterpret_cast<uintptr_t>(to), reinterpret_cast<uintptr_t>(from)});
  // Compilers use memcpy to assign a struct, which may be assigned to itself.
  if (low == high || high - low >= bytes || !Listening()) return;
  InCheckedKernel([&](GroupChecker& checker) {
    checker.OnFault(
        ReportKind::kOverlappingCopy, Severity::kError, {low, bytes, AccessKind::kWrite, code},
        [&] { return "a memcpy of " + std::to_string(bytes) + " bytes overlaps its source"; });
  });
}

// Spans one atomic operation. Threads must carry out the operations on an object in the order in
// which they are checked, or an item could see a value without acquiring what came with it.
class CheckedAtomic {
 public:
  CheckedAtomic(const volatile void* address, size_t bytes, const void* code)
      : request_{reinterpret_cast<uintptr_t>(address), bytes, AccessKind::kAtomicRead, code} {
    if (intrinsics::host::current_item != nullptr && Listening() &&
        Heap::ChunkAt(request_.address) != nullptr) {
      lock_.emplace(request_.address, 1);
    }
  }

  void Check(AccessKind kind, int order) {
    request_.kind = kind;
    const SyncScope scope = std::exchange(next_scope, kDevice);
    // g++ keeps hints for lock elision in the upper bits.
    Route(request_,
          [&](GroupChecker& checker) { checker.OnAtomic(request_, order & 0xff, scope); });
  }

  // One that is about to fail only reads.
  template <class T>
  void CheckCompareExchange(const volatile T* address, T expected, int success, int failure) {
    const bool stores = __atomic_load_n(address, __ATOMIC_RELAXED) == expected;
    Check(stores ? AccessKind::kAtomicUpdate : AccessKind::kAtomicRead, stores ? success : failure);
  }

 private:
  AccessRequest request_;
  std::optional<AddressLock<CheckedAtomic, /*UnitShift=*/3>> lock_;
};

[[maybe_unused]] void OnFence(int order) {
  const SyncScope scope = std::exchange(next_scope, kDevice);
  InCheckedKernel([&](GroupChecker& checker) { checker.OnFence(order & 0xff, scope); });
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

using syclemu::emulator::checks::CheckedAtomic;
using syclemu::emulator::checks::OnAccess;
using syclemu::emulator::checks::PollVolatile;
using syclemu::intrinsics::host::AccessKind;

#define SYCLEMU_CALLER __builtin_return_address(0)

#define SYCLEMU_PLAIN_HOOKS(prefix, bytes, alignment)                               \
  void prefix##read##bytes(void* address) {                                         \
    OnAccess(address, bytes, AccessKind::kRead, SYCLEMU_CALLER, alignment);         \
  }                                                                                 \
  void prefix##write##bytes(void* address) {                                        \
    OnAccess(address, bytes, AccessKind::kWrite, SYCLEMU_CALLER, alignment);        \
  }                                                                                 \
  void prefix##read_write##bytes(void* address) {                                   \
    OnAccess(address, bytes, AccessKind::kReadToUpdate, SYCLEMU_CALLER, alignment); \
    OnAccess(address, bytes, AccessKind::kWrite, SYCLEMU_CALLER, alignment);        \
  }                                                                                 \
  void prefix##volatile_read##bytes(void* address) {                                \
    PollVolatile(address, bytes);                                                   \
    OnAccess(address, bytes, AccessKind::kRead, SYCLEMU_CALLER, alignment);         \
  }                                                                                 \
  [[gnu::alias(#prefix "write" #bytes)]] void prefix##volatile_write##bytes(void* address);

#define SYCLEMU_UPDATE_HOOK(bits, name, builtin, kind)                             \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* address,    \
                                              uint##bits##_t operand, int order) { \
    CheckedAtomic atomic(address, bits / 8, SYCLEMU_CALLER);                       \
    atomic.Check(AccessKind::kind, order);                                         \
    return builtin(address, operand, __ATOMIC_SEQ_CST);                            \
  }

#define SYCLEMU_EXCHANGE_HOOK(bits, name)                                                      \
  int __tsan_atomic##bits##_##name(volatile uint##bits##_t* address, uint##bits##_t* expected, \
                                   uint##bits##_t desired, int success, int failure) {         \
    CheckedAtomic atomic(address, bits / 8, SYCLEMU_CALLER);                                   \
    atomic.CheckCompareExchange(address, *expected, success, failure);                         \
    return __atomic_compare_exchange_n(address, expected, desired, false, __ATOMIC_SEQ_CST,    \
                                       __ATOMIC_SEQ_CST);                                      \
  }

#define SYCLEMU_ATOMIC_HOOKS(bits)                                                               \
  uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* address, int order) { \
    CheckedAtomic atomic(address, bits / 8, SYCLEMU_CALLER);                                     \
    atomic.Check(AccessKind::kAtomicRead, order);                                                \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                           \
  }                                                                                              \
  void __tsan_atomic##bits##_store(volatile uint##bits##_t* address, uint##bits##_t value,       \
                                   int order) {                                                  \
    CheckedAtomic atomic(address, bits / 8, SYCLEMU_CALLER);                                     \
    atomic.Check(AccessKind::kAtomicWrite, order);                                               \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                          \
  }                                                                                              \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
      volatile uint##bits##_t* address, uint##bits##_t expected, uint##bits##_t desired,         \
      int success, int failure) {                                                                \
    CheckedAtomic atomic(address, bits / 8, SYCLEMU_CALLER);                                     \
    atomic.CheckCompareExchange(address, expected, success, failure);                            \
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

void __tsan_init() { syclemu::emulator::checks::OnCheckedCodeLoaded(); }

SYCLEMU_PLAIN_HOOKS(__tsan_, 1, 1)
SYCLEMU_PLAIN_HOOKS(__tsan_, 2, 2)
SYCLEMU_PLAIN_HOOKS(__tsan_, 4, 4)
SYCLEMU_PLAIN_HOOKS(__tsan_, 8, 8)
SYCLEMU_PLAIN_HOOKS(__tsan_, 16, 8)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 2, 1)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 4, 1)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 8, 1)
SYCLEMU_PLAIN_HOOKS(__tsan_unaligned_, 16, 1)

SYCLEMU_ATOMIC_HOOKS(8)
SYCLEMU_ATOMIC_HOOKS(16)
SYCLEMU_ATOMIC_HOOKS(32)
SYCLEMU_ATOMIC_HOOKS(64)

void __tsan_read_range(void* address, size_t bytes) {
  OnAccess(address, bytes, AccessKind::kRead, SYCLEMU_CALLER);
}
void __tsan_write_range(void* address, size_t bytes) {
  OnAccess(address, bytes, AccessKind::kWrite, SYCLEMU_CALLER);
}
void __tsan_vptr_read(void** address) {
  OnAccess(static_cast<void*>(address), sizeof(void*), AccessKind::kRead, SYCLEMU_CALLER);
}
void __tsan_vptr_update(void** address, void*) {
  OnAccess(static_cast<void*>(address), sizeof(void*), AccessKind::kWrite, SYCLEMU_CALLER);
}

void* __tsan_memmove(void* to, const void* from, size_t bytes) {
  OnAccess(from, bytes, AccessKind::kRead, SYCLEMU_CALLER);
  OnAccess(to, bytes, AccessKind::kWrite, SYCLEMU_CALLER);
  return std::memmove(to, from, bytes);
}
void* __tsan_memcpy(void* to, const void* from, size_t bytes) {
  syclemu::emulator::checks::CheckOverlap(to, from, bytes, SYCLEMU_CALLER);
  OnAccess(from, bytes, AccessKind::kRead, SYCLEMU_CALLER);
  OnAccess(to, bytes, AccessKind::kWrite, SYCLEMU_CALLER);
  return std::memmove(to, from, bytes);
}
void* __tsan_memset(void* to, int value, size_t bytes) {
  OnAccess(to, bytes, AccessKind::kWrite, SYCLEMU_CALLER);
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
