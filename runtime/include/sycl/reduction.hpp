#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/reduction_kernels.hpp>
#include <sycl/device.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/handler.hpp>
#include <sycl/known_identity.hpp>
#include <sycl/property_list.hpp>
#include <sycl/sycl_span.hpp>
#include <type_traits>
#include <utility>

namespace sycl {

namespace property::reduction {
struct initialize_to_identity : detail::Property<detail::PropertyKey::kInitializeToIdentity> {};
}  // namespace property::reduction

namespace detail {

// `identity` is one value or none.
template <int Dimensions, size_t Count, class T, class Op, class... Identity>
auto MakeReduction(T* variables, Op op, const property_list& properties,
                   const Identity&... identity) {
  static_assert(Count != dynamic_extent, "The size of a reduction's span must be part of its type");
  constexpr bool kHasIdentity = sizeof...(Identity) == 1;
  if constexpr (!kHasIdentity && has_known_identity_v<Op, T>) {
    return MakeReduction<Dimensions, Count>(variables, op, properties,
                                            known_identity<Op, T>::value);
  } else {
    const bool overwrite = properties.has_property<property::reduction::initialize_to_identity>();
    if (overwrite && !kHasIdentity) {
      throw exception(errc::invalid,
                      "initialize_to_identity needs an identity, and this operation has no known "
                      "one: pass it to sycl::reduction");
    }
    return Reduction<T, Op, Dimensions, Count, kHasIdentity>{
        {op, identity...}, variables, overwrite};
  }
}

template <class T, int Dimensions, class Allocator>
T* OnlyElement(buffer<T, Dimensions, Allocator>& variable, handler& cgh) {
  if (variable.size() != 1) {
    throw exception(errc::invalid, "A reduction's buffer must have 1 element, and this one has " +
                                       std::to_string(variable.size()));
  }
  return accessor<T, Dimensions>(variable, cgh)
      .template get_multi_ptr<access::decorated::no>()
      .get();
}

// Keeps `reduction(variable, op, properties)` from being read as an identity and an operation.
template <class Op>
using IfOperation = std::enable_if_t<!std::is_convertible_v<Op, property_list>, int>;

template <class T>
using Undeduced = typename std::enable_if<true, T>::type;

}  // namespace detail

template <class T, class BinaryOperation>
auto reduction(T* variable, BinaryOperation op, const property_list& properties = {}) {
  return detail::MakeReduction<0, 1>(variable, op, properties);
}
template <class T, class BinaryOperation, detail::IfOperation<BinaryOperation> = 0>
auto reduction(T* variable, const detail::Undeduced<T>& identity, BinaryOperation op,
               const property_list& properties = {}) {
  return detail::MakeReduction<0, 1>(variable, op, properties, identity);
}

template <class T, size_t Extent, class BinaryOperation>
auto reduction(span<T, Extent> variables, BinaryOperation op,
               const property_list& properties = {}) {
  return detail::MakeReduction<1, Extent>(variables.data(), op, properties);
}
template <class T, size_t Extent, class BinaryOperation, detail::IfOperation<BinaryOperation> = 0>
auto reduction(span<T, Extent> variables, const detail::Undeduced<T>& identity, BinaryOperation op,
               const property_list& properties = {}) {
  return detail::MakeReduction<1, Extent>(variables.data(), op, properties, identity);
}

template <class T, int Dimensions, class Allocator, class BinaryOperation>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& cgh, BinaryOperation op,
               const property_list& properties = {}) {
  return sycl::reduction(detail::OnlyElement(variable, cgh), op, properties);
}
template <class T, int Dimensions, class Allocator, class BinaryOperation,
          detail::IfOperation<BinaryOperation> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& cgh,
               const detail::Undeduced<T>& identity, BinaryOperation op,
               const property_list& properties = {}) {
  return sycl::reduction(detail::OnlyElement(variable, cgh), identity, op, properties);
}

namespace detail {

template <class Reduction>
void LaunchFold(handler& cgh, const Reduction& reduction, size_t from, size_t to) {
  const FoldBody<Reduction> body = {reduction, from, to};
  LaunchFlat<FoldBody<Reduction>, AttributeList<>>(cgh, body,
                                                   range<2>(body.Rows(), Reduction::kCount));
}

template <class Reduction>
void FoldRows(handler& cgh, const Reduction& reduction, size_t rows) {
  constexpr size_t kRowsForOneItem = 256;
  while (rows > kRowsForOneItem) {
    const size_t fewer = (rows - 1) / kRowsForOneItem + 1;
    LaunchFold(cgh, reduction, std::exchange(rows, fewer), fewer);
  }
  LaunchFold(cgh, reduction, rows, 0);
}

template <class Reduction>
void AllocateRows(handler& cgh, Reduction& reduction, size_t rows) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(rows, sizeof(*reduction.rows) * Reduction::kCount, &bytes)) {
    bytes = SIZE_MAX;
  }
  if (bytes != 0)
    reduction.rows = static_cast<decltype(reduction.rows)>(AllocateScratch(cgh, bytes));
}

// The launch has only the workers' range, so it cannot apply its limit to this one.
template <int D>
size_t CountItems(const range<D>& size) {
  size_t items = 1;
  for (int d = 0; d < D; ++d) {
    if (__builtin_mul_overflow(items, size[d], &items)) items = SIZE_MAX;
  }
  if (items > PTRDIFF_MAX) {
    Throw(errc::nd_range, "A reduction's range has more work-items than the limit, 2^63 - 1");
  }
  return items;
}

// Enough to fill the device, and for long spans few enough that their rows stay small.
inline size_t CountWorkers(const handler& cgh, size_t items, size_t row_bytes) {
  constexpr size_t kAllRowsBytes = size_t{16} << 20;
  const size_t on_host = minimum<size_t>()(16 + items / 256, 256);
  const size_t wanted = DeviceOf(cgh).has(aspect::emulated) ? on_host : 65536;
  return minimum<size_t>()(minimum<size_t>()(items, wanted), kAllRowsBytes / (row_bytes + 1) + 1);
}

template <class Name, class Extra, int D, class Kernel, class... Reductions>
void LaunchWithReductions(handler& cgh, range<D> size, const Kernel& kernel,
                          Reductions... reductions) {
  if constexpr (sizeof...(Reductions) == 0) {
    LaunchCall<Name, Extra>(cgh, RangeBody<D, Kernel>{{kernel}, size}, size);
  } else {
    const size_t workers = CountWorkers(cgh, CountItems(size),
                                        (... + (sizeof(*reductions.rows) * Reductions::kCount)));
    (AllocateRows(cgh, reductions, workers), ...);
    using Body = RangeReductionBody<D, Kernel, Reductions...>;
    LaunchCall<Name, Extra>(cgh, Body{{kernel}, {{reductions}...}, size, workers},
                            range<1>(workers));
    (FoldRows(cgh, reductions, workers), ...);
  }
}

template <class Name, class Extra, int D, class Kernel, class... Reductions>
void LaunchWithReductions(handler& cgh, nd_range<D> size, const Kernel& kernel,
                          Reductions... reductions) {
  if constexpr (sizeof...(Reductions) == 0) {
    LaunchCall<Name, Extra>(cgh, NdRangeBody<D, Kernel>{{kernel}}, size);
  } else {
    using Body = NdRangeReductionBody<D, Kernel, Reductions...>;
    size =
        WithLocalRange<AttributeList<typename decltype(Body::call)::Attributes, Extra>>(cgh, size);
    // The launch itself refuses a group size of zero.
    const size_t group_size = size.get_local_range().size();
    const size_t groups = group_size == 0 ? 0 : size.get_global_range().size() / group_size;
    (AllocateRows(cgh, reductions, groups), ...);
    if (groups != 0) (LaunchFold(cgh, reductions, 0, groups), ...);
    LaunchCall<Name, Extra>(cgh, Body{{kernel}, {{reductions}...}}, size);
    (FoldRows(cgh, reductions, groups), ...);
  }
}

// The arguments are any kernel properties, then any reductions, then the kernel.
template <class Name>
struct ReductionLauncher {
  template <class Range, class First, class... Rest>
  static void Launch(handler& cgh, Range size, const First& first, const Rest&... rest) {
    if constexpr (ext::oneapi::experimental::is_property_list_v<First>) {
      KernelFirst<PropertyAttributes<First>, sizeof...(Rest) - 1>(cgh, size, rest...);
    } else {
      KernelFirst<AttributeList<>, sizeof...(Rest)>(cgh, size, first, rest...);
    }
  }

  // Moves `Count` arguments from the front to the back.
  template <class Extra, size_t Count, class Range, class First, class... Rest>
  static void KernelFirst(handler& cgh, Range size, const First& first, const Rest&... rest) {
    if constexpr (Count == 0) {
      LaunchWithReductions<Name, Extra>(cgh, size, first, rest...);
    } else {
      KernelFirst<Extra, Count - 1>(cgh, size, rest..., first);
    }
  }
};

}  // namespace detail
}  // namespace sycl
