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

// The values that were set are a table of 64-bit words. Each starts with the address of its
// specialization_id, by which the host knows it, the hash of its name, by which the device pass
// does, and its length in words. A zero address ends the table, and null is an empty one.
inline constexpr size_t kSpecializationHeadingWords = 3;

template <auto& Name>
struct SpecializationName {};

template <auto& Name>
constexpr uint64_t SpecializationNameHash() {
#ifdef SYCLEMU_HAS_DEVICE_PASS
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const char* c = __builtin_sycl_unique_stable_name(SpecializationName<Name>); *c != 0; ++c) {
    hash = (hash ^ static_cast<uint8_t>(*c)) * 0x100000001b3;
  }
  return hash | 1;
#else
  return 0;
#endif
}

struct SpecializationSetting {
  template <auto& Name>
  static SpecializationSetting Of(const SpecializationValue<Name>& value) {
    constexpr uint64_t kHash = SpecializationNameHash<Name>();
    return {reinterpret_cast<uintptr_t>(&Name), kHash, __builtin_addressof(value), sizeof(value)};
  }

  uint64_t address;
  uint64_t name_hash;
  const void* value;
  size_t size;
};

template <auto& Name>
SpecializationValue<Name> ReadSpecialization(const uint64_t* table) {
  SpecializationValue<Name> value = Internal::Impl(Name);
  for (; table != nullptr && table[0] != 0; table += kSpecializationHeadingWords + table[2]) {
#ifdef SYCLEMU_SPIRV
    constexpr uint64_t kHash = SpecializationNameHash<Name>();
    if (table[1] != kHash) continue;
#else
    if (table[0] != reinterpret_cast<uintptr_t>(&Name)) continue;
#endif
    __builtin_memcpy(static_cast<void*>(&value), table + kSpecializationHeadingWords,
                     sizeof(value));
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
