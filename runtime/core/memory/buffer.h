#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <sycl/detail/buffer_core.hpp>
#include <sycl/property_list.hpp>

#include "runtime/core/memory/buffer_storage.h"

namespace syclemu::runtime {

// A buffer or a sub-buffer. Its destructor follows SYCL's rules for waiting and writing back.
class Buffer : public std::enable_shared_from_this<Buffer> {
 public:
  Buffer(sycl::detail::BufferSpec spec, sycl::detail::HostData data,
         sycl::property_list properties);
  Buffer(std::shared_ptr<Buffer> parent, size_t offset, size_t bytes);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  // A placeholder accessor holds only a key. Find gives null unless the buffer is alive, and
  // AllowLookup was called on it.
  uint64_t key() const { return key_; }
  void AllowLookup();
  static std::shared_ptr<Buffer> Find(uint64_t key);

  BufferStorage& storage() { return *storage_; }
  size_t offset() const { return offset_; }
  bool is_sub_buffer() const { return parent_ != nullptr; }
  const sycl::property_list& properties() const { return properties_; }

  BufferUse Use(Location where, bool needs_contents, bool writes) const {
    return {offset_, offset_ + bytes_, where, needs_contents, writes};
  }

  uint32_t NextAccessorSerial() { return ++accessors_; }
  void MarkWritten();

  // Makes the host copy current, and gives it for the caller to fill.
  void* InitialContents();

  void SetFinalData(std::function<void(const void*)> write);
  void SetWriteBack(bool enabled);
  // Whether a change would be copied out when this buffer, or its parent, is destroyed.
  bool WritesBack() const;

 private:
  void Finish();
  void GuardHostData();

  const std::shared_ptr<Buffer> parent_;
  const size_t offset_ = 0;
  const size_t bytes_;
  const size_t alignment_;
  const uint64_t key_;
  const sycl::property_list properties_;
  const std::shared_ptr<const void> host_owner_;
  std::shared_ptr<BufferStorage> storage_;

  bool uses_foreign_memory_ = false;  // The user's own, or from the user's allocator.
  bool owns_host_data_ = false;       // The program may use it only through host accessors.
  bool writes_to_host_data_ = false;
  std::function<void(const void*)> final_data_;
  std::atomic<bool> write_back_ = true;
  std::atomic<bool> written_ = false;
  std::atomic<bool> can_be_found_ = false;
  std::atomic<uint32_t> accessors_ = 0;
};

}  // namespace syclemu::runtime
