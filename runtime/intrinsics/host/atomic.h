// The host form of atomic.h. Every scope is the whole process.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/address_space.h"
#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/check.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/host/vector_form.h"

namespace syclemu::intrinsics {
namespace host {

// The compilers number their orders as we do, but with `consume` after the first.
SYCLEMU_INLINE constexpr int BuiltinOrder(Order order) {
  return order == Order::kRelaxed ? __ATOMIC_RELAXED : static_cast<int>(order) + 1;
}
static_assert(BuiltinOrder(Order::kAcquire) == __ATOMIC_ACQUIRE &&
              BuiltinOrder(Order::kSequential) == __ATOMIC_SEQ_CST);

// The same, for the operation that follows at once. The compilers know of no scopes.
SYCLEMU_INLINE int ScopedOrder(Order order, [[maybe_unused]] Scope scope) {
#ifdef SYCLEMU_CHECK
  NoteScope(scope);
#endif
  return BuiltinOrder(order);
}

template <class T>
SYCLEMU_INLINE void CheckAlignment(const T* address) {
  if (kAlwaysOnChecks && reinterpret_cast<uintptr_t>(address) % sizeof(T) != 0) {
    ReportErrorAt(address, ReportKind::kMisaligned, {},
                  "a %zu-byte atomic at %p must be aligned to its size", sizeof(T),
                  static_cast<const void*>(address));
  }
}

template <AtomicOp Op, class T>
SYCLEMU_INLINE T Updated(T old, T operand) {
  using Bits = std::make_unsigned_t<T>;
  switch (Op) {
    case AtomicOp::kAdd:
      return static_cast<T>(static_cast<Bits>(old) + static_cast<Bits>(operand));
    case AtomicOp::kSubtract:
      return static_cast<T>(static_cast<Bits>(old) - static_cast<Bits>(operand));
    case AtomicOp::kAnd:
      return old & operand;
    case AtomicOp::kOr:
      return old | operand;
    case AtomicOp::kXor:
      return old ^ operand;
    case AtomicOp::kMin:
      return old < operand ? old : operand;
    case AtomicOp::kMax:
      return old > operand ? old : operand;
    case AtomicOp::kExchange:
      break;
  }
  return operand;
}

}  // namespace host

template <class T>
SYCLEMU_INLINE T AtomicLoadInteger(const T* address, Order order, Scope scope) {
  host::CheckAlignment(address);
  const T value = __atomic_load_n(address, host::ScopedOrder(LoadOrder(order), scope));
  host::Polled(address, static_cast<uint64_t>(value));
  return value;
}

template <class T>
SYCLEMU_INLINE void AtomicStoreInteger(T* address, T value, Order order, Scope scope) {
  host::CheckAlignment(address);
  // Stores cannot acquire.
  if (order == Order::kAcquire || order == Order::kAcquireRelease) order = Order::kRelease;
  __atomic_store_n(address, value, host::ScopedOrder(order, scope));
}

template <class T>
SYCLEMU_INLINE T AtomicCompareExchangeInteger(T* address, T expected, T desired, Order success,
                                              Order failure, Scope scope) {
  host::CheckAlignment(address);
  // g++ wants success to be ordered at least as strongly as failure.
  failure = LoadOrder(failure);
  if (success < failure) success = failure;
  T old = expected;
  __atomic_compare_exchange_n(address, &old, desired, /*weak=*/false,
                              host::ScopedOrder(success, scope), host::BuiltinOrder(failure));
  if (old != expected || old == desired) host::Polled(address, static_cast<uint64_t>(old));
  return old;
}

template <AtomicOp Op, class T>
SYCLEMU_INLINE T AtomicUpdateInteger(T* address, T operand, Order order, Scope scope) {
  host::CheckAlignment(address);
  const int model = host::ScopedOrder(order, scope);
  T old;
  if constexpr (Op == AtomicOp::kAdd) {
    old = __atomic_fetch_add(address, operand, model);
  } else if constexpr (Op == AtomicOp::kSubtract) {
    old = __atomic_fetch_sub(address, operand, model);
  } else if constexpr (Op == AtomicOp::kXor) {
    old = __atomic_fetch_xor(address, operand, model);
  } else if constexpr (Op == AtomicOp::kExchange) {
    old = __atomic_exchange_n(address, operand, model);
  } else if constexpr (Op == AtomicOp::kAnd) {
    old = __atomic_fetch_and(address, operand, model);
  } else if constexpr (Op == AtomicOp::kOr) {
    old = __atomic_fetch_or(address, operand, model);
  } else {
#ifdef __clang__
    SYCLEMU_IF_VECTOR_FORM {
      return Op == AtomicOp::kMin ? __atomic_fetch_min(address, operand, model)
                                  : __atomic_fetch_max(address, operand, model);
    }
#endif
    old = __atomic_load_n(address, __ATOMIC_RELAXED);
    while ((order != Order::kRelaxed || host::Updated<Op>(old, operand) != old) &&
           !__atomic_compare_exchange_n(address, &old, host::Updated<Op>(old, operand),
                                        /*weak=*/true, host::ScopedOrder(order, scope),
                                        __ATOMIC_RELAXED)) {
    }
  }
  if (host::Updated<Op>(old, operand) == old) host::Polled(address, static_cast<uint64_t>(old));
  return old;
}

SYCLEMU_INLINE void Fence(Order order, Scope scope) {
  __atomic_thread_fence(host::ScopedOrder(order, scope));
}

}  // namespace syclemu::intrinsics
