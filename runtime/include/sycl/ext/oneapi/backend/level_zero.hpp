// The Level Zero handles behind SYCL's objects. They stay syclemu's: do not destroy them.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/handle.hpp>
#include <type_traits>
#include <variant>

// As in <level_zero/ze_api.h>, which may come before or after this header, or not at all.
using ze_driver_handle_t = struct _ze_driver_handle_t*;
using ze_device_handle_t = struct _ze_device_handle_t*;
using ze_context_handle_t = struct _ze_context_handle_t*;
using ze_command_queue_handle_t = struct _ze_command_queue_handle_t*;
using ze_command_list_handle_t = struct _ze_command_list_handle_t*;
using ze_event_handle_t = struct _ze_event_handle_t*;

namespace sycl {
namespace detail {

template <class Handle, class Result = Handle>
struct NativeType {
  using handle = Handle;
  using type = Result;
};

template <class SyclType>
struct LevelZeroType;
template <>
struct LevelZeroType<platform> : NativeType<ze_driver_handle_t> {};
template <>
struct LevelZeroType<device> : NativeType<ze_device_handle_t> {};
template <>
struct LevelZeroType<context> : NativeType<ze_context_handle_t> {};
template <>
struct LevelZeroType<event> : NativeType<ze_event_handle_t> {};
template <class T, int D, class Allocator>
struct LevelZeroType<buffer<T, D, Allocator>> : NativeType<void*> {};

// Always an immediate command list.
template <>
struct LevelZeroType<queue>
    : NativeType<ze_command_list_handle_t,
                 std::variant<ze_command_queue_handle_t, ze_command_list_handle_t>> {};

}  // namespace detail

template <>
class backend_traits<backend::ext_oneapi_level_zero> {
 public:
  template <class SyclType>
  using input_type = typename detail::LevelZeroType<SyclType>::handle;
  template <class SyclType>
  using return_type = typename detail::LevelZeroType<SyclType>::type;

  template <class SyclType>
  static return_type<SyclType> FromHandle(void* handle) {
    return static_cast<input_type<SyclType>>(handle);
  }
};

}  // namespace sycl
