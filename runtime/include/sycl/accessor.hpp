#pragma once

#include <sycl/atomic.hpp>
#include <sycl/detail/buffer_accessor.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <class DataT, int Dimensions, access_mode AccessMode, target AccessTarget,
          access::placeholder IsPlaceholder, class PropertyListT>
class accessor : public detail::BufferAccessor<
                     accessor<DataT, Dimensions, AccessMode, AccessTarget, IsPlaceholder>, DataT,
                     Dimensions, AccessMode, AccessTarget> {
  using Base = detail::BufferAccessor<accessor, DataT, Dimensions, AccessMode, AccessTarget>;

  static_assert(std::is_same_v<PropertyListT, ext::oneapi::accessor_property_list<>>,
                "compile-time accessor properties are not supported");
  static_assert(AccessTarget < target::image, "images are not supported");

  static constexpr bool kOnHost =
      AccessTarget == target::host_task || AccessTarget == target::host_buffer;
  static constexpr bool kConstant = AccessTarget == target::constant_buffer;

 public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<std::conditional_t<kConstant, DataT, typename Base::value_type>,
                                 kConstant ? access::address_space::constant_space
                                           : access::address_space::global_space,
                                 IsDecorated>;

  using Base::Base;
  accessor() = default;

  template <class T, access_mode Mode,
            std::enable_if_t<detail::kConvertsToReadOnly<T, Mode, DataT, AccessMode>, int> = 0>
  accessor(const accessor<T, Dimensions, Mode, AccessTarget, IsPlaceholder>& other)
      : Base(detail::Internal::Impl(other)) {}

  SYCLEMU_ASSIGN_ELEMENT(accessor,
                         AccessMode != access_mode::read && AccessMode != access_mode::atomic)

  bool is_placeholder() const { return this->impl_.binding.placeholder; }

  // Both give the start of the buffer, whatever the accessor's offset.
  template <access::decorated IsDecorated>
  SYCLEMU_INLINE accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    using Pointee = std::conditional_t<kConstant, DataT, typename Base::value_type>;
    return accessor_ptr<IsDecorated>(static_cast<Pointee*>(this->impl_.binding.Data()));
  }
  SYCLEMU_INLINE auto get_pointer() const noexcept {
    if constexpr (kOnHost) {
      return this->Data();
    } else {
      return get_multi_ptr<access::decorated::legacy>();
    }
  }
};

#define SYCLEMU_DEDUCE(...)                         \
  template <class T, int D, class A, class... Rest> \
  accessor(buffer<T, D, A>&, __VA_ARGS__)           \
      ->accessor<T, D, detail::Deduced<T, Rest...>::kMode, detail::Deduced<T, Rest...>::kTarget>
SYCLEMU_DEDUCE(const Rest&...);
SYCLEMU_DEDUCE(detail::BracedRange<D>, const Rest&...);
SYCLEMU_DEDUCE(detail::BracedRange<D>, detail::BracedId<D>, const Rest&...);
SYCLEMU_DEDUCE(const handler&, detail::BracedRange<D>, const Rest&...);
SYCLEMU_DEDUCE(const handler&, detail::BracedRange<D>, detail::BracedId<D>, const Rest&...);
#undef SYCLEMU_DEDUCE

template <class T, int Dimensions, class AllocatorT>
template <class... Args>
auto buffer<T, Dimensions, AllocatorT>::get_access(Args&&... args) {
  return accessor(*this, args...);
}

}  // namespace sycl

template <class DataT, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
struct std::hash<sycl::accessor<DataT, Dimensions, Mode, Target, IsPlaceholder>>
    : sycl::detail::AccessorHash {};
