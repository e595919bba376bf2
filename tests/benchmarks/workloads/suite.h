// What the portable SYCL 2020 workloads share. Each program prints "NAME MILLISECONDS" for each of
// its workloads, and fails on a wrong result. An argument selects those whose names contain it.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string_view>
#include <vector>

// The first run is not timed, since a peer may compile the kernel then.
template <class Work>
double BestMilliseconds(Work work) {
  using Clock = std::chrono::steady_clock;
  auto best = Clock::duration::max();
  const auto deadline = Clock::now() + std::chrono::milliseconds(200);
  for (int run = 0; run < 2 || (run < 20 && Clock::now() < deadline); ++run) {
    const auto start = Clock::now();
    work();
    if (run > 0) best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::milli>(best).count();
}

class Suite {
 public:
  Suite(int argc, char** argv) : filter_(argc > 1 ? argv[1] : "") {}
  Suite(const Suite&) = delete;
  Suite& operator=(const Suite&) = delete;
  ~Suite() {
    for (void* const memory : allocations_) sycl::free(memory, queue);
  }

  // Element i holds i modulo `period`.
  template <class T>
  T* Array(size_t count, size_t period = 1) {
    T* const data = sycl::malloc_shared<T>(count, queue);
    for (size_t i = 0; i < count; ++i) data[i] = static_cast<T>(i % period);
    allocations_.push_back(data);
    return data;
  }

  template <class Work, class IsRight>
  void Time(const char* name, Work work, IsRight is_right) {
    if (std::string_view(name).find(filter_) == std::string_view::npos) return;
    const double milliseconds = BestMilliseconds([&] {
      work();
      queue.wait();
    });
    const bool right = is_right();
    all_right_ = all_right_ && right;
    std::printf("%s %.4f%s\n", name, milliseconds, right ? "" : " WRONG");
  }

  int ExitStatus() const { return all_right_ ? 0 : 1; }

  sycl::queue queue{sycl::property::queue::in_order()};

 private:
  std::string_view filter_;
  std::vector<void*> allocations_;
  bool all_right_ = true;
};
