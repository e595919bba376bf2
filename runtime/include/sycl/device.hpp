#pragma once

#include <string>
#include <sycl/backend_types.hpp>
#include <sycl/detail/backend_info.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/intel/device_info.hpp>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/info/info_desc.hpp>
#include <sycl/platform.hpp>
#include <vector>

namespace sycl {

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
}  // namespace ext::oneapi

class device : public detail::Handle<device, const detail::runtime::Device*>,
               public detail::HasBackendInfo<device> {
 public:
  device();
  template <class DeviceSelector, detail::IfSelector<DeviceSelector> = 0>
  explicit device(const DeviceSelector& selector) : Handle(detail::Select(selector)) {}

  backend get_backend() const noexcept;
  platform get_platform() const;

  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }

  bool has(aspect feature) const;
  bool has_extension(const std::string& extension) const;

  // No device can be partitioned: these throw errc::feature_not_supported.
  template <info::partition_property Prop,
            std::enable_if_t<Prop == info::partition_property::partition_equally, int> = 0>
  std::vector<device> create_sub_devices(size_t) const {
    RefusePartition();
  }
  template <info::partition_property Prop,
            std::enable_if_t<Prop == info::partition_property::partition_by_counts, int> = 0>
  std::vector<device> create_sub_devices(const std::vector<size_t>&) const {
    RefusePartition();
  }
  template <
      info::partition_property Prop,
      std::enable_if_t<Prop == info::partition_property::partition_by_affinity_domain, int> = 0>
  std::vector<device> create_sub_devices(info::partition_affinity_domain) const {
    RefusePartition();
  }

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

  bool ext_oneapi_architecture_is(ext::oneapi::experimental::architecture architecture) const;
  bool ext_oneapi_architecture_is(ext::oneapi::experimental::arch_category category) const;

  // Neither backend offers peer access.
  bool ext_oneapi_can_access_peer(const device&, ext::oneapi::peer_access = {}) const {
    return false;
  }
  void ext_oneapi_enable_peer_access(const device&) const {
    throw exception(errc::feature_not_supported, "no device of syclemu has peer access");
  }
  void ext_oneapi_disable_peer_access(const device&) const {
    throw exception(errc::invalid, "peer access is not enabled");
  }

 private:
  friend struct detail::Internal;
  device(detail::FromImpl, const detail::runtime::Device* impl) : Handle(impl) {}

  [[noreturn]] void RefusePartition() const;
};

}  // namespace sycl

template <>
struct std::hash<sycl::device> : sycl::detail::HandleHash {};
