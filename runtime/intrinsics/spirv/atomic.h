// The SPIR-V form of runtime/intrinsics/atomic.h. Include that header, not this one.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/atomic.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/spirv/builtins.h"

namespace syclemu::intrinsics {
namespace spirv {

SYCLEMU_INLINE constexpr int ScopeOf(Scope scope) {
  return kInvocation - static_cast<int>(scope);  // The same five, in the opposite order.
}

SYCLEMU_INLINE constexpr int SemanticsOf(Order order) {
  // kAcquire to kSequentiallyConsistent are consecutive bits, in the order of Order.
  if (order == Order::kRelaxed) return kRelaxed;
  return (1 << static_cast<int>(order)) | kLocalMemory | kGlobalMemory;
}

template <class T>
using Word = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

// SPIR-V has no atomics narrower than 32 bits, so such a value is changed within its word.
template <class T>
struct Place {
  SYCLEMU_INLINE explicit Place(const T* address) {
    const size_t offset = sizeof(T) < 4 ? reinterpret_cast<uintptr_t>(address) % 4 : 0;
    word = reinterpret_cast<Word<T>*>(reinterpret_cast<char*>(const_cast<T*>(address)) - offset);
    shift = 8 * offset;
  }

  SYCLEMU_INLINE T Extract(Word<T> bits) const { return static_cast<T>(bits >> shift); }

  template <class Change>
  T Modify(Change change, Order order, Scope scope) const {
    using Unsigned = std::make_unsigned_t<T>;
    for (Word<T> old = __spirv_AtomicLoad(word, ScopeOf(scope), kRelaxed);;) {
      const Word<T> flipped = static_cast<Unsigned>(change(Extract(old)) ^ Extract(old));
      const Word<T> found = __spirv_AtomicCompareExchange(word, ScopeOf(scope), SemanticsOf(order),
                                                          kRelaxed, old ^ (flipped << shift), old);
      if (found == old) return Extract(old);
      old = found;
    }
  }

  Word<T>* word;
  uint32_t shift;
};

template <AtomicOp Op, class T>
SYCLEMU_INLINE T Combine(T old, T operand) {
  if (Op == AtomicOp::kAdd) return old + operand;
  if (Op == AtomicOp::kSubtract) return old - operand;
  if (Op == AtomicOp::kAnd) return old & operand;
  if (Op == AtomicOp::kOr) return old | operand;
  if (Op == AtomicOp::kXor) return old ^ operand;
  if (Op == AtomicOp::kMin) return operand < old ? operand : old;
  if (Op == AtomicOp::kMax) return old < operand ? operand : old;
  return operand;
}

template <AtomicOp Op, bool Signed, class W>
SYCLEMU_INLINE W UpdateWord(W* word, int scope, int semantics, W operand) {
  if (Op == AtomicOp::kAdd) return __spirv_AtomicIAdd(word, scope, semantics, operand);
  if (Op == AtomicOp::kSubtract) return __spirv_AtomicISub(word, scope, semantics, operand);
  if (Op == AtomicOp::kAnd) return __spirv_AtomicAnd(word, scope, semantics, operand);
  if (Op == AtomicOp::kOr) return __spirv_AtomicOr(word, scope, semantics, operand);
  if (Op == AtomicOp::kXor) return __spirv_AtomicXor(word, scope, semantics, operand);
  if (Op == AtomicOp::kMin && Signed) return __spirv_AtomicSMin(word, scope, semantics, operand);
  if (Op == AtomicOp::kMax && Signed) return __spirv_AtomicSMax(word, scope, semantics, operand);
  if (Op == AtomicOp::kMin) return __spirv_AtomicUMin(word, scope, semantics, operand);
  if (Op == AtomicOp::kMax) return __spirv_AtomicUMax(word, scope, semantics, operand);
  return __spirv_AtomicExchange(word, scope, semantics, operand);
}

}  // namespace spirv

template <class T>
SYCLEMU_INLINE T AtomicLoadInteger(const T* address, Order order, Scope scope) {
  const spirv::Place<T> place(address);
  return place.Extract(
      __spirv_AtomicLoad(place.word, spirv::ScopeOf(scope), spirv::SemanticsOf(LoadOrder(order))));
}

template <class T>
SYCLEMU_INLINE void AtomicStoreInteger(T* address, T value, Order order, Scope scope) {
  if constexpr (sizeof(T) < 4) {
    AtomicUpdateInteger<AtomicOp::kExchange>(address, value, order, scope);
  } else {
    if (order == Order::kAcquireRelease) order = Order::kRelease;
    __spirv_AtomicStore(spirv::Place<T>(address).word, spirv::ScopeOf(scope),
                        spirv::SemanticsOf(order), static_cast<spirv::Word<T>>(value));
  }
}

template <AtomicOp Op, class T>
SYCLEMU_INLINE T AtomicUpdateInteger(T* address, T operand, Order order, Scope scope) {
  const spirv::Place<T> place(address);
  if constexpr (sizeof(T) < 4) {
    return place.Modify([=](T old) { return spirv::Combine<Op>(old, operand); }, order, scope);
  } else {
    return spirv::UpdateWord<Op, std::is_signed_v<T>>(place.word, spirv::ScopeOf(scope),
                                                      spirv::SemanticsOf(order),
                                                      static_cast<spirv::Word<T>>(operand));
  }
}

template <class T>
SYCLEMU_INLINE T AtomicCompareExchangeInteger(T* address, T expected, T desired, Order success,
                                              Order failure, Scope scope) {
  // SPIR-V forbids a failure to be ordered more strongly than a success.
  failure = LoadOrder(failure);
  if (failure == Order::kAcquire && success == Order::kRelease) success = Order::kAcquireRelease;
  if (failure > success) success = failure;
  const spirv::Place<T> place(address);
  if constexpr (sizeof(T) < 4) {
    return place.Modify([=](T old) { return old == expected ? desired : old; }, success, scope);
  } else {
    return __spirv_AtomicCompareExchange(place.word, spirv::ScopeOf(scope),
                                         spirv::SemanticsOf(success), spirv::SemanticsOf(failure),
                                         desired, expected);
  }
}

SYCLEMU_INLINE void Fence(Order order, Scope scope) {
  if (order == Order::kRelaxed) return;
  __spirv_MemoryBarrier(spirv::ScopeOf(scope), spirv::SemanticsOf(order));
}

}  // namespace syclemu::intrinsics
