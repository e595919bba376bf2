// Workloads for check_cost.py. `check_cost [NAME [SIZE]]` prints "NAME MILLISECONDS PEAK_KIB" for
// each, with the median CPU time of several runs, and fails on a wrong result.
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <string>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace {

namespace esimd = sycl::ext::intel::esimd;
using Item = sycl::nd_item<1>;

int* Filled(sycl::queue& q, size_t count, int value) {
  int* const data = sycl::malloc_shared<int>(count, q);
  std::fill_n(data, count, value);
  return data;
}

// Each workload reads `in`, which holds ones, and gives the value that it leaves in out[0].
struct Data {
  const int* in;
  int* out;
  size_t size;
};

int TreeSum(sycl::queue& q, Data d) {
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> part(256, h);
    h.parallel_for(sycl::nd_range<1>(d.size, 256), [=](Item it) {
      const size_t l = it.get_local_id(0);
      part[l] = d.in[it.get_global_id(0)];
      for (size_t step = 128; step > 0; step /= 2) {
        sycl::group_barrier(it.get_group());
        if (l < step) part[l] += part[l + step];
      }
      if (l == 0) d.out[it.get_group(0)] = part[0];
    });
  });
  return 256;
}

int TiledGemm(sycl::queue& q, Data d) {
  constexpr size_t kSide = 64;
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int, 2> a({16, 16}, h);
    const sycl::local_accessor<int, 2> b({16, 16}, h);
    h.parallel_for(sycl::nd_range<2>({kSide, kSide}, {16, 16}), [=](sycl::nd_item<2> it) {
      const size_t y = it.get_local_id(0);
      const size_t x = it.get_local_id(1);
      int sum = 0;
      for (size_t first = 0; first < kSide; first += 16) {
        a[y][x] = d.in[it.get_global_id(0) * kSide + first + x];
        b[y][x] = d.in[(kSide + first + y) * kSide + it.get_global_id(1)];
        sycl::group_barrier(it.get_group());
        for (size_t k = 0; k < 16; ++k) sum += a[y][k] * b[k][x];
        sycl::group_barrier(it.get_group());
      }
      d.out[it.get_global_linear_id()] = sum;
    });
  });
  return kSide;
}

int SmallCopies(sycl::queue& q, Data d) {
  for (size_t i = 0; i < d.size; i += 64) q.copy(d.in + i, d.out + i, 64).wait();
  return 1;
}

int LargeCopy(sycl::queue& q, Data d) {
  q.copy(d.in, d.out, d.size);
  return 1;
}

int AllocateAndCopy(sycl::queue& q, Data d) {
  int* const fresh = sycl::malloc_device<int>(d.size, q);
  q.copy(d.in, fresh, d.size).wait();
  q.copy(fresh, d.out, d.size).wait();
  sycl::free(fresh, q);
  return 1;
}

int FreshBuffers(sycl::queue& q, Data d) {
  sycl::buffer<int> from(d.in, d.size);
  sycl::buffer<int> to(d.out, d.size);
  q.submit([&](sycl::handler& h) {
    const sycl::accessor in(from, h, sycl::read_only);
    const sycl::accessor out(to, h, sycl::write_only, sycl::no_init);
    h.parallel_for(d.size, [=](size_t i) { out[i] = in[i] + 1; });
  });
  return 2;
}

int SmallAllocations(sycl::queue& q, Data d) {
  for (size_t i = 0; i < d.size; i += 256) {
    int* const scratch = sycl::malloc_device<int>(64, q);
    const sycl::event filled = q.parallel_for(64, [=](size_t k) { scratch[k] = d.in[i + k]; });
    q.copy(scratch, d.out + i, 64, filled).wait();
    sycl::free(scratch, q);
  }
  return 1;
}

int EsimdBlocks(sycl::queue& q, Data d) {
  q.parallel_for(d.size / 32, [=](size_t i) SYCL_ESIMD_KERNEL {
    esimd::block_store(d.out + i * 32, esimd::block_load<int, 32>(d.in + i * 32) + 1);
  });
  return 2;
}

int EsimdGather(sycl::queue& q, Data d) {
  q.parallel_for(d.size / 16, [=](size_t i) SYCL_ESIMD_KERNEL {
    // The stride comes from memory, so that the compiler cannot know the alignment.
    const esimd::simd<uint32_t, 16> offsets(0, 3 + d.in[i]);
    esimd::scatter(d.out + i * 16, offsets, esimd::gather(d.in + i * 16, offsets) + 1);
  });
  return 2;
}

int EsimdSlm(sycl::queue& q, Data d) {
  q.parallel_for(sycl::nd_range<1>(d.size / 32, 16), [=](Item it) SYCL_ESIMD_KERNEL {
    esimd::slm_init<16 * 128>();
    const uint32_t l = it.get_local_id(0);
    const size_t first = it.get_global_id(0) * 32;
    esimd::slm_block_store(l * 128, esimd::block_load<int, 32>(d.in + first));
    esimd::barrier();
    esimd::block_store(d.out + first, esimd::slm_block_load<int, 32>((15 - l) * 128));
  });
  return 1;
}

int Esimd2d(sycl::queue& q, Data d) {
  const uint32_t last_row = d.size / 256 - 1;
  q.parallel_for(d.size / 128, [=](size_t i) SYCL_ESIMD_KERNEL {
    const int x = static_cast<int>(i % 16 * 16);
    const int y = static_cast<int>(i / 16 * 8);
    const auto block = esimd::load_2d<int, 16, 8>(d.in, 1023, last_row, 1023, x, y);
    esimd::store_2d<int, 16, 8>(d.out, 1023, last_row, 1023, x, y, block);
  });
  return 1;
}

constexpr struct {
  const char* name;
  int (*run)(sycl::queue&, Data);
} kWorkloads[] = {
    {"tree_sum", TreeSum},
    {"tiled_gemm", TiledGemm},
    {"small_copies", SmallCopies},
    {"large_copy", LargeCopy},
    {"allocate_and_copy", AllocateAndCopy},
    {"fresh_buffers", FreshBuffers},
    {"small_allocations", SmallAllocations},
    {"esimd_blocks", EsimdBlocks},
    {"esimd_gather", EsimdGather},
    {"esimd_slm", EsimdSlm},
    {"esimd_2d", Esimd2d},
};

double CpuMilliseconds() {
  timespec now = {};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string wanted = argc > 1 ? argv[1] : "";
  const size_t size = argc > 2 ? std::stoul(argv[2]) : 1 << 18;
  sycl::queue q;
  const Data data = {Filled(q, size, 1), Filled(q, size, 0), size};
  for (const auto& workload : kWorkloads) {
    if (!wanted.empty() && wanted != workload.name) continue;
    std::vector<double> times;
    for (const double deadline = CpuMilliseconds() + 30; CpuMilliseconds() < deadline;) {
      data.out[0] = 0;
      const double start = CpuMilliseconds();
      const int expected = workload.run(q, data);
      q.wait();
      times.push_back(CpuMilliseconds() - start);
      if (data.out[0] != expected) {
        std::printf("%s gives %d, not %d\n", workload.name, data.out[0], expected);
        return 1;
      }
    }
    std::sort(times.begin(), times.end());
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%s %.5f %ld\n", workload.name, times[times.size() / 2], usage.ru_maxrss);
  }
}
