#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/detail/internal.hpp>
#include <type_traits>

namespace sycl {

template <class T>
class specialization_id {
 public:
  using value_type = T;

  template <class... Args, std::enable_if_t<std::is_constructible_v<T, Args...>, int> = 0>
  explicit constexpr specialization_id(Args&&... args) : impl_(static_cast<Args&&>(args)...) {}

  specialization_id(const specialization_id&) = delete;
  specialization_id(specialization_id&&) = delete;
  specialization_id& operator=(const specialization_id&) = delete;
  specialization_id& operator=(specialization_id&&) = delete;

 private:
  friend struct detail::Internal;

  T impl_;  // The default value.
};

namespace detail {

template <auto& Name>
using SpecializationValue = typename std::remove_reference_t<decltype(Name)>::value_type;

// A hash of the constant's qualified name, which the host and the device pass agree on.
template <auto& Name>
constexpr uint64_t SpecializationKey() {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const char c : __PRETTY_FUNCTION__) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
  return hash | 1;
}

// The values that were set, as 64-bit words: for each a key, its length in words, and its bytes.
// A zero key ends the table, and null is an empty one.
template <auto& Name>
SpecializationValue<Name> ReadSpecialization(const uint64_t* table) {
  constexpr uint64_t kKey = SpecializationKey<Name>();
  SpecializationValue<Name> value = Internal::Impl(Name);
  for (; table != nullptr && table[0] != 0; table += 2 + table[1]) {
    if (table[0] == kKey) __builtin_memcpy(static_cast<void*>(&value), table + 2, sizeof(value));
  }
  return value;
}

// Set as the program loads, for kernel bundles to answer from.
extern bool program_reads_constants;
template <auto& Name>
inline bool program_reads_constant = false;
template <auto& Name>
inline const bool kNotedAsRead = program_reads_constants = program_reads_constant<Name> = true;

}  // namespace detail

class kernel_handler {
 public:
  template <auto& SpecName>
  detail::SpecializationValue<SpecName> get_specialization_constant() const {
#ifndef __SYCL_DEVICE_ONLY__
    static_cast<void>(&detail::kNotedAsRead<SpecName>);
#endif
    return detail::ReadSpecialization<SpecName>(impl_);
  }

 private:
  friend struct detail::Internal;
  kernel_handler() = default;

  const uint64_t* impl_ = nullptr;
};

}  // namespace sycl
