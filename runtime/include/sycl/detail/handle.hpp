// SYCL's common reference semantics: copies share one implementation, which is their identity.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <sycl/detail/internal.hpp>

namespace syclemu::backend {
class Event;
}  // namespace syclemu::backend

namespace syclemu::runtime {
class Buffer;
class CommandGroup;
class Context;
class Queue;
struct Device;
struct Platform;
}  // namespace syclemu::runtime

namespace sycl {

class context;
class device;
class event;
class handler;
class platform;
class queue;

namespace detail {

namespace runtime = ::syclemu::runtime;

template <class Derived, class Pointer>
class Handle {
 public:
  friend bool operator==(const Derived& a, const Derived& b) { return a.impl_ == b.impl_; }
  friend bool operator!=(const Derived& a, const Derived& b) { return a.impl_ != b.impl_; }

 protected:
  friend struct Internal;

  explicit Handle(Pointer impl) : impl_(std::move(impl)) {}

  Pointer impl_;
};

// The base of std::hash for each such class.
struct HandleHash {
  template <class Derived, class Pointer>
  size_t operator()(const Handle<Derived, Pointer>& object) const {
    return std::hash<Pointer>()(Internal::Impl(object));
  }
};

// Marks the constructors that wrap an implementation, so that no user's argument list finds them.
struct FromImpl {
  explicit FromImpl() = default;
};

template <class T, class Pointer>
T Wrap(Pointer impl) {
  return Internal::Make<T>(FromImpl(), std::move(impl));
}

}  // namespace detail
}  // namespace sycl
