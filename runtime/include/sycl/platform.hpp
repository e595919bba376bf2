#pragma once

#include <string>
#include <sycl/backend_types.hpp>
#include <sycl/detail/backend_info.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/info/info_desc.hpp>
#include <vector>

namespace sycl {

class platform : public detail::Handle<platform, const detail::runtime::Platform*>,
                 public detail::HasBackendInfo<platform> {
 public:
  platform();
  template <class DeviceSelector, detail::IfSelector<DeviceSelector> = 0>
  explicit platform(const DeviceSelector& selector)
      : platform(detail::FromImpl(), detail::Select(selector)) {}

  backend get_backend() const noexcept;
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }

  bool has(aspect feature) const;
  bool has_extension(const std::string& extension) const;

  static std::vector<platform> get_platforms();

  // The context of every queue that is given none.
  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

 private:
  friend struct detail::Internal;
  platform(detail::FromImpl, const detail::runtime::Platform* impl) : Handle(impl) {}
  platform(detail::FromImpl, const detail::runtime::Device* member);
};

}  // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::HandleHash {};
