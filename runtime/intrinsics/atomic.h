// Atomic operations on global and local memory, in kernels and out of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace syclemu::intrinsics {

// These have the values of sycl::memory_order and sycl::memory_scope.
enum class Order { kRelaxed, kAcquire, kRelease, kAcquireRelease, kSequential };
enum class Scope { kWorkItem, kSubGroup, kWorkGroup, kDevice, kSystem };

enum class AtomicOp { kExchange, kAdd, kSubtract, kAnd, kOr, kXor, kMin, kMax };

// host/ and spirv/ each define these five. T is an integer type, and `address` is generic and
// aligned to T's size. A work-item may wait for another in a loop over any of them.

template <class T>
SYCLEMU_INLINE T AtomicLoadInteger(const T* address, Order order, Scope scope);

template <class T>
SYCLEMU_INLINE void AtomicStoreInteger(T* address, T value, Order order, Scope scope);

// Gives the old value.
template <AtomicOp Op, class T>
SYCLEMU_INLINE T AtomicUpdateInteger(T* address, T operand, Order order, Scope scope);

// Gives the old value, and has stored `desired` if that equals `expected`.
template <class T>
SYCLEMU_INLINE T AtomicCompareExchangeInteger(T* address, T expected, T desired, Order success,
                                              Order failure, Scope scope);

SYCLEMU_INLINE void Fence(Order order, Scope scope);

// What `order` means for a load, such as a failed compare-exchange.
SYCLEMU_INLINE constexpr Order LoadOrder(Order order) {
  if (order == Order::kRelease) return Order::kRelaxed;
  return order == Order::kAcquireRelease ? Order::kAcquire : order;
}

}  // namespace syclemu::intrinsics

#ifdef SYCLEMU_SPIRV
#include "runtime/intrinsics/spirv/atomic.h"
#else
#include "runtime/intrinsics/host/atomic.h"
#endif

// The same for any trivially copyable T of 1, 2, 4 or 8 bytes. Values are compared as bits.
namespace syclemu::intrinsics {

template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 8, uint64_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t,
                                          std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>>;

template <class T>
SYCLEMU_INLINE T AtomicLoad(const T* address, Order order, Scope scope) {
  return __builtin_bit_cast(
      T, AtomicLoadInteger(reinterpret_cast<const BitsOf<T>*>(address), order, scope));
}

template <class T>
SYCLEMU_INLINE void AtomicStore(T* address, T value, Order order, Scope scope) {
  AtomicStoreInteger(reinterpret_cast<BitsOf<T>*>(address), __builtin_bit_cast(BitsOf<T>, value),
                     order, scope);
}

// On failure, sets `expected` to what it found.
template <class T>
bool AtomicCompareExchange(T* address, T& expected, T desired, Order success, Order failure,
                           Scope scope) {
  const auto wanted = __builtin_bit_cast(BitsOf<T>, expected);
  const auto found =
      AtomicCompareExchangeInteger(reinterpret_cast<BitsOf<T>*>(address), wanted,
                                   __builtin_bit_cast(BitsOf<T>, desired), success, failure, scope);
  if (found != wanted) expected = __builtin_bit_cast(T, found);
  return found == wanted;
}

// Replaces the value with `change(value)`, which may be called several times. Gives the old value.
template <class T, class Change>
T AtomicModify(T* address, Change change, Order order, Scope scope) {
  T old = AtomicLoad(address, Order::kRelaxed, scope);
  while (!AtomicCompareExchange<T>(address, old, change(old), order, Order::kRelaxed, scope)) {
  }
  return old;
}

// Gives the old value. The minimum or maximum of a NaN and a number is the number, as on a GPU.
template <AtomicOp Op, class T>
T AtomicUpdate(T* address, T operand, Order order, Scope scope) {
  if constexpr (std::is_integral_v<T>) {
    return AtomicUpdateInteger<Op>(address, operand, order, scope);
  } else if constexpr (Op == AtomicOp::kExchange) {
    return __builtin_bit_cast(
        T, AtomicUpdateInteger<Op>(reinterpret_cast<BitsOf<T>*>(address),
                                   __builtin_bit_cast(BitsOf<T>, operand), order, scope));
#ifdef SYCLEMU_SPIRV
  } else if constexpr (std::is_same_v<T, float> &&
                       (Op == AtomicOp::kAdd || Op == AtomicOp::kSubtract)) {
    return __spirv_AtomicFAddEXT(address, spirv::ScopeOf(scope), spirv::SemanticsOf(order),
                                 Op == AtomicOp::kAdd ? operand : -operand);
#endif
  } else {
#if defined(__clang__) && !defined(SYCLEMU_SPIRV)
    // Lanes that retry together would take a round for each one with the same address.
    if constexpr (std::is_floating_point_v<T> &&
                  (Op == AtomicOp::kAdd || Op == AtomicOp::kSubtract)) {
      SYCLEMU_IF_VECTOR_FORM {
        host::CheckAlignment(address);
        return __atomic_fetch_add(address, Op == AtomicOp::kAdd ? operand : -operand,
                                  host::BuiltinOrder(order));
      }
    }
#endif
    const auto change = [operand](T old) -> T {
      if constexpr (Op == AtomicOp::kAdd) {
        return old + operand;
      } else if constexpr (Op == AtomicOp::kSubtract) {
        return old - operand;
      } else {
        static_assert(Op == AtomicOp::kMin || Op == AtomicOp::kMax, "Only integers have bits");
        const bool beaten = Op == AtomicOp::kMin ? operand < old : old < operand;
        return beaten || old != old ? operand : old;  // NOLINT(misc-redundant-expression)
      }
    };
    return AtomicModify(address, change, order, scope);
  }
}

}  // namespace syclemu::intrinsics
