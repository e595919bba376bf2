// How a kernel's attributes reach the library: syclemu-c++ gives the kernel object a member
// `AttributeList<...> syclemu_attributes(ARGS) const` beside the call operator that takes ARGS.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "runtime/backend/kernel.h"

// The device pass defines its own.
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
#endif

#ifdef SYCLEMU_REWRITES_ATTRIBUTES
#define SYCL_ESIMD_KERNEL __attribute__((sycl_explicit_simd))
#else
#define SYCL_ESIMD_KERNEL

// A stock compiler would ignore these attributes, and the kernel would give wrong answers.
// clang-format off
#define SYCLEMU_REFUSE_ATTRIBUTE _Pragma("GCC error \"this SYCL kernel attribute would be ignored: compile with syclemu-c++, or with Bazel's sycl_library, sycl_binary or sycl_test\"") syclemu_refused
// clang-format on
#define reqd_sub_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define intel_reqd_sub_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define reqd_work_group_size(...) SYCLEMU_REFUSE_ATTRIBUTE
#define device_has(...) SYCLEMU_REFUSE_ATTRIBUTE
#endif

namespace sycl::ext::oneapi::experimental {
template <class List>
class properties;
struct properties_tag {};
}  // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

template <uint32_t Size>
struct RequiredSubGroupSize {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.sub_group_size = Size; }
};

template <size_t... Sizes>
struct RequiredWorkGroupSize {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    int axis = to.work_group_dimensions = sizeof...(Sizes);
    ((to.work_group_size[--axis] = Sizes), ...);
  }
};

template <uint64_t Bits>
struct RequiredAspects {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.aspects |= Bits; }
};

template <class... Aspects>
constexpr uint64_t AspectBits(Aspects... aspects) {
  return (uint64_t{0} | ... | (uint64_t{1} << static_cast<int>(aspects)));
}

template <auto... Aspects>
using DeviceHas = RequiredAspects<AspectBits(Aspects...)>;

struct ExplicitSimd {
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) { to.explicit_simd = true; }
};

// A list is itself an attribute, so lists nest.
template <class... Attributes>
struct AttributeList {
  static constexpr void Apply([[maybe_unused]] syclemu::backend::KernelAttributes& to) {
    (Attributes::Apply(to), ...);
  }
  static constexpr syclemu::backend::KernelAttributes Get() {
    syclemu::backend::KernelAttributes all;
    Apply(all);
    return all;
  }
};

template <class Member, class Class>
Class OwnerOf(Member Class::*);

// Whether Kernel inherits the attributes of a call operator that its own one hides.
template <class Kernel, class Caller = decltype(OwnerOf(&Kernel::operator())),
          class Declarer = decltype(OwnerOf(&Kernel::syclemu_attributes))>
std::bool_constant<!std::is_base_of_v<Caller, Declarer> && std::is_base_of_v<Declarer, Caller>>
HidesAttributes(int);
template <class Kernel>
std::false_type HidesAttributes(...);

template <class Kernel, class... Args>
auto FindAttributes(std::enable_if_t<!decltype(HidesAttributes<Kernel>(0))::value, int>)
    -> decltype(std::declval<const Kernel&>().syclemu_attributes(std::declval<Args>()...));
template <class Kernel, class... Args>
AttributeList<> FindAttributes(...);

// What a kernel property, or a list of them, demands. kernel_properties/properties.hpp has the
// cases.
template <class Property>
struct PropertyAttributes : AttributeList<> {};

template <class Kernel>
auto FindProperties(int) -> PropertyAttributes<std::decay_t<
    decltype(std::declval<Kernel&>().get(ext::oneapi::experimental::properties_tag()))>>;
template <class Kernel>
AttributeList<> FindProperties(...);

// The attributes of the call operator of Kernel that takes Args, and the properties of Kernel.
template <class Kernel, class... Args>
using AttributesOf = AttributeList<decltype(FindAttributes<Kernel, Args...>(0)),
                                   decltype(FindProperties<Kernel>(0))>;

// The rest is what syclemu-c++ writes in place of an attribute.

// An attribute's arguments, of any integer types.
struct AttributeSizes {
  template <class... Sizes>
  constexpr explicit AttributeSizes(Sizes... all) : count(sizeof...(Sizes)), sizes{Clamp(all)...} {}
  template <class Size>
  static constexpr long long Clamp(Size size) {
    return size > Size{} && static_cast<long long>(size) < 0 ? INT64_MAX
                                                             : static_cast<long long>(size);
  }
  constexpr long long operator[](int index) const { return index < count ? sizes[index] : 1; }

  int count;
  long long sizes[3];
};

template <int Count, long long Size>
struct SubGroupSizeAttribute : RequiredSubGroupSize<static_cast<uint32_t>(Size)> {
  static_assert(Count == 1 && Size > 0 && Size <= UINT32_MAX,
                "reqd_sub_group_size takes one positive 32-bit size");
};

template <int Count, long long... Sizes>
struct WorkGroupSizeAttribute {
  static_assert(((Sizes > 0) && ...), "reqd_work_group_size takes positive sizes");
  static constexpr void Apply(syclemu::backend::KernelAttributes& to) {
    constexpr size_t kSizes[] = {static_cast<size_t>(Sizes)...};
    to.work_group_dimensions = Count;
    for (int axis = 0; axis < Count; ++axis) to.work_group_size[axis] = kSizes[Count - 1 - axis];
  }
};

template <class Lambda, class List>
struct Attributed : Lambda {
  template <class... Args>
  List syclemu_attributes(Args&&...) const {
    return {};
  }
};

template <class List, class Lambda>
constexpr Attributed<Lambda, List> WithAttributes(Lambda lambda) {
  return {static_cast<Lambda&&>(lambda)};
}

template <class Functor, class = void>
inline constexpr bool kDeclaresAttributes = false;
template <class Functor>
inline constexpr bool kDeclaresAttributes<Functor&, typename Functor::syclemu_has_attributes> =
    true;

}  // namespace sycl::detail
