#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <sycl/sycl.hpp>
#include <tuple>
#include <vector>

namespace syclemu::tests {
namespace {

namespace intel = sycl::ext::intel::experimental::matrix;
using namespace sycl::ext::oneapi::experimental::matrix;
using sycl::sub_group;
using sycl::ext::oneapi::bfloat16;

// Runs `kernel(sub_group, a, b, c)` on one sub-group, with pointers to copies of the vectors, and
// gives back `c`.
template <int Lanes, typename A, typename B, typename C, typename Kernel>
std::vector<C> RunOnSubGroup(std::vector<A> a, std::vector<B> b, std::vector<C> c, Kernel kernel) {
  {
    sycl::buffer a_buffer(a);
    sycl::buffer b_buffer(b);
    sycl::buffer c_buffer(c);
    sycl::queue().submit([&](sycl::handler& handler) {
      const sycl::accessor in_a(a_buffer, handler, sycl::read_only);
      const sycl::accessor in_b(b_buffer, handler, sycl::read_only);
      const sycl::accessor in_c(c_buffer, handler);
      handler.parallel_for(sycl::nd_range<1>(Lanes, Lanes),
                           [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(Lanes)]] {
                             constexpr auto kNo = sycl::access::decorated::no;
                             kernel(item.get_sub_group(), in_a.template get_multi_ptr<kNo>(),
                                    in_b.template get_multi_ptr<kNo>(),
                                    in_c.template get_multi_ptr<kNo>());
                           });
    });
  }
  return c;
}

// Small integers, whose sums of products are exact.
template <typename T>
std::vector<T> Random(size_t count, int seed) {
  std::mt19937 random(seed);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(static_cast<int>(random() % 15) - 7);
  return values;
}

// A is row-major, C is column-major, and B is as given.
template <int Lanes, typename A, typename B, typename C, size_t M, size_t N, size_t K,
          layout LayoutB>
void ExpectMultiplies() {
  using InA = std::conditional_t<std::is_same_v<A, precision::tf32>, float, A>;
  using InB = std::conditional_t<std::is_same_v<B, precision::tf32>, float, B>;
  constexpr size_t kPack = LayoutB == layout::ext_intel_packed ? 4 / sizeof(InB) : 1;
  const auto a = Random<InA>(M * K, 1);
  const auto b = Random<InB>(K * N, 2);
  auto c = Random<C>(M * N, 3);
  const auto result =
      RunOnSubGroup<Lanes>(a, b, c, [](sub_group group, auto in_a, auto in_b, auto in_c) {
        joint_matrix<sub_group, A, use::a, M, K, layout::row_major> left;
        joint_matrix<sub_group, B, use::b, K, N, LayoutB> right;
        joint_matrix<sub_group, C, use::accumulator, M, N> sum;
        joint_matrix_load(group, left, in_a, K);
        joint_matrix_load(group, right, in_b, LayoutB == layout::col_major ? K : N * kPack);
        joint_matrix_load(group, sum, in_c, M, layout::col_major);
        joint_matrix_mad(group, sum, left, right, sum);
        joint_matrix_store(group, sum, in_c, M, layout::col_major);
      });
  for (size_t i = 0; i < M * N * K; ++i) {
    const size_t m = i / (N * K), n = i / K % N, k = i % K;
    c[n * M + m] +=
        a[m * K + k] *
        b[LayoutB == layout::col_major ? n * K + k : (k / kPack * N + n) * kPack + k % kPack];
  }
  EXPECT_EQ(result, c);
}

TEST(JointMatrixTest, MultipliesBfloat16) {
  ExpectMultiplies<16, bfloat16, bfloat16, float, 8, 16, 16, layout::ext_intel_packed>();
  ExpectMultiplies<32, bfloat16, bfloat16, float, 32, 64, 16, layout::row_major>();
}

TEST(JointMatrixTest, MultipliesHalves) {
  ExpectMultiplies<32, sycl::half, sycl::half, float, 3, 16, 16, layout::col_major>();
}

TEST(JointMatrixTest, MultipliesBytesOfMixedSign) {
  ExpectMultiplies<16, int8_t, uint8_t, int32_t, 8, 16, 32, layout::ext_intel_packed>();
}

TEST(JointMatrixTest, MultipliesTf32) {
  ExpectMultiplies<16, precision::tf32, precision::tf32, float, 8, 16, 8, layout::row_major>();
  EXPECT_EQ(round_to_tf32(0x1.002p0f), 1);
  EXPECT_EQ(round_to_tf32(0x1.006p0f), 0x1.008p0f);
}

TEST(JointMatrixTest, AppliesAFunctionToEachElementOnce) {
  const std::vector<int> unused(1);
  const auto result = RunOnSubGroup<32>(
      unused, unused, std::vector<int16_t>(128), [](sub_group group, auto, auto, auto out) {
        joint_matrix<sub_group, int, use::accumulator, 8, 16> m, twos;
        joint_matrix<sub_group, int16_t, use::a, 8, 16, layout::row_major> copy;
        joint_matrix_fill(group, m, 0);
        joint_matrix_fill(group, twos, 2);
        intel::joint_matrix_apply(group, m, [](int& x, size_t row, size_t column) {
          x += static_cast<int>(row * 16 + column);
        });
        joint_matrix_apply(group, m, [](int& x) { ++x; });
        joint_matrix_apply(group, twos, m, [](int& factor, int& x) { x *= factor; });
        joint_matrix_copy(group, m, copy);
        intel::joint_matrix_store(group, copy, out, 16);
      });
  for (int i = 0; i < 128; ++i) ASSERT_EQ(result[i], 2 * (i + 1));
}

TEST(JointMatrixTest, CheckedFormsStayInsideTheArray) {
  // The input is 2 by 2, and the output 3 by 3 with a stride of 4.
  const std::vector<int> input = {1, 2, 3, 4};
  const auto result = RunOnSubGroup<16>(
      input, input, std::vector<int>(12, -1), [](sub_group group, auto in, auto, auto out) {
        joint_matrix<sub_group, int, use::accumulator, 8, 16> m, tens;
        intel::joint_matrix_load_checked(group, m, in, 2, layout::row_major, 2, 2, 1, 0);
        intel::joint_matrix_fill_checked(group, tens, 10, 3, 3, 1, 2);
        joint_matrix_apply(group, tens, m, [](int& ten, int& x) { x += ten; });
        intel::joint_matrix_store_checked(group, m, out, 4, layout::row_major, 3, 3, 0, 1);
      });
  EXPECT_EQ(result, (std::vector<int>{-1, 13, 4, -1, -1, 10, 0, -1, -1, 0, 0, -1}));
}

TEST(JointMatrixTest, TheDeviceListsItsCombinations) {
  const sycl::device device;
  ASSERT_TRUE(device.has(sycl::aspect::ext_intel_matrix));
  const auto all =
      device.get_info<sycl::ext::oneapi::experimental::info::device::matrix_combinations>();
  EXPECT_TRUE(std::any_of(all.begin(), all.end(), [](const combination& c) {
    return c.atype == matrix_type::bf16 && c.dtype == matrix_type::fp32 && c.max_msize == 8 &&
           c.ksize == 16;
  }));
}

TEST(JointMatrix, ParamsGiveAnArchitecturesSizes) {
  using Name = sycl::ext::oneapi::experimental::architecture;
  using Pvc = matrix_params<Name::intel_gpu_pvc, bfloat16, bfloat16, float, float>;
  using Dg2 = matrix_params<Name::intel_gpu_dg2_g11, int8_t, uint8_t, int, int>;
  EXPECT_EQ(std::tuple(Dg2::M, Dg2::N, Dg2::K), std::tuple(8, 8, 32));
  EXPECT_EQ(std::tuple(Pvc::M, Pvc::N, Pvc::K), std::tuple(8, 16, 16));
  testing::StaticAssertTypeEq<
      matrix_params<Name::intel_gpu_bmg_g21, sycl::half, sycl::half, float, float, 32, 64,
                    16>::joint_matrix_b<sub_group, layout::row_major>,
      joint_matrix<sub_group, sycl::half, use::b, 16, 64, layout::row_major>>();
}

TEST(JointMatrix, WorkItemDataCoversEachElementOnce) {
  constexpr size_t kRows = 4, kColumns = 24;
  const std::vector<float> zeros(kRows * kColumns);
  const auto result =
      RunOnSubGroup<16>(zeros, zeros, zeros, [](sub_group group, auto, auto, auto c) {
        joint_matrix<sub_group, float, use::accumulator, kRows, kColumns> m;
        joint_matrix_fill(group, m, 1);
        auto data = intel::get_wi_data(group, m);
        for (size_t i = 0; i < data.length(); ++i) {
          const auto [row, column] = data[i].get_coord();
          data[i] = data[i] * 2;
          data[i] += row * kColumns + column;
        }
        joint_matrix_store(group, m, c, kColumns, layout::row_major);
      });
  for (size_t i = 0; i < result.size(); ++i) EXPECT_EQ(result[i], i + 2);
}

}  // namespace
}  // namespace syclemu::tests
