// What disassembly_test.sh reads. It is never run.
#include <cstddef>
#include <sycl/ext/intel/esimd.hpp>
#include <sycl/sycl.hpp>

void Saxpy(sycl::queue& queue, size_t vectors, float a, const float* x, float* y) {
  using Vector = sycl::ext::intel::esimd::simd<float, 32>;
  queue.parallel_for(vectors, [=](sycl::id<1> item) SYCL_ESIMD_KERNEL {
    const size_t at = item[0] * Vector::length;
    (a * Vector(x + at) + Vector(y + at)).copy_to(y + at);
  });
}
