// The host form of atomic.h. Every scope is the whole process.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/services.h"

namespace syclemu::intrinsics {
namespace host {

// The compilers number their orders as we do, but with `consume` after the first.
SYCLEMU_INLINE constexpr int BuiltinOrder(Order order) {
  return order == Order::kRelaxed ? __ATOMIC_RELAXED : static_cast<int>(order) + 1;
}
static_assert(BuiltinOrder(Order::kAcquire) == __ATOMIC_ACQUIRE &&
              BuiltinOrder(Order::kSequential) == __ATOMIC_SEQ_CST);

}  // namespace host

template <class T>
SYCLEMU_INLINE T AtomicLoadInteger(const T* address, Order order, Scope /*scope*/) {
  const T value = __atomic_load_n(address, host::BuiltinOrder(LoadOrder(order)));
  host::Polled(address, static_cast<uint64_t>(value));
  return value;
}

template <class T>
SYCLEMU_INLINE void AtomicStoreInteger(T* address, T value, Order order, Scope /*scope*/) {
  // Stores cannot acquire.
  if (order == Order::kAcquire || order == Order::kAcquireRelease) order = Order::kRelease;
  __atomic_store_n(address, value, host::BuiltinOrder(order));
}

template <class T>
SYCLEMU_INLINE T AtomicCompareExchangeInteger(T* address, T expected, T desired, Order success,
                                              Order failure, Scope /*scope*/) {
  // g++ wants success to be ordered at least as strongly as failure.
  failure = LoadOrder(failure);
  if (success < failure) success = failure;
  const bool stored =
      __atomic_compare_exchange_n(address, &expected, desired, /*weak=*/false,
                                  host::BuiltinOrder(success), host::BuiltinOrder(failure));
  if (!stored || expected == desired) host::Polled(address, static_cast<uint64_t>(expected));
  return expected;
}

template <AtomicOp Op, class T>
SYCLEMU_INLINE T AtomicUpdateInteger(T* address, T operand, Order order, Scope /*scope*/) {
  const int model = host::BuiltinOrder(order);
  T old;
  bool idle = operand == 0;
  if constexpr (Op == AtomicOp::kAdd) {
    old = __atomic_fetch_add(address, operand, model);
  } else if constexpr (Op == AtomicOp::kSubtract) {
    old = __atomic_fetch_sub(address, operand, model);
  } else if constexpr (Op == AtomicOp::kXor) {
    old = __atomic_fetch_xor(address, operand, model);
  } else if constexpr (Op == AtomicOp::kExchange) {
    old = __atomic_exchange_n(address, operand, model);
    idle = old == operand;
  } else if constexpr (Op == AtomicOp::kAnd) {
    old = __atomic_fetch_and(address, operand, model);
    idle = (old & operand) == old;
  } else if constexpr (Op == AtomicOp::kOr) {
    old = __atomic_fetch_or(address, operand, model);
    idle = (old | operand) == old;
  } else {
    old = __atomic_load_n(address, __ATOMIC_RELAXED);
    do {
      idle = Op == AtomicOp::kMin ? old <= operand : old >= operand;
    } while (!(idle && order == Order::kRelaxed) &&
             !__atomic_compare_exchange_n(address, &old, idle ? old : operand, /*weak=*/true, model,
                                          __ATOMIC_RELAXED));
  }
  if (idle) host::Polled(address, static_cast<uint64_t>(old));
  return old;
}

SYCLEMU_INLINE void Fence(Order order, Scope /*scope*/) {
  __atomic_thread_fence(host::BuiltinOrder(order));
}

}  // namespace syclemu::intrinsics
