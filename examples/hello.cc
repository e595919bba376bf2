// Runs an ESIMD kernel and a kernel with barriers, and checks both.
#include <cstddef>
#include <iostream>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

namespace esimd = sycl::ext::intel::esimd;

constexpr size_t kCount = 4096;

// Each work-item squares 32 numbers at once.
void Square(sycl::queue& queue, int* numbers) {
  constexpr size_t kLanes = 32;
  queue
      .parallel_for(kCount / kLanes,
                    [=](sycl::id<1> item) SYCL_ESIMD_KERNEL {
                      int* const mine = numbers + item[0] * kLanes;
                      esimd::simd<int, kLanes> x(mine);
                      x *= x;
                      x.copy_to(mine);
                    })
      .wait();
}

// Each work-group adds up its numbers in local memory, and adds that to the total.
void Sum(sycl::queue& queue, const int* numbers, int* total) {
  constexpr size_t kGroupSize = 256;
  queue
      .submit([&](sycl::handler& handler) {
        const sycl::local_accessor<int> partial(kGroupSize, handler);
        handler.parallel_for(sycl::nd_range<1>(kCount, kGroupSize), [=](sycl::nd_item<1> item) {
          const size_t me = item.get_local_id(0);
          partial[me] = numbers[item.get_global_id(0)];
          for (size_t stride = kGroupSize / 2; stride > 0; stride /= 2) {
            sycl::group_barrier(item.get_group());
            if (me < stride) partial[me] += partial[me + stride];
          }
          if (me == 0) {
            sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*total)
                .fetch_add(partial[0]);
          }
        });
      })
      .wait();
}

bool Report(const char* what, bool right) {
  std::cout << what << (right ? ": passed\n" : ": FAILED\n");
  return right;
}

int main() {
  sycl::queue queue(sycl::gpu_selector_v);
  std::cout << "Running on " << queue.get_device().get_info<sycl::info::device::name>() << '\n';

  int* const numbers = sycl::malloc_shared<int>(kCount, queue);
  int* const total = sycl::malloc_shared<int>(1, queue);
  for (size_t i = 0; i < kCount; ++i) numbers[i] = static_cast<int>(i % 100);
  *total = 0;

  Square(queue, numbers);
  Sum(queue, numbers, total);

  bool squared = true;
  int expected_total = 0;
  for (size_t i = 0; i < kCount; ++i) {
    const int square = static_cast<int>(i % 100 * (i % 100));
    squared = squared && numbers[i] == square;
    expected_total += square;
  }
  bool passed = Report("ESIMD kernel", squared);
  passed = Report("Barrier kernel", *total == expected_total) && passed;

  sycl::free(numbers, queue);
  sycl::free(total, queue);
  return passed ? 0 : 1;
}
