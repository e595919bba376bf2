// sycl_ext_oneapi_async_memory_alloc. Memory is allocated at submission, and freed after all
// the commands that were submitted before, so the commands themselves only order others.
#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <sycl/ext/oneapi/experimental/async_alloc/async_alloc.hpp>
#include <sycl/usm.hpp>
#include <sycl/usm/usm_allocator.hpp>
#include <utility>

#include "runtime/backend/immortal.h"
#include "runtime/core/commands/command_group.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/usm/usm.h"

namespace syclemu::runtime {

struct MemoryPool {
  const Device* device;
  size_t limit = SIZE_MAX;
  bool zeroed = false;
  std::atomic<size_t> threshold = 0;
  std::atomic<size_t> used = 0;
};

namespace {

using sycl::errc;
using sycl::usm::alloc;

struct Pools {
  using ByDevice = std::map<const Device*, std::shared_ptr<MemoryPool>>;

  std::mutex mutex;
  std::map<std::weak_ptr<Context>, ByDevice, std::owner_less<>> defaults;
};

void CheckPoolRequest(const sycl::context& context, const sycl::device& device, alloc kind) {
  Impl(context)->CheckContains(*Impl(device));
  if (kind == alloc::device) return;
  throw sycl::exception(errc::feature_not_supported,
                        "memory pools and async_malloc offer only usm::alloc::device");
}

// The bytes count as used until the result is destroyed.
std::shared_ptr<void> Charge(const std::shared_ptr<MemoryPool>& owner, size_t bytes) {
  MemoryPool& pool = *owner;
  size_t used = pool.used;
  do {
    if (bytes > pool.limit - used) {
      throw sycl::exception(errc::memory_allocation,
                            "cannot allocate " + std::to_string(bytes) +
                                " bytes from a memory_pool that has " + std::to_string(used) +
                                " in use and a maximum_size of " + std::to_string(pool.limit));
    }
  } while (!pool.used.compare_exchange_weak(used, used + bytes));
  return {&pool, [owner, bytes](void*) { owner->used -= bytes; }};
}

}  // namespace
}  // namespace syclemu::runtime

namespace sycl {

namespace experimental = ext::oneapi::experimental;
using syclemu::runtime::CommandGroup;
using syclemu::runtime::Impl;
using syclemu::runtime::MemoryPool;
using syclemu::runtime::Pools;

experimental::memory_pool context::ext_oneapi_get_default_memory_pool(const device& dev,
                                                                      usm::alloc kind) const {
  syclemu::runtime::CheckPoolRequest(*this, dev, kind);
  auto& pools = syclemu::backend::Immortal<Pools>();
  const std::lock_guard lock(pools.mutex);
  std::erase_if(pools.defaults, [](const auto& entry) { return entry.first.expired(); });
  std::shared_ptr<MemoryPool>& pool = pools.defaults[impl_][Impl(dev)];
  if (pool == nullptr) {
    pool = std::make_shared<MemoryPool>();
    pool->device = Impl(dev);
  }
  return detail::Internal::Make<experimental::memory_pool>(pool, *this);
}

namespace ext::oneapi::experimental {

using sycl::detail::Wrap;

memory_pool::memory_pool(const context& ctx, const device& dev, usm::alloc kind, size_t threshold,
                         size_t limit, bool zeroed)
    : memory_pool(std::make_shared<MemoryPool>(), ctx) {
  syclemu::runtime::CheckPoolRequest(ctx, dev, kind);
  impl_->device = Impl(dev);
  impl_->limit = limit;
  impl_->zeroed = zeroed;
  impl_->threshold = threshold;
}

device memory_pool::get_device() const { return Wrap<device>(impl_->device); }
size_t memory_pool::get_threshold() const { return impl_->threshold; }
size_t memory_pool::get_used_size_current() const { return impl_->used; }

void memory_pool::increase_threshold_to(size_t bytes) {
  size_t old = impl_->threshold;
  while (!impl_->threshold.compare_exchange_weak(old, std::max(old, bytes))) {
  }
}

void* async_malloc_from_pool(handler& cgh, size_t bytes, const memory_pool& pool) {
  CommandGroup& group = *Impl(cgh);
  group.BeginAction(node_type::async_malloc);
  const context ctx = pool.get_context();
  if (Impl(ctx) != group.queue().context()) {
    throw exception(errc::invalid, "the memory_pool belongs to another context than the queue");
  }
  if (bytes == 0) return nullptr;

  std::shared_ptr<void> charge = syclemu::runtime::Charge(Impl(pool), bytes);
  void* const address = sycl::detail::AllocateUsmOrThrow(usm::alloc::device, 0, bytes, 1, 1,
                                                         {pool.get_device(), ctx});
  syclemu::runtime::KeepWithUsm(address, std::move(charge));
  if (Impl(pool)->zeroed) {
    group.AddCommand(syclemu::backend::Fill{address, {std::byte{0}}, bytes, 1, bytes});
  }
  if (group.recorder != nullptr) {
    group.work().scratch.emplace_back(address, [ctx](void* owned) {
      syclemu::runtime::FreeAfterSubmittedWork(owned, Impl(ctx));
    });
    group.allocation = {static_cast<std::byte*>(address), bytes};
  }
  return address;
}

void* async_malloc(handler& cgh, usm::alloc kind, size_t bytes) {
  const auto ctx = Wrap<context>(Impl(cgh)->queue().context());
  return async_malloc_from_pool(
      cgh, bytes, ctx.ext_oneapi_get_default_memory_pool(sycl::detail::DeviceOf(cgh), kind));
}

void async_free(handler& cgh, void* pointer) {
  CommandGroup& group = *Impl(cgh);
  group.BeginAction(node_type::async_free);
  if (group.recorder != nullptr) {
    group.allocation = {static_cast<std::byte*>(pointer), 0};
  } else {
    syclemu::runtime::FreeAfterSubmittedWork(pointer, group.queue().context());
  }
}

void* async_malloc_from_pool(const queue& q, size_t bytes, const memory_pool& pool) {
  void* address = nullptr;
  queue(q).submit([&](handler& cgh) { address = async_malloc_from_pool(cgh, bytes, pool); });
  return address;
}

void* async_malloc(const queue& q, usm::alloc kind, size_t bytes) {
  return async_malloc_from_pool(
      q, bytes, q.get_context().ext_oneapi_get_default_memory_pool(q.get_device(), kind));
}

void async_free(const queue& q, void* pointer) {
  queue(q).submit([pointer](handler& cgh) { async_free(cgh, pointer); });
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
