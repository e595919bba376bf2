#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <cstdint>
#include <future>
#include <oneapi/mkl.hpp>
#include <string>
#include <vector>

#include "tests/mkl/matrices.h"
#include "tests/mkl/routines.h"

namespace syclemu::tests {
namespace {

using oneapi::mkl::bfloat16;
using sycl::half;

class Blas : public testing::Test {
 protected:
  template <class E>
  void CheckEveryRoutine() {
    if (sizeof(mkl::RealOf<E>) == 8 && !queue.get_device().has(sycl::aspect::fp64)) GTEST_SKIP();
    for (const int variant : {0, 1, 2, 3}) {
      SCOPED_TRACE(testing::Message() << "variant " << variant);
      Routines<E>{queue, variant % 2 == 1, variant < 2 ? uplo::upper : uplo::lower,
                  variant % 3 == 0 ? 1 : -2}
          .All();
    }
  }

  template <class In, class Out>
  void CheckMixedGemm() {
    for (const bool row_major : {false, true}) {
      for (const int k : {0, kK}) {
        const Matrix a = Random(false, k, kM), b = Random(false, k, kN), c = Random(false, kM, kN);
        const OnDevice<In> left(queue, a, Full(row_major, a)), right(queue, b, Full(row_major, b));
        const OnDevice<Out> out(queue, c, Full(row_major, c));
        for (const int beta : {-3, 0}) {
          BLAS(gemm, T, N, kM, kN, k, 2, left.data, left.step, right.data, right.step, beta,
               out.data, out.step);
          EXPECT_TRUE(out.Holds(2 * Apply(T, a) * b + beta * c));
        }
      }
    }
  }

  template <class E>
  E* Shared(const std::vector<E>& values) {
    E* const data = sycl::malloc_shared<E>(values.size(), queue);
    std::copy(values.begin(), values.end(), data);
    owned.push_back(static_cast<void*>(data));
    return data;
  }

  template <class E>
  std::vector<E> Read(const E* data, size_t count) {
    queue.wait_and_throw();
    return {data, data + count};
  }

  void TearDown() override {
    queue.wait_and_throw();
    for (void* const data : owned) sycl::free(data, queue);
  }

  sycl::queue queue{sycl::property::queue::in_order()};
  std::vector<void*> owned;
};

using testing::ElementsAre;

TEST_F(Blas, FloatRoutinesMatchPlainLoops) { CheckEveryRoutine<float>(); }
TEST_F(Blas, DoubleRoutinesMatchPlainLoops) { CheckEveryRoutine<double>(); }
TEST_F(Blas, ComplexFloatRoutinesMatchPlainLoops) { CheckEveryRoutine<std::complex<float>>(); }
TEST_F(Blas, ComplexDoubleRoutinesMatchPlainLoops) { CheckEveryRoutine<std::complex<double>>(); }

TEST_F(Blas, GemmTakesMixedTypes) {
  CheckMixedGemm<half, half>();
  CheckMixedGemm<half, float>();
  CheckMixedGemm<bfloat16, bfloat16>();
  CheckMixedGemm<bfloat16, float>();
  CheckMixedGemm<int8_t, int32_t>();
  CheckMixedGemm<int8_t, float>();
}

TEST_F(Blas, LargeAndSmallCallsCanOverlap) {
  constexpr int kSide = 1024;
  sycl::queue unordered;
  const float* const ones = Shared(std::vector<float>(kSide * kSide, 1));
  float* const out = Shared(std::vector<float>(4 * kSide));
  for (int i = 0; i < 4; ++i) {
    const int columns = i % 2 == 0 ? kSide : 3;
    blas::gemv(unordered, N, kSide, columns, 1, ones, kSide, ones, 1, 0, out + i * kSide, 1);
  }
  unordered.wait_and_throw();
  for (int i = 0; i < 4 * kSide; ++i) ASSERT_EQ(out[i], i / kSide % 2 == 0 ? kSide : 3) << i;
}

TEST_F(Blas, IntegerGemmIsExactAndSaturates) {
  constexpr int kLong = 4001;
  const int8_t* const a = Shared(std::vector<int8_t>(kLong, 127));
  int32_t* const c = Shared<int32_t>({0, 0});
  blas::gemm(queue, N, N, 1, 1, kLong, 1, a, 1, a, kLong, 0, c, 1);
  blas::gemm(queue, N, N, 1, 1, kLong, -100, a, 1, a, kLong, 0, c + 1, 1);
  EXPECT_THAT(Read(c, 2), ElementsAre(127 * 127 * kLong, INT32_MIN));
}

TEST_F(Blas, NarrowVectorsAreSummedInFloat) {
  const half* const ones = Shared(std::vector<half>(4096, 1));
  half* const out = Shared<half>({0, 0, 1, 9, 2});
  blas::dot(queue, 4096, ones, 1, ones, 0, out);
  blas::nrm2(queue, 4096, ones, 1, out + 1);
  blas::axpy(queue, 2, 2, Shared<half>({10, 20}), -1, out + 2, 2);
  EXPECT_THAT(Read(out, 5), ElementsAre(4096, 64, 41, 9, 22));
}

TEST_F(Blas, FloatsCanBeSummedInDouble) {
  std::vector<float> values(64, 1);
  values[0] = 0x1p13F;
  const float* const x = Shared(values);
  float* const single = Shared<float>({0});
  blas::sdsdot(queue, 64, -0x1p26F, x, 1, x, 1, single);
  EXPECT_THAT(Read(single, 1), ElementsAre(63));
  if (!queue.get_device().has(sycl::aspect::fp64)) return;
  double* const wide = Shared<double>({0});
  blas::dot(queue, 64, x, 1, x, 1, wide);
  EXPECT_THAT(Read(wide, 1), ElementsAre(0x1p26 + 63));
}

TEST_F(Blas, IndexIsOfTheFirstExtremeOrNan) {
  const float* const x = Shared<float>({2, -7, 1, 7, -1, NAN, NAN});
  int64_t* const index = Shared(std::vector<int64_t>(6, -1));
  blas::iamax(queue, 5, x, 1, index);
  blas::iamin(queue, 5, x, 1, index + 1, oneapi::mkl::index_base::one);
  blas::iamax(queue, 7, x, 1, index + 2);
  blas::iamin(queue, 4, x, 2, index + 3);
  blas::iamax(queue, -1, x, 1, index + 4, oneapi::mkl::index_base::one);
  blas::iamax(queue, 2, Shared<std::complex<float>>({{0, 5}, {3, -3}}), 1, index + 5);
  EXPECT_THAT(Read(index, 6), ElementsAre(1, 3, 5, 3, 0, 1));
}

TEST_F(Blas, ModifiedRotationZeroesTheSecondElement) {
  float* const v = Shared<float>({1, 1, 3, 3, 4});
  float* const param = Shared(std::vector<float>(5));
  blas::rotmg(queue, v, v + 1, v + 2, 4, param);
  blas::rotm(queue, 1, v + 3, 1, v + 4, 1, param).wait();
  EXPECT_NEAR(std::sqrt(v[0]) * v[3], 5, 1e-5);
  EXPECT_FLOAT_EQ(v[2], v[3]);
  EXPECT_NEAR(v[4], 0, 1e-5);
}

TEST_F(Blas, OutputIsNotReadWhenBetaIsZero) {
  const float* const a = Shared<float>({3});
  float* const c = Shared(std::vector<float>(8, NAN));
  blas::gemm(queue, N, N, 1, 1, 1, 1, a, 1, a, 1, 0, c, 1);
  blas::gemv(queue, N, 1, 1, 1, a, 1, a, 1, 0, c + 1, 1);
  blas::gbmv(queue, N, 1, 1, 0, 0, 1, a, 1, a, 1, 0, c + 2, 1);
  blas::symv(queue, uplo::U, 1, 1, a, 1, a, 1, 0, c + 3, 1);
  blas::spmv(queue, uplo::U, 1, 1, a, a, 1, 0, c + 4, 1);
  blas::sbmv(queue, uplo::U, 1, 0, 1, a, 1, a, 1, 0, c + 5, 1);
  blas::syrk(queue, uplo::U, N, 1, 1, 1, a, 1, 0, c + 6, 1);
  blas::axpby(queue, 1, 3, a, 1, 0, c + 7, 1);
  EXPECT_THAT(Read(c, 8), testing::Each(9));
}

TEST_F(Blas, StridedBatchesStepThroughTheirArrays) {
  const float* const a = Shared<float>({2, 0, 1, 4, 99, 1, 0, 3, 1});
  float* const c = Shared<float>({0, 0, 99, 0, 0});
  blas::gemm_batch(queue, N, N, 2, 1, 2, 1, a, 2, 5, Shared<float>({5, 6}), 2, 0, 0, c, 2, 3, 2);
  EXPECT_THAT(Read(c, 5), ElementsAre(16, 24, 99, 23, 6));
  blas::trsm_batch(queue, side::left, uplo::upper, N, diag::nonunit, 2, 1, 1, a, 2, 5, c, 2, 3, 2);
  EXPECT_THAT(Read(c, 5), ElementsAre(5, 6, 99, 5, 6));
}

TEST_F(Blas, GroupsReadTheirPointersWhenTheyRun) {
  const float* const a = Shared<float>({2, 4, 1, 0, 3, 2});
  const float* const b = Shared<float>({10, 20, 5, 6});
  float* const c = Shared(std::vector<float>(4));
  auto** const in = sycl::malloc_device<const float*>(6, queue);
  auto** const out = sycl::malloc_device<float*>(3, queue);
  owned.insert(owned.end(), {static_cast<void*>(in), static_cast<void*>(out)});
  queue.single_task([=] {
    for (int i = 0; i < 3; ++i) {
      in[i] = a + i;
      in[3 + i] = b + i;
      out[i] = c + i;
    }
  });
  const transpose plain[] = {N, N};
  const int64_t size[] = {1, 2}, ones[] = {1, 1}, group_size[] = {2, 1};
  const float alpha[] = {1, 2}, zero[] = {0, 0};
  blas::gemm_batch(queue, plain, plain, size, ones, size, alpha, in, size, in + 3, size, zero, out,
                   size, 2, group_size);
  EXPECT_THAT(Read(c, 4), ElementsAre(20, 80, 46, 24));
  const side left[] = {side::left, side::left};
  const uplo upper[] = {uplo::upper, uplo::upper};
  const diag nonunit[] = {diag::nonunit, diag::nonunit};
  blas::trsm_batch(queue, left, upper, plain, nonunit, size, ones, alpha, in, size, out, size, 2,
                   group_size);
  EXPECT_THAT(Read(c, 4), ElementsAre(10, 20, 20, 24));
}

TEST_F(Blas, BuffersOrderTheirCalls) {
  std::vector<float> a = {1, 2, 3, 4}, c(4), sum(1);
  {
    sycl::queue unordered;
    sycl::buffer<float> in(a), out(c), result(sum);
    blas::row_major::gemm(unordered, N, T, 2, 2, 2, 1, in, 2, in, 2, 0, out, 2,
                          blas::compute_mode::standard);
    unordered.submit([&](sycl::handler& cgh) {
      cgh.single_task([values = sycl::accessor(out, cgh)] { values[0] += 100; });
    });
    blas::gemm_batch(unordered, N, N, 1, 1, 1, 1, in, 1, 1, in, 1, 0, 1, out, 1, 1, 4);
    blas::asum(unordered, 4, out, 1, result);
  }
  EXPECT_THAT(c, ElementsAre(106, 13, 14, 29));
  EXPECT_EQ(sum[0], 162);
}

TEST_F(Blas, CallWaitsForItsEventsButTheHostDoesNot) {
  sycl::queue unordered;
  float* const x = Shared<float>({1, 0});
  std::promise<void> go;
  const sycl::event gate = unordered.submit([&](sycl::handler& cgh) {
    cgh.host_task([x, &go] {
      go.get_future().wait();
      x[0] = 5;
      x[1] = 3;
    });
  });
  float on_host = 2;
  const sycl::event first = blas::scal(unordered, 1, x + 1, x, 1, {gate});
  sycl::event second = blas::scal(unordered, 1, &on_host, x, 1, {first});
  on_host = 0;
  go.set_value();
  second.wait_and_throw();
  EXPECT_EQ(x[0], 30);
}

TEST_F(Blas, GraphRecordsACallAndRunsItEachTime) {
  namespace experimental = sycl::ext::oneapi::experimental;
  float* const x = Shared<float>({1, 2});
  experimental::command_graph<> graph(queue);
  graph.begin_recording(queue);
  blas::scal(queue, 1, x + 1, x, 1);
  queue.single_task([x] { x[1] += 1; });
  graph.end_recording();
  const auto executable = graph.finalize();
  EXPECT_THAT(Read(x, 2), ElementsAre(1, 2));
  for (int i = 0; i < 3; ++i) queue.ext_oneapi_graph(executable);
  EXPECT_THAT(Read(x, 2), ElementsAre(2 * 3 * 4, 5));
}

template <class Error = oneapi::mkl::invalid_argument>
auto Refuses(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

TEST_F(Blas, BadArgumentsThrow) {
  float* const p = Shared(std::vector<float>(64));
  auto* const z = reinterpret_cast<std::complex<float>*>(p);
  EXPECT_THAT([&] { blas::gemm(queue, N, N, 2, -1, 2, 1, p, 2, p, 2, 0, p, 2); },
              Refuses("blas::gemm: invalid argument: n is -1"));
  EXPECT_THAT([&] { blas::gemm(queue, T, N, 2, 2, 3, 1, p, 2, p, 3, 0, p, 2); },
              Refuses("lda is 2, but must be at least 3"));
  EXPECT_THAT([&] { blas::row_major::gemv(queue, N, 2, 3, 1, p, 2, p, 1, 0, p, 1); },
              Refuses("lda is 2, but must be at least 3"));
  EXPECT_THAT([&] { blas::gbmv(queue, N, 9, 9, 1, 2, 1, p, 3, p, 1, 0, p, 1); },
              Refuses("lda is 3, but must be at least 4"));
  EXPECT_THAT([&] { blas::gemv(queue, N, 2, 2, 1, p, 2, p, 0, 0, p, 1); },
              Refuses("incx must not be zero"));
  EXPECT_THAT([&] { blas::herk(queue, uplo::U, T, 1, 1, 1, z, 1, 0, z, 1); },
              Refuses("trans must be"));
  EXPECT_THAT([&] { blas::gemm_batch(queue, N, N, 2, 2, 2, 1, p, 2, 0, p, 2, 0, 0, p, 2, 3, 2); },
              Refuses("stridec is 3, but must be at least 4"));
  EXPECT_THAT([&] { blas::scal(queue, 2, 1, static_cast<float*>(nullptr), 1); },
              Refuses("x is null"));
  EXPECT_THAT([&] { blas::scal(queue, int64_t{1} << 31, 1, p, 1); },
              Refuses<oneapi::mkl::unimplemented>("the limit is 2147483647"));
  sycl::buffer<float> small(4);
  EXPECT_THAT([&] { blas::scal(queue, 3, 1, small, 2); },
              Refuses("the size of buffer x is 4, but must be at least 5"));
}

TEST_F(Blas, DoubleNeedsFp64) {
  for (const sycl::device& device : sycl::device::get_devices()) {
    if (device.has(sycl::aspect::fp64)) continue;
    sycl::queue other(device);
    sycl::buffer<double> x(1);
    EXPECT_THAT([&] { blas::scal(other, 1, 2, x, 1); },
                Refuses<oneapi::mkl::unsupported_device>("has no fp64"));
    return;
  }
  GTEST_SKIP() << "every device has fp64";
}

}  // namespace
}  // namespace syclemu::tests
