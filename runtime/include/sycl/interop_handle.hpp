#pragma once

#include <sycl/accessor.hpp>
#include <sycl/backend_types.hpp>
#include <sycl/detail/handle.hpp>

namespace syclemu::runtime {
struct Interop;
}  // namespace syclemu::runtime

namespace sycl {

// Valid while the host task that received it runs.
class interop_handle {
 public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

  template <backend Backend, class T, int D, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
  auto get_native_mem(const accessor<T, D, Mode, Target, IsPlaceholder>& buffer_accessor) const {
    static_assert(Target == target::device || Target == target::constant_buffer,
                  "only a device accessor has native memory");
    return static_cast<backend_return_t<Backend, buffer<T, detail::kShapeDimensions<D>>>>(
        Memory(Backend, detail::Internal::Impl(buffer_accessor).binding));
  }

  template <backend Backend>
  backend_return_t<Backend, queue> get_native_queue() const {
    return Native<Backend, queue>(Queue(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, device> get_native_device() const {
    return Native<Backend, device>(Device(Backend));
  }
  template <backend Backend>
  backend_return_t<Backend, context> get_native_context() const {
    return Native<Backend, context>(Context(Backend));
  }

 private:
  friend struct detail::Internal;
  explicit interop_handle(const detail::runtime::Interop* impl) : impl_(impl) {}

  // A backend's traits turn an untyped handle into its own type.
  template <backend Backend, class SyclType>
  static backend_return_t<Backend, SyclType> Native(void* handle) {
    return backend_traits<Backend>::template FromHandle<SyclType>(handle);
  }

  void* Memory(backend expected, const detail::BufferBinding& binding) const;
  void* Queue(backend expected) const;
  void* Device(backend expected) const;
  void* Context(backend expected) const;

  const detail::runtime::Interop* impl_;
};

}  // namespace sycl
