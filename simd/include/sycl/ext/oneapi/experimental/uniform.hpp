#pragma once

#define SYCL_EXT_ONEAPI_UNIFORM 1

namespace sycl::ext::oneapi::experimental {

// A promise that every work-item of the sub-group holds the same value.
template <class T>
class uniform {
 public:
  explicit uniform(T value) noexcept : value_(value) {}
  uniform(const uniform&) = default;
  uniform& operator=(const uniform&) = delete;
  ~uniform() = default;

  operator T() const { return value_; }

 private:
  T value_;
};

}  // namespace sycl::ext::oneapi::experimental
