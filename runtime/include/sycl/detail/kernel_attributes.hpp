// How a kernel's attributes reach the library: syclemu-c++ gives the kernel object a member
// `AttributeList<...> syclemu_attributes(ARGS) const` beside the call operator that takes ARGS.
// A derived class that declares call operators gains `using syclemu_inherited = void(BASE*...)`,
// which names the bases in its `using BASE::operator()`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/detail/attribute_macros.hpp>
#include <sycl/detail/required_aspects.hpp>
#include <type_traits>
#include <utility>

#include "runtime/backend/kernel.h"

// The device pass defines its own.
#ifndef SYCL_EXTERNAL
#define SYCL_EXTERNAL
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

// A call operator cannot take the arguments.
struct NotCalled {};

template <class Kernel, class... Args>
auto OwnAttributes(int)
    -> decltype(std::declval<const Kernel&>().syclemu_attributes(std::declval<Args>()...));
template <class Kernel, class... Args>
NotCalled OwnAttributes(...);

// Which of several call operators wins is not known here, so all that could must agree.
template <class... Lists>
struct Agreed {
  using type = AttributeList<>;
};
template <class... Rest>
struct Agreed<NotCalled, Rest...> : Agreed<Rest...> {};
template <class First, class... Rest>
struct Agreed<First, Rest...> {
  template <class List>
  using Normal = std::conditional_t<std::is_pointer_v<List>, AttributeList<>, List>;
  using type = Normal<First>;
  static_assert(
      ((std::is_same_v<Rest, NotCalled> || std::is_same_v<Normal<Rest>, type>) && ...),
      "with `using Base::operator()`, several call operators with different attributes can take "
      "this kernel's arguments: launch a lambda that has the attributes and calls the functor");
};

template <class Kernel, class Inherited, class... Args>
struct FindAttributes : Agreed<decltype(OwnAttributes<Kernel, Args...>(0))> {};

template <class Kernel>
auto InheritedBy(int) -> typename Kernel::syclemu_inherited*;
template <class Kernel>
void InheritedBy(...);

template <class Kernel, class... Args>
using CallAttributes =
    typename FindAttributes<Kernel, decltype(InheritedBy<Kernel>(0)), Args...>::type;

// Asking whether a generic call operator can be called compiles its body. So that is asked only
// where some attribute is at stake.
template <bool kAtStake, class Base, class... Args>
using InheritedAttributes = std::conditional_t<
    std::conjunction_v<std::bool_constant<kAtStake>, std::is_invocable<const Base&, Args...>>,
    CallAttributes<Base, Args...>, NotCalled>;

template <class Kernel, class... Bases, class... Args>
struct FindAttributes<Kernel, void (*)(Bases*...), Args...> {
  using Own = decltype(OwnAttributes<Kernel, Args...>(0));
  static constexpr bool kAtStake =
      !(std::is_same_v<typename Agreed<Own>::type, AttributeList<>> && ... &&
        std::is_same_v<CallAttributes<Bases, Args...>, AttributeList<>>);
  using type = typename Agreed<Own, InheritedAttributes<kAtStake, Bases, Args...>...>::type;
};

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
using AttributesOf =
    AttributeList<CallAttributes<Kernel, Args...>, decltype(FindProperties<Kernel>(0))>;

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

// Whether the attributes `Defined` add nothing to `Declared`.
template <class Declared, class Defined>
constexpr bool Covers() {
  const auto declared = Agreed<Declared>::type::Get();
  auto both = declared;
  Defined::Apply(both);
  bool same = both.sub_group_size == declared.sub_group_size && both.aspects == declared.aspects &&
              both.explicit_simd == declared.explicit_simd &&
              both.work_group_dimensions == declared.work_group_dimensions;
  for (int axis = 0; axis < 3; ++axis) {
    same = same && both.work_group_size[axis] == declared.work_group_size[axis];
  }
  return same || std::is_same_v<Declared, NotCalled>;
}

template <class Functor, class Signature, class Defined>
inline constexpr bool kOverloadDeclares = true;
template <class Functor, class... Args, class Defined>
inline constexpr bool kOverloadDeclares<Functor, void(Args...), Defined> =
    Covers<decltype(OwnAttributes<Functor, Args...>(0)), Defined>();

// For a call operator that is defined outside its class, with the attributes `Defined`. Signature
// is void if the parameters cannot be spelt as a type.
template <class Functor, class Signature, class Defined, class = void>
inline constexpr bool kDeclaresAttributes = false;
template <class Functor, class Signature, class Defined>
inline constexpr bool
    kDeclaresAttributes<Functor&, Signature, Defined, typename Functor::syclemu_has_attributes> =
        kOverloadDeclares<Functor, Signature, Defined>;

}  // namespace sycl::detail
