#pragma once

#include <cstddef>
#include <sycl/usm.hpp>
#include <type_traits>

namespace sycl {
namespace detail {

// As AllocateUsm, but throws errc::memory_allocation, with the request and the limit.
void* AllocateUsmOrThrow(usm::alloc kind, size_t alignment, size_t count, size_t element_size,
                         size_t element_alignment, const UsmPlace& place);

}  // namespace detail

template <class T, usm::alloc AllocKind, size_t Alignment = 0>
class usm_allocator {
  static_assert(AllocKind == usm::alloc::host || AllocKind == usm::alloc::shared,
                "containers construct their elements on the host, so usm_allocator needs "
                "usm::alloc::host or shared");

 public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  usm_allocator() = delete;
  usm_allocator(const context& ctx, const device& dev, const property_list& properties = {})
      : context_(ctx), device_(dev), properties_(properties) {}
  usm_allocator(const queue& q, const property_list& properties = {})
      : usm_allocator(q.get_context(), q.get_device(), properties) {}
  template <class U>
  usm_allocator(const usm_allocator<U, AllocKind, Alignment>& other) noexcept
      : usm_allocator(other.context_, other.device_, other.properties_) {}

  // No move: a container may still use the allocator that it was moved from.
  usm_allocator(const usm_allocator&) noexcept = default;
  usm_allocator& operator=(const usm_allocator&) noexcept = default;

  T* allocate(size_t count) {
    return static_cast<T*>(detail::AllocateUsmOrThrow(AllocKind, Alignment, count, sizeof(T),
                                                      alignof(T), {device_, context_}));
  }
  void deallocate(T* ptr, size_t) { free(ptr, context_); }

  template <class Property>
  bool has_property() const noexcept {
    return properties_.has_property<Property>();
  }
  template <class Property>
  Property get_property() const {
    return properties_.get_property<Property>();
  }

  template <class U, usm::alloc OtherKind, size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return AllocKind == OtherKind && Alignment == OtherAlignment && context_ == other.context_ &&
           device_ == other.device_;
  }
  template <class U, usm::alloc OtherKind, size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment>& other) const {
    return !operator==(other);
  }

 private:
  template <class, usm::alloc, size_t>
  friend class usm_allocator;

  context context_;
  device device_;
  property_list properties_;
};

}  // namespace sycl
