#pragma once

#include <cstddef>
#include <syclcompat.hpp>
#include <vector>

namespace syclemu::tests {

// Device memory of syclcompat's default queue.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values)
      : size_(values.size()), data_(syclcompat::malloc<T>(size_)) {
    syclcompat::memcpy<T>(data_, values.data(), size_);
  }
  explicit DeviceArray(size_t size) : DeviceArray(std::vector<T>(size)) {}
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { syclcompat::wait_and_free(data_); }

  T* data() const { return data_; }

  std::vector<T> Read() const {
    std::vector<T> values(size_);
    syclcompat::memcpy<T>(values.data(), data_, size_);
    return values;
  }

 private:
  size_t size_;
  T* data_;
};

}  // namespace syclemu::tests
