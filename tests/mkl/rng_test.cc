#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <oneapi/mkl/rng.hpp>
#include <oneapi/mkl/rng/device.hpp>
#include <vector>

namespace {

namespace rng = oneapi::mkl::rng;
using testing::ElementsAre;

template <class Distribution, class Engine>
auto Generate(const Distribution& distribution, Engine&& engine, int count) {
  std::vector<typename Distribution::result_type> values(count);
  {
    sycl::buffer buffer(values);
    rng::generate(distribution, engine, count, buffer);
  }
  return values;
}

// The known answers in Random123's tests/kat_vectors.
TEST(Philox, GivesThePublishedWords) {
  const sycl::queue queue;
  constexpr uint64_t kOnes = ~uint64_t{0};
  EXPECT_THAT(Generate(rng::bits(), rng::philox4x32x10(queue), 4),
              ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
  EXPECT_THAT(Generate(rng::bits(), rng::philox4x32x10(queue, {kOnes, kOnes, kOnes}), 4),
              ElementsAre(0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd));
  rng::philox4x32x10 pi(queue, {0x299f31d0a4093822, 0x85a308d3243f6a88, 0x0370734413198a2e});
  EXPECT_THAT(Generate(rng::bits(), pi, 4),
              ElementsAre(0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
  // What C++26 requires of std::philox4x32.
  EXPECT_EQ(Generate(rng::bits(), rng::philox4x32x10(queue, 20111115), 10000).back(), 1955073260U);
}

TEST(Philox, SkipsThroughAllOfItsCounter) {
  constexpr uint64_t kOnes = ~uint64_t{0};
  rng::philox4x32x10 engine(sycl::queue(), kOnes);
  rng::skip_ahead(engine, 3);
  rng::skip_ahead(engine, {kOnes - 5, kOnes, 3});
  EXPECT_THAT(Generate(rng::bits(), engine, 2), ElementsAre(0x41c83b0e, 0xa20bc7c6));
}

// RngStreams starts from these seeds, and its second stream is 2^127 steps on.
TEST(Mrg, GivesThePublishedNumbers) {
  rng::mrg32k3a first(sycl::queue(), {12345, 12345, 12345, 12345, 12345, 12345});
  rng::mrg32k3a second = first;
  const auto near = [](float value) { return testing::FloatNear(value, 1e-7F); };
  EXPECT_THAT(Generate(rng::uniform(), first, 3),
              ElementsAre(near(0.1270111220), near(0.3185275654), near(0.3091860156)));
  rng::skip_ahead(second, {0, uint64_t{1} << 63});
  rng::mrg32k3a published(sycl::queue(),
                          {3692455944, 1366884236, 2968912127, 335948734, 4161675175, 475798818});
  EXPECT_EQ(Generate(rng::bits(), second, 6), Generate(rng::bits(), published, 6));
}

TEST(Mrg, FollowsItsRecurrenceAcrossWorkItemsAndCalls) {
  constexpr int64_t kM1 = 4294967087, kM2 = 4294944443;
  std::vector<int64_t> x = {7, 1, 1}, y = {1, 1, 1};
  rng::mrg32k3a engine(sycl::queue(), 7);
  for (const int count : {1501, 700}) {
    for (const uint32_t word : Generate(rng::bits(), engine, count)) {
      x = {x[1], x[2], ((1403580 * x[1] - 810728 * x[0]) % kM1 + kM1) % kM1};
      y = {y[1], y[2], ((527612 * y[2] - 1370589 * y[0]) % kM2 + kM2) % kM2};
      ASSERT_EQ(word, (x[2] - y[2] + kM1) % kM1);
    }
  }
}

TEST(DeviceEngines, GiveTheHostsSequence) {
  constexpr int kItems = 300;
  sycl::queue queue;
  auto* const out = sycl::malloc_shared<float>(3 * 4 * kItems, queue);
  rng::philox4x32x10 host_engine(queue, 42);
  queue.parallel_for(kItems, [=](sycl::id<1> item) {
    const size_t first = item[0] * 4;
    rng::device::philox4x32x10<4> wide(42, first);
    rng::device::mrg32k3a narrow(42, {first, 0});
    rng::device::gaussian<float> normal(1, 2);
    rng::device::uniform<float> flat(-1, 3);
    const sycl::float4 values = rng::device::generate(normal, wide);
    for (int i = 0; i < 4; ++i) {
      out[first + i] = values[i];
      out[4 * kItems + first + i] = rng::device::generate(flat, narrow);
    }
  });
  rng::generate(rng::gaussian<float>(1, 2), host_engine, 4 * kItems, out + 8 * kItems);
  queue.wait_and_throw();
  const auto part = [out](int i) {
    return std::vector(out + 4 * kItems * i, out + 4 * kItems * (i + 1));
  };
  EXPECT_EQ(part(0), part(2));
  EXPECT_EQ(part(1), Generate(rng::uniform<float>(-1, 3), rng::mrg32k3a(queue, 42), 4 * kItems));
  sycl::free(out, queue);
}

double NormalCdf(double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; }

TEST(Distributions, FollowTheSpecifiedFormulas) {
  const rng::philox4x32x10 engine(sycl::queue(), 5);
  const auto fresh = [&] { return rng::philox4x32x10(engine); };
  const std::vector<uint32_t> words = Generate(rng::bits(), fresh(), 1200);
  const auto u = [&](int i) { return static_cast<int32_t>(words[i]) / 0x1p32 + 0.5; };
  const auto radius = [&](int i) { return std::sqrt(-2 * std::log(u(i))); };
  const auto normal = [&](int i) {
    const double angle = 2 * M_PI * u(i | 1);
    return radius(i & ~1) * (i % 2 == 0 ? std::sin(angle) : std::cos(angle));
  };
  const auto expect = [](const auto& values, const std::function<double(int)>& formula) {
    for (int i = 0; i < std::ssize(values); ++i) ASSERT_NEAR(values[i], formula(i), 2e-3) << i;
  };
  expect(Generate(rng::uniform<float>(-2, 6), fresh(), 600), [&](int i) { return 8 * u(i) - 2; });
  expect(Generate(rng::uniform<int>(-5, 1000), fresh(), 600),
         [&](int i) { return std::floor(1005 * u(i) - 5); });
  expect(Generate(rng::gaussian<float>(1, 2), fresh(), 600),
         [&](int i) { return 1 + 2 * normal(i); });
  expect(Generate(rng::gaussian<float, rng::gaussian_method::box_muller>(), fresh(), 600),
         [&](int i) { return normal(2 * i); });
  expect(Generate(rng::lognormal<float>(0, 0.5, 3, 2), fresh(), 600),
         [&](int i) { return 3 + 2 * std::exp(normal(i) / 2); });
  expect(Generate(rng::exponential<float>(1, 2), fresh(), 600),
         [&](int i) { return 1 - 2 * std::log(u(i)); });
  expect(Generate(rng::bernoulli(0.3F), fresh(), 600), [&](int i) { return u(i) < 0.3; });
  EXPECT_EQ(Generate(rng::uniform_bits<uint64_t>(), fresh(), 600).back(),
            uint64_t{words[1199]} << 32 | words[1198]);
  if (!sycl::device().has(sycl::aspect::fp64)) return;
  const auto quantiles =
      Generate(rng::gaussian<double, rng::gaussian_method::icdf>(), fresh(), 600);
  for (int i = 0; i < 600; ++i) ASSERT_NEAR(NormalCdf(quantiles[i]), u(i), 1e-14);
}

// Kolmogorov's test, at a significance of 0.001.
TEST(Distributions, PoissonHasItsProbabilities) {
  if (!sycl::device().has(sycl::aspect::fp64)) GTEST_SKIP();
  constexpr int kCount = 20000;
  for (const double lambda : {0.3, 4.0, 150.5}) {
    std::vector<int> values = Generate(rng::poisson(lambda), rng::mrg32k3a(sycl::queue()), kCount);
    std::ranges::sort(values);
    double probability = std::exp(-lambda), total = 0;
    for (int k = 0; k <= values.back(); probability *= lambda / ++k) {
      total += probability;
      const double share = (std::ranges::upper_bound(values, k) - values.begin()) / double{kCount};
      ASSERT_NEAR(share, total, 1.95 / std::sqrt(kCount)) << lambda << " at " << k;
    }
  }
}

TEST(Distributions, UniformNeverReachesItsUpperBound) {
  const float b = std::nextafter(1.0F, 2.0F);
  EXPECT_THAT(Generate(rng::uniform<float>(1, b), rng::mrg32k3a(sycl::queue()), 100),
              testing::Each(1));
}

TEST(Distributions, BadArgumentsThrow) {
  using oneapi::mkl::invalid_argument;
  EXPECT_THROW(rng::uniform<float>(1, 1), invalid_argument);
  EXPECT_THROW(rng::device::gaussian<float>(0, 0), invalid_argument);
  EXPECT_THROW(rng::bernoulli(1.5F), invalid_argument);
  rng::default_engine engine{sycl::queue()};
  sycl::buffer<float> small(4);
  EXPECT_THROW(rng::generate(rng::uniform(), engine, 5, small), invalid_argument);
  EXPECT_THROW(rng::generate(rng::uniform(), engine, -1, small), invalid_argument);
}

}  // namespace
