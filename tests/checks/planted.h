// Programs of planted bugs. `PROGRAM NAME bug` runs a case, and `PROGRAM NAME fixed` its corrected
// twin. planted_test.py reads what to expect from these comments:
//   `error[KIND]` or `warning[KIND]`, on the line that the report is about;
//   the same and `in a callee`, if the report is about a line of the function that this one calls;
//   `also`, on another line that the report must name;
//   `with NAME=VALUE`, after CASE(...), for the environment;
//   `device pass only`, after CASE(...), if the library route gives another report;
//   `needs bit-fields told apart`, after CASE(...), if the library route with clang only warns;
//   `says TEXT`, after CASE(...), for text that the report must have.
// A case with none of the first is correct either way, and guards against a false alarm.
#pragma once

#include <map>
#include <string>
#include <sycl/sycl.hpp>

using Case = void (*)(sycl::queue& q, int bug);

inline std::map<std::string, Case>& Cases() {
  static std::map<std::string, Case> cases;
  return cases;
}

#define CASE(name)                                                      \
  static void name(sycl::queue& q, int bug);                            \
  static const bool name##Listed = Cases().emplace(#name, name).second; \
  static void name([[maybe_unused]] sycl::queue& q, [[maybe_unused]] int bug)

using Item = sycl::nd_item<1>;
template <class T>
using AtomicOf = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;
using Atomic = AtomicOf<int>;

template <class T = int>
T* Zeros(size_t count, sycl::queue& q, sycl::usm::alloc kind = sycl::usm::alloc::shared) {
  T* memory = sycl::malloc<T>(count, q, kind);
  q.memset(static_cast<void*>(memory), 0, count * sizeof(T)).wait();
  return memory;
}

// Runs two groups of 64 items. Each kernel gets two local arrays of 64.
template <class Kernel>
void WithTiles(sycl::queue& q, Kernel kernel) {
  q.submit([&](sycl::handler& h) {
     const sycl::local_accessor<int> first(64, h);
     const sycl::local_accessor<int> second(64, h);
     h.parallel_for(sycl::nd_range<1>(128, 64), [=](Item it) {
       kernel(it, static_cast<int>(it.get_local_id(0)), &first[0], &second[0]);
     });
   }).wait();
}
