// Kernels as they come from CUDA: plain functions that syclcompat launches.
#include <syclcompat.hpp>

#include "suite.h"

#include <cstdint>

namespace {

namespace compat = syclcompat;

int GlobalX() {
  return static_cast<int>(compat::work_group_id::x() * compat::local_range::x() +
                          compat::local_id::x());
}

void Axpy(float a, const float* x, const float* y, float* result, int count) {
  const int i = GlobalX();
  if (i < count) result[i] = a * x[i] + y[i];
}

void Quantise(const float* image, int8_t* result, int width, int height) {
  const auto x = static_cast<int>(compat::global_id::x());
  const auto y = static_cast<int>(compat::global_id::y());
  if (x < width && y < height)
    result[y * width + x] = static_cast<int8_t>(image[y * width + x] * 4);
}

void SumNeighbours(const float* in, float* out) {
  const sycl::sub_group lanes = sycl::ext::oneapi::this_work_item::get_sub_group();
  float sum = in[GlobalX()];
  for (unsigned mask = 1; mask < 4; mask *= 2) sum += sycl::permute_group_by_xor(lanes, sum, mask);
  out[GlobalX()] = sum;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int kSide = 2000;
  constexpr int kCount = kSide * kSide;
  Suite suite(argc, argv);
  const sycl::queue& queue = suite.queue;
  const float* const in = suite.Array<float>(kCount, 11);
  auto* const out = suite.Array<float>(kCount);
  auto* const bytes = suite.Array<int8_t>(kCount);

  suite.Time(
      "submit_compat",
      [&] {
        for (int i = 0; i < 1500; ++i) compat::launch<Axpy>(2, 32, queue, 2.F, in, in, out, 50);
      },
      [&] { return out[7] == 21; });
  suite.Time(
      "flat_compat_axpy",
      [&] { compat::launch<Axpy>(kCount / 256 + 1, 256, queue, 3.F, in, in, out, kCount); },
      [&] { return out[7] == 28; });
  suite.Time(
      "flat_compat_bytes",
      [&] {
        compat::launch<Quantise>(compat::dim3(kSide / 32 + 1, kSide / 8), compat::dim3(32, 8),
                                 queue, in, bytes, kSide, kSide);
      },
      [&] { return bytes[7] == 28; });
  suite.Time(
      "group_compat_shuffles", [&] { compat::launch<SumNeighbours>(1024, 256, queue, in, out); },
      [&] { return out[5] == 4 + 5 + 6 + 7; });
  return suite.ExitStatus();
}
