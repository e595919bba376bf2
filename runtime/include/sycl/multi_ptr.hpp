// A pointer that names its address space. Every form holds a plain generic pointer, so a decorated
// pointer and a raw one have the same type.
#pragma once

#include <cstddef>
#include <iterator>
#include <sycl/access/access.hpp>
#include <type_traits>

#include "runtime/intrinsics/address_space.h"
#include "runtime/intrinsics/attributes.h"

namespace sycl {

using addrspace = access::address_space;
inline constexpr addrspace addrspace_global = addrspace::global_space;
inline constexpr addrspace addrspace_local = addrspace::local_space;
inline constexpr addrspace addrspace_private = addrspace::private_space;
inline constexpr addrspace addrspace_generic = addrspace::generic_space;

template <class T>
struct remove_decoration {
  using type = T;
};
template <class T>
using remove_decoration_t = typename remove_decoration<T>::type;

namespace detail {

constexpr bool IsGlobalSpace(addrspace space) {
  return space == addrspace::global_space || space == addrspace::ext_intel_global_device_space ||
         space == addrspace::ext_intel_global_host_space;
}

// Whether every address in `inner` is also one in `outer`.
constexpr bool SpaceContains(addrspace outer, addrspace inner) {
  return outer == inner || (outer == addrspace::global_space && IsGlobalSpace(inner)) ||
         (outer == addrspace::generic_space && inner != addrspace::constant_space);
}

constexpr bool SpaceHoldsTarget(addrspace space, target where) {
  if (where == target::constant_buffer) return space == addrspace::constant_space;
  if (where == target::local) return SpaceContains(space, addrspace::local_space);
  return where == target::device && (IsGlobalSpace(space) || space == addrspace::generic_space);
}

// Whether To is From or void, with at least From's qualifiers.
template <class From, class To>
inline constexpr bool kPointeeWidens =
    (std::is_void_v<To> || std::is_same_v<std::remove_cv_t<From>, std::remove_cv_t<To>>) &&
    std::is_convertible_v<From*, To*>;

template <class From, addrspace FromSpace, class To, addrspace ToSpace>
inline constexpr bool kPointerWidens =
    kPointeeWidens<From, To> && SpaceContains(ToSpace, FromSpace);

// Casts from void, and out of the generic space.
template <class From, addrspace FromSpace, class To, addrspace ToSpace>
inline constexpr bool kPointerNarrows =
    !kPointerWidens<From, FromSpace, To, ToSpace> && SpaceContains(FromSpace, ToSpace) &&
    (kPointeeWidens<From, To> ||
     (std::is_void_v<From> && (std::is_const_v<To> || !std::is_const_v<From>)));

template <class T, access_mode Mode>
using AccessedAs = std::conditional_t<Mode == access_mode::read, const T, T>;

}  // namespace detail

template <class ElementType, access::address_space Space, access::decorated DecorateAddress>
class multi_ptr {
  static constexpr bool kLegacy = DecorateAddress == access::decorated::legacy;

 public:
  static constexpr bool is_decorated = DecorateAddress == access::decorated::yes;
  static constexpr access::address_space address_space = Space;

  using value_type = ElementType;
  using pointer = ElementType*;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  // SYCL 1.2.1's names.
  using element_type = ElementType;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType*;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  constexpr multi_ptr() = default;
  constexpr multi_ptr(std::nullptr_t) {}

  template <bool Legacy = kLegacy, std::enable_if_t<Legacy, int> = 0>
  SYCLEMU_INLINE constexpr multi_ptr(pointer address) : address_(address) {}
  template <bool Legacy = kLegacy, std::enable_if_t<!Legacy, int> = 0>
  SYCLEMU_INLINE constexpr explicit multi_ptr(pointer address) : address_(address) {}

  template <class T, addrspace From, access::decorated D,
            std::enable_if_t<detail::kPointerWidens<T, From, ElementType, Space>, int> = 0>
  SYCLEMU_INLINE constexpr multi_ptr(const multi_ptr<T, From, D>& other) : address_(other.get()) {}
  template <class T, addrspace From, access::decorated D,
            std::enable_if_t<detail::kPointerNarrows<T, From, ElementType, Space>, int> = 0>
  SYCLEMU_INLINE constexpr explicit multi_ptr(const multi_ptr<T, From, D>& other)
      : address_(static_cast<pointer>(other.get())) {}

  // SYCL 1.2.1 let a read accessor give a pointer to non-const, as constant_ptr still does.
  template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder P,
            class Accessed = std::conditional_t<kLegacy || Target == target::constant_buffer, T,
                                                detail::AccessedAs<T, Mode>>,
            std::enable_if_t<detail::SpaceHoldsTarget(Space, Target) &&
                                 detail::kPointeeWidens<Accessed, ElementType>,
                             int> = 0>
  multi_ptr(const accessor<T, Dimensions, Mode, Target, P>& source)
      : address_(const_cast<T*>(source.template get_multi_ptr<access::decorated::no>().get())) {}

  template <class T, int Dimensions,
            std::enable_if_t<detail::kPointerWidens<T, addrspace::local_space, ElementType, Space>,
                             int> = 0>
  multi_ptr(const local_accessor<T, Dimensions>& source)
      : address_(source.template get_multi_ptr<access::decorated::no>().get()) {}

  SYCLEMU_INLINE constexpr reference operator[](difference_type i) const { return address_[i]; }
  SYCLEMU_INLINE constexpr reference operator*() const { return *address_; }
  SYCLEMU_INLINE constexpr pointer operator->() const { return address_; }
  SYCLEMU_INLINE constexpr pointer get() const { return address_; }
  SYCLEMU_INLINE constexpr pointer get_raw() const { return address_; }
  SYCLEMU_INLINE constexpr pointer get_decorated() const { return address_; }
  SYCLEMU_INLINE constexpr operator pointer() const { return address_; }

  // A hint, which neither backend needs.
  void prefetch(size_t /*count*/) const {}

  friend SYCLEMU_INLINE multi_ptr& operator+=(multi_ptr& p, difference_type n) {
    p.address_ += n;
    return p;
  }
  friend SYCLEMU_INLINE multi_ptr& operator-=(multi_ptr& p, difference_type n) { return p += -n; }
  friend SYCLEMU_INLINE multi_ptr& operator++(multi_ptr& p) { return p += 1; }
  friend SYCLEMU_INLINE multi_ptr& operator--(multi_ptr& p) { return p -= 1; }
  friend SYCLEMU_INLINE multi_ptr operator++(multi_ptr& p, int) { return multi_ptr(p.address_++); }
  friend SYCLEMU_INLINE multi_ptr operator--(multi_ptr& p, int) { return multi_ptr(p.address_--); }
  friend SYCLEMU_INLINE multi_ptr operator+(multi_ptr p, difference_type n) { return p += n; }
  friend SYCLEMU_INLINE multi_ptr operator+(difference_type n, multi_ptr p) { return p += n; }
  friend SYCLEMU_INLINE multi_ptr operator-(multi_ptr p, difference_type n) { return p -= n; }

 private:
  pointer address_ = nullptr;
};

#define SYCLEMU_COMPARISON(op)                                                                    \
  template <class T, addrspace S, access::decorated D, class U, addrspace R, access::decorated E> \
  constexpr bool operator op(const multi_ptr<T, S, D>& a, const multi_ptr<U, R, E>& b) {          \
    return a.get() op b.get();                                                                    \
  }                                                                                               \
  template <class T, addrspace S, access::decorated D>                                            \
  constexpr bool operator op(const multi_ptr<T, S, D>& a, std::nullptr_t) {                       \
    return a op multi_ptr<T, S, D>();                                                             \
  }                                                                                               \
  template <class T, addrspace S, access::decorated D>                                            \
  constexpr bool operator op(std::nullptr_t, const multi_ptr<T, S, D>& b) {                       \
    return multi_ptr<T, S, D>() op b;                                                             \
  }
SYCLEMU_COMPARISON(==)
SYCLEMU_COMPARISON(!=)
SYCLEMU_COMPARISON(<)
SYCLEMU_COMPARISON(>)
SYCLEMU_COMPARISON(<=)
SYCLEMU_COMPARISON(>=)
#undef SYCLEMU_COMPARISON

template <class T, int Dimensions, access_mode Mode, target Target, access::placeholder P>
multi_ptr(accessor<T, Dimensions, Mode, Target, P>)
    -> multi_ptr<detail::AccessedAs<T, Mode>,
                 Target == target::constant_buffer ? addrspace::constant_space
                 : Target == target::local         ? addrspace::local_space
                                                   : addrspace::global_space,
                 access::decorated::no>;

template <class T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>)
    -> multi_ptr<T, addrspace::local_space, access::decorated::no>;

template <class ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
SYCLEMU_INLINE multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType* address) {
  return multi_ptr<ElementType, Space, DecorateAddress>(address);
}

// Null for a global address cast to local, or the reverse. Private addresses are not checked.
template <access::address_space Space, access::decorated DecorateAddress, class ElementType>
SYCLEMU_INLINE multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(
    ElementType* address) {
  if constexpr (Space == addrspace::local_space) {
    if (!syclemu::intrinsics::MayBeLocal(address)) return nullptr;
  } else if constexpr (detail::IsGlobalSpace(Space)) {
    if (!syclemu::intrinsics::MayBeGlobal(address)) return nullptr;
  }
  return multi_ptr<ElementType, Space, DecorateAddress>(address);
}

template <class T, access::decorated IsDecorated = access::decorated::legacy>
using global_ptr = multi_ptr<T, addrspace::global_space, IsDecorated>;
template <class T>
using raw_global_ptr = global_ptr<T, access::decorated::no>;
template <class T>
using decorated_global_ptr = global_ptr<T, access::decorated::yes>;

template <class T, access::decorated IsDecorated = access::decorated::legacy>
using local_ptr = multi_ptr<T, addrspace::local_space, IsDecorated>;
template <class T>
using raw_local_ptr = local_ptr<T, access::decorated::no>;
template <class T>
using decorated_local_ptr = local_ptr<T, access::decorated::yes>;

template <class T, access::decorated IsDecorated = access::decorated::legacy>
using private_ptr = multi_ptr<T, addrspace::private_space, IsDecorated>;
template <class T>
using raw_private_ptr = private_ptr<T, access::decorated::no>;
template <class T>
using decorated_private_ptr = private_ptr<T, access::decorated::yes>;

template <class T, access::decorated IsDecorated = access::decorated::legacy>
using generic_ptr = multi_ptr<T, addrspace::generic_space, IsDecorated>;
template <class T>
using raw_generic_ptr = generic_ptr<T, access::decorated::no>;
template <class T>
using decorated_generic_ptr = generic_ptr<T, access::decorated::yes>;

template <class T>
using constant_ptr = multi_ptr<T, addrspace::constant_space, access::decorated::legacy>;

namespace ext::intel {
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using device_ptr = multi_ptr<T, addrspace::ext_intel_global_device_space, IsDecorated>;
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using host_ptr = multi_ptr<T, addrspace::ext_intel_global_host_space, IsDecorated>;
template <class T>
using raw_device_ptr = device_ptr<T, access::decorated::no>;
template <class T>
using decorated_device_ptr = device_ptr<T, access::decorated::yes>;
template <class T>
using raw_host_ptr = host_ptr<T, access::decorated::no>;
template <class T>
using decorated_host_ptr = host_ptr<T, access::decorated::yes>;
}  // namespace ext::intel

}  // namespace sycl
