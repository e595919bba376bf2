// sycl_ext_oneapi_work_group_memory: an object or an array in local memory, without an accessor.
#pragma once

#include <cstddef>
#include <sycl/detail/binding.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/multi_ptr.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

struct indeterminate_t {};
inline constexpr indeterminate_t indeterminate;

template <class DataT, class Properties = empty_properties_t>
class work_group_memory {
  static_assert(std::is_same_v<Properties, empty_properties_t>,
                "work_group_memory takes no properties");
  template <class T>
  static constexpr bool kUnbounded = std::is_array_v<T> && std::extent_v<T> == 0;

 public:
  using value_type = std::remove_all_extents_t<DataT>;

  work_group_memory(const indeterminate_t& /*unset*/) {}
  template <class T = DataT, std::enable_if_t<!kUnbounded<T>, int> = 0>
  work_group_memory(handler& cgh) : binding_(Bind(1, sizeof(T), cgh)) {}
  template <class T = DataT, std::enable_if_t<kUnbounded<T>, int> = 0>
  work_group_memory(size_t count, handler& cgh)
      : binding_(Bind(count, sizeof(std::remove_extent_t<T>), cgh)) {}

  SYCLEMU_INLINE DataT* operator&() const { return static_cast<DataT*>(binding_.Data()); }
  SYCLEMU_INLINE operator DataT&() const { return *operator&(); }

  template <class T = DataT, std::enable_if_t<!std::is_array_v<T>, int> = 0>
  const work_group_memory& operator=(  // NOLINT(misc-unconventional-assign-operator)
      const DataT& value) const {
    *operator&() = value;
    return *this;
  }

  template <access::decorated IsDecorated = access::decorated::no>
  multi_ptr<value_type, access::address_space::local_space, IsDecorated> get_multi_ptr() const {
    return multi_ptr<value_type, access::address_space::local_space, IsDecorated>(
        static_cast<value_type*>(binding_.Data()));
  }

 private:
  static sycl::detail::LocalBinding Bind(size_t count, size_t bytes_each, handler& cgh) {
    return sycl::detail::BindLocal(cgh, {{count, bytes_each / sizeof(value_type), 1}},
                                   sizeof(value_type), alignof(value_type));
  }

  sycl::detail::LocalBinding binding_;
};

}  // namespace sycl::ext::oneapi::experimental
