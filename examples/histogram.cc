// A histogram of bytes. Each work-group counts in shared local memory, where atomics are cheap, and
// then adds its counts to the global ones.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <random>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>
#include <vector>

namespace esimd = sycl::ext::intel::esimd;

constexpr int kBins = 256;
constexpr int kLanes = 16;
constexpr size_t kGroupSize = kBins / kLanes;  // Each work-item clears and adds one vector of bins.
constexpr size_t kBytesPerItem = 256;
constexpr size_t kBytes = 8 * kGroupSize * kBytesPerItem;

using Vector = esimd::simd<uint32_t, kLanes>;

void Count(sycl::queue& queue, const uint8_t* bytes, uint32_t* counts) {
  const auto kernel = [=](sycl::nd_item<1> item) SYCL_ESIMD_KERNEL {
    esimd::slm_init<kBins * sizeof(uint32_t)>();
    const uint32_t own_bins = item.get_local_id(0) * sizeof(Vector);
    esimd::slm_block_store(own_bins, Vector(0));
    esimd::barrier();

    const uint8_t* const own_bytes = bytes + item.get_global_id(0) * kBytesPerItem;
    for (size_t i = 0; i < kBytesPerItem; i += kLanes) {
      const Vector bins = esimd::block_load<uint8_t, kLanes>(own_bytes + i);
      const Vector offsets = bins * sizeof(uint32_t);
      esimd::slm_atomic_update<esimd::atomic_op::inc, uint32_t>(offsets);
    }
    esimd::barrier();

    esimd::atomic_update<esimd::atomic_op::add>(counts, Vector(own_bins, sizeof(uint32_t)),
                                                esimd::slm_block_load<uint32_t, kLanes>(own_bins));
  };
  queue.parallel_for(sycl::nd_range<1>(kBytes / kBytesPerItem, kGroupSize), kernel).wait();
}

int main() {
  sycl::queue queue(sycl::gpu_selector_v);
  auto* const bytes = sycl::malloc_shared<uint8_t>(kBytes, queue);
  auto* const counts = sycl::malloc_shared<uint32_t>(kBins, queue);
  std::mt19937 random(1);
  std::vector<uint32_t> expected(kBins);
  for (size_t i = 0; i < kBytes; ++i) {
    bytes[i] = static_cast<uint8_t>(random() % 128 + random() % 129);
    ++expected[bytes[i]];
  }
  std::fill_n(counts, kBins, 0);

  Count(queue, bytes, counts);

  int wrong = 0;
  for (int bin = 0; bin < kBins; ++bin) wrong += counts[bin] != expected[bin] ? 1 : 0;
  std::cout << "Histogram: " << wrong << " of " << kBins << " bins are wrong\n";

  sycl::free(bytes, queue);
  sycl::free(counts, queue);
  return wrong == 0 ? 0 : 1;
}
