// sycl-ls: lists the devices that a SYCL program would see, in the form that scripts expect.
#include <exception>
#include <iostream>
#include <map>
#include <string>
#include <sycl/device.hpp>
#include <sycl/platform.hpp>

namespace {

// A backend's devices are numbered across its platforms.
void List(const sycl::platform& platform, std::map<std::string, int>& listed) {
  namespace info = sycl::info;
  const bool is_level_zero = platform.get_backend() == sycl::backend::ext_oneapi_level_zero;
  const std::string backend = is_level_zero ? "level_zero" : "emulator";
  for (const sycl::device& device : platform.get_devices()) {
    std::cout << '[' << backend << (device.is_cpu() ? ":cpu][" : ":gpu][") << backend << ':'
              << listed[backend]++ << "] " << platform.get_info<info::platform::name>() << ", "
              << device.get_info<info::device::name>() << ' '
              << device.get_info<info::device::version>() << " ["
              << device.get_info<info::device::driver_version>() << "]\n";
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 1) {
    std::cerr << "sycl-ls: " << argv[1] << " is not supported; syclemu-info gives the details\n";
    return 2;
  }
  std::map<std::string, int> listed;
  for (const sycl::platform& platform : sycl::platform::get_platforms()) List(platform, listed);
  return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "sycl-ls: " << error.what() << '\n';
  return 1;
}
