#pragma once

#include <memory>
#include <mutex>
#include <type_traits>
#include <vector>

namespace syclemu::level_zero {

// Lends handles, and takes each back when its last user lets go. Nothing is destroyed, so SYCL
// objects in statics never call a driver that has shut down. Must outlive its loans.
template <class Handle>
class Recycler {
 public:
  using Loan = std::shared_ptr<std::remove_pointer_t<Handle>>;

  // `create` gives a new handle. Its calls never overlap.
  template <class Create>
  Loan Borrow(const Create& create) {
    return Loan(Take(create), [this](Handle handle) {
      const std::lock_guard lock(mutex_);
      idle_.push_back(handle);
    });
  }

 private:
  template <class Create>
  Handle Take(const Create& create) {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return create();
    const Handle handle = idle_.back();
    idle_.pop_back();
    return handle;
  }

  std::mutex mutex_;
  std::vector<Handle> idle_;
};

}  // namespace syclemu::level_zero
