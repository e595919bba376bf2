// Each form of dpas against a plain loop, with the matrices dealt to lanes as
// SPV_INTEL_subgroup_matrix_multiply_accumulate says.
#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <sycl/detail/matrix_engine_tiles.hpp>

#include "tests/xe/lanes.h"

namespace syclemu::tests {
namespace {

struct Format {
  int bits;
  int lowest;  // Small numbers keep every sum exact, in any of these types.
  uint32_t (*encode)(int);
};

uint32_t FloatBits(int value) { return std::bit_cast<uint32_t>(static_cast<float>(value)); }
uint32_t IntegerBits(int value) { return value; }

constexpr Format kFloat = {32, -3, FloatBits};
constexpr Format kBfloat16 = {16, -3, [](int value) { return FloatBits(value) >> 16; }};
constexpr Format kHalf = {16, -3, [](int value) -> uint32_t {
                            return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
                          }};
constexpr Format kInt = {32, -3, IntegerBits};
constexpr Format kS8 = {8, -128, IntegerBits};
constexpr Format kU8 = {8, 249, IntegerBits};
constexpr Format kS4 = {4, -8, IntegerBits};
constexpr Format kU4 = {4, 9, IntegerBits};

struct Product {
  Format a, b, c, d;
  int m, k;
};

// Packs `element(lane, i)` into the bytes of a V for each lane.
template <class V, class Element>
PerLane<uint8_t> Pack(int lanes, Format format, Element element) {
  PerLane<uint8_t> bytes(lanes * sizeof(V));
  const int per_lane = sizeof(V) * 8 / format.bits;
  for (int i = 0; i < lanes * per_lane; ++i) {
    const uint32_t bits = format.encode(element(i / per_lane, i % per_lane));
    for (int bit = 0; bit < format.bits; ++bit) {
      const int at = i * format.bits + bit;
      bytes[at / 8] |= (bits >> bit & 1) << at % 8;
    }
  }
  return bytes;
}

template <class A, class B, class C, int kLanes = 16, class Multiply>
void ExpectProduct(const Product& p, Multiply multiply) {
  sycl::queue queue = QueueOn(kLanes == 16 ? "bmg" : "dg2");
  const auto seeded = [](Format format, int count) {
    return SeededInts(count, format.lowest, format.lowest + 6);
  };
  const std::vector<int> a = seeded(p.a, 8 * p.k + 1);
  const std::vector<int> b = seeded(p.b, p.k * kLanes + 2);
  const std::vector<int> c = seeded(p.c, p.m * kLanes + 3);
  const SharedArray<uint8_t> a_lanes(queue, Pack<A>(kLanes, p.a, [&](int lane, int i) {
                                       if (p.k < kLanes) return a[i * kLanes + lane];
                                       const int share = p.k / kLanes;
                                       return a[i / share * p.k + lane * share + i % share];
                                     }));
  const SharedArray<uint8_t> b_lanes(
      queue, Pack<B>(kLanes, p.b, [&](int n, int k) { return b[k * kLanes + n]; }));
  const SharedArray<uint8_t> c_lanes(
      queue, Pack<C>(kLanes, p.c, [&](int n, int m) { return c[m * kLanes + n]; }));
  const auto kernel = [multiply, a = a_lanes.data(), b = b_lanes.data(),
                       c = c_lanes.data()](int lane) {
    return multiply(Load<A>(a, lane), Load<B>(b, lane), Load<C>(c, lane));
  };
  const auto expected = Pack<decltype(kernel(0))>(kLanes, p.d, [&](int n, int m) {
    int sum = c[m * kLanes + n];
    for (int k = 0; k < p.k; ++k) sum += a[m * p.k + k] * b[k * kLanes + n];
    return sum;
  });
  EXPECT_EQ((InEachLane<uint8_t, kLanes>(queue, kernel)), expected);
}

#define COMPUTES(expression) [](auto a, auto b, auto c) { return expression; }
using Column = Vec<int, 8>;

TEST(XeDpasTest, Igc) {
  ExpectProduct<Vec<short, 8>, Column, Vec<float, 8>>(
      {kBfloat16, kBfloat16, kFloat, kFloat, 8, 16},
      COMPUTES(__builtin_IB_sub_group16_fdpas_f_f_bf_bf_8_8(c, a, b)));
}

// In an optimised build, the first three share a meeting. The last needs their results.
TEST(XeDpasTest, SeveralInARow) {
  using Sums = Vec<float, 8>;
  ExpectProduct<Vec<short, 8>, Column, Sums>(
      {kBfloat16, kBfloat16, kFloat, kFloat, 8, 16}, [](auto a, auto b, Sums c) {
        const auto plus_product = [&](Sums sums) {
          return __builtin_IB_sub_group16_fdpas_f_f_bf_bf_8_8(sums, a, b);
        };
        const Sums first = plus_product(c * 2);
        const Sums second = plus_product(c * 4);
        const Sums third = plus_product(c * 7);
        return plus_product(first + third - second * 2);
      });
}

TEST(XeDpasTest, OpenCl) {
  ExpectProduct<Vec<short, 4>, Column, Vec<int, 4>>(
      {kS8, kU8, kInt, kInt, 4, 32}, COMPUTES(intel_sub_group_i8_u8_matrix_mad_k32(a, b, c)));
  ExpectProduct<Vec<float, 2>, Vec<float, 8>, Vec<float, 4>>(
      {kFloat, kFloat, kFloat, kFloat, 4, 8},
      COMPUTES(intel_sub_group_tf32_tf32_matrix_mad_k8(a, b, c)));
  ExpectProduct<Vec<int, 2>, Column, Vec<float, 2>, 8>(
      {kHalf, kHalf, kFloat, kFloat, 2, 16},
      COMPUTES(intel_sub_group_f16_f16_matrix_mad_k16(a, b, c)));
}

TEST(XeDpasTest, Spirv) {
  ExpectProduct<Vec<short, 2>, Column, Vec<short, 2>>(
      {kBfloat16, kBfloat16, kBfloat16, kBfloat16, 2, 16},
      COMPUTES(__spirv_SubgroupMatrixMultiplyAccumulateINTEL(16, a, b, c, 0x300c)));
  ExpectProduct<short, Column, _Float16>(
      {kHalf, kHalf, kHalf, kHalf, 1, 16},
      COMPUTES(__spirv_SubgroupMatrixMultiplyAccumulateINTEL(16, a, b, c, 0xc00)));
  ExpectProduct<Vec<short, 8>, Column, Vec<int, 8>>(
      {kU4, kS4, kInt, kInt, 8, 64},
      COMPUTES(__spirv_SubgroupMatrixMultiplyAccumulateINTEL(64, a, b, c, 0xc2)));
}

TEST(XeDpasTest, Visa) {
  ExpectProduct<Vec<short, 4>, Vec<int, 4>, Vec<int, 4>>(
      {kS8, kU4, kInt, kInt, 4, 32}, [](auto a, auto b, auto c) {
        VISA("dpas.u4.s8.8.%3 (M1, 16) %0.0 %0.0 %1.0 %2(0,0)" : "+rw"(c) : "rw"(b), "rw"(a),
             "P"(4));
        return c;
      });
  ExpectProduct<Vec<short, 8>, Column, Vec<float, 8>>(
      {kBfloat16, kBfloat16, kFloat, kBfloat16, 8, 16}, [](auto a, auto b, auto c) {
        Vec<short, 8> d;
        VISA(
            "{\n.decl D v_type=G type=bf num_elts=128 alias=<%0,0>\n"
            "dpas.bf.bf.8.8 (M1, 16) D.0 %1.0 %2.0 %3(0,0)\n}" : "=rw"(d) : "rw"(c),
            "rw"(b), "rw"(a));
        return d;
      });
}

// This is what joint_matrix_mad does on a GPU's matrix engine.
template <class A, class B, class C, size_t M, size_t N, size_t K>
void ExpectJointProduct() {
  namespace xmx = sycl::detail::xmx;
  sycl::queue queue = QueueOn("bmg");
  const std::vector<int> values = SeededInts((M + N) * K + M * N, -3, 3);
  const SharedArray<int> shared(queue, values);
  const auto result = InEachLane<C>(queue, [in = shared.data()](int lane) {
    const auto fill = [lane](auto& share, const int* matrix, size_t rows, size_t columns) {
      using T = std::decay_t<decltype(share.columns[0][0])>;
      for (size_t i = 0; i < rows * columns; ++i) {
        if (static_cast<int>(i % columns % 16) == lane)
          share.columns[i % columns / 16][i / columns] = static_cast<T>(matrix[i]);
      }
    };
    xmx::Share<A, M, K> a = {};
    xmx::Share<B, K, N> b = {};
    xmx::Share<C, M, N> c = {};
    fill(a, in, M, K);
    fill(b, in + M * K, K, N);
    fill(c, in + (M + N) * K, M, N);
    xmx::MultiplyAddOnEngine(c, a, b, c, xmx::CallSite::Here());
    return c;
  });
  EXPECT_EQ(result, Tabulate<C>(N / 8 * M, [&](int lane, int i) {
              const size_t m = i % M;
              const size_t n = i / M * 16 + lane;
              if (n >= N) return 0;
              int sum = values[(M + N) * K + m * N + n];
              for (size_t k = 0; k < K; ++k)
                sum += values[m * K + k] *
                       static_cast<int>(static_cast<xmx::Stored<B>>(values[M * K + k * N + n]));
              return sum;
            }));
}

TEST(XeDpasTest, JointMatrixTiles) {
  using sycl::ext::oneapi::experimental::matrix::precision::tf32;
  ExpectJointProduct<sycl::ext::oneapi::bfloat16, sycl::ext::oneapi::bfloat16, float, 32, 64, 32>();
  ExpectJointProduct<sycl::half, sycl::half, sycl::half, 3, 16, 16>();
  ExpectJointProduct<int8_t, uint8_t, int, 8, 16, 32>();
  ExpectJointProduct<tf32, tf32, float, 7, 16, 8>();
}

TEST(XeDpasTest, TheGpuMustHaveTheExecutionSize) {
  sycl::queue queue = QueueOn("dg2");
  SYCLEMU_EXPECT_REPORT("unsupported", InEachLane<int>(queue, [](int) {
                          return intel_sub_group_i8_u8_matrix_mad_k32(Vec<short, 4>{}, Column{},
                                                                      Vec<int, 4>{});
                        }));
}

}  // namespace
}  // namespace syclemu::tests
