#pragma once

#include <sycl/detail/accessor_base.hpp>

namespace sycl {
namespace detail {

template <class Derived, class DataT, int Dimensions, access_mode Mode>
class LocalAccessor
    : public AccessorBase<Derived, LocalBinding, LocalShape<kShapeDimensions<Dimensions>>, DataT,
                          Dimensions, Mode> {
  static constexpr int kD = kShapeDimensions<Dimensions>;
  using Base = AccessorBase<Derived, LocalBinding, LocalShape<kD>, DataT, Dimensions, Mode>;

 public:
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<DataT, access::address_space::local_space, IsDecorated>;

  LocalAccessor() = default;

  template <int D = Dimensions, std::enable_if_t<D == 0, int> = 0>
  LocalAccessor(handler& cgh, const property_list& = {}) : Base(Make(range<1>(1), cgh)) {}
  template <int D = Dimensions, std::enable_if_t<(D > 0), int> = 0>
  LocalAccessor(range<kD> size, handler& cgh, const property_list& = {}) : Base(Make(size, cgh)) {}

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->Data());
  }
  accessor_ptr<access::decorated::legacy> get_pointer() const noexcept {
    return get_multi_ptr<access::decorated::legacy>();
  }

 protected:
  explicit LocalAccessor(typename Base::State state) : Base(state) {}

 private:
  static typename Base::State Make(const range<kD>& size, handler& cgh) {
    return {BindLocal(cgh, ToExtent(size), sizeof(DataT), alignof(DataT)), {size}};
  }
};

}  // namespace detail

template <class DataT, int Dimensions>
class local_accessor : public detail::LocalAccessor<local_accessor<DataT, Dimensions>, DataT,
                                                    Dimensions, detail::kDefaultMode<DataT>> {
  using Base =
      detail::LocalAccessor<local_accessor, DataT, Dimensions, detail::kDefaultMode<DataT>>;

 public:
  using Base::Base;
  local_accessor() = default;

  template <class T, std::enable_if_t<std::is_same_v<const T, DataT>, int> = 0>
  local_accessor(const local_accessor<T, Dimensions>& other)
      : Base(detail::Internal::Impl(other)) {}

  SYCLEMU_ASSIGN_ELEMENT(local_accessor, !std::is_const_v<DataT>)
};

// SYCL 1.2.1's spelling.
template <class DataT, int Dimensions, access_mode Mode, access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, Mode, target::local, IsPlaceholder>
    : public detail::LocalAccessor<accessor<DataT, Dimensions, Mode, target::local, IsPlaceholder>,
                                   DataT, Dimensions, Mode> {
 public:
  using detail::LocalAccessor<accessor, DataT, Dimensions, Mode>::LocalAccessor;

  SYCLEMU_ASSIGN_ELEMENT(accessor, Mode == access_mode::read_write)
};

}  // namespace sycl

template <class DataT, int Dimensions>
struct std::hash<sycl::local_accessor<DataT, Dimensions>> : sycl::detail::AccessorHash {};
