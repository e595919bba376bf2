// Prints the backend, the device, a result of BLAS, and the answer to asking for a native handle.
#include <iostream>
#include <oneapi/mkl.hpp>

#ifdef __INTEL_LLVM_COMPILER
static_assert(__SYCL_COMPILER_VERSION >= 20250000);
#endif

extern "C" float Factor();

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  auto* const x = sycl::malloc_shared<float>(1, queue);
  queue.single_task([=] { *x = 14; });
  oneapi::mkl::blas::scal(queue, 1, Factor(), x, 1).wait();
  std::cout << queue.get_backend() << '\n'
            << queue.get_device().get_info<sycl::info::device::name>() << '\n'
            << "product " << *x << '\n';
  sycl::free(x, queue);
  try {
    sycl::get_native<sycl::backend::ext_oneapi_level_zero>(queue.get_device());
    std::cout << "a handle\n";
  } catch (const sycl::exception& error) {
    std::cout << error.what() << '\n';
  }
}
