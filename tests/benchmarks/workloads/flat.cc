// Kernels without barriers.
#include "suite.h"

#include <cmath>
#include <cstdint>

namespace {

constexpr size_t kSide = 160;
constexpr size_t kCount = kSide * kSide * kSide;

void Accessors(Suite& suite, const float* in) {
  const sycl::range<3> cube(kSide, kSide, kSide);
  sycl::buffer<float, 3> from(in, cube);
  sycl::buffer<float, 3> to(cube);
  const auto time = [&](const char* name, float ninth, auto launch) {
    suite.Time(
        name,
        [&] {
          suite.queue.submit([&](sycl::handler& cgh) {
            launch(cgh, sycl::accessor(from, cgh, sycl::read_only),
                   sycl::accessor(to, cgh, sycl::write_only, sycl::no_init));
          });
        },
        [&] { return sycl::host_accessor(to)[0][0][9] == ninth; });
  };
  time("flat_accessor_3d", 19, [&](sycl::handler& cgh, auto a, auto b) {
    cgh.parallel_for(cube, [=](sycl::id<3> at) { b[at] = 2 * a[at] + 1; });
  });
  time("flat_nd_accessor_3d", 27, [&](sycl::handler& cgh, auto a, auto b) {
    cgh.parallel_for(sycl::nd_range<3>(cube, {2, 4, 32}), [=](sycl::nd_item<3> item) {
      const sycl::id<3> at = item.get_global_id();
      b[at[0]][at[1]][at[2]] = 3 * a[at];
    });
  });
  time("flat_hierarchical", 4, [&](sycl::handler& cgh, auto a, auto b) {
    const sycl::range<3> tile(1, 4, 32);
    cgh.parallel_for_work_group(cube / tile, tile, [=](sycl::group<3> group) {
      group.parallel_for_work_item(
          [&](sycl::h_item<3> item) { b[item.get_global_id()] = a[item.get_global_id()] - 5; });
    });
  });
}

void Shapes(Suite& suite, const float* in, float* out) {
  suite.Time(
      "flat_nd_guarded",
      [&] {
        const int count = kCount - 7;
        suite.queue.parallel_for(sycl::nd_range<1>(kCount, 64), [=](sycl::nd_item<1> item) {
          const auto i =
              static_cast<int>(item.get_group(0) * item.get_local_range(0) + item.get_local_id(0));
          if (i < count) out[i] = in[i] * in[i];
        });
      },
      [&] { return out[7] == 49; });

  suite.Time(
      "flat_nd_tiles",
      [&] {
        const sycl::nd_range<2> tiles({kSide * kSide, kSide}, {16, 16});
        suite.queue.parallel_for(tiles, [=](sycl::nd_item<2> item) {
          const size_t i = item.get_global_id(0) * kSide + item.get_global_id(1);
          out[i] = 5 * in[i];
        });
      },
      [&] { return out[7] == 35; });

  suite.Time(
      "flat_narrow_rows",
      [&] {
        suite.queue.parallel_for(sycl::range<2>(kCount / 4, 4), [=](sycl::item<2> item) {
          out[item.get_linear_id()] = in[item.get_linear_id()] + static_cast<float>(item[1]);
        });
      },
      [&] { return out[7] == 10; });

  suite.Time(
      "flat_small_sizes",
      [&] {
        for (size_t count = 64; count < 64 << 10; count += count / 16) {
          suite.queue.parallel_for(sycl::range<1>(count), [=](sycl::id<1> i) { out[i] = -in[i]; });
        }
      },
      [&] { return out[7] == -7; });
}

void ElementTypes(Suite& suite, const float* in, float* out) {
  auto* const bytes = suite.Array<uint8_t>(kCount, 200);
  auto* const halved = suite.Array<uint8_t>(kCount);
  suite.Time(
      "flat_nd_bytes_2d",
      [&] {
        const sycl::nd_range<2> tiles({kSide, kSide * kSide}, {4, 64});
        suite.queue.parallel_for(tiles, [=](sycl::nd_item<2> item) {
          const size_t i = item.get_global_linear_id();
          halved[i] = bytes[i] / 2;
        });
      },
      [&] { return halved[kCount - 1] == bytes[kCount - 1] / 2; });

  suite.Time(
      "flat_float4",
      [&] {
        const auto* const from = reinterpret_cast<const sycl::float4*>(in);
        auto* const to = reinterpret_cast<sycl::float4*>(out);
        suite.queue.parallel_for(sycl::range<1>(kCount / 4),
                                 [=](sycl::id<1> i) { to[i] = from[i] * 2.F + from[i].x(); });
      },
      [&] { return out[6] == 16; });

  auto* const bins = suite.Array<uint32_t>(256);
  suite.Time(
      "flat_histogram",
      [&] {
        std::fill_n(bins, 256, 0);
        suite.queue.parallel_for(sycl::range<1>(200 << 10), [=](sycl::id<1> i) {
          ++sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed, sycl::memory_scope::device>(
              bins[bytes[i]]);
        });
      },
      [&] { return bins[199] == 1 << 10; });
}

void Arithmetic(Suite& suite, const float* in, float* out) {
  suite.Time(
      "flat_activation",
      [&] {
        suite.queue.parallel_for(sycl::range<1>(kCount), [=](sycl::id<1> i) {
          out[i] = sycl::tanh(in[i] / 4) + sycl::pow(in[i] + 1, 0.3F) * sycl::cos(in[i]);
        });
      },
      [&] { return std::abs(out[2] - (std::tanh(0.5) + std::pow(3, 0.3) * std::cos(2))) < 1e-5; });

  const auto scramble = [](uint32_t bits) {
    for (int round = 0; round < 12; ++round) bits = (bits ^ bits >> 15) * 0x2c1b3c6dU + 1;
    return bits;
  };
  auto* const hashes = suite.Array<uint32_t>(kCount);
  suite.Time(
      "flat_hash",
      [&] {
        suite.queue.parallel_for(sycl::range<1>(kCount), [=](sycl::id<1> i) {
          hashes[i] = scramble(static_cast<uint32_t>(i));
        });
      },
      [&] { return hashes[12345] == scramble(12345); });

  const size_t side = 2 * kSide;
  const auto product = [=](size_t row, size_t column) {
    float sum = 0;
    for (size_t k = 0; k < side; ++k) sum += in[row * side + k] * in[k * side + column];
    return sum;
  };
  suite.Time(
      "flat_naive_gemm",
      [&] {
        suite.queue.parallel_for(sycl::range<2>(side, side), [=](sycl::item<2> item) {
          out[item.get_linear_id()] = product(item[0], item[1]);
        });
      },
      [&] { return out[5 * side + 9] == product(5, 9); });
}

void Reductions(Suite& suite) {
  const int* const numbers = suite.Array<int>(kCount, 1000);
  int* const results = suite.Array<int>(8);
  suite.Time(
      "flat_two_reductions",
      [&] {
        results[0] = results[1] = 0;
        suite.queue.parallel_for(sycl::range<1>(kCount), sycl::reduction(results, sycl::plus<>()),
                                 sycl::reduction(results + 1, sycl::maximum<>()),
                                 [=](sycl::id<1> i, auto& sum, auto& most) {
                                   sum += numbers[i] & 1;
                                   most.combine(numbers[i]);
                                 });
      },
      [&] { return results[0] == kCount / 2 && results[1] == 999; });

  float* const total = suite.Array<float>(1);
  suite.Time(
      "flat_nd_reduction",
      [&] {
        *total = 0;
        suite.queue.parallel_for(sycl::nd_range<1>(kCount, 256),
                                 sycl::reduction(total, sycl::plus<>()),
                                 [=](sycl::nd_item<1> item, auto& sum) {
                                   sum += static_cast<float>(numbers[item.get_global_id(0)] & 1);
                                 });
      },
      [&] { return 2 * *total == kCount; });

  suite.Time(
      "flat_reduction_2d",
      [&] {
        *total = 0;
        suite.queue.parallel_for(sycl::range<2>(kCount / 100, 100),
                                 sycl::reduction(total, sycl::maximum<>()),
                                 [=](sycl::item<2> item, auto& most) {
                                   most.combine(static_cast<float>(numbers[item.get_linear_id()]));
                                 });
      },
      [&] { return *total == 999; });
}

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc, argv);
  const float* const in = suite.Array<float>(kCount, 11);
  auto* const out = suite.Array<float>(kCount);
  Accessors(suite, in);
  Shapes(suite, in, out);
  ElementTypes(suite, in, out);
  Arithmetic(suite, in, out);
  Reductions(suite);
  return suite.ExitStatus();
}
