#pragma once

#include <sycl/detail/buffer_accessor.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <class DataT, int Dimensions, access_mode AccessMode>
class host_accessor
    : public detail::BufferAccessor<host_accessor<DataT, Dimensions, AccessMode>, DataT, Dimensions,
                                    AccessMode, target::host_buffer> {
  using Base =
      detail::BufferAccessor<host_accessor, DataT, Dimensions, AccessMode, target::host_buffer>;

 public:
  using Base::Base;
  host_accessor() = default;

  template <class T, access_mode Mode,
            std::enable_if_t<detail::kConvertsToReadOnly<T, Mode, DataT, AccessMode>, int> = 0>
  host_accessor(const host_accessor<T, Dimensions, Mode>& other)
      : Base(detail::Internal::Impl(other)) {}

  SYCLEMU_ASSIGN_ELEMENT(host_accessor, AccessMode != access_mode::read)

  // The start of the buffer, whatever the accessor's offset.
  typename Base::value_type* get_pointer() const noexcept { return this->Data(); }
  // Not in SYCL, but DPC++ has it.
  template <access::decorated IsDecorated>
  global_ptr<typename Base::value_type, IsDecorated> get_multi_ptr() const noexcept {
    return global_ptr<typename Base::value_type, IsDecorated>(get_pointer());
  }
};

#define SYCLEMU_DEDUCE(...)                         \
  template <class T, int D, class A, class... Rest> \
  host_accessor(buffer<T, D, A>&, __VA_ARGS__)      \
      ->host_accessor<T, D, detail::Deduced<T, Rest...>::kMode>
SYCLEMU_DEDUCE(const Rest&...);
SYCLEMU_DEDUCE(detail::BracedRange<D>, const Rest&...);
SYCLEMU_DEDUCE(detail::BracedRange<D>, detail::BracedId<D>, const Rest&...);
#undef SYCLEMU_DEDUCE

template <class T, int Dimensions, class AllocatorT>
template <class... Args>
auto buffer<T, Dimensions, AllocatorT>::get_host_access(Args&&... args) {
  return host_accessor(*this, args...);
}

}  // namespace sycl

template <class DataT, int Dimensions, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<DataT, Dimensions, Mode>> : sycl::detail::AccessorHash {};
