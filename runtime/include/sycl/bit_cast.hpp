#pragma once

#include <type_traits>

#include "runtime/intrinsics/attributes.h"

namespace sycl {

// std::bit_cast, for C++17 too.
template <typename To, typename From,
          std::enable_if_t<sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
                               std::is_trivially_copyable_v<From>,
                           int> = 0>
SYCLEMU_INLINE constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

}  // namespace sycl
