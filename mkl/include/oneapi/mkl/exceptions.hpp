#pragma once

#include <exception>
#include <string>
#include <sycl/device.hpp>

namespace oneapi::mkl {

class exception : public std::exception {
 public:
  exception(const std::string& domain, const std::string& function, const std::string& info = "")
      : message_("oneapi::mkl::" + domain + "::" + function + (info.empty() ? "" : ": " + info)) {}

  const char* what() const noexcept override { return message_.c_str(); }

 private:
  std::string message_;
};

class invalid_argument : public exception {
 public:
  invalid_argument(const std::string& domain, const std::string& function,
                   const std::string& info = "")
      : exception(domain, function, "invalid argument: " + info) {}
};

class unimplemented : public exception {
 public:
  unimplemented(const std::string& domain, const std::string& function,
                const std::string& info = "")
      : exception(domain, function, "not implemented: " + info) {}
};

class uninitialized : public exception {
 public:
  uninitialized(const std::string& domain, const std::string& function,
                const std::string& info = "")
      : exception(domain, function, "not initialized: " + info) {}
};

class computation_error : public exception {
 public:
  computation_error(const std::string& domain, const std::string& function,
                    const std::string& info = "")
      : exception(domain, function, "computation error: " + info) {}
};

class batch_error : public exception {
 public:
  batch_error(const std::string& domain, const std::string& function, const std::string& info = "")
      : exception(domain, function, "batch error: " + info) {}
};

class host_bad_alloc : public exception {
 public:
  host_bad_alloc(const std::string& domain, const std::string& function)
      : exception(domain, function, "the host is out of memory") {}
};

class device_bad_alloc : public exception {
 public:
  device_bad_alloc(const std::string& domain, const std::string& function,
                   const sycl::device& device)
      : exception(domain, function,
                  device.get_info<sycl::info::device::name>() + " is out of memory") {}
};

class unsupported_device : public exception {
 public:
  unsupported_device(const std::string& domain, const std::string& function,
                     const sycl::device& device, const std::string& reason = "is not supported")
      : exception(domain, function, device.get_info<sycl::info::device::name>() + " " + reason) {}
};

}  // namespace oneapi::mkl
