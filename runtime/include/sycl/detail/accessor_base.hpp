// What every kind of accessor shares: sizes, subscripts, iterators and identity.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <sycl/access/access.hpp>
#include <sycl/detail/binding.hpp>
#include <sycl/detail/ranged_iterator.hpp>
#include <sycl/id.hpp>
#include <sycl/item.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/properties/accessor_properties.hpp>
#include <type_traits>

#ifdef SYCLEMU_CHECK
#include <sycl/detail/checked_subscript.hpp>
#endif

namespace sycl::detail {

// A zero-dimensional accessor is shaped as one element in one dimension.
template <int Dimensions>
inline constexpr int kShapeDimensions = Dimensions == 0 ? 1 : Dimensions;

// A box in a buffer.
template <int D>
struct BufferShape {
  static constexpr bool kContiguous = D == 1;

  SYCLEMU_INLINE const range<D>& Whole() const { return whole; }
  SYCLEMU_INLINE size_t Origin() const { return Linearize(offset, whole); }

  range<D> size;
  range<D> whole;
  id<D> offset;
};

// The whole of a local allocation.
template <int D>
struct LocalShape {
  static constexpr bool kContiguous = true;

  SYCLEMU_INLINE const range<D>& Whole() const { return size; }
  static SYCLEMU_INLINE size_t Origin() { return 0; }

  range<D> size;
};

// What the first subscripts of `a[i][j][k]` give. Element::At turns an address into the result.
template <class T, class Element, int Remaining>
struct Subscript {
  SYCLEMU_INLINE decltype(auto) operator[](size_t index) const {
    if constexpr (Remaining == 1) {
      return Element::At(first + index);
    } else {
      return Subscript<T, Element, 1>{first + index * row_length, row_length};
    }
  }

  T* first;
  size_t row_length;
};

struct PlainElement {
  template <class T>
  static SYCLEMU_INLINE T& At(T* address) {
    return *address;
  }
};

template <access::address_space Space>
struct AtomicElement {
  template <class T>
  static atomic<T, Space> At(T* address) {
    return atomic<T, Space>(multi_ptr<T, Space>(address));
  }
};

template <class Binding, class Shape>
struct AccessorState {
  Binding binding;
  Shape shape;
};

template <class Derived, class Binding, class Shape, class DataT, int Dimensions, access_mode Mode>
class AccessorBase {
  static_assert(Dimensions >= 0 && Dimensions <= 3, "an accessor has zero to three dimensions");
  static_assert(!std::is_const_v<DataT> || Mode == access_mode::read,
                "an accessor of const elements must have access_mode::read");

 protected:
  static constexpr int kD = kShapeDimensions<Dimensions>;
  static constexpr bool kAtomic = Mode == access_mode::atomic;
  using Element = std::conditional_t<kAtomic, AtomicElement<Binding::kSpace>, PlainElement>;
  template <class T>
  using Iterator = std::conditional_t<Shape::kContiguous, T*, RangedIterator<T, kD>>;

 public:
  using value_type = std::conditional_t<Mode == access_mode::read, const DataT, DataT>;
  using reference = value_type&;
  using const_reference = const DataT&;
  using iterator = Iterator<value_type>;
  using const_iterator = Iterator<const value_type>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = size_t;

 protected:
  using Result = std::conditional_t<kAtomic, atomic<DataT, Binding::kSpace>, reference>;

 public:
  void swap(Derived& other) { std::swap(impl_, static_cast<AccessorBase&>(other).impl_); }

  SYCLEMU_INLINE size_type size() const noexcept { return impl_.shape.size.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(DataT); }
  size_type max_size() const noexcept { return PTRDIFF_MAX / sizeof(DataT); }
  bool empty() const noexcept { return size() == 0; }
  size_t get_size() const noexcept { return byte_size(); }
  size_t get_count() const noexcept { return size(); }

  template <int D = Dimensions, std::enable_if_t<(D > 0), int> = 0>
  SYCLEMU_INLINE range<kD> get_range() const {
    return impl_.shape.size;
  }

  SYCLEMU_INLINE operator std::conditional_t<Dimensions == 0, Result, NoConversion>() const {
    static_assert(Dimensions == 0, "only a zero-dimensional accessor converts to its element");
    return Element::At(First());
  }

  template <int D = Dimensions, std::enable_if_t<(D > 0), int> = 0>
  SYCLEMU_INLINE Result operator[](id<kD> index) const {
#ifdef SYCLEMU_CHECK
    return Element::At(CheckedAddress(First(), index, impl_.shape.size, impl_.shape.Whole()));
#else
    return Element::At(First() + Linearize(index, impl_.shape.Whole()));
#endif
  }

  template <class Index,
            std::enable_if_t<(Dimensions > 0) && std::is_convertible_v<Index, size_t> &&
                                 !std::is_same_v<Index, id<kD>>,
                             int> = 0>
  SYCLEMU_INLINE decltype(auto) operator[](Index index) const {
    const auto position = static_cast<size_t>(index);
#ifdef SYCLEMU_CHECK
    if constexpr (Dimensions == 1) {
      return (*this)[id<1>(position)];
    } else {
      return CheckedSubscript<value_type, Element, kD, 1>{
          First(), FromAxes<id<kD>>(0, kD == 2 ? position : 0, position), impl_.shape.size,
          impl_.shape.Whole()};
    }
#else
    if constexpr (Dimensions == 1) {
      return Element::At(First() + position);
    } else {
      const range<kD>& whole = impl_.shape.Whole();
      const size_t stride = Dimensions == 2 ? whole[1] : whole[1] * whole[kD - 1];
      return Subscript<value_type, Element, kD - 1>{First() + position * stride, whole[kD - 1]};
    }
#endif
  }

  iterator begin() const noexcept {
    if constexpr (Shape::kContiguous) {
      return First();
    } else {
      return {First(), impl_.shape.size, impl_.shape.Whole()};
    }
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

  template <class Property>
  bool has_property() const noexcept {
    return std::is_same_v<Property, property::no_init> && impl_.binding.no_init;
  }
  template <class Property>
  Property get_property() const {
    return (impl_.binding.no_init ? property_list(no_init) : property_list())
        .template get_property<Property>();
  }

  friend bool operator==(const Derived& a, const Derived& b) {
    return a.impl_.binding.buffer == b.impl_.binding.buffer &&
           a.impl_.binding.serial == b.impl_.binding.serial;
  }
  friend bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }

 protected:
  friend struct Internal;
  using State = AccessorState<Binding, Shape>;

  AccessorBase() = default;
  explicit AccessorBase(State state) : impl_(std::move(state)) {}

  // The start of the whole allocation, and the first element in range.
  SYCLEMU_INLINE value_type* Data() const { return static_cast<value_type*>(impl_.binding.Data()); }
  SYCLEMU_INLINE value_type* First() const { return Data() + impl_.shape.Origin(); }

  State impl_;
};

// Assignment to the element of a zero-dimensional accessor. Each class needs its own operator=.
#define SYCLEMU_ASSIGN_ELEMENT(Class, writable)                                  \
  template <int D = Dimensions, std::enable_if_t<D == 0 && (writable), int> = 0> \
  const Class& operator=(const DataT& value) const {                             \
    *this->First() = value;                                                      \
    return *this;                                                                \
  }                                                                              \
  template <int D = Dimensions, std::enable_if_t<D == 0 && (writable), int> = 0> \
  const Class& operator=(DataT&& value) const {                                  \
    *this->First() = static_cast<DataT&&>(value);                                \
    return *this;                                                                \
  }

// Whether an accessor converts implicitly to another: only to a read-only one, from one that reads.
template <class From, access_mode FromMode, class To, access_mode ToMode>
inline constexpr bool kConvertsToReadOnly =
    std::is_same_v<const From, const To> && ToMode == access_mode::read &&
    (FromMode == access_mode::read || FromMode == access_mode::read_write);

struct AccessorHash {
  template <class Accessor>
  size_t operator()(const Accessor& object) const {
    return Internal::Impl(object).binding.buffer + Internal::Impl(object).binding.serial;
  }
};

}  // namespace sycl::detail
