// The enumerations and tags that describe an access, and declarations of the types they describe.
#pragma once

#include <type_traits>

namespace sycl {

enum class target {
  device,
  host_task,
  constant_buffer,
  local,
  host_buffer,
  image,  // Generic code names these three, but no accessor has them.
  host_image,
  image_array,
  global_buffer = device,
};

enum class access_mode { read, write, read_write, discard_write, discard_read_write, atomic };

namespace access {

using target = sycl::target;
using mode = access_mode;

enum class placeholder { false_t, true_t };
enum class fence_space { local_space, global_space, global_and_local };
enum class decorated { no, yes, legacy };

enum class address_space {
  global_space,
  local_space,
  constant_space,
  private_space,
  generic_space,
  ext_intel_global_device_space,
  ext_intel_global_host_space,
};

}  // namespace access

template <access_mode Mode>
struct mode_tag_t {
  explicit mode_tag_t() = default;
};

template <access_mode Mode, target Target>
struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};

namespace ext::oneapi {
// DPC++ programs spell out the empty list. No accessor takes any other.
template <class... Properties>
class accessor_property_list;
}  // namespace ext::oneapi

namespace detail {
template <class T>
inline constexpr access_mode kDefaultMode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;
}  // namespace detail

template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>,
          target AccessTarget = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t,
          class PropertyListT = ext::oneapi::accessor_property_list<>>
class accessor;

template <class DataT, int Dimensions = 1, access_mode AccessMode = detail::kDefaultMode<DataT>>
class host_accessor;

template <class DataT, int Dimensions = 1>
class local_accessor;

template <class ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
class multi_ptr;

template <class T, access::address_space AddressSpace = access::address_space::global_space>
class atomic;

}  // namespace sycl
