#pragma once

#include <initializer_list>
#include <memory>
#include <sycl/backend_types.hpp>
#include <sycl/detail/backend_info.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/info/info_desc.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

class event : public detail::Handle<event, std::shared_ptr<syclemu::backend::Event>>,
              public detail::HasBackendInfo<event> {
 public:
  // An event that is already complete.
  event();

  backend get_backend() const noexcept;

  // The unfinished events that this one waits for directly.
  std::vector<event> get_wait_list();

  void wait();
  static void wait(const std::vector<event>& events);
  void wait_and_throw();
  static void wait_and_throw(const std::vector<event>& events);

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }
  template <class Param>
  typename Param::return_type get_profiling_info() const {
    return Param::Query(*this);
  }

 private:
  friend struct detail::Internal;
  event(detail::FromImpl, std::shared_ptr<syclemu::backend::Event> impl);
};

namespace detail {

// A parameter that takes no event, one, a vector or a braced list. It does not own them.
class Events {
 public:
  Events() = default;
  Events(const event& one) : begin_(&one), end_(&one + 1) {}
  // For what converts to an event, such as oneDPL's futures. `room` lasts as long as the call does.
  template <class T, std::enable_if_t<std::is_convertible_v<const T&, event>, int> = 0>
  Events(const T& source, event&& room = {}) : begin_(&room), end_(&room + 1) {
    room = source;
  }
  Events(const std::vector<event>& all);
  Events(std::initializer_list<event> all);

  const event* begin() const { return begin_; }
  const event* end() const { return end_; }

 private:
  const event* begin_ = nullptr;
  const event* end_ = nullptr;
};

}  // namespace detail
}  // namespace sycl

template <>
struct std::hash<sycl::event> : sycl::detail::HandleHash {};
