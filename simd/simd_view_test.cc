#include <cstdint>
#include <cstring>
#include <random>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <type_traits>
#include <vector>

#include "gtest/gtest.h"
#include "simd/random_lanes.h"

namespace syclemu::lanes {
namespace {

using sycl::ext::intel::esimd::simd;
using sycl::ext::intel::esimd::simd_mask;
using sycl::ext::intel::esimd::simd_view;

// The model of a view: for each of its bytes, which byte of the vector that is.
using Bytes = std::vector<int>;

Bytes Whole(int size) {
  Bytes bytes;
  for (int i = 0; i < size; ++i) bytes.push_back(i);
  return bytes;
}

struct Axis {
  int offset = 0;
  int size = 1;
  int stride = 1;
};

Bytes Select(const Bytes& parent, int element, Axis x, Axis y = {}, int pitch = 0) {
  Bytes bytes;
  for (int row = 0; row < y.size; ++row) {
    for (int column = 0; column < x.size; ++column) {
      const int index = (y.offset + row * y.stride) * pitch + x.offset + column * x.stride;
      for (int i = 0; i < element; ++i) bytes.push_back(parent.at(index * element + i));
    }
  }
  return bytes;
}

class ViewTest : public ::testing::Test {
 protected:
  static constexpr int kBytes = 63 * 4;

  int Below(int limit) { return static_cast<int>(random_() % limit); }

  // Reads and writes through `view`; exactly the bytes of the model must move.
  template <class View>
  void Check(View view, const Bytes& model) {
    vector_ = RandomVector<decltype(vector_)>(random_);
    uint8_t expected[kBytes];
    std::memcpy(expected, &vector_, kBytes);

    auto value = view.read();
    ASSERT_EQ(sizeof value, model.size());
    auto* const bytes = reinterpret_cast<uint8_t*>(&value);
    for (size_t i = 0; i < model.size(); ++i) {
      ASSERT_EQ(bytes[i], expected[model[i]]) << "byte " << i;
    }
    for (size_t i = 0; i < model.size(); ++i) expected[model[i]] = bytes[i] = Below(256);
    view = value;
    ASSERT_TRUE(SameLanes(reinterpret_cast<uint8_t*>(&vector_), expected, kBytes));
  }

  std::mt19937_64 random_{2};
  simd<int, 63> vector_ = 0;
  const Bytes whole_ = Whole(kBytes);
};

TEST_F(ViewTest, NestsInOneDimension) {
  for (int round = 0; round < 30; ++round) {
    const int a = Below(27);
    const int b = Below(6);
    Check(vector_.select<37, 1>(a), Select(whole_, 4, {a, 37}));
    Check(vector_.select<5, 0>(a), Select(whole_, 4, {a, 5, 0}));
    auto strided = vector_.select<13, 3>(a);
    const Bytes model = Select(whole_, 4, {a, 13, 3});
    Check(strided, model);
    Check(strided.select<8, 1>(b), Select(model, 4, {b, 8}));
    Check(strided.select<4, 2>(b)[3], Select(model, 4, {b + 6}));
    Check(strided.bit_cast_view<uint8_t>().select<9, 5>(b), Select(model, 1, {b, 9, 5}));
    Check(strided.bit_cast_view<Half>().select<7, 1>(b), Select(model, 2, {b, 7}));
    Check(strided.bit_cast_view<int64_t>()[b], Select(model, 8, {b}));
  }
}

TEST_F(ViewTest, NestsInTwoDimensions) {
  auto matrix = vector_.bit_cast_view<short, 9, 14>();
  for (int round = 0; round < 30; ++round) {
    const int y = Below(3);
    const int x = Below(4);
    Check(matrix.row(y), Select(whole_, 2, {0, 14}, {y}, 14));
    Check(matrix.column(x), Select(whole_, 2, {x}, {0, 9}, 14));
    Check(matrix.select<5, 1, 14, 1>(y, 0), Select(whole_, 2, {0, 14}, {y, 5}, 14));
    Check(matrix.select<3, 3, 14, 1>(y, 0), Select(whole_, 2, {0, 14}, {y, 3, 3}, 14));
    Check(matrix.select<3, 1, 4, 3>(y, x), Select(whole_, 2, {x, 4, 3}, {y, 3}, 14));
    auto tile = matrix.select<4, 2, 6, 1>(y, x);
    const Bytes model = Select(whole_, 2, {x, 6}, {y, 4, 2}, 14);
    Check(tile, model);
    Check(tile.select<2, 1, 6, 1>(y % 2, x), Select(model, 2, {x, 6}, {y % 2, 2}, 6));
    Check(tile.row(y).select<3, 1>(x), Select(model, 2, {x, 3}, {y}, 6));
    Check(tile.select<2, 1, 3, 1>(y, x), Select(model, 2, {x, 3}, {y, 2}, 6));
    Check(tile.bit_cast_view<short>().select<11, 1>(x), Select(model, 2, {x, 11}));
    Check(tile.bit_cast_view<int, 3, 4>().row(y), Select(model, 4, {0, 4}, {y}, 4));
  }
}

TEST(View, AssignmentReadsBeforeItWrites) {
  simd<int, 40> v(0, 1);
  v.select<39, 1>(1) = v.select<39, 1>(0);
  EXPECT_TRUE(HasLanes(v, [](int i) { return i == 0 ? 0 : i - 1; }));
}

TEST(View, TakesPartInExpressions) {
  simd<int, 8> v(0, 1);
  auto even = v.select<4, 2>(0);
  even += v.select<4, 2>(1) * 2.5f;
  EXPECT_TRUE(HasLanes(even.read(), [](int i) { return 2 * i + (2 * i + 1) * 5 / 2; }));
  even = 0;
  even.merge(-(v.select<4, 2>(1) * v[7]), simd<int, 4>(0, 1) > 1);
  v[0]++;
  EXPECT_TRUE((v == simd<int, 8>({1, 1, 0, 3, -35, 5, -49, 7})).all());
}

TEST(View, IgnoresThePartThatOverhangs) {
  simd<short, 10> v(1, 1);
  auto first_eight = v.select<8, 1>(0);
  EXPECT_TRUE(
      HasLanes(first_eight.select<3, 2>(5).read(), [](int i) { return i < 2 ? 6 + 2 * i : 0; }));
  first_eight.select<4, 1>(6) = -1;
  EXPECT_TRUE(HasLanes(v, [](int i) { return i == 6 || i == 7 ? -1 : i + 1; }));
}

TEST(View, OfAMaskIsAMask) {
  simd_mask<6> mask = 0;
  static_assert(std::is_same_v<decltype(mask.select<2, 1>().read()), simd_mask<2>>);
  mask.select<3, 2>(1) = simd<int, 3>(0, 1) != 1;
  mask[0] |= 1;
  EXPECT_TRUE(HasLanes(mask, [](int i) { return i <= 1 || i == 5; }));
}

TEST(View, OfAWholeVectorIsDeduced) {
  simd<float, 3> v = 0;
  simd_view whole(v);
  whole = 2;
  EXPECT_TRUE((v == 2).all());
}

TEST(Select, CopiesFromATemporary) {
  EXPECT_TRUE(HasLanes(simd<int, 9>(0, 1).select<3, 2>(4), [](int i) { return 4 + 2 * i; }));
}

TEST(Replicate, RepeatsBlocks) {
  simd<short, 21> v(0, 1);
  EXPECT_TRUE(HasLanes(v.replicate<2>(), [](int i) { return i % 21; }));
  EXPECT_TRUE(HasLanes(v.replicate_w<3, 5>(7), [](int i) { return 7 + i % 5; }));
  EXPECT_TRUE(HasLanes(v.replicate_vs_w<3, 2, 5>(1), [](int i) { return 1 + i / 5 * 2 + i % 5; }));
  EXPECT_TRUE(HasLanes(v.bit_cast_view<short, 3, 7>().replicate_vs_w_hs<2, 1, 3, 2>(1, 2),
                       [](int i) { return 9 + i / 3 + i % 3 * 2; }));
}

TEST(IndirectSelect, ReadsAndUpdates) {
  simd<float, 7> v(0, 10);
  const simd<uint16_t, 3> indices({6, 0, 3});
  EXPECT_TRUE(HasLanes(v.iselect(indices), [&](int i) { return 10 * indices[i]; }));
  v.iupdate(indices, simd<float, 3>(1, 1), indices != 0);
  v.iupdate(1, -1);
  EXPECT_TRUE((v == simd<float, 7>({0, -1, 20, 3, 40, 50, 1})).all());
}

}  // namespace
}  // namespace syclemu::lanes
