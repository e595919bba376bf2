// Calls an ESIMD function from an ordinary kernel, once for a whole sub-group.
#pragma once

#include <cstddef>
#include <cstdint>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <sycl/ext/oneapi/experimental/uniform.hpp>
#include <sycl/sub_group.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

#include "runtime/intrinsics/work_item.h"

#define SYCL_EXT_ONEAPI_INVOKE_SIMD 1

// The calling convention that a GPU needs of the callee. It means nothing here.
#define __regcall  // NOLINT(bugprone-reserved-identifier)

namespace sycl::ext::oneapi::experimental {

// The callee's view of one value for each work-item. It converts to and from ESIMD's simd.
template <class T, int N>
class simd : public intel::esimd::simd<T, N> {
 public:
  using intel::esimd::simd<T, N>::simd;
  simd() = default;
  simd(const intel::esimd::simd<T, N>& lanes) : intel::esimd::simd<T, N>(lanes) {}

  static constexpr size_t size() { return N; }
};

template <class T, int N>
class simd_mask : public intel::esimd::simd_mask<N> {
 public:
  simd_mask() = default;
  simd_mask(const intel::esimd::simd_mask<N>& lanes) : intel::esimd::simd_mask<N>(lanes) {}

  static constexpr size_t size() { return N; }
};

template <class T, int N>
int popcount(const simd_mask<T, N>& mask) {
  int count = 0;
  for (int i = 0; i < N; ++i) count += mask[i] != 0;
  return count;
}

namespace invoke_detail {

namespace intrinsics = syclemu::intrinsics;
using intel::esimd::detail::kIsVector;
using intel::esimd::detail::Lanes;
using intrinsics::CallSite;
using intrinsics::Members;

template <class T, int N>
using VectorOf =
    std::conditional_t<std::is_same_v<T, bool>, intel::esimd::simd_mask<N>, simd<T, N>>;

// Gather turns the work-items' arguments into the callee's.
template <int N, class T>
T Gather(uniform<T> argument, CallSite /*site*/) {
  return argument;
}

template <int N, class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
VectorOf<T, N> Gather(T argument, CallSite site) {
  using Vector = VectorOf<T, N>;
  using Element = typename Vector::element_type;
  using Bits = intel::esimd::simd<intel::esimd::detail::uint_type_t<sizeof(Element)>, N>;
  Bits mine = 0;
  mine.template bit_cast_view<Element>()[static_cast<int>(intrinsics::SubGroupLane())] = argument;
  const auto combine = [](const Bits& a, const Bits& b) -> Bits { return a | b; };
  return __builtin_bit_cast(Vector, intrinsics::Reduce(Members::SubGroup(), mine, combine, site));
}

template <int N, class... T>
auto Gather(const std::tuple<T...>& arguments, CallSite site) {
  return std::apply([&](const T&... each) { return std::tuple{Gather<N>(each, site)...}; },
                    arguments);
}

// Scatter turns the callee's result, which only the first work-item has, into each work-item's.
template <class T>
auto Scatter(const T& result, CallSite site) {
  const T shared = intrinsics::Shuffle(Members::SubGroup(), result, 0, site);
  if constexpr (!kIsVector<T>) {
    return uniform<T>(shared);
  } else if constexpr (intel::esimd::detail::Operand<T>::kIsMask) {
    return Lanes(shared)[intrinsics::SubGroupLane()] != 0;
  } else {
    return Lanes(shared)[intrinsics::SubGroupLane()];
  }
}

template <class... T>
auto Scatter(const std::tuple<T...>& results, CallSite site) {
  return std::apply([&](const T&... each) { return std::tuple{Scatter(each, site)...}; }, results);
}

template <class T>
struct WithoutUniform {
  using type = T;
};
template <class T>
struct WithoutUniform<uniform<T>> {
  using type = T;
};

template <class T>
inline constexpr bool kIsUniform = !std::is_same_v<typename WithoutUniform<T>::type, T>;

template <int N, class Argument>
using GatheredType = decltype(Gather<N>(std::declval<Argument>(), CallSite{}));

// The one sub-group size, from N down, whose vectors the callee takes, or 0.
template <int N, class Callee, class... Arguments>
constexpr int FindSize() {
  if constexpr (N == 0 || std::is_invocable_v<Callee, GatheredType<N == 0 ? 1 : N, Arguments>...>) {
    return N;
  } else {
    return FindSize<N / 2, Callee, Arguments...>();
  }
}

// Carries the caller's position, which cannot follow a parameter pack.
struct SubGroupAt {
  SubGroupAt(sub_group /*group*/, CallSite here = CallSite::Here()) : site(here) {}

  CallSite site;
};

}  // namespace invoke_detail

// The callee gets a simd for each number, a simd_mask for each bool and the bare value of each
// uniform. Its result comes back in the same way. All of the sub-group must make the call.
template <class Callee, class... Arguments>
auto invoke_simd(invoke_detail::SubGroupAt group, Callee&& callee, Arguments... arguments) {
  namespace intrinsics = syclemu::intrinsics;
  constexpr int kSize = invoke_detail::FindSize<32, Callee, Arguments...>();
  static_assert(kSize != 0, "invoke_simd: the callee takes these arguments at no sub-group size");
  using Result = typename invoke_detail::WithoutUniform<
      std::invoke_result_t<Callee, invoke_detail::GatheredType<kSize, Arguments>...>>::type;
  static_assert(!std::is_reference_v<Result>, "invoke_simd: the callee cannot return a reference");

  constexpr bool kAllUniform = (invoke_detail::kIsUniform<Arguments> && ...);
  constexpr int kResultSize =
      intel::esimd::detail::kLengthOf<std::conditional_t<std::is_void_v<Result>, int, Result>>;
  static_assert(kAllUniform || kResultSize == 0 || kResultSize == kSize,
                "invoke_simd: the callee's arguments and result have different lengths");
  constexpr uint32_t kLanes = kAllUniform ? kResultSize : kSize;
  if (kLanes != 0 && kLanes != intrinsics::SubGroupMaxSize()) {
    intrinsics::Fail(syclemu::ReportKind::kUnsupported,
                     "invoke_simd: the callee's vector length is not the sub-group's size; give "
                     "the kernel [[sycl::reqd_sub_group_size]]",
                     group.site);
  }

  // The first work-item runs the callee, which sees what the others wrote, and they what it writes.
  const auto members = intrinsics::Members::SubGroup();
  const std::tuple<invoke_detail::GatheredType<kSize, Arguments>...> gathered{
      invoke_detail::Gather<kSize>(arguments, group.site)...};
  // The device pass lets our own headers call through a pointer, but not the standard library's.
  const auto call = [&callee](const auto&... vectors) { return callee(vectors...); };
  intrinsics::Barrier(members, group.site);
  if constexpr (std::is_void_v<Result>) {
    if (intrinsics::SubGroupLane() == 0) std::apply(call, gathered);
    intrinsics::Barrier(members, group.site);
  } else {
    const Result result =
        intrinsics::SubGroupLane() == 0 ? Result(std::apply(call, gathered)) : Result();
    intrinsics::Barrier(members, group.site);
    return invoke_detail::Scatter(result, group.site);
  }
}

}  // namespace sycl::ext::oneapi::experimental
