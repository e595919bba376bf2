// Random numbers that the host asks for, and a kernel makes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <oneapi/mkl/rng/detail/mrg.hpp>
#include <oneapi/mkl/rng/detail/philox.hpp>
#include <oneapi/mkl/rng/detail/skip_ahead.hpp>
#include <oneapi/mkl/rng/distributions.hpp>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace syclemu::mkl {

// Each work-item skips to its own part of the sequence.
template <class Distribution, class Generator, class Output>
struct GenerateKernel {
  static constexpr std::size_t kValuesPerItem = 512;

  void operator()(sycl::id<1> item) const {
    const std::size_t first = item[0] * kValuesPerItem;
    const std::size_t end = sycl::min(first + kValuesPerItem, count);
    Distribution own_distribution = distribution;
    Generator own_generator = generator;
    own_generator.Skip({first * Distribution::kWords});
    for (std::size_t i = first; i < end; ++i) output[i] = own_distribution.Draw(own_generator);
  }

  Distribution distribution;
  Generator generator;
  Output output;
  std::size_t count;
};

// The state moves on when numbers are asked for, so calls need no order among themselves.
template <class Generator>
class HostEngine {
 public:
  HostEngine(sycl::queue queue, std::initializer_list<typename Generator::Seed> seed)
      : queue_(std::move(queue)), impl_(seed) {}

  // `output(handler)` gives what the kernel writes through, which has room for `room` values.
  template <class Distribution, class MakeOutput>
  sycl::event Generate(const Distribution& distribution, std::int64_t n, std::size_t room,
                       const MakeOutput& output) {
    const auto count = static_cast<std::size_t>(n);
    if (n < 0 || count > room) {
      throw oneapi::mkl::invalid_argument(
          "rng", "generate",
          "n is " + std::to_string(n) +
              (n < 0 ? "" : ", but there is room for " + std::to_string(room)));
    }
    if (std::is_same_v<typename Distribution::result_type, double> &&
        !queue_.get_device().has(sycl::aspect::fp64)) {
      throw oneapi::mkl::unsupported_device("rng", "generate", queue_.get_device(), "has no fp64");
    }
    sycl::event event = queue_.submit([&](sycl::handler& cgh) {
      using Kernel = GenerateKernel<Distribution, Generator, decltype(output(cgh))>;
      const sycl::range<1> items((count + Kernel::kValuesPerItem - 1) / Kernel::kValuesPerItem);
      cgh.parallel_for(items, Kernel{distribution, impl_, output(cgh), count});
    });
    impl_.Skip({(count + (Distribution::kPaired ? count % 2 : 0)) * Distribution::kWords});
    return event;
  }

 private:
  friend struct sycl::detail::Internal;

  sycl::queue queue_;
  Generator impl_;
};

}  // namespace syclemu::mkl

namespace oneapi::mkl::rng {

class philox4x32x10 : public syclemu::mkl::HostEngine<syclemu::mkl::Philox> {
 public:
  static constexpr std::uint64_t default_seed = 0;

  using HostEngine::HostEngine;
  philox4x32x10(sycl::queue queue, std::uint64_t seed = default_seed)
      : HostEngine(std::move(queue), {seed}) {}
};

// This mode leaves the order of the numbers to the library, which keeps the generator's own.
namespace mrg32k3a_mode {
struct optimal {};
inline constexpr optimal optimal_v;
}  // namespace mrg32k3a_mode

class mrg32k3a : public syclemu::mkl::HostEngine<syclemu::mkl::Mrg> {
 public:
  static constexpr std::uint32_t default_seed = 1;

  mrg32k3a(sycl::queue queue, std::uint32_t seed = default_seed,
           mrg32k3a_mode::optimal /*mode*/ = {})
      : HostEngine(std::move(queue), {seed}) {}
  mrg32k3a(sycl::queue queue, std::initializer_list<std::uint32_t> seed,
           mrg32k3a_mode::optimal /*mode*/ = {})
      : HostEngine(std::move(queue), seed) {}
};

using default_engine = philox4x32x10;

template <class Distribution, class Engine>
void generate(const Distribution& distribution, Engine& engine, std::int64_t n,
              sycl::buffer<typename Distribution::result_type, 1>& r) {
  engine.Generate(distribution, n, r.size(),
                  [&](sycl::handler& cgh) { return sycl::accessor(r, cgh, sycl::write_only); });
}

template <class Distribution, class Engine>
sycl::event generate(const Distribution& distribution, Engine& engine, std::int64_t n,
                     typename Distribution::result_type* r,
                     const std::vector<sycl::event>& dependencies = {}) {
  return engine.Generate(distribution, n, r == nullptr ? 0 : SIZE_MAX, [&](sycl::handler& cgh) {
    cgh.depends_on(dependencies);
    return r;
  });
}

}  // namespace oneapi::mkl::rng
