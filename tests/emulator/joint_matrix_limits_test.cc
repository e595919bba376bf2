// joint_matrix refuses what the emulated GPU could not run.
#include <gtest/gtest.h>

#include <sycl/sycl.hpp>

namespace syclemu::tests {
namespace {

using namespace sycl::ext::oneapi::experimental::matrix;

template <size_t N>
void Multiply(size_t work_items) {
  sycl::queue queue;
  queue.parallel_for(
      sycl::nd_range<1>(work_items, work_items),
      [](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(16)]] {
        joint_matrix<sycl::sub_group, sycl::half, use::a, 8, 16, layout::row_major> a;
        joint_matrix<sycl::sub_group, sycl::half, use::b, 16, N, layout::row_major> b;
        joint_matrix<sycl::sub_group, float, use::accumulator, 8, N> c;
        joint_matrix_mad(item.get_sub_group(), c, a, b, c);
      });
  queue.wait_and_throw();
}

TEST(JointMatrixDeathTest, ASizeOfAnotherGpu) {
  EXPECT_DEATH(Multiply<8>(16), "M=8, N=8, K=16 .* not among the matrix_combinations");
}

TEST(JointMatrixDeathTest, APartialSubGroup) {
  EXPECT_DEATH(Multiply<16>(12), "needs a full sub-group");
}

}  // namespace
}  // namespace syclemu::tests
