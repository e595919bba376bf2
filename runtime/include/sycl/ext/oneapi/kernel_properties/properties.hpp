// sycl_ext_oneapi_kernel_properties. A kernel object gives them from `get(properties_tag)`, or a
// launch takes them before the kernel. Either way they act as the matching attributes do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <sycl/aspects.hpp>
#include <sycl/detail/kernel_attributes.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

struct work_group_size_key : detail::CompileTimeKey {
  template <size_t... Sizes>
  using value_t = property_value<work_group_size_key, std::integral_constant<size_t, Sizes>...>;
};
template <size_t... Sizes>
inline constexpr work_group_size_key::value_t<Sizes...> work_group_size;

struct work_group_size_hint_key : detail::CompileTimeKey {
  template <size_t... Sizes>
  using value_t =
      property_value<work_group_size_hint_key, std::integral_constant<size_t, Sizes>...>;
};
template <size_t... Sizes>
inline constexpr work_group_size_hint_key::value_t<Sizes...> work_group_size_hint;

struct max_work_group_size_key : detail::CompileTimeKey {
  template <size_t... Sizes>
  using value_t = property_value<max_work_group_size_key, std::integral_constant<size_t, Sizes>...>;
};

struct max_linear_work_group_size_key : detail::CompileTimeKey {
  template <size_t Size>
  using value_t =
      property_value<max_linear_work_group_size_key, std::integral_constant<size_t, Size>>;
};
template <size_t Size>
inline constexpr max_linear_work_group_size_key::value_t<Size> max_linear_work_group_size;

struct sub_group_size_key : detail::CompileTimeKey {
  template <uint32_t Size>
  using value_t = property_value<sub_group_size_key, std::integral_constant<uint32_t, Size>>;
};
template <uint32_t Size>
inline constexpr sub_group_size_key::value_t<Size> sub_group_size;

struct device_has_key : detail::CompileTimeKey {
  template <aspect... Aspects>
  using value_t = property_value<device_has_key, std::integral_constant<aspect, Aspects>...>;
};

namespace detail {

template <class Key, size_t... Sizes>
struct GroupSizeValue {
  static_assert(sizeof...(Sizes) <= 3 && ((Sizes > 0) && ...),
                "A work-group size is one to three positive numbers");
  using key_t = Key;
  constexpr size_t operator[](int dimension) const {
    return std::array<size_t, sizeof...(Sizes)>{Sizes...}[dimension];
  }
};

}  // namespace detail

template <size_t... Sizes>
struct property_value<work_group_size_key, std::integral_constant<size_t, Sizes>...>
    : detail::GroupSizeValue<work_group_size_key, Sizes...> {};
template <size_t... Sizes>
struct property_value<work_group_size_hint_key, std::integral_constant<size_t, Sizes>...>
    : detail::GroupSizeValue<work_group_size_hint_key, Sizes...> {};
template <size_t... Sizes>
struct property_value<max_work_group_size_key, std::integral_constant<size_t, Sizes>...>
    : detail::GroupSizeValue<max_work_group_size_key, Sizes...> {};
template <size_t... Sizes>
inline constexpr max_work_group_size_key::value_t<Sizes...> max_work_group_size;

template <aspect... Aspects>
struct property_value<device_has_key, std::integral_constant<aspect, Aspects>...> {
  using key_t = device_has_key;
  static constexpr std::array<aspect, sizeof...(Aspects)> value = {Aspects...};
};
template <aspect... Aspects>
inline constexpr device_has_key::value_t<Aspects...> device_has;

}  // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

namespace oneapi_exp = ext::oneapi::experimental;

template <class... Values>
struct PropertyAttributes<
    oneapi_exp::properties<oneapi_exp::detail::properties_type_list<Values...>>>
    : AttributeList<PropertyAttributes<Values>...> {};

template <class... Sizes>
struct PropertyAttributes<oneapi_exp::property_value<oneapi_exp::work_group_size_key, Sizes...>>
    : RequiredWorkGroupSize<Sizes::value...> {};

template <class... Sizes>
struct PropertyAttributes<
    oneapi_exp::property_value<oneapi_exp::max_work_group_size_key, Sizes...>> {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    to.max_work_group_size = {{1, 1, 1}};
    int axis = sizeof...(Sizes);
    ((to.max_work_group_size[--axis] = Sizes::value), ...);
  }
};

template <class Size>
struct PropertyAttributes<
    oneapi_exp::property_value<oneapi_exp::max_linear_work_group_size_key, Size>> {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    to.max_work_group_items = Size::value;
  }
};

template <class Size>
struct PropertyAttributes<oneapi_exp::property_value<oneapi_exp::sub_group_size_key, Size>>
    : SubGroupSizeAttribute<1, Size::value> {};

template <class... Aspects>
struct PropertyAttributes<oneapi_exp::property_value<oneapi_exp::device_has_key, Aspects...>>
    : DeviceHas<Aspects::value...> {};

}  // namespace sycl::detail
