#pragma once

#include <mutex>
#include <sycl/context.hpp>
#include <sycl/property_list.hpp>

namespace sycl {
namespace property::buffer {

struct use_host_ptr : detail::Property<detail::PropertyKey::kUseHostPtr> {};

class use_mutex : public detail::Property<detail::PropertyKey::kUseMutex> {
 public:
  use_mutex(std::mutex& mutex) : mutex_(&mutex) {}
  std::mutex* get_mutex_ptr() const { return mutex_; }

 private:
  std::mutex* mutex_;
};

class context_bound : public detail::Property<detail::PropertyKey::kContextBound> {
 public:
  context_bound(context bound) : context_(std::move(bound)) {}
  context get_context() const { return context_; }

 private:
  context context_;
};

}  // namespace property::buffer

template <class T, int Dimensions, class AllocatorT>
class buffer;

template <class T, int D, class A>
struct is_property_of<property::buffer::use_host_ptr, buffer<T, D, A>> : std::true_type {};
template <class T, int D, class A>
struct is_property_of<property::buffer::use_mutex, buffer<T, D, A>> : std::true_type {};
template <class T, int D, class A>
struct is_property_of<property::buffer::context_bound, buffer<T, D, A>> : std::true_type {};

}  // namespace sycl
