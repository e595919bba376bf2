#pragma once

#include <memory>
#include <sycl/detail/handle.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>
#include <sycl/usm/usm_enums.hpp>
#include <vector>

namespace sycl {

namespace ext::oneapi::experimental {
class memory_pool;
}  // namespace ext::oneapi::experimental

class context : public detail::Handle<context, std::shared_ptr<detail::runtime::Context>>,
                public detail::HasBackendInfo<context>,
                public detail::HasProperties<context> {
 public:
  explicit context(const property_list& properties = {});
  explicit context(const async_handler& handler, const property_list& properties = {});
  explicit context(const device& dev, const property_list& properties = {});
  explicit context(const device& dev, const async_handler& handler,
                   const property_list& properties = {});
  explicit context(const platform& plt, const property_list& properties = {});
  explicit context(const platform& plt, const async_handler& handler,
                   const property_list& properties = {});
  explicit context(const std::vector<device>& devices, const property_list& properties = {});
  explicit context(const std::vector<device>& devices, const async_handler& handler,
                   const property_list& properties = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;
  ext::oneapi::experimental::memory_pool ext_oneapi_get_default_memory_pool(const device& dev,
                                                                            usm::alloc kind) const;

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }

 private:
  friend struct detail::Internal;
  friend class detail::HasProperties<context>;
  context(detail::FromImpl, std::shared_ptr<detail::runtime::Context> impl);

  const property_list& Properties() const;
};

}  // namespace sycl

template <>
struct std::hash<sycl::context> : sycl::detail::HandleHash {};
