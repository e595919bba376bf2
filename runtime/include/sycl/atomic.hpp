// SYCL 1.2.1's atomics, which SYCL 2020 deprecates.
#pragma once

#include <sycl/access/access.hpp>
#include <sycl/atomic_ref.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <class T, access::address_space AddressSpace>
class atomic {
  using Ref = atomic_ref<T, memory_order::relaxed, memory_scope::device, AddressSpace>;

 public:
  template <class PointerT, access::decorated IsDecorated>
  atomic(multi_ptr<PointerT, AddressSpace, IsDecorated> pointer)
      : address_(reinterpret_cast<T*>(pointer.get())) {}

  void store(T operand, memory_order order = memory_order::relaxed) const {
    Ref(*address_).store(operand, order);
  }
  T load(memory_order order = memory_order::relaxed) const { return Ref(*address_).load(order); }
  bool compare_exchange_strong(T& expected, T desired, memory_order success = memory_order::relaxed,
                               memory_order failure = memory_order::relaxed) const {
    return Ref(*address_).compare_exchange_strong(expected, desired, success, failure);
  }

// Each update is both a member and a free function.
#define SYCLEMU_FOR_EACH_UPDATE(X) \
  X(exchange)                      \
  X(fetch_add) X(fetch_sub) X(fetch_and) X(fetch_or) X(fetch_xor) X(fetch_min) X(fetch_max)

#define SYCLEMU_MEMBER(name)                                            \
  T name(T operand, memory_order order = memory_order::relaxed) const { \
    return Ref(*address_).name(operand, order);                         \
  }
  SYCLEMU_FOR_EACH_UPDATE(SYCLEMU_MEMBER)
#undef SYCLEMU_MEMBER

 private:
  T* address_;
};

#define SYCLEMU_FUNCTION(name)                                  \
  template <class T, access::address_space Space>               \
  T atomic_##name(atomic<T, Space> object, T operand,           \
                  memory_order order = memory_order::relaxed) { \
    return object.name(operand, order);                         \
  }
SYCLEMU_FOR_EACH_UPDATE(SYCLEMU_FUNCTION)
#undef SYCLEMU_FUNCTION
#undef SYCLEMU_FOR_EACH_UPDATE

template <class T, access::address_space Space>
void atomic_store(atomic<T, Space> object, T operand, memory_order order = memory_order::relaxed) {
  object.store(operand, order);
}

template <class T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

template <class T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T& expected, T desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

}  // namespace sycl
