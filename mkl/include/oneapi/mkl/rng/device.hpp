// Random numbers inside a kernel. All of this works in host code too.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <oneapi/mkl/rng/detail/mrg.hpp>
#include <oneapi/mkl/rng/detail/philox.hpp>
#include <oneapi/mkl/rng/detail/skip_ahead.hpp>
#include <oneapi/mkl/rng/distributions.hpp>
#include <sycl/sycl.hpp>
#include <type_traits>

namespace syclemu::mkl {

// An offset counts the words to skip. A list has its 64-bit digits, lowest first.
template <class Generator, std::int32_t VecSize>
class DeviceEngine {
  using Seed = typename Generator::Seed;
  using Seeds = std::initializer_list<Seed>;
  using Offset = std::initializer_list<std::uint64_t>;

 public:
  static constexpr Seed default_seed = 1;
  static constexpr std::int32_t vec_size = VecSize;

  DeviceEngine() : DeviceEngine(Seed{default_seed}) {}
  DeviceEngine(Seed seed, std::uint64_t offset = 0) : DeviceEngine(Seeds{seed}, Offset{offset}) {}
  DeviceEngine(Seeds seed, std::uint64_t offset = 0) : DeviceEngine(seed, Offset{offset}) {}
  DeviceEngine(Seed seed, Offset offset) : DeviceEngine(Seeds{seed}, offset) {}
  DeviceEngine(Seeds seed, Offset offset) : impl_(seed) { impl_.Skip(offset); }

 private:
  friend struct sycl::detail::Internal;

  Generator impl_;
};

}  // namespace syclemu::mkl

namespace oneapi::mkl::rng::device {

using rng::bernoulli;
using rng::bits;
using rng::exponential;
using rng::gaussian;
using rng::lognormal;
using rng::poisson;
using rng::uniform_bits;

// NOLINTBEGIN(misc-unused-alias-decls)
namespace bernoulli_method = rng::bernoulli_method;
namespace exponential_method = rng::exponential_method;
namespace gaussian_method = rng::gaussian_method;
namespace lognormal_method = rng::lognormal_method;
namespace poisson_method = rng::poisson_method;
namespace uniform_method = rng::uniform_method;
// NOLINTEND(misc-unused-alias-decls)

// As the host's, but for the default range of 32-bit integers.
template <class Type = float, class Method = uniform_method::by_default>
class uniform : public rng::uniform<Type, Method> {
  static constexpr bool kIsNarrowed = std::is_integral_v<Type> && sizeof(Type) == 4 &&
                                      std::is_same_v<Method, uniform_method::standard>;

 public:
  uniform() : uniform(0, kIsNarrowed ? static_cast<Type>(1 << 23) : rng::uniform<Type>().b()) {}
  explicit uniform(Type a, Type b) : rng::uniform<Type, Method>(a, b) {}
};

template <std::int32_t VecSize = 1>
class philox4x32x10 : public syclemu::mkl::DeviceEngine<syclemu::mkl::Philox, VecSize> {
 public:
  using syclemu::mkl::DeviceEngine<syclemu::mkl::Philox, VecSize>::DeviceEngine;
};

template <std::int32_t VecSize = 1>
class mrg32k3a : public syclemu::mkl::DeviceEngine<syclemu::mkl::Mrg, VecSize> {
 public:
  using syclemu::mkl::DeviceEngine<syclemu::mkl::Mrg, VecSize>::DeviceEngine;
};

// Inherited constructors do not deduce, as in `philox4x32x10 engine(seed, offset)`.
#define SYCLEMU_RNG_DEDUCE(engine, Seed)                               \
  engine(Seed, std::uint64_t = 0) -> engine<1>;                        \
  engine(std::initializer_list<Seed>, std::uint64_t = 0) -> engine<1>; \
  engine(Seed, std::initializer_list<std::uint64_t>) -> engine<1>;     \
  engine(std::initializer_list<Seed>, std::initializer_list<std::uint64_t>)->engine<1>
SYCLEMU_RNG_DEDUCE(philox4x32x10, std::uint64_t);
SYCLEMU_RNG_DEDUCE(mrg32k3a, std::uint32_t);
#undef SYCLEMU_RNG_DEDUCE

template <class Distribution, class Engine>
typename Distribution::result_type generate_single(Distribution& distribution, Engine& engine) {
  return distribution.Draw(sycl::detail::Internal::Impl(engine));
}

// Gives one value, or a sycl::vec of the engine's size.
template <class Distribution, class Engine>
auto generate(Distribution& distribution, Engine& engine) {
  if constexpr (Engine::vec_size == 1) {
    return device::generate_single(distribution, engine);
  } else {
    sycl::vec<typename Distribution::result_type, Engine::vec_size> values;
    for (int i = 0; i < Engine::vec_size; ++i)
      values[i] = device::generate_single(distribution, engine);
    return values;
  }
}

using rng::skip_ahead;

}  // namespace oneapi::mkl::rng::device
