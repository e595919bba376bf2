// Runs kernels that are written against the intrinsics, straight on the backend.
#pragma once

#include <exception>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "emulator/emulator.h"
#include "runtime/intrinsics/kernel_entry.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::testing {

using backend::EventPtr;
using backend::Extent;

constexpr Extent Size(size_t x, size_t y = 1, size_t z = 1) { return {{x, y, z}}; }

template <uint32_t SubGroupSize = 0, bool ExplicitSimd = false>
struct Attributes {
  static constexpr backend::KernelAttributes Get() {
    return {.sub_group_size = SubGroupSize, .explicit_simd = ExplicitSimd};
  }
};
using Esimd = Attributes<0, true>;

template <class Demands = Attributes<>, class Body>
backend::Launch Grouped(Extent global, Extent local, Body body, size_t local_memory_bytes = 0) {
  return {.kernel = &intrinsics::GroupedKernel<Body, Body, Demands>(),
          .closure = std::make_shared<Body>(body),
          .dimensions = global[2] > 1 ? 3 : (global[1] > 1 ? 2 : 1),
          .global_size = global,
          .local_size = local,
          .local_memory_bytes = local_memory_bytes};
}

template <class Body>
backend::Launch Flat(Extent global, Body body) {
  return {.kernel = &intrinsics::FlatKernel<Body, Body, Attributes<>>(),
          .closure = std::make_shared<Body>(body),
          .dimensions = 1,
          .global_size = global};
}

template <class Body>
backend::Launch Single(Body body) {
  return Flat(Size(1), [body](size_t, size_t, size_t) { body(); });
}

// Reads an atomic as kernels do.
inline int Poll(const int& flag) {
  const int value = __atomic_load_n(&flag, __ATOMIC_ACQUIRE);
  intrinsics::host::Polled(&flag, value);
  return value;
}

inline int Increment(int& counter) { return __atomic_fetch_add(&counter, 1, __ATOMIC_ACQ_REL); }

class TestDevice {
 public:
  // Takes NAME=VALUE settings.
  explicit TestDevice(std::vector<std::string_view> environment = {}) {
    static auto& backends = *new std::vector<std::unique_ptr<backend::Backend>>;
    device_ = backends.emplace_back(emulator::OpenWith(ParseSettings(environment)))->devices()[0];
    queue_ = device_->CreateQueue({.profiling = true, .errors = errors_});
  }

  backend::Device* operator->() const { return device_; }

  EventPtr Submit(backend::Command command, std::initializer_list<EventPtr> after = {}) {
    return queue_->Submit(std::move(command), after);
  }

  // Gives the command's error, or an empty string.
  std::string Run(backend::Command command) {
    Submit(std::move(command))->Wait();
    const std::lock_guard lock(errors_->mutex);
    return std::exchange(errors_->text, "");
  }

 private:
  struct Errors final : backend::Event::ErrorSink {
    void Report(std::exception_ptr error) override try {
      std::rethrow_exception(error);
    } catch (const std::exception& caught) {
      const std::lock_guard lock(mutex);
      text += caught.what();
    }

    std::mutex mutex;
    std::string text;
  };

  backend::Device* device_;
  std::shared_ptr<Errors> errors_ = std::make_shared<Errors>();
  std::unique_ptr<backend::Queue> queue_;
};

}  // namespace syclemu::testing
