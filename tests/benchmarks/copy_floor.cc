// Times large copies and fills, against memcpy of as many bytes on threads that are already
// running.
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <thread>
#include <vector>

#include "workloads/suite.h"

namespace {

double ThreadedMemcpy(uint8_t* to, const uint8_t* from, size_t bytes) {
  const size_t threads = std::thread::hardware_concurrency();
  const auto copy_part = [=](size_t part) {
    const size_t begin = bytes * part / threads;
    std::memcpy(to + begin, from + begin, bytes * (part + 1) / threads - begin);
  };
  std::atomic<size_t> rounds = 0;
  std::atomic<size_t> parts = 0;
  std::vector<std::jthread> helpers;
  for (size_t part = 1; part < threads; ++part) {
    helpers.emplace_back([&, part](const std::stop_token& stop) {
      for (size_t done = 0; !stop.stop_requested();) {
        if (rounds == done) continue;
        copy_part(part);
        ++done;
        ++parts;
      }
    });
  }
  return BestMilliseconds([&] {
    const size_t round = ++rounds;
    copy_part(0);
    while (parts != round * (threads - 1)) continue;
  });
}

template <size_t Bytes>
struct Pattern {
  uint8_t bytes[Bytes] = {1, 2};
};

}  // namespace

int main(int argc, char** argv) {
  Suite suite(argc, argv);
  sycl::queue& queue = suite.queue;
  std::printf("%-24s%6s%10s%10s%18s\n", "milliseconds", "MiB", "syclemu", "memcpy",
              "memcpy / syclemu");
  for (const size_t mebibytes : {6, 192}) {
    const size_t bytes = mebibytes << 20;
    const uint8_t* const from = suite.Array<uint8_t>(bytes + bytes / 2, 251);
    auto* const to = suite.Array<uint8_t>(bytes + bytes / 2);
    const auto compare = [&](const char* name, auto submit, size_t skew = 0) {
      const double floor = ThreadedMemcpy(to, from + skew, bytes);
      const double ours = BestMilliseconds([&] { submit().wait(); });
      std::printf("%-24s%6zu%10.3f%10.3f%18.2f\n", name, mebibytes, ours, floor, floor / ours);
    };
    const auto copy_rows = [&](size_t width, size_t pitch) {
      return queue.ext_oneapi_memcpy2d(to, pitch, from, pitch, width, bytes / width);
    };
    compare("copy", [&] { return queue.memcpy(to, from, bytes); });
    compare("copy, misaligned", [&] { return queue.memcpy(to, from + 17, bytes); }, 17);
    compare("copy, rows of 4000", [&] { return copy_rows(4000, 4096); });
    compare("copy, rows of 100", [&] { return copy_rows(100, 112); });
    compare("memset", [&] { return queue.memset(to, 7, bytes); });
    compare("fill, 3 bytes", [&] { return queue.fill(to, Pattern<3>(), bytes / 3); });
    compare("fill, 100 bytes", [&] { return queue.fill(to, Pattern<100>(), bytes / 100); });
    compare("fill, rows of 1000",
            [&] { return queue.ext_oneapi_fill2d(to, 256, 1.5F, 250, bytes / 1000); });
  }
}
