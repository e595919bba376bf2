// sycl_ext_oneapi_annotated_arg: a kernel's argument with properties, which are promises and hints
// that neither backend acts on.
#pragma once

#include <cstddef>
#include <sycl/detail/annotations.hpp>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/attributes.h"

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties = empty_properties_t>
class annotated_arg : public detail::Annotations<Properties> {
 public:
  annotated_arg() = default;
  // `annotations` is a list of properties, or their values.
  template <class... Given, detail::IfAnnotations<Properties, Given...> = 0>
  annotated_arg(const T& value, Given... /*annotations*/) noexcept : value_(value) {}
  template <class U, class Other, class... Given,
            std::enable_if_t<std::is_convertible_v<U, T>, int> = 0>
  explicit annotated_arg(const annotated_arg<U, Other>& other, Given... /*annotations*/) noexcept
      : value_(static_cast<U>(other)) {}

  SYCLEMU_INLINE operator T() const noexcept { return value_; }
  template <class U = T, std::enable_if_t<std::is_pointer_v<U>, int> = 0>
  SYCLEMU_INLINE U operator->() const noexcept {
    return value_;
  }
  template <class Index, class U = T>
  SYCLEMU_INLINE auto operator[](Index index) const -> decltype(std::declval<const U&>()[index]) {
    return value_[index];
  }

 private:
  T value_{};
};

template <class T, class... Given>
annotated_arg(T, Given...) -> annotated_arg<T, detail::Merged<Given...>>;
template <class T, class Old, class... Given>
annotated_arg(annotated_arg<T, Old>, Given...) -> annotated_arg<T, detail::Merged<Old, Given...>>;

}  // namespace sycl::ext::oneapi::experimental
