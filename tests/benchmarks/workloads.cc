// Portable SYCL 2020 workloads for compare.py. Prints "NAME MILLISECONDS" for each, and fails on a
// wrong result. An argument selects those whose names contain it.
#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <string_view>
#include <vector>

namespace {

class Suite {
 public:
  explicit Suite(std::string_view filter) : filter_(filter) {}
  Suite(const Suite&) = delete;
  Suite& operator=(const Suite&) = delete;
  ~Suite() {
    for (void* const memory : allocations_) sycl::free(memory, queue);
  }

  // Element i holds i modulo `period`.
  template <class T>
  T* Array(size_t count, size_t period = 1) {
    T* const data = sycl::malloc_shared<T>(count, queue);
    for (size_t i = 0; i < count; ++i) data[i] = static_cast<T>(i % period);
    allocations_.push_back(data);
    return data;
  }

  // The first run is not timed, since a peer may compile the kernel then.
  template <class Work, class IsRight>
  void Time(const char* name, Work work, IsRight is_right) {
    if (std::string_view(name).find(filter_) == std::string_view::npos) return;
    using Clock = std::chrono::steady_clock;
    auto best = Clock::duration::max();
    const auto deadline = Clock::now() + std::chrono::seconds(2);
    for (int run = 0; run < 2 || (run < 12 && Clock::now() < deadline); ++run) {
      const auto start = Clock::now();
      work();
      queue.wait();
      if (run > 0) best = std::min(best, Clock::now() - start);
    }
    const bool right = is_right();
    all_right = all_right && right;
    std::printf("%s %.4f%s\n", name, std::chrono::duration<double, std::milli>(best).count(),
                right ? "" : " WRONG");
  }

  sycl::queue queue{sycl::property::queue::in_order()};
  bool all_right = true;

 private:
  std::string_view filter_;
  std::vector<void*> allocations_;
};

void Submissions(Suite& suite) {
  constexpr int kCommands = 1500;
  int* const cells = suite.Array<int>(32);
  sycl::queue unordered(suite.queue.get_context(), suite.queue.get_device());
  suite.Time(
      "submit_events",
      [&] {
        sycl::event last = unordered.fill(cells, 0, 32);
        for (int i = 0; i < kCommands; ++i) {
          last = unordered.parallel_for(sycl::range<1>(32), last,
                                        [=](sycl::id<1> j) { cells[j] += 2; });
        }
        last.wait();
      },
      [&] { return cells[31] == 2 * kCommands; });

  int seen = 0;
  suite.Time(
      "submit_small_copies",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          suite.queue.memcpy(cells, &i, sizeof(i));
          suite.queue.memcpy(&seen, cells, sizeof(i)).wait();
        }
      },
      [&] { return seen == kCommands - 1; });

  sycl::buffer<int> buffer{sycl::range<1>(32)};
  suite.Time(
      "submit_host_accessor",
      [&] {
        for (int i = 0; i < kCommands; ++i) {
          unordered.submit([&](sycl::handler& cgh) {
            const sycl::accessor out(buffer, cgh, sycl::write_only, sycl::no_init);
            cgh.parallel_for(sycl::range<1>(32), [=](sycl::id<1> j) { out[j] = i; });
          });
          seen = sycl::host_accessor(buffer, sycl::read_only)[7];
        }
      },
      [&] { return seen == kCommands - 1; });
}

void FlatKernels(Suite& suite) {
  constexpr size_t kSide = 160;
  constexpr size_t kCount = kSide * kSide * kSide;
  const float* const in = suite.Array<float>(kCount, 11);
  auto* const out = suite.Array<float>(kCount);

  const sycl::range<3> cube(kSide, kSide, kSide);
  sycl::buffer<float, 3> from(in, cube);
  sycl::buffer<float, 3> to(cube);
  suite.Time(
      "flat_accessor_3d",
      [&] {
        suite.queue.submit([&](sycl::handler& cgh) {
          const sycl::accessor a(from, cgh, sycl::read_only);
          const sycl::accessor b(to, cgh, sycl::write_only, sycl::no_init);
          cgh.parallel_for(cube, [=](sycl::id<3> at) { b[at] = 2 * a[at] + 1; });
        });
      },
      [&] { return sycl::host_accessor(to)[0][0][9] == 19; });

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
      "flat_activation",
      [&] {
        suite.queue.parallel_for(sycl::range<1>(kCount), [=](sycl::id<1> i) {
          out[i] = sycl::tanh(in[i] / 4) + sycl::pow(in[i] + 1, 0.3F) * sycl::cos(in[i]);
        });
      },
      [&] { return std::abs(out[2] - (std::tanh(0.5) + std::pow(3, 0.3) * std::cos(2))) < 1e-5; });

  const int* const numbers = suite.Array<int>(kCount, 1000);
  int* const results = suite.Array<int>(2);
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

  suite.Time(
      "copy_large", [&] { suite.queue.copy(in, out, kCount); },
      [&] { return std::equal(in, in + kCount, out); });
  struct Pixel {
    uint8_t red, green, blue, alpha, depth, stencil, spare[2];
  };
  suite.Time(
      "copy_fill_large", [&] { suite.queue.fill(out, Pixel{1, 2, 3, 4, 5, 6, {}}, kCount / 2); },
      [&] { return reinterpret_cast<uint8_t*>(out + kCount)[-3] == 6; });
}

void GroupKernels(Suite& suite) {
  constexpr size_t kSide = 512;
  constexpr size_t kCount = kSide * kSide;
  const int* const in = suite.Array<int>(kCount, 13);
  int* const out = suite.Array<int>(kCount);

  suite.Time(
      "group_reduce",
      [&] {
        suite.queue.parallel_for(sycl::nd_range<1>(kCount, 128), [=](sycl::nd_item<1> item) {
          const size_t i = item.get_global_id(0);
          out[i] = sycl::reduce_over_group(item.get_group(), in[i], sycl::plus<>());
        });
      },
      [&] { return out[5] == std::accumulate(in, in + 128, 0); });

  suite.Time(
      "group_transpose",
      [&] {
        suite.queue.submit([&](sycl::handler& cgh) {
          const sycl::local_accessor<int, 2> tile(sycl::range<2>(16, 16), cgh);
          cgh.parallel_for(sycl::nd_range<2>({kSide, kSide}, {16, 16}), [=](sycl::nd_item<2> item) {
            const sycl::id<2> own = item.get_local_id();
            tile[own] = in[item.get_global_linear_id()];
            sycl::group_barrier(item.get_group());
            out[(item.get_group(1) * 16 + own[0]) * kSide + item.get_group(0) * 16 + own[1]] =
                tile[own[1]][own[0]];
          });
        });
      },
      [&] { return out[40 * kSide + 3] == in[3 * kSide + 40]; });
}

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc > 1 ? argv[1] : "");
  Submissions(suite);
  FlatKernels(suite);
  GroupKernels(suite);
  return suite.all_right ? 0 : 1;
}
