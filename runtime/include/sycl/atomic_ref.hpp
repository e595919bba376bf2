#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/access/access.hpp>
#include <sycl/atomic_fence.hpp>
#include <sycl/detail/small_float.hpp>
#include <sycl/memory_enums.hpp>
#include <type_traits>

#include "runtime/intrinsics/atomic.h"

namespace sycl {

template <class T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  using Op = syclemu::intrinsics::AtomicOp;

  static_assert(std::is_pointer_v<T> || std::is_same_v<T, half> ||
                    (std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)),
                "atomic_ref takes a pointer, half, or an arithmetic type of 32 or 64 bits");
  static_assert(DefaultOrder != memory_order::acquire && DefaultOrder != memory_order::release,
                "atomic_ref's default order must be relaxed, acq_rel or seq_cst");
  static_assert(AddressSpace != access::address_space::private_space &&
                    AddressSpace != access::address_space::constant_space,
                "atomic_ref's address space must be global, local or generic");

  template <class U>
  using IfInteger = std::enable_if_t<std::is_integral_v<U>, T>;
  template <class U>
  using IfNumber = std::enable_if_t<!std::is_pointer_v<U>, T>;
  template <class U>
  using IfCountable = std::enable_if_t<std::is_integral_v<U> || std::is_pointer_v<U>, T>;

 public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      DefaultOrder == memory_order::acq_rel ? memory_order::acquire : DefaultOrder;
  static constexpr memory_order default_write_order =
      DefaultOrder == memory_order::acq_rel ? memory_order::release : DefaultOrder;
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  SYCLEMU_INLINE explicit atomic_ref(T& object) : address_(&object) {
#ifdef SYCLEMU_CHECK
    using syclemu::intrinsics::host::AtomicSpace;
    syclemu::intrinsics::host::CheckAtomicObject(
        address_, AddressSpace == access::address_space::generic_space ? AtomicSpace::kGeneric
                  : AddressSpace == access::address_space::local_space ? AtomicSpace::kLocal
                                                                       : AtomicSpace::kGlobal);
#endif
  }
  atomic_ref(const atomic_ref&) noexcept = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const noexcept { return is_always_lock_free; }

  void store(T operand, memory_order order = default_write_order,
             memory_scope scope = DefaultScope) const noexcept {
    syclemu::intrinsics::AtomicStore(address_, operand, detail::Lower(order), detail::Lower(scope));
  }
  T operator=(T desired) const noexcept {  // NOLINT(misc-unconventional-assign-operator)
    store(desired);
    return desired;
  }

  T load(memory_order order = default_read_order,
         memory_scope scope = DefaultScope) const noexcept {
    return syclemu::intrinsics::AtomicLoad(address_, detail::Lower(order), detail::Lower(scope));
  }
  operator T() const noexcept { return load(); }

  T exchange(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    return Update<Op::kExchange>(address_, operand, order, scope);
  }

  bool compare_exchange_strong(T& expected, T desired, memory_order success, memory_order failure,
                               memory_scope scope = DefaultScope) const noexcept {
    return syclemu::intrinsics::AtomicCompareExchange(
        address_, expected, desired, detail::Lower(success),
        syclemu::intrinsics::LoadOrder(detail::Lower(failure)), detail::Lower(scope));
  }
  bool compare_exchange_strong(T& expected, T desired, memory_order order = DefaultOrder,
                               memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, order, scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order success, memory_order failure,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, success, failure, scope);
  }
  bool compare_exchange_weak(T& expected, T desired, memory_order order = DefaultOrder,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, order, scope);
  }

  T fetch_add(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return Step<Op::kAdd>(operand, order, scope);
  }
  T fetch_sub(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return Step<Op::kSubtract>(operand, order, scope);
  }

#define SYCLEMU_FETCH(Result, name, op)                                                           \
  template <class U = T>                                                                          \
  Result<U> name(T operand, memory_order order = DefaultOrder, memory_scope scope = DefaultScope) \
      const noexcept {                                                                            \
    return Update<Op::op>(address_, operand, order, scope);                                       \
  }
  SYCLEMU_FETCH(IfInteger, fetch_and, kAnd)
  SYCLEMU_FETCH(IfInteger, fetch_or, kOr)
  SYCLEMU_FETCH(IfInteger, fetch_xor, kXor)
  SYCLEMU_FETCH(IfNumber, fetch_min, kMin)
  SYCLEMU_FETCH(IfNumber, fetch_max, kMax)
#undef SYCLEMU_FETCH

  // Integers wrap, so the new value is worked out without sign.
  T operator+=(difference_type operand) const noexcept {
    return static_cast<T>(Wrapping(fetch_add(operand)) + Wrapping(operand));
  }
  T operator-=(difference_type operand) const noexcept {
    return static_cast<T>(Wrapping(fetch_sub(operand)) - Wrapping(operand));
  }

  template <class U = T>
  IfCountable<U> operator++() const noexcept {
    return *this += 1;
  }
  template <class U = T>
  IfCountable<U> operator--() const noexcept {
    return *this -= 1;
  }
  template <class U = T>
  IfCountable<U> operator++(int) const noexcept {
    return fetch_add(1);
  }
  template <class U = T>
  IfCountable<U> operator--(int) const noexcept {
    return fetch_sub(1);
  }
  template <class U = T>
  IfInteger<U> operator&=(T operand) const noexcept {
    return fetch_and(operand) & operand;
  }
  template <class U = T>
  IfInteger<U> operator|=(T operand) const noexcept {
    return fetch_or(operand) | operand;
  }
  template <class U = T>
  IfInteger<U> operator^=(T operand) const noexcept {
    return fetch_xor(operand) ^ operand;
  }

 private:
  template <class U>
  static SYCLEMU_INLINE auto Wrapping(U value) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<std::make_unsigned_t<T>>(value);
    } else {
      return value;
    }
  }

  template <Op Which, class U>
  static SYCLEMU_INLINE U Update(U* address, U operand, memory_order order, memory_scope scope) {
    return syclemu::intrinsics::AtomicUpdate<Which>(address, operand, detail::Lower(order),
                                                    detail::Lower(scope));
  }

  template <Op Which>
  SYCLEMU_INLINE T Step(difference_type operand, memory_order order, memory_scope scope) const {
    if constexpr (std::is_pointer_v<T>) {
      const uintptr_t bytes = static_cast<uintptr_t>(operand) * sizeof(std::remove_pointer_t<T>);
      return __builtin_bit_cast(
          T, Update<Which>(reinterpret_cast<uintptr_t*>(address_), bytes, order, scope));
    } else {
      return Update<Which>(address_, operand, order, scope);
    }
  }

  T* address_;
};

}  // namespace sycl
