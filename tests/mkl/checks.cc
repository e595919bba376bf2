// What --check finds in BLAS calls, and what it must not find.
#include <gmock/gmock.h>

#include <exception>
#include <oneapi/mkl/blas.hpp>
#include <syclemu/gtest/reports.hpp>
#include <vector>

namespace {

namespace blas = oneapi::mkl::blas;
using oneapi::mkl::diag;
using oneapi::mkl::transpose;
using oneapi::mkl::uplo;

class CheckedBlas : public testing::Test {
 protected:
  void SetUp() override {
    queue.fill(x, 1.0F, 4);
    queue.fill(y, 2.0F, 4);
    queue.wait();
  }
  void TearDown() override {
    queue.wait();
    for (float* const data : {x, y, fresh}) sycl::free(data, queue);
  }

  sycl::queue queue{
      [](const sycl::exception_list& errors) { std::rethrow_exception(*errors.begin()); }};
  float* x = sycl::malloc_device<float>(4, queue);
  float* y = sycl::malloc_shared<float>(4, queue);
  float* fresh = sycl::malloc_device<float>(4, queue);
};

TEST_F(CheckedBlas, OverrunNamesTheRoutineAndItsLine) {
  const syclemu::testing::ReportLog log("out-of-bounds");
  const int line = __LINE__ + 1;
  sycl::event event = blas::axpy(queue, 3, 1, x, 2, y, 1);
  EXPECT_THROW(event.wait_and_throw(), sycl::exception);
  ASSERT_EQ(log.reports().size(), 1U);
  EXPECT_THAT(log.reports()[0].text, testing::HasSubstr("blas::axpy reads 20 bytes at offset 0"));
  EXPECT_THAT(log.reports()[0].text, testing::HasSubstr("checks.cc:" + std::to_string(line)));
  EXPECT_EQ(y[0], 2);
}

TEST_F(CheckedBlas, UnorderedCallsRace) {
  SYCLEMU_EXPECT_REPORT("data-race", {
    blas::scal(queue, 4, 3, x, 1);
    blas::axpy(queue, 4, 1, x, 1, y, 1);
    queue.wait();
  });
}

TEST_F(CheckedBlas, HostMustWait) {
  SYCLEMU_EXPECT_REPORT("missing-wait", {
    blas::scal(queue, 4, 3, y, 1);
    y[1] = 5;
    queue.wait();
  });
}

TEST_F(CheckedBlas, InputsMustBeWritten) {
  queue.fill(fresh, 1.0F, 3).wait();
  SYCLEMU_EXPECT_REPORT("uninitialized", blas::axpy(queue, 4, 1, fresh, 1, y, 1).wait());
}

TEST_F(CheckedBlas, ArraysMustBeUsm) {
  const std::vector<float> ordinary(4);
  SYCLEMU_EXPECT_REPORT("host-pointer", blas::copy(queue, 4, ordinary.data(), 1, y, 1).wait());
}

TEST_F(CheckedBlas, FreedArrayIsReported) {
  float* const gone = sycl::malloc_shared<float>(4, queue);
  sycl::free(gone, queue);
  SYCLEMU_EXPECT_REPORT("use-after-free", blas::copy(queue, 4, x, 1, gone, 1).wait());
}

TEST_F(CheckedBlas, OnlyTheElementsThatARoutineUsesCount) {
  blas::scal(queue, 2, 3, y, 2);
  blas::scal(queue, 2, 5, y + 1, 2);
  blas::syrk(queue, uplo::upper, transpose::N, 2, 2, 1, x, 2, 0, fresh, 2);
  queue.wait();
  blas::trmv(queue, uplo::upper, transpose::N, diag::nonunit, 2, fresh, 2, y, 1).wait();
  EXPECT_THAT(std::vector(y, y + 4), testing::ElementsAre(32, 20, 6, 10));
}

}  // namespace
