// Atomic operations on plain pointers, each of which gives the old value, and an atomic variable.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>
#include <syclcompat/traits.hpp>

#include "runtime/intrinsics/atomic.h"

namespace syclcompat {

#define SYCLEMU_ATOMIC_PARAMETERS                                                     \
  sycl::access::address_space Space = sycl::access::address_space::generic_space,     \
                              sycl::memory_order Order = sycl::memory_order::relaxed, \
                              sycl::memory_scope Scope = sycl::memory_scope::device

#define SYCLEMU_ATOMIC_UPDATE(name, Operand)                                 \
  template <SYCLEMU_ATOMIC_PARAMETERS, class T>                              \
  T atomic_##name(T* address, Operand<T> operand) {                          \
    return sycl::atomic_ref<T, Order, Scope, Space>(*address).name(operand); \
  }
SYCLEMU_ATOMIC_UPDATE(fetch_add, arith_t)
SYCLEMU_ATOMIC_UPDATE(fetch_sub, arith_t)
SYCLEMU_ATOMIC_UPDATE(fetch_and, type_identity_t)
SYCLEMU_ATOMIC_UPDATE(fetch_or, type_identity_t)
SYCLEMU_ATOMIC_UPDATE(fetch_xor, type_identity_t)
SYCLEMU_ATOMIC_UPDATE(fetch_min, type_identity_t)
SYCLEMU_ATOMIC_UPDATE(fetch_max, type_identity_t)
SYCLEMU_ATOMIC_UPDATE(exchange, type_identity_t)
#undef SYCLEMU_ATOMIC_UPDATE

// Counts up, from `last` back to zero.
template <SYCLEMU_ATOMIC_PARAMETERS>
unsigned atomic_fetch_compare_inc(unsigned* address, unsigned last) {
  return syclemu::intrinsics::AtomicModify(
      address, [last](unsigned old) { return old < last ? old + 1 : 0; },
      sycl::detail::Lower(Order), sycl::detail::Lower(Scope));
}

// Counts down, from zero or from above `last` back to `last`.
template <SYCLEMU_ATOMIC_PARAMETERS>
unsigned atomic_fetch_compare_dec(unsigned* address, unsigned last) {
  return syclemu::intrinsics::AtomicModify(
      address, [last](unsigned old) { return old == 0 || old > last ? last : old - 1; },
      sycl::detail::Lower(Order), sycl::detail::Lower(Scope));
}

template <SYCLEMU_ATOMIC_PARAMETERS, class T>
T atomic_compare_exchange_strong(T* address, type_identity_t<T> expected,
                                 type_identity_t<T> desired,
                                 sycl::memory_order success = sycl::memory_order::relaxed,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  sycl::atomic_ref<T, Order, Scope, Space>(*address).compare_exchange_strong(expected, desired,
                                                                             success, failure);
  return expected;
}

template <SYCLEMU_ATOMIC_PARAMETERS, class T>
T atomic_compare_exchange_strong(sycl::multi_ptr<T, Space> address, type_identity_t<T> expected,
                                 type_identity_t<T> desired,
                                 sycl::memory_order success = sycl::memory_order::relaxed,
                                 sycl::memory_order failure = sycl::memory_order::relaxed) {
  return syclcompat::atomic_compare_exchange_strong<Space, Order, Scope>(address.get(), expected,
                                                                         desired, success, failure);
}
#undef SYCLEMU_ATOMIC_PARAMETERS

// Each member takes the optional orders and scope of its namesake in sycl::atomic_ref.
template <class T, sycl::memory_scope DefaultScope = sycl::memory_scope::system,
          sycl::memory_order DefaultOrder = sycl::memory_order::seq_cst,
          sycl::access::address_space Space = sycl::access::address_space::generic_space>
class atomic {
  using Ref = sycl::atomic_ref<T, DefaultOrder, DefaultScope, Space>;

 public:
  static constexpr sycl::memory_order default_read_order = Ref::default_read_order;
  static constexpr sycl::memory_order default_write_order = Ref::default_write_order;
  static constexpr sycl::memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr sycl::memory_scope default_scope = DefaultScope;

  atomic() noexcept = default;
  constexpr atomic(T value) noexcept : value_(value) {}

  template <class... Options>
  T load(Options... options) const noexcept {
    return Ref(const_cast<T&>(value_)).load(options...);
  }
  template <class... Options>
  void store(T operand, Options... options) noexcept {
    Ref(value_).store(operand, options...);
  }
  template <class... Options>
  T exchange(T operand, Options... options) noexcept {
    return Ref(value_).exchange(operand, options...);
  }
  template <class... Options>
  bool compare_exchange_weak(T& expected, T desired, Options... options) noexcept {
    return Ref(value_).compare_exchange_weak(expected, desired, options...);
  }
  template <class... Options>
  bool compare_exchange_strong(T& expected, T desired, Options... options) noexcept {
    return Ref(value_).compare_exchange_strong(expected, desired, options...);
  }
  template <class... Options>
  T fetch_add(arith_t<T> operand, Options... options) noexcept {
    return Ref(value_).fetch_add(operand, options...);
  }
  template <class... Options>
  T fetch_sub(arith_t<T> operand, Options... options) noexcept {
    return Ref(value_).fetch_sub(operand, options...);
  }

 private:
  T value_;
};

}  // namespace syclcompat
