// The members of handler and queue that copy to and from a device_global.
#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <sycl/detail/command_group.hpp>
#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {
template <class T, class Properties>
class device_global;
}  // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

// The value of one device_global on each device that has used it. This is the variable's first
// member. Its second is the initial value, of the size and alignment that these are given.
class DeviceGlobalInstances {
 public:
  void* On(const device& dev, size_t bytes, size_t alignment);
  // For a kernel on the emulator. Throws in host code, which has no device's description.
#ifdef __SYCL_DEVICE_ONLY__
  [[gnu::const]]  // So a vector of work-items asks once.
#endif
  void* OnEmulated(const void* description, size_t bytes, size_t alignment);

 private:
  struct Instance;
  void* Find(const void* description, size_t bytes, size_t alignment);

  std::atomic<const Instance*> first_{nullptr};
};

struct NoEvents {};

// After is what Derived's own memcpy takes last: events for a queue, and NoEvents for a handler.
template <class Derived, class After>
class DeviceGlobalCopies {
  template <class T, class Properties>
  using Global = ext::oneapi::experimental::device_global<T, Properties>;
  template <class T>
  using Element = std::remove_all_extents_t<T>;
  template <class T>
  static constexpr size_t kCount =
      sizeof(T) / sizeof(Element<T>);  // NOLINT(bugprone-sizeof-expression): 1 for a scalar.

 public:
  template <class T, class P>
  auto memcpy(Global<T, P>& to, const void* from, size_t bytes = sizeof(T), size_t offset = 0,
              After after = {}) {
    return Copy(Part<char>(OnThisDevice<true>(to), 1, bytes, offset), from, bytes, after);
  }
  template <class T, class P>
  auto memcpy(void* to, const Global<T, P>& from, size_t bytes = sizeof(T), size_t offset = 0,
              After after = {}) {
    return Copy(to, Part<const char>(OnThisDevice<false>(from), 1, bytes, offset), bytes, after);
  }

  template <class T, class P>
  auto copy(const Element<T>* from, Global<T, P>& to, size_t count = kCount<T>, size_t first = 0,
            After after = {}) {
    return Copy(Part<char>(OnThisDevice<true>(to), sizeof(*from), count, first), from,
                count * sizeof(*from), after);
  }
  template <class T, class P>
  auto copy(const Global<T, P>& from, Element<T>* to, size_t count = kCount<T>, size_t first = 0,
            After after = {}) {
    return Copy(to, Part<const char>(OnThisDevice<false>(from), sizeof(*to), count, first),
                count * sizeof(*to), after);
  }

 private:
  // A const element type binds only kernels.
  template <bool kHostWrites, class T, class P>
  std::remove_const_t<T>* OnThisDevice(const Global<T, P>& variable) const {
    static_assert(Global<T, P>::AllowsHost(kHostWrites),
                  "this device_global's host_access property allows no copy in that direction");
    const auto& self = static_cast<const Derived&>(*this);
    if constexpr (std::is_same_v<After, NoEvents>) {
      return variable.storage_.On(DeviceOf(self));
    } else {
      return variable.storage_.On(self.get_device());
    }
  }

  // The address of `count` units from unit `first` of the variable.
  template <class Byte, class T>
  static Byte* Part(T* variable, size_t unit, size_t count, size_t first) {
    const size_t size = sizeof(T) / unit;
    if (first > size || count > size - first) {
      throw exception(errc::invalid, "A copy of " + std::to_string(count) + " from position " +
                                         std::to_string(first) +
                                         " passes the end of a device_global of " +
                                         std::to_string(size));
    }
    return reinterpret_cast<Byte*>(variable) + first * unit;
  }

  auto Copy(void* to, const void* from, size_t bytes, [[maybe_unused]] After after) {
    if constexpr (std::is_same_v<After, NoEvents>) {
      return static_cast<Derived*>(this)->memcpy(to, from, bytes);
    } else {
      return static_cast<Derived*>(this)->memcpy(to, from, bytes, after);
    }
  }
};

}  // namespace sycl::detail
