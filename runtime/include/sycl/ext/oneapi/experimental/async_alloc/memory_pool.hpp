// The memory pools of sycl_ext_oneapi_async_memory_alloc. A pool counts and limits its
// allocations, and keeps no memory that was freed.
#pragma once

#include <cstddef>
#include <memory>
#include <sycl/detail/handle.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm/usm_enums.hpp>

namespace syclemu::runtime {
struct MemoryPool;
}  // namespace syclemu::runtime

namespace sycl::ext::oneapi::experimental {

class memory_pool;

#define SYCLEMU_POOL_SIZE(name)                                                     \
  struct name : detail::RunTimeKey {                                                \
    constexpr name(size_t bytes) : value(bytes) {}                                  \
    friend constexpr bool operator==(name a, name b) { return a.value == b.value; } \
    friend constexpr bool operator!=(name a, name b) { return a.value != b.value; } \
    size_t value;                                                                   \
  };                                                                                \
  using name##_key = name;                                                          \
  template <>                                                                       \
  struct is_property_key_of<name, memory_pool> : std::true_type {}
SYCLEMU_POOL_SIZE(initial_threshold);
SYCLEMU_POOL_SIZE(maximum_size);
#undef SYCLEMU_POOL_SIZE

struct zero_init : detail::RunTimeKey {};
using zero_init_key = zero_init;
template <>
struct is_property_key_of<zero_init, memory_pool> : std::true_type {};

class memory_pool
    : public sycl::detail::Handle<memory_pool, std::shared_ptr<syclemu::runtime::MemoryPool>> {
 public:
  // Throws errc::feature_not_supported for any kind but usm::alloc::device.
  template <class Properties = empty_properties_t>
  memory_pool(const context& ctx, const device& dev, usm::alloc kind, Properties given = {})
      : memory_pool(ctx, dev, kind, SizeOr<initial_threshold>(properties{given}, 0),
                    SizeOr<maximum_size>(properties{given}, SIZE_MAX),
                    decltype(properties{given})::template has_property<zero_init>()) {}
  template <class Properties = empty_properties_t>
  memory_pool(const queue& q, usm::alloc kind, Properties given = {})
      : memory_pool(q.get_context(), q.get_device(), kind, given) {}

  context get_context() const { return context_; }
  device get_device() const;
  usm::alloc get_alloc_kind() const { return usm::alloc::device; }

  size_t get_threshold() const;
  void increase_threshold_to(size_t bytes);
  size_t get_used_size_current() const;
  size_t get_reserved_size_current() const { return get_used_size_current(); }

 private:
  friend struct sycl::detail::Internal;
  memory_pool(const context& ctx, const device& dev, usm::alloc kind, size_t threshold,
              size_t limit, bool zeroed);
  memory_pool(std::shared_ptr<syclemu::runtime::MemoryPool> impl, const context& ctx)
      : Handle(std::move(impl)), context_(ctx) {}

  template <class Key, class Properties>
  static size_t SizeOr([[maybe_unused]] const Properties& all, [[maybe_unused]] size_t otherwise) {
    if constexpr (Properties::template has_property<Key>()) {
      return all.template get_property<Key>().value;
    } else {
      return otherwise;
    }
  }

  context context_;
};

}  // namespace sycl::ext::oneapi::experimental

template <>
struct std::hash<sycl::ext::oneapi::experimental::memory_pool> : sycl::detail::HandleHash {};
