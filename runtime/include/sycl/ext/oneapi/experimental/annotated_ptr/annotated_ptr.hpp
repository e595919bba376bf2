// sycl_ext_oneapi_annotated_ptr: a pointer with properties, which are promises and hints that
// neither backend acts on.
#pragma once

#include <cstddef>
#include <sycl/detail/annotations.hpp>
#include <sycl/usm/usm_enums.hpp>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl::ext::oneapi::experimental {

struct usm_kind_key : detail::CompileTimeKey {
  template <usm::alloc Kind>
  using value_t = property_value<usm_kind_key, std::integral_constant<usm::alloc, Kind>>;
};
template <usm::alloc Kind>
inline constexpr usm_kind_key::value_t<Kind> usm_kind;
inline constexpr auto usm_kind_device = usm_kind<usm::alloc::device>;
inline constexpr auto usm_kind_host = usm_kind<usm::alloc::host>;
inline constexpr auto usm_kind_shared = usm_kind<usm::alloc::shared>;

template <class T, class Properties = empty_properties_t>
class annotated_ptr : public detail::Annotations<Properties> {
 public:
  using reference = std::add_lvalue_reference_t<T>;

  annotated_ptr() = default;
  // `annotations` is a list of properties, or their values.
  template <class... Given, detail::IfAnnotations<Properties, Given...> = 0>
  SYCLEMU_INLINE explicit annotated_ptr(T* address, Given... /*annotations*/) noexcept
      : address_(address) {}
  template <class U, class Other, class... Given,
            std::enable_if_t<std::is_convertible_v<U*, T*>, int> = 0>
  explicit annotated_ptr(const annotated_ptr<U, Other>& other, Given... /*annotations*/) noexcept
      : address_(other.get()) {}

  SYCLEMU_INLINE T* get() const noexcept { return address_; }
  SYCLEMU_INLINE operator T*() const noexcept { return address_; }
  SYCLEMU_INLINE reference operator*() const noexcept { return *address_; }

  template <class Offset, std::enable_if_t<std::is_integral_v<Offset>, int> = 0>
  SYCLEMU_INLINE annotated_ptr operator+(Offset offset) const noexcept {
    return annotated_ptr(address_ + offset);
  }
  annotated_ptr& operator++() noexcept { return *this = *this + 1; }
  annotated_ptr& operator--() noexcept { return *this = *this + -1; }
  annotated_ptr operator++(int) noexcept { return annotated_ptr(address_++); }
  annotated_ptr operator--(int) noexcept { return annotated_ptr(address_--); }

 private:
  T* address_ = nullptr;
};

template <class T, class... Given>
annotated_ptr(T*, Given...) -> annotated_ptr<T, detail::Merged<Given...>>;
template <class T, class Old, class... Given>
annotated_ptr(annotated_ptr<T, Old>, Given...) -> annotated_ptr<T, detail::Merged<Old, Given...>>;

}  // namespace sycl::ext::oneapi::experimental
