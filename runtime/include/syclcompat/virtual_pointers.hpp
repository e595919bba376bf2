// With SYCLCOMPAT_USM_LEVEL_NONE a device pointer is virtual: it stands for a place in a buffer,
// and a kernel reaches that place through an accessor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <utility>

namespace syclcompat {
namespace detail {

class VirtualHeap {
 public:
  using Buffer = sycl::buffer<uint8_t>;

  // Never destroyed, since the destructors of global variables free memory.
  static VirtualHeap& Instance() {
    static auto* const heap = new VirtualHeap;
    return *heap;
  }

  static bool Covers(const void* address) {
    return Number(address) >= kBegin && Number(address) < kEnd;
  }

  void* Allocate(size_t bytes, size_t device_limit) {
    if (bytes == 0) return nullptr;
    const std::lock_guard lock(mutex_);
    if (const size_t limit = std::min(device_limit, kEnd - std::min(kEnd, next_)); bytes > limit) {
      throw std::runtime_error("syclcompat cannot allocate " + std::to_string(bytes) +
                               " bytes: the limit is " + std::to_string(limit));
    }
    const uintptr_t start = next_;
    buffers_.emplace(start, sycl::range<1>(bytes));
    // The gap keeps a pointer past the end out of the next allocation.
    next_ += (bytes / kAlignment + 2) * kAlignment;
    return sycl::bit_cast<void*>(start);
  }

  void Free(const void* address) {
    Buffers::node_type freed;  // Outlives the lock: a buffer's destructor may wait for commands.
    const std::lock_guard lock(mutex_);
    freed = buffers_.extract(Number(address));
    if (!freed) Refuse(address, "is not the start of a live allocation");
  }

  // The buffer that holds `bytes` bytes at `address`, and their offset in it.
  std::pair<Buffer, size_t> Find(const void* address, size_t bytes = 1) {
    if (!Covers(address)) Refuse(address, "does not come from syclcompat::malloc");
    const std::lock_guard lock(mutex_);
    const auto found = buffers_.lower_bound(Number(address));
    if (found == buffers_.end() || Number(address) - found->first >= found->second.size()) {
      Refuse(address, "was freed, or is past the end of its allocation");
    }
    const size_t offset = Number(address) - found->first;
    if (const size_t left = found->second.size() - offset; bytes > left) {
      Refuse(address, "has " + std::to_string(left) + " bytes left in its allocation, not " +
                          std::to_string(bytes));
    }
    return {found->second, offset};
  }

 private:
  using Buffers = std::map<uintptr_t, Buffer, std::greater<>>;

  // No x86-64 process can map these addresses, so dereferencing one faults. None is used twice.
  static constexpr uintptr_t kBegin = uintptr_t{1} << 62;
  static constexpr uintptr_t kEnd = 2 * kBegin;
  static constexpr size_t kAlignment = 256;

  static uintptr_t Number(const void* address) { return reinterpret_cast<uintptr_t>(address); }

  [[noreturn]] static void Refuse(const void* address, const std::string& reason) {
    std::ostringstream message;
    message << "The device pointer " << address << ' ' << reason;
    throw std::runtime_error(message.str());
  }

  std::mutex mutex_;
  Buffers buffers_;
  uintptr_t next_ = kBegin;
};

}  // namespace detail

template <class T>
bool is_device_ptr([[maybe_unused]] T value) {
  if constexpr (std::is_pointer_v<T>) {
    return detail::VirtualHeap::Covers(value);
  } else {
    return false;
  }
}

inline std::pair<sycl::buffer<uint8_t>, size_t> get_buffer_and_offset(const void* address) {
  return detail::VirtualHeap::Instance().Find(address);
}

// get_buffer and get_access give the whole allocation, wherever in it `address` points.
inline sycl::buffer<uint8_t> get_buffer(const void* address) {
  return get_buffer_and_offset(address).first;
}
template <class T>
sycl::buffer<T> get_buffer(const void* address) {
  if (address == nullptr) return {sycl::range<1>(0)};
  return get_buffer(address).reinterpret<T, 1>();
}
template <sycl::access_mode Mode = sycl::access_mode::read_write>
sycl::accessor<uint8_t, 1, Mode> get_access(const void* address, sycl::handler& group) {
  return get_buffer(address).get_access<Mode>(group);
}

// Waits for the commands that use the allocation. The result is good until the next such command.
template <class T>
T* get_host_ptr(const void* address) {
  auto [buffer, offset] = get_buffer_and_offset(address);
  return reinterpret_cast<T*>(&sycl::host_accessor(buffer)[offset]);
}

// Captured by a kernel, gives it the real `Pointer` for a virtual one.
template <class Pointer, sycl::access_mode Mode = sycl::access_mode::read_write>
class access_wrapper {
 public:
  access_wrapper(const void* address, sycl::handler& group)
      : bytes_(syclcompat::get_access<Mode>(address, group)),
        offset_(get_buffer_and_offset(address).second) {}

  Pointer get_raw_pointer() const {
    return reinterpret_cast<Pointer>(const_cast<uint8_t*>(&bytes_[offset_]));
  }

 private:
  sycl::accessor<uint8_t, 1, Mode> bytes_;
  size_t offset_;
};

}  // namespace syclcompat
