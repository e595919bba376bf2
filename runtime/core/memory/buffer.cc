#include "runtime/core/memory/buffer.h"

#include <cstring>
#include <string>
#include <sycl/properties/buffer_properties.hpp>
#include <unordered_map>
#include <utility>

#include "runtime/backend/immortal.h"
#include "runtime/core/events/event_source.h"
#include "runtime/core/support/region.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

using backend::Immortal;
using HostUse = sycl::detail::HostData::Use;

struct Directory {
  std::mutex mutex;
  std::unordered_map<uint64_t, std::weak_ptr<Buffer>> buffers;
};

// Distinct, never zero, and spread over all 64 bits so that no ordinary number looks like one.
uint64_t NewKey() {
  static std::atomic<uint64_t> count = 0x5ca1ab1e;
  return ++count * 0x9e3779b97f4a7c15;
}

}  // namespace

Buffer::Buffer(sycl::detail::BufferSpec spec, sycl::detail::HostData data,
               sycl::property_list properties)
    : bytes_(SaturatingProduct(spec.size, spec.element_size)),
      alignment_(spec.alignment),
      key_(NewKey()),
      properties_(std::move(properties)),
      host_owner_(std::move(data.owner)) {
  if (bytes_ == kOverflow) {
    throw sycl::exception(sycl::errc::memory_allocation,
                          "a buffer of range " + SpellExtent(spec.size, 3) + " with " +
                              std::to_string(spec.element_size) +
                              "-byte elements has more than 2^64 bytes");
  }
  const HostUse use = data.address != nullptr ? data.use : HostUse::kNone;
  const bool in_place = use == HostUse::kWriteBack || use == HostUse::kReadOnly;
  uses_foreign_memory_ = use != HostUse::kNone || spec.allocate != nullptr;
  writes_to_host_data_ = use == HostUse::kWriteBack;
  storage_ = std::make_shared<BufferStorage>(bytes_, spec.element_size, alignment_,
                                             in_place ? const_cast<void*>(data.address) : nullptr,
                                             std::move(spec.allocate));
  if (use == HostUse::kCopy && bytes_ > 0) std::memcpy(InitialContents(), data.address, bytes_);
  owns_host_data_ = in_place && !properties_.has_property<sycl::property::buffer::use_mutex>();
  GuardHostData();
}

Buffer::Buffer(std::shared_ptr<Buffer> parent, size_t offset, size_t bytes)
    : parent_(std::move(parent)),
      offset_(offset),
      bytes_(bytes),
      alignment_(parent_->alignment_),
      key_(NewKey()),
      properties_(parent_->properties_),
      storage_(parent_->storage_) {}

Buffer::~Buffer() {
  if (can_be_found_) {
    auto& directory = Immortal<Directory>();
    const std::lock_guard lock(directory.mutex);
    directory.buffers.erase(key_);
  }
  try {
    Finish();
  } catch (...) {
    EventSource::Print(std::current_exception());
    std::terminate();  // The contents are lost, and a destructor cannot say so.
  }
}

void Buffer::Finish() {
  const bool wanted = written_ && write_back_;
  const bool to_final_data = wanted && final_data_ != nullptr;
  const bool to_host_data = wanted && writes_to_host_data_ && host_owner_.use_count() != 1;
  if (!to_final_data && !uses_foreign_memory_) return;

  std::vector<backend::EventPtr> work;
  std::unique_lock lock(BufferMutex());
  if (to_host_data) storage_->Prepare(Use(kHost, /*needs_contents=*/true, /*writes=*/false), work);
  storage_->AppendUsers(offset_, offset_ + bytes_, work);
  lock.unlock();
  WaitForAll(work);
  if (!to_final_data) return;

  const std::shared_ptr<void> contents = AllocateHost(bytes_, alignment_, "set_final_data");
  lock.lock();
  storage_->CopyOut(offset_, offset_ + bytes_, static_cast<std::byte*>(contents.get()), work);
  lock.unlock();
  WaitForAll(work);
  final_data_(contents.get());
}

bool Buffer::WritesBack() const {
  if (parent_ != nullptr && parent_->WritesBack()) return true;
  const std::lock_guard lock(BufferMutex());
  return write_back_ && (writes_to_host_data_ || final_data_ != nullptr);
}

void Buffer::AllowLookup() {
  if (can_be_found_) return;
  auto& directory = Immortal<Directory>();
  const std::lock_guard lock(directory.mutex);
  directory.buffers[key_] = weak_from_this();
  can_be_found_ = true;
}

std::shared_ptr<Buffer> Buffer::Find(uint64_t key) {
  auto& directory = Immortal<Directory>();
  const std::lock_guard lock(directory.mutex);
  const auto found = directory.buffers.find(key);
  return found != directory.buffers.end() ? found->second.lock() : nullptr;
}

void Buffer::MarkWritten() {
  written_.store(true, std::memory_order_relaxed);
  if (parent_ != nullptr) parent_->MarkWritten();
}

void* Buffer::InitialContents() {
  void* const host = storage_->HostAddress();
  const std::lock_guard lock(BufferMutex());
  storage_->Record(Use(kHost, /*needs_contents=*/false, /*writes=*/true), nullptr);
  return host;
}

void Buffer::SetFinalData(std::function<void(const void*)> write) {
  const std::lock_guard lock(BufferMutex());
  final_data_.swap(write);
  writes_to_host_data_ = false;
  GuardHostData();
}

void Buffer::SetWriteBack(bool enabled) {
  const std::lock_guard lock(BufferMutex());
  write_back_ = enabled;
  GuardHostData();
}

// Needs BufferMutex, once other threads can know the buffer.
void Buffer::GuardHostData() {
  if (owns_host_data_) storage_->GuardHostData(write_back_ && writes_to_host_data_);
}

}  // namespace syclemu::runtime

namespace sycl::detail {

BufferPtr MakeBuffer(BufferSpec spec, HostData data, const property_list& properties) {
  return std::make_shared<runtime::Buffer>(std::move(spec), std::move(data), properties);
}

BufferPtr MakeSubBuffer(const BufferPtr& parent, const Extent& parent_size, const Extent& base,
                        const Extent& size, size_t element_size) {
  if (parent->is_sub_buffer()) {
    throw exception(errc::invalid, "a sub-buffer cannot be made from another sub-buffer");
  }
  const Region region = {parent_size, size, base, element_size};
  runtime::CheckInside(region, "a sub-buffer");
  if (!runtime::IsContiguous(region)) {
    throw exception(errc::invalid, "a sub-buffer must be one contiguous run of its buffer");
  }
  const size_t bytes = runtime::ByteSize(region);
  return std::make_shared<runtime::Buffer>(parent, bytes > 0 ? runtime::ByteOffset(region) : 0,
                                           bytes);
}

void* InitialContents(runtime::Buffer& buffer) { return buffer.InitialContents(); }

void SetFinalData(runtime::Buffer& buffer, std::function<void(const void*)> write) {
  buffer.SetFinalData(std::move(write));
}

void SetWriteBack(runtime::Buffer& buffer, bool enabled) { buffer.SetWriteBack(enabled); }
bool IsSubBuffer(const runtime::Buffer& buffer) { return buffer.is_sub_buffer(); }
const property_list& PropertiesOf(const runtime::Buffer& buffer) { return buffer.properties(); }

void CheckReinterpret(size_t old_bytes, const Extent& new_size, size_t new_element_size) {
  const size_t new_bytes = runtime::SaturatingProduct(new_size, new_element_size);
  if (new_bytes == old_bytes) return;
  throw exception(errc::invalid, "cannot reinterpret a buffer of " + std::to_string(old_bytes) +
                                     " bytes as one of " + runtime::SpellCount(new_bytes));
}

}  // namespace sycl::detail
