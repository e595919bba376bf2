#include "runtime/core/memory/buffer_storage.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <string>
#include <utility>

#include "runtime/backend/immortal.h"
#include "runtime/core/support/errors.h"
#include "runtime/core/support/sizes.h"

namespace syclemu::runtime {
namespace {

using backend::EventPtr;
using backend::Storage;

EventPtr Transfer(backend::Queue& queue, void* to, const void* from, size_t bytes, bool to_device,
                  std::span<const EventPtr> dependencies) {
  const backend::Copy copy = {.to = to,
                              .from = from,
                              .size = {{bytes, 1, 1}},
                              .to_storage = to_device ? Storage::kBuffer : Storage::kPointer,
                              .from_storage = to_device ? Storage::kPointer : Storage::kBuffer,
                              .is_migration = true};
  return CallBackend([&] { return queue.Submit(copy, dependencies); });
}

}  // namespace

std::mutex& BufferMutex() {
  struct Own : std::mutex {};
  return backend::Immortal<Own>();
}

BufferStorage::BufferStorage(size_t bytes, size_t element_bytes, size_t alignment, void* host,
                             std::function<std::shared_ptr<void>()> allocate)
    : bytes_(bytes),
      element_bytes_(element_bytes),
      alignment_(alignment),
      allocate_host_(std::move(allocate)),
      host_(static_cast<std::byte*>(host)) {
  Segment& whole = segments_[0];
  whole.end = bytes;
  if (host != nullptr) whole.current = {{kHost, nullptr}};
}

BufferStorage::~BufferStorage() {
  if (guard_ != nullptr) {
    for (const auto& [begin, segment] : segments_) guard_->NoteBufferHostData({{host_ + begin, 0}});
  }
  // The buffer has waited for its work if the memory is from a user's allocator.
  if (own_host_ != nullptr && !allocate_host_) {
    backend::AfterScheduledWork([memory = std::move(own_host_)] {});
  }
}

std::byte* BufferStorage::HostAddress() {
  const std::lock_guard lock(allocation_mutex_);
  if (host_ != nullptr || bytes_ == 0) return host_;
  own_host_ = allocate_host_ ? allocate_host_() : AllocateHost(bytes_, alignment_, "a buffer");
  host_ = static_cast<std::byte*>(own_host_.get());
  if (host_ == nullptr) {
    throw sycl::exception(sycl::errc::memory_allocation,
                          "a buffer's allocator gave null for " + SpellCount(bytes_) + " bytes");
  }
  return host_;
}

std::byte* BufferStorage::DeviceAddress(const Device& device,
                                        const std::shared_ptr<backend::Queue>& queue) {
  if (bytes_ == 0) return nullptr;
  const std::lock_guard lock(allocation_mutex_);
  DeviceCopy& copy = devices_[&device];
  if (copy.memory == nullptr) {
    copy.memory = Allocate(
        device,
        {backend::MemoryKind::kDevice, bytes_, alignment_, Storage::kBuffer, element_bytes_},
        "a buffer");
  }
  if (copy.queue != queue) copy.queue = queue;
  return static_cast<std::byte*>(copy.memory.get());
}

BufferStorage::DeviceCopy BufferStorage::CopyOn(Location device) {
  const std::lock_guard lock(allocation_mutex_);
  return devices_.at(device);
}

const BufferStorage::Replica* BufferStorage::Segment::Find(Location where) const {
  const auto found = std::ranges::find(current, where, &Replica::where);
  return found != current.end() ? &*found : nullptr;
}

void BufferStorage::SplitAt(size_t position) {
  if (position == bytes_) return;
  auto& [begin, segment] = *std::prev(segments_.upper_bound(position));
  if (begin == position) return;
  segments_.emplace(position, segment);
  segment.end = position;
}

template <class Visit>
void BufferStorage::ForEachSegment(size_t begin, size_t end, const Visit& visit) {
  if (begin == end) return;
  SplitAt(begin);
  SplitAt(end);
  for (auto it = segments_.find(begin); it != segments_.end() && it->first < end; ++it) {
    visit(it->first, it->second);
  }
}

// Devices exchange contents through the host.
void BufferStorage::Migrate(size_t begin, Segment& segment, Location to) {
  if (segment.current.empty() || segment.Find(to) != nullptr) return;
  if (to != kHost) Migrate(begin, segment, kHost);
  const Replica from = to == kHost ? segment.current.front() : *segment.Find(kHost);

  std::vector<EventPtr> dependencies;
  if (from.ready != nullptr) dependencies.push_back(from.ready);
  for (const Hold& hold : segment.holds) {
    if (hold.writes) dependencies.push_back(hold.gate);
  }
  const DeviceCopy device = CopyOn(to == kHost ? from.where : to);
  std::byte* const on_device = static_cast<std::byte*>(device.memory.get()) + begin;
  std::byte* const on_host = HostAddress() + begin;
  const bool up = to != kHost;
  segment.current.push_back(
      {to, Transfer(*device.queue, up ? on_device : on_host, up ? on_host : on_device,
                    segment.end - begin, up, dependencies)});
}

void BufferStorage::Prepare(const BufferUse& use, std::vector<EventPtr>& dependencies,
                            bool for_host_accessor) {
  ForEachSegment(use.begin, use.end, [&](size_t begin, Segment& segment) {
    std::erase_if(segment.holds, [](const Hold& hold) { return hold.gate->complete(); });
    if (use.needs_contents) Migrate(begin, segment, use.where);
    for (const Replica& replica : segment.current) {
      if (replica.ready != nullptr && (use.writes || replica.where == use.where)) {
        dependencies.push_back(replica.ready);
      }
    }
    if (use.writes) segment.readers.AppendTo(dependencies);
    for (const Hold& hold : segment.holds) {
      const bool own = for_host_accessor && hold.thread == std::this_thread::get_id();
      if (!own && (use.writes || hold.writes)) dependencies.push_back(hold.gate);
    }
  });
}

void BufferStorage::Record(const BufferUse& use, const EventPtr& event) {
  ForEachSegment(use.begin, use.end, [&](size_t, Segment& segment) {
    if (use.writes) {
      segment.current = {{use.where, event}};
      segment.readers.Clear();
    } else {
      segment.readers.Add(event);
    }
  });
  if (!guards_host_data_ || event == nullptr) return;
  if (use.where == kHost) {
    host_users_.push_back(event);
  } else if (guard_ == nullptr && !use.where->backend->SharesHostMemory()) {
    guard_ = use.where->backend;
  }
  NoteHostData();
}

void BufferStorage::RecordHold(const BufferUse& use, const EventPtr& gate) {
  if (use.writes) Record(use, nullptr);
  ForEachSegment(use.begin, use.end, [&](size_t, Segment& segment) {
    segment.holds.push_back({gate, std::this_thread::get_id(), use.writes});
  });
  if (!guards_host_data_) return;
  host_users_.push_back(gate);
  NoteHostData();
}

void BufferStorage::GuardHostData(bool written_back) {
  guards_host_data_ = true;
  host_data_is_written_back_ = written_back;
  NoteHostData();
}

void BufferStorage::NoteHostData() {
  std::erase_if(host_users_, [](const EventPtr& user) {
    return user->status() == backend::Event::Status::kComplete;
  });
  if (guard_ == nullptr) return;
  for (const auto& [begin, segment] : segments_) {
    backend::BufferHostData data = {.bytes = {host_ + begin, host_ + segment.end},
                                    .host_users = host_users_};
    const bool is_current = segment.Find(kHost) != nullptr;
    data.is_on_device = segment.current.size() > (is_current ? 1 : 0);
    if (data.is_on_device && !is_current && host_data_is_written_back_) {
      const Replica& newest = segment.current.front();
      data.newer = static_cast<const std::byte*>(CopyOn(newest.where).memory.get()) + begin;
      data.writer = newest.ready;
    }
    guard_->NoteBufferHostData(data);
  }
}

void BufferStorage::AppendUsers(size_t begin, size_t end, std::vector<EventPtr>& users) {
  Prepare({begin, end, kHost, /*needs_contents=*/false, /*writes=*/true}, users,
          /*for_host_accessor=*/true);
}

void BufferStorage::CopyOut(size_t begin, size_t end, std::byte* to,
                            std::vector<EventPtr>& copies) {
  ForEachSegment(begin, end, [&](size_t first, const Segment& segment) {
    std::byte* const out = to + (first - begin);
    const size_t bytes = segment.end - first;
    if (segment.Find(kHost) != nullptr) {
      std::memcpy(out, HostAddress() + first, bytes);
    } else if (!segment.current.empty()) {
      const DeviceCopy device = CopyOn(segment.current.front().where);
      const std::byte* const from = static_cast<std::byte*>(device.memory.get()) + first;
      copies.push_back(Transfer(*device.queue, out, from, bytes, /*to_device=*/false, {}));
    }
  });
}

}  // namespace syclemu::runtime
