#include "runtime/core/commands/kernel_bundle.h"

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/kernels/launch_limits.h"

namespace syclemu::runtime {
namespace {

using sycl::errc;

template <class T>
bool Contains(const std::vector<T>& all, const T& one) {
  return std::ranges::find(all, one) != all.end();
}

template <class T>
void AddMissing(std::vector<T>& all, const std::vector<T>& more) {
  for (const T& one : more) {
    if (!Contains(all, one)) all.push_back(one);
  }
}

bool RunsOnAny(const sycl::kernel_id& id, const std::vector<sycl::device>& devices) {
  return std::ranges::any_of(
      devices, [&id](const sycl::device& device) { return sycl::is_compatible({id}, device); });
}

void CheckDevices(const std::vector<sycl::device>& devices,
                  const std::vector<sycl::device>& allowed) {
  if (devices.empty()) throw sycl::exception(errc::invalid, "a kernel bundle needs a device");
  for (const sycl::device& device : devices) {
    if (Contains(allowed, device)) continue;
    throw sycl::exception(errc::invalid, Impl(device)->description().name +
                                             " is not among the devices of the context or bundle");
  }
}

// Keeps the kernels that one of `devices` can run.
std::shared_ptr<Bundle> Restrict(Bundle bundle, const std::vector<sycl::device>& devices) {
  CheckDevices(devices, bundle.devices);
  bundle.devices.clear();
  AddMissing(bundle.devices, devices);
  std::erase_if(bundle.kernels, [&](const sycl::kernel_id& id) { return !RunsOnAny(id, devices); });
  return std::make_shared<Bundle>(std::move(bundle));
}

CommandGroup& WithoutBundle(const sycl::handler& cgh) {
  if (Impl(cgh)->bundle == nullptr) return *Impl(cgh);
  throw sycl::exception(errc::invalid,
                        "specialization constants come from the bundle of use_kernel_bundle");
}

}  // namespace

void CheckInBundle(const Bundle& bundle, const void* name, const Device& device) {
  const sycl::kernel_id id = sycl::detail::FindKernel(name);
  if (Contains(bundle.kernels, id) && Contains(bundle.devices, Wrap<sycl::device>(&device))) return;
  throw sycl::exception(errc::kernel_not_supported,
                        std::string("the bundle of use_kernel_bundle lacks kernel ") +
                            id.get_name() + " for " + device.description().name);
}

}  // namespace syclemu::runtime

namespace sycl {

using syclemu::runtime::Impl;

bool is_compatible(const std::vector<kernel_id>& ids, const device& dev) {
  return std::ranges::all_of(ids, [&dev](const kernel_id& id) {
    return syclemu::runtime::Incompatibility(Impl(id)->describe(), *Impl(dev)).empty();
  });
}

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable>& bundle) {
  if (Impl(Impl(bundle)->context) != impl_->queue().context()) {
    throw exception(errc::invalid, "use_kernel_bundle: the bundle is of another context");
  }
  if (!impl_->constants.empty()) {
    throw exception(errc::invalid, "use_kernel_bundle cannot follow set_specialization_constant");
  }
  impl_->bundle = Impl(bundle);
}

using Input = kernel_bundle<bundle_state::input>;
using Object = kernel_bundle<bundle_state::object>;
using Executable = kernel_bundle<bundle_state::executable>;

Object compile(const Input& bundle, const property_list& properties) {
  return compile(bundle, bundle.get_devices(), properties);
}
Object compile(const Input& bundle, const std::vector<device>& devices, const property_list&) {
  return detail::Wrap<Object>(detail::Combine({Impl(bundle)}, &devices));
}

Executable link(const Object& bundle, const property_list& properties) {
  return link(std::vector{bundle}, properties);
}
Executable link(const Object& bundle, const std::vector<device>& devices,
                const property_list& properties) {
  return link(std::vector{bundle}, devices, properties);
}
Executable link(const std::vector<Object>& bundles, const property_list&) {
  return detail::CombineAs<bundle_state::executable>(bundles, nullptr);
}
Executable link(const std::vector<Object>& bundles, const std::vector<device>& devices,
                const property_list&) {
  return detail::CombineAs<bundle_state::executable>(bundles, &devices);
}

Executable build(const Input& bundle, const property_list& properties) {
  return link(compile(bundle, properties), properties);
}
Executable build(const Input& bundle, const std::vector<device>& devices,
                 const property_list& properties) {
  return link(compile(bundle, devices, properties), properties);
}

namespace detail {

bool program_reads_constants = false;

void SetSpecialization(handler& cgh, const SpecializationSetting& setting) {
  runtime::WithoutBundle(cgh).constants.Set(setting);
}

const uint64_t* Specializations(const handler& cgh) {
  return runtime::WithoutBundle(cgh).constants.data();
}

BundlePtr MakeBundle(const context& ctx, const std::vector<device>& devices,
                     const std::vector<kernel_id>* ids) {
  runtime::Bundle whole = {ctx, ctx.get_devices(), {}, {}};
  runtime::AddMissing(whole.kernels, ids != nullptr ? *ids : get_kernel_ids());
  BundlePtr bundle = runtime::Restrict(std::move(whole), devices);
  if (ids == nullptr) return bundle;
  for (const kernel_id& id : *ids) {
    if (runtime::Contains(bundle->kernels, id)) continue;
    throw exception(errc::invalid,
                    std::string("none of the devices can run kernel ") + id.get_name());
  }
  return bundle;
}

bool HasBundle(const context& ctx, const std::vector<device>& devices,
               const std::vector<kernel_id>* ids) {
  runtime::CheckDevices(devices, ctx.get_devices());
  const auto runs = [&devices](const kernel_id& id) { return runtime::RunsOnAny(id, devices); };
  return ids != nullptr ? std::ranges::all_of(*ids, runs)
                        : std::ranges::any_of(get_kernel_ids(), runs);
}

BundlePtr Combine(const std::vector<BundlePtr>& bundles, const std::vector<device>* devices,
                  bool same_devices) {
  if (bundles.empty()) {
    const context ctx = platform().khr_get_default_context();
    const std::vector<kernel_id> none;
    return MakeBundle(ctx, devices != nullptr ? *devices : ctx.get_devices(), &none);
  }
  runtime::Bundle all = *bundles.front();
  std::vector<device> common = all.devices;
  for (const BundlePtr& bundle : bundles) {
    if (bundle->context != all.context) {
      throw exception(errc::invalid, "the kernel bundles belong to different contexts");
    }
    if (same_devices && !std::ranges::is_permutation(bundle->devices, all.devices)) {
      throw exception(errc::invalid, "the kernel bundles have different devices");
    }
    std::erase_if(common,
                  [&](const device& dev) { return !runtime::Contains(bundle->devices, dev); });
    runtime::AddMissing(all.kernels, bundle->kernels);
    all.constants.SetAll(bundle->constants);
  }
  all.devices = common;
  return runtime::Restrict(std::move(all), devices != nullptr ? *devices : common);
}

bool BundleBase::empty() const noexcept { return impl_->kernels.empty(); }
backend BundleBase::get_backend() const noexcept { return impl_->context.get_backend(); }
context BundleBase::get_context() const noexcept { return impl_->context; }
std::vector<device> BundleBase::get_devices() const noexcept { return impl_->devices; }
std::vector<kernel_id> BundleBase::get_kernel_ids() const { return impl_->kernels; }

bool BundleBase::has_kernel(const kernel_id& id) const noexcept {
  return runtime::Contains(impl_->kernels, id);
}

bool BundleBase::has_kernel(const kernel_id& id, const device& dev) const noexcept {
  return has_kernel(id) && runtime::Contains(impl_->devices, dev) && is_compatible({id}, dev);
}

const std::vector<kernel_id>& BundleBase::Kernels() const { return impl_->kernels; }
const uint64_t* BundleBase::Constants() const { return impl_->constants.data(); }

void BundleBase::SetConstant(const SpecializationSetting& setting) {
  impl_->constants.Set(setting);
}

kernel BundleBase::GetKernel(const kernel_id& id) const {
  if (!has_kernel(id)) {
    throw exception(errc::invalid, std::string("the bundle lacks kernel ") + id.get_name());
  }
  return Internal::Make<kernel>(impl_, id);
}

}  // namespace detail

backend kernel::get_backend() const noexcept { return bundle_->context.get_backend(); }
context kernel::get_context() const { return bundle_->context; }

kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return detail::Wrap<kernel_bundle<bundle_state::executable>>(bundle_);
}

}  // namespace sycl
