// Kernel bundles. Each kernel is a device image of its own, and specialization constants are read
// at run time.
#pragma once

#include <memory>
#include <sycl/context.hpp>
#include <sycl/handler.hpp>
#include <sycl/kernel.hpp>
#include <sycl/kernel_id.hpp>
#include <sycl/specialization_id.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

bool is_compatible(const std::vector<kernel_id>& ids, const device& dev);

template <class KernelName>
bool is_compatible(const device& dev) {
  return is_compatible({get_kernel_id<KernelName>()}, dev);
}

template <bundle_state State>
class device_image : public detail::Handle<device_image<State>, const detail::KernelRegistration*> {
 public:
  device_image() = delete;

  bool has_kernel(const kernel_id& id) const noexcept {
    return detail::Internal::Impl(id) == this->impl_;
  }
  bool has_kernel(const kernel_id& id, const device& dev) const noexcept {
    return has_kernel(id) && is_compatible({id}, dev);
  }

 private:
  friend struct detail::Internal;
  explicit device_image(const kernel_id& id)
      : detail::Handle<device_image, const detail::KernelRegistration*>(
            detail::Internal::Impl(id)) {}
};

namespace detail {

using BundlePtr = std::shared_ptr<runtime::Bundle>;

// Null `ids` stands for every kernel that one of the devices can run.
BundlePtr MakeBundle(const context& ctx, const std::vector<device>& devices,
                     const std::vector<kernel_id>* ids);
bool HasBundle(const context& ctx, const std::vector<device>& devices,
               const std::vector<kernel_id>* ids);

// Null `devices` stands for those that all the bundles have.
BundlePtr Combine(const std::vector<BundlePtr>& bundles, const std::vector<device>* devices,
                  bool same_devices = false);

class BundleBase : public Handle<BundleBase, BundlePtr> {
 public:
  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  std::vector<kernel_id> get_kernel_ids() const;

  bool has_kernel(const kernel_id& id) const noexcept;
  bool has_kernel(const kernel_id& id, const device& dev) const noexcept;
  template <class KernelName>
  bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<KernelName>());
  }
  template <class KernelName>
  bool has_kernel(const device& dev) const noexcept {
    return has_kernel(get_kernel_id<KernelName>(), dev);
  }

  // Every image counts as using each constant that any kernel of the program reads.
  bool contains_specialization_constants() const noexcept {
    return !empty() && program_reads_constants;
  }
  template <auto& SpecName>
  bool has_specialization_constant() const noexcept {
    return !empty() && program_reads_constant<SpecName>;
  }
  bool native_specialization_constant() const noexcept { return false; }

  template <auto& SpecName>
  SpecializationValue<SpecName> get_specialization_constant() const {
    return ReadSpecialization<SpecName>(Constants());
  }

 protected:
  explicit BundleBase(BundlePtr impl) : Handle(std::move(impl)) {}

  const std::vector<kernel_id>& Kernels() const;
  kernel GetKernel(const kernel_id& id) const;
  const uint64_t* Constants() const;
  void SetConstant(const SpecializationSetting& setting);
};

}  // namespace detail

template <bundle_state State>
class kernel_bundle : public detail::BundleBase {
 public:
  using device_image_iterator = const device_image<State>*;

  kernel_bundle() = delete;

  template <bundle_state S = State, std::enable_if_t<S == bundle_state::executable, int> = 0>
  kernel get_kernel(const kernel_id& id) const {
    return GetKernel(id);
  }
  template <class KernelName, bundle_state S = State,
            std::enable_if_t<S == bundle_state::executable, int> = 0>
  kernel get_kernel() const {
    return GetKernel(get_kernel_id<KernelName>());
  }

  template <auto& SpecName, bundle_state S = State,
            std::enable_if_t<S == bundle_state::input, int> = 0>
  void set_specialization_constant(detail::SpecializationValue<SpecName> value) {
    SetConstant(detail::SpecializationSetting::Of<SpecName>(value));
  }

  device_image_iterator begin() const { return images_->data(); }
  device_image_iterator end() const { return begin() + images_->size(); }

 private:
  friend struct detail::Internal;
  kernel_bundle(detail::FromImpl, detail::BundlePtr impl)
      : BundleBase(std::move(impl)), images_(std::make_shared<std::vector<device_image<State>>>()) {
    for (const kernel_id& id : Kernels()) {
      images_->push_back(detail::Internal::Make<device_image<State>>(id));
    }
  }

  std::shared_ptr<std::vector<device_image<State>>> images_;
};

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx, const std::vector<device>& devices,
                                       const std::vector<kernel_id>& ids) {
  return detail::Wrap<kernel_bundle<State>>(detail::MakeBundle(ctx, devices, &ids));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx, const std::vector<device>& devices) {
  return detail::Wrap<kernel_bundle<State>>(detail::MakeBundle(ctx, devices, nullptr));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx, const std::vector<kernel_id>& ids) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices(), ids);
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices());
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx, const std::vector<device>& devices) {
  return get_kernel_bundle<State>(ctx, devices, {get_kernel_id<KernelName>()});
}
template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context& ctx) {
  return get_kernel_bundle<KernelName, State>(ctx, ctx.get_devices());
}
template <bundle_state State, class Selector,
          class = std::invoke_result_t<Selector&, const device_image<State>&>>
kernel_bundle<State> get_kernel_bundle(const context& ctx, const std::vector<device>& devices,
                                       Selector selector) {
  std::vector<kernel_id> chosen;
  for (const device_image<State>& image : get_kernel_bundle<State>(ctx, devices)) {
    if (selector(image)) chosen.push_back(detail::Wrap<kernel_id>(detail::Internal::Impl(image)));
  }
  return get_kernel_bundle<State>(ctx, devices, chosen);
}
template <bundle_state State, class Selector,
          class = std::invoke_result_t<Selector&, const device_image<State>&>>
kernel_bundle<State> get_kernel_bundle(const context& ctx, Selector selector) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices(), std::move(selector));
}

template <bundle_state State>
bool has_kernel_bundle(const context& ctx, const std::vector<device>& devices,
                       const std::vector<kernel_id>& ids) {
  return detail::HasBundle(ctx, devices, &ids);
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctx, const std::vector<device>& devices) {
  return detail::HasBundle(ctx, devices, nullptr);
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctx, const std::vector<kernel_id>& ids) {
  return has_kernel_bundle<State>(ctx, ctx.get_devices(), ids);
}
template <bundle_state State>
bool has_kernel_bundle(const context& ctx) {
  return has_kernel_bundle<State>(ctx, ctx.get_devices());
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctx, const std::vector<device>& devices) {
  return has_kernel_bundle<State>(ctx, devices, {get_kernel_id<KernelName>()});
}
template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context& ctx) {
  return has_kernel_bundle<KernelName, State>(ctx, ctx.get_devices());
}

namespace detail {

template <bundle_state To, bundle_state From>
kernel_bundle<To> CombineAs(const std::vector<kernel_bundle<From>>& bundles,
                            const std::vector<device>* devices, bool same_devices = false) {
  std::vector<BundlePtr> impls;
  impls.reserve(bundles.size());
  for (const kernel_bundle<From>& bundle : bundles) impls.push_back(Internal::Impl(bundle));
  return Wrap<kernel_bundle<To>>(Combine(impls, devices, same_devices));
}

}  // namespace detail

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>>& bundles) {
  return detail::CombineAs<State>(bundles, nullptr, /*same_devices=*/true);
}

kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& bundle,
                                            const property_list& properties = {});
kernel_bundle<bundle_state::object> compile(const kernel_bundle<bundle_state::input>& bundle,
                                            const std::vector<device>& devices,
                                            const property_list& properties = {});

kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& bundle,
                                             const property_list& properties = {});
kernel_bundle<bundle_state::executable> link(const kernel_bundle<bundle_state::object>& bundle,
                                             const std::vector<device>& devices,
                                             const property_list& properties = {});
kernel_bundle<bundle_state::executable> link(
    const std::vector<kernel_bundle<bundle_state::object>>& bundles,
    const property_list& properties = {});
kernel_bundle<bundle_state::executable> link(
    const std::vector<kernel_bundle<bundle_state::object>>& bundles,
    const std::vector<device>& devices, const property_list& properties = {});

kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& bundle,
                                              const property_list& properties = {});
kernel_bundle<bundle_state::executable> build(const kernel_bundle<bundle_state::input>& bundle,
                                              const std::vector<device>& devices,
                                              const property_list& properties = {});

}  // namespace sycl

template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::HandleHash {};
template <sycl::bundle_state State>
struct std::hash<sycl::device_image<State>> : sycl::detail::HandleHash {};
