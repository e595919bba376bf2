#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <sycl/ext/intel/esimd/memory.hpp>
#include <sycl/ext/intel/experimental/esimd/memory.hpp>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

namespace sycl::ext::intel::esimd {
namespace {

using syclemu::lanes::FillRandom;

enum Mode { kPlain, kTransposed, kVnni };

struct Shape {
  int size, width, height, count;
  Mode mode;
  bool padded;
};

constexpr int Draw(uint64_t& state, int limit) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return static_cast<int>((state >> 33) % limit);
}

// Any shape that load_2d accepts.
constexpr Shape RandomShape(uint64_t seed) {
  uint64_t state = seed * 0x9E3779B97F4A7C15U;
  const int size = 1 << Draw(state, 4);
  const int per_dword = std::max(4 / size, 1);
  const bool padded = Draw(state, 2) != 0;
  const bool plain = Draw(state, 2) != 0;
  if (!plain && size == 8) return {size, 1 << Draw(state, 3), 8, 1, kTransposed, padded};
  if (!plain && size == 4) {
    const int width = Draw(state, 2) != 0 ? 8 : 1 + Draw(state, 8);
    return {size, width, 1 + Draw(state, 32), 1, kTransposed, padded};
  }
  const int count = std::min(1 << Draw(state, 3), 8 / size);
  const int widest = std::min(64 / size / count, plain ? 64 : 16);
  const int width = per_dword * (1 + Draw(state, widest / per_dword));
  const int lowest = plain ? 1 : per_dword;
  return {size, width, lowest + Draw(state, 33 - lowest), count, plain ? kPlain : kVnni, padded};
}

// Where element (row, column) of a block goes. One block past the last gives the total length.
constexpr int IndexOf(const Shape& shape, int block, int row, int column) {
  const int e = shape.mode == kVnni ? 4 / shape.size : 1;
  int length = shape.mode == kTransposed ? shape.height : shape.width * e;
  const int rows = shape.mode == kTransposed ? shape.width : (shape.height + e - 1) / e;
  if (shape.padded) length = static_cast<int>(std::bit_ceil(static_cast<unsigned>(length)));
  int stride = length * rows;
  while (shape.padded && stride * shape.size % 64 != 0) ++stride;
  if (shape.mode == kTransposed) return block * stride + column * length + row;
  return block * stride + row / e * length + column * e + row % e;
}

// A surface of random size and contents, and a position that is inside it about half of the time.
template <class T>
struct Picture {
  Picture(std::mt19937_64& random, const Shape& shape) {
    const int unit = std::max<int>(4 / sizeof(T), 1);
    columns = static_cast<int>(64 / sizeof(T) + unit * (random() % (64 / sizeof(T) / unit)));
    rows = static_cast<int>(1 + random() % 48);
    stride = static_cast<int>((128 + 16 * (random() % 3)) / sizeof(T));
    FillRandom(random, elements.data(), rows * stride);
    const auto position = [&](int limit, int extent) {
      if (random() % 4 != 0 && extent <= limit)
        return static_cast<int>(random() % (limit - extent + 1));
      return static_cast<int>(random() % (limit + 2 * extent + 8)) - extent - 4;
    };
    x = position(columns, shape.width * shape.count) / unit * unit;
    y = position(rows, shape.height);
    if (shape.mode == kTransposed && sizeof(T) == 8) x = std::max(x, 0);
  }

  T* At(int row, int column) {
    const bool inside = y + row >= 0 && y + row < rows && x + column >= 0 && x + column < columns;
    return inside ? &elements[(y + row) * stride + x + column] : nullptr;
  }
  unsigned width() const { return columns * sizeof(T) - 1; }
  unsigned height() const { return rows - 1; }
  unsigned pitch() const { return stride * sizeof(T) - 1; }

  std::vector<T> Load(const Shape& shape) {
    std::vector<T> expected(IndexOf(shape, shape.count, 0, 0));
    for (int block = 0; block < shape.count; ++block) {
      for (int r = 0; r < shape.height; ++r) {
        for (int c = 0; c < shape.width; ++c) {
          if (const T* element = At(r, block * shape.width + c)) {
            expected[IndexOf(shape, block, r, c)] = *element;
          }
        }
      }
    }
    return expected;
  }

  Picture Stored(const Shape& shape, const T* values) const {
    Picture result = *this;
    for (int r = 0; r < shape.height; ++r) {
      for (int c = 0; c < shape.width; ++c) {
        if (T* element = result.At(r, c)) *element = values[IndexOf(shape, 0, r, c)];
      }
    }
    return result;
  }

  simd<uint32_t, 16> Payload(const Shape& shape) const {
    const auto base = reinterpret_cast<uint64_t>(elements.data());
    const uint32_t sizes = (shape.width - 1) | (shape.height - 1) << 8 | (shape.count - 1) << 16;
    const uint32_t words[16] = {uint32_t(base), uint32_t(base >> 32), width(),     height(),
                                pitch(),        uint32_t(x),          uint32_t(y), sizes};
    return simd<uint32_t, 16>(&words[0]);
  }

  alignas(64) std::array<T, 48 * 160 / sizeof(T)> elements = {};
  int columns, rows, stride, x, y;
};

template <class T>
std::vector<T> ToVector(const T* lanes, size_t count) {
  return {lanes, lanes + count};
}

template <uint64_t kSeed, Shape kShape = RandomShape(kSeed)>
void CheckLoadAndStore() {
  constexpr int kLength = IndexOf(kShape, kShape.count, 0, 0);
  using T = detail::uint_type_t<kShape.size>;
  constexpr Shape kStored = {kShape.size, kShape.width, (kShape.height - 1) % 8 + 1,
                             1,           kPlain,       false};
  SCOPED_TRACE(kSeed);
  std::mt19937_64 random(kSeed);
  for (int trial = 0; trial < 20; ++trial) {
    Picture<T> picture(random, kShape);
    T* const base = picture.elements.data();
    const auto loaded = load_2d<T, kShape.width, kShape.height, kShape.count,
                                kShape.mode == kTransposed, kShape.mode == kVnni, kLength>(
        base, picture.width(), picture.height(), picture.pitch(), picture.x, picture.y);
    ASSERT_EQ(ToVector(detail::Lanes(loaded), kLength), picture.Load(kShape));

    const auto values =
        syclemu::lanes::RandomVector<simd<T, kStored.width * kStored.height>>(random);
    const Picture<T> expected = picture.Stored(kStored, detail::Lanes(values));
    store_2d<T, kStored.width, kStored.height>(base, picture.width(), picture.height(),
                                               picture.pitch(), picture.x, picture.y, values);
    ASSERT_EQ(picture.elements, expected.elements);
  }
}

TEST(Block2dTest, RandomShapesMatchAPlainLoop) {
  []<uint64_t... kSeeds>(std::integer_sequence<uint64_t, kSeeds...>) {
    (CheckLoadAndStore<kSeeds>(), ...);
  }(std::make_integer_sequence<uint64_t, 32>());
}

// Code that is built for wide vectors transposes these inline.
TEST(Block2dTest, WholeTilesMatchAPlainLoop) {
  CheckLoadAndStore<1, Shape{4, 8, 32, 1, kTransposed, false}>();
  CheckLoadAndStore<2, Shape{4, 4, 12, 1, kTransposed, true}>();
  CheckLoadAndStore<3, Shape{8, 4, 8, 1, kTransposed, false}>();
}

// A raw message's shape is data, so these can be many.
template <class T>
void CheckRawMessages(std::mt19937_64& random, Shape shape) {
  constexpr int kLength = 2048 / sizeof(T);
  const uint32_t size_code = std::countr_zero(sizeof(T)) << 9;
  shape.padded = true;
  Picture<T> picture(random, shape);
  const uint32_t load = 3 | (shape.mode == kVnni) << 7 | size_code |
                        (shape.mode == kTransposed) << 15 | 31 << 20 | 1 << 25;
  const auto loaded = raw_send<1, 0xF, 1, 31>(simd<T, kLength>(1), picture.Payload(shape), 0, load);
  const std::vector<T> expected = picture.Load(shape);
  ASSERT_EQ(ToVector(detail::Lanes(loaded), expected.size()), expected);

  shape = {shape.size, shape.width, (shape.height - 1) % 8 + 1, 1, kPlain, true};
  const auto values = syclemu::lanes::RandomVector<simd<T, kLength / 4>>(random);
  const Picture<T> stored = picture.Stored(shape, detail::Lanes(values));
  experimental::esimd::raw_sends(picture.Payload(shape), values, 0, 7 | size_code | 1 << 25, 0, 0xF,
                                 1, 8);
  ASSERT_EQ(picture.elements, stored.elements);
}

TEST(Block2dTest, RawMessagesMatchAPlainLoopOnEveryTarget) {
  std::mt19937_64 random(1);
  for (int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets & -targets);
    for (uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
      SCOPED_TRACE(testing::Message() << hwy::TargetName(targets & -targets) << ", seed " << seed);
      const Shape shape = RandomShape(seed);
      if (shape.size == 1) CheckRawMessages<uint8_t>(random, shape);
      if (shape.size == 2) CheckRawMessages<uint16_t>(random, shape);
      if (shape.size == 4) CheckRawMessages<uint32_t>(random, shape);
      if (shape.size == 8) CheckRawMessages<uint64_t>(random, shape);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Block2dTest, DefaultLengthIsDenseExceptForVnni) {
  EXPECT_EQ((decltype(load_2d<float, 3, 5, 2>(nullptr, 0, 0, 0, 0, 0))::length), 30);
  EXPECT_EQ((decltype(load_2d<float, 3, 5, 1, true>(nullptr, 0, 0, 0, 0, 0))::length), 15);
  EXPECT_EQ((decltype(load_2d<short, 12, 3, 2, false, true>(nullptr, 0, 0, 0, 0, 0))::length), 128);
}

TEST(Block2dTest, AConfigurationCanBeChangedBetweenOperations) {
  constexpr Shape kShape = {4, 8, 4, 1, kPlain, false};
  std::mt19937_64 random(2);
  Picture<uint32_t> from(random, kShape);
  Picture<uint32_t> to(random, kShape);
  const Picture<uint32_t> expected = to.Stored(kShape, from.Load(kShape).data());

  experimental::esimd::config_2d_mem_access<uint32_t, 8, 4, 1> config(
      from.elements.data(), from.width(), from.height(), from.pitch(), from.x, from.y);
  const simd<uint32_t, 32> block = lsc_load_2d(config);
  config.set_data_pointer(to.elements.data()).set_x(to.x).set_y(to.y);
  config.set_surface_width(to.width()).set_surface_height(to.height());
  lsc_store_2d(config.set_surface_pitch(to.pitch()), block);
  EXPECT_EQ(to.elements, expected.elements);
}

}  // namespace
}  // namespace sycl::ext::intel::esimd
