// A kernel behind a C function, which test_saxpy.py calls through ctypes.
#include <cstddef>
#include <sycl/sycl.hpp>

// Sets each y[i] to a * x[i] + y[i].
extern "C" void saxpy(float a, const float* x, float* y, size_t count) {
  static sycl::queue queue;
  sycl::buffer<float> xs(x, sycl::range(count));
  sycl::buffer<float> ys(y, sycl::range(count));
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor in(xs, handler, sycl::read_only);
    const sycl::accessor out(ys, handler);
    handler.parallel_for(count, [=](sycl::id<1> i) { out[i] += a * in[i]; });
  });
}
