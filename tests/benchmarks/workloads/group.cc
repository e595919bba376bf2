// Kernels with barriers and collectives.
#include "suite.h"

#include <numeric>

namespace {

constexpr size_t kSide = 512;
constexpr size_t kCount = kSide * kSide;

void Collectives(Suite& suite, int* in, int* out) {
  const auto time = [&](const char* name, size_t group_size, int fifth, auto of_item) {
    suite.Time(
        name,
        [&] {
          suite.queue.parallel_for(sycl::nd_range<1>(kCount, group_size),
                                   [=](sycl::nd_item<1> item) {
                                     const size_t i = item.get_global_id(0);
                                     out[i] = of_item(item.get_group(), in[i]);
                                   });
        },
        [&] { return out[5] == fifth; });
  };
  time("group_reduce", 128, std::accumulate(in, in + 128, 0), [](sycl::group<1> group, int value) {
    return sycl::reduce_over_group(group, value, sycl::plus<>());
  });
  time("group_exclusive_scan", 1024, 10, [](sycl::group<1> group, int value) {
    return sycl::exclusive_scan_over_group(group, value, sycl::plus<>());
  });
  time("group_broadcast_and_vote", 32, 4, [](sycl::group<1> group, int value) {
    return sycl::group_broadcast(group, value, 3) +
           (sycl::any_of_group(group, value == 12) ? 1 : 0);
  });
  time("group_joint_reduce", 64, std::accumulate(in, in + 1024, 0), [=](sycl::group<1> group, int) {
    return sycl::joint_reduce(group, in, in + 1024, sycl::plus<>());
  });
}

void LocalMemory(Suite& suite, int* in, int* out) {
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

  suite.Time(
      "group_histogram",
      [&] {
        suite.queue.submit([&](sycl::handler& cgh) {
          const sycl::local_accessor<int> bins(sycl::range<1>(16), cgh);
          cgh.parallel_for(sycl::nd_range<1>(kCount / 8, 64), [=](sycl::nd_item<1> item) {
            const size_t own = item.get_local_id(0);
            if (own < 16) bins[own] = 0;
            sycl::group_barrier(item.get_group());
            for (size_t i = 0; i < 8; ++i) {
              ++sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group,
                                 sycl::access::address_space::local_space>(
                  bins[in[item.get_global_id(0) * 8 + i]]);
            }
            sycl::group_barrier(item.get_group());
            if (own < 16) out[item.get_group(0) * 16 + own] = bins[own];
          });
        });
      },
      [&] { return out[3] == std::count(in, in + 512, 3); });
}

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc, argv);
  int* const in = suite.Array<int>(kCount, 13);
  int* const out = suite.Array<int>(kCount);
  Collectives(suite, in, out);
  LocalMemory(suite, in, out);
  return suite.ExitStatus();
}
