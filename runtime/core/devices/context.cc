#include <algorithm>
#include <sycl/context.hpp>
#include <sycl/detail/native.hpp>
#include <utility>

#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/devices/platforms.h"

namespace syclemu::runtime {

Context::Context(std::vector<const Device*> devices, sycl::async_handler handler,
                 sycl::property_list properties)
    : devices_(std::move(devices)),
      handler_(std::move(handler)),
      properties_(std::move(properties)) {
  if (devices_.empty()) throw sycl::exception(sycl::errc::invalid, "a context needs a device");
  for (const Device* const device : devices_) {
    if (device->platform != &platform()) {
      throw sycl::exception(sycl::errc::invalid, "a context's devices must share one platform");
    }
  }
}

void Context::CheckContains(const Device& device) const {
  if (std::ranges::find(devices_, &device) != devices_.end()) return;
  throw sycl::exception(sycl::errc::invalid,
                        "the context does not contain the device " + device.description().name);
}

}  // namespace syclemu::runtime

namespace sycl {
namespace {

using syclemu::runtime::Impl;

std::vector<const detail::runtime::Device*> ImplsOf(const std::vector<device>& devices) {
  std::vector<const detail::runtime::Device*> impls;
  impls.reserve(devices.size());
  for (const device& dev : devices) impls.push_back(Impl(dev));
  return impls;
}

}  // namespace

context::context(const property_list& properties) : context(device(), properties) {}
context::context(const async_handler& handler, const property_list& properties)
    : context(device(), handler, properties) {}
context::context(const device& dev, const property_list& properties)
    : context(dev, async_handler(), properties) {}
context::context(const device& dev, const async_handler& handler, const property_list& properties)
    : context(std::vector{dev}, handler, properties) {}
context::context(const platform& plt, const property_list& properties)
    : context(plt, async_handler(), properties) {}
context::context(const platform& plt, const async_handler& handler, const property_list& properties)
    : context(plt.get_devices(), handler, properties) {}
context::context(const std::vector<device>& devices, const property_list& properties)
    : context(devices, async_handler(), properties) {}
context::context(const std::vector<device>& devices, const async_handler& handler,
                 const property_list& properties)
    : Handle(std::make_shared<detail::runtime::Context>(ImplsOf(devices), handler, properties)) {}
context::context(detail::FromImpl, std::shared_ptr<detail::runtime::Context> impl)
    : Handle(std::move(impl)) {}

backend context::get_backend() const noexcept {
  return detail::runtime::Presented(impl_->platform().kind);
}
platform context::get_platform() const { return detail::Wrap<platform>(&impl_->platform()); }
const property_list& context::Properties() const { return impl_->properties(); }

std::vector<device> context::get_devices() const {
  std::vector<device> devices;
  for (const auto* const impl : impl_->devices()) devices.push_back(detail::Wrap<device>(impl));
  return devices;
}

namespace info::context {

sycl::platform platform::Query(const sycl::context& ctx) { return ctx.get_platform(); }
std::vector<sycl::device> devices::Query(const sycl::context& ctx) { return ctx.get_devices(); }

// Every device gives the same answer to these.
#define SYCLEMU_AS_FIRST_DEVICE(query)                        \
  query::return_type query::Query(const sycl::context& ctx) { \
    return device::query::Query(ctx.get_devices().front());   \
  }
SYCLEMU_AS_FIRST_DEVICE(atomic_memory_order_capabilities)
SYCLEMU_AS_FIRST_DEVICE(atomic_fence_order_capabilities)
SYCLEMU_AS_FIRST_DEVICE(atomic_memory_scope_capabilities)
SYCLEMU_AS_FIRST_DEVICE(atomic_fence_scope_capabilities)

}  // namespace info::context

void* detail::NativeHandle(backend expected, const context& object) {
  return runtime::PresentedHandle(expected, object,
                                  Impl(object)->platform().backend->NativeContext());
}

}  // namespace sycl
