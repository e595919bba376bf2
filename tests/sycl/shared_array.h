#pragma once

#include <cstddef>
#include <memory>
#include <random>
#include <sycl/sycl.hpp>
#include <vector>

namespace syclemu::tests {

// Elements in shared USM, for a kernel to reach through data().
template <class T>
class SharedArray {
 public:
  SharedArray(const sycl::queue& queue, const std::vector<T>& values)
      : queue_(queue), size_(values.size()), data_(sycl::malloc_shared<T>(size_, queue)) {
    std::uninitialized_copy(values.begin(), values.end(), data_);
  }
  SharedArray(const sycl::queue& queue, size_t size, T value = T())
      : SharedArray(queue, std::vector<T>(size, value)) {}
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;
  ~SharedArray() { sycl::free(static_cast<void*>(data_), queue_); }

  T* data() const { return data_; }

  // Waits for the queue first.
  std::vector<T> Read() {
    queue_.wait_and_throw();
    return {data_, data_ + size_};
  }

 private:
  sycl::queue queue_;
  size_t size_;
  T* data_;
};

// The same numbers in every run.
inline std::vector<int> SeededInts(size_t count, int lowest, int highest) {
  std::mt19937 random(count);
  std::vector<int> values(count);
  for (int& value : values) value = std::uniform_int_distribution<int>(lowest, highest)(random);
  return values;
}

}  // namespace syclemu::tests
