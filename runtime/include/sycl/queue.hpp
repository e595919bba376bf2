#pragma once

#include <memory>
#include <optional>
#include <sycl/context.hpp>
#include <sycl/detail/function_ref.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/handler.hpp>
#include <sycl/properties/queue_properties.hpp>
#include <type_traits>
#include <vector>

namespace sycl {

class queue : public detail::Handle<queue, std::shared_ptr<detail::runtime::Queue>>,
              public detail::HasBackendInfo<queue>,
              public detail::HasProperties<queue>,
              public detail::DeviceGlobalCopies<queue, detail::Events> {
  using Events = detail::Events;
  template <class T>
  using IfNotEvents = std::enable_if_t<!std::is_convertible_v<T, Events>, int>;
  // Tested first, so that a generic async handler is never tried as a selector.
  template <class T>
  using IfContext = std::enable_if_t<std::is_convertible_v<T, context>, int>;

 public:
  queue();
  explicit queue(const property_list& properties);
  explicit queue(const async_handler& handler, const property_list& properties = {});
  explicit queue(const device& dev, const property_list& properties = {});
  explicit queue(const device& dev, const async_handler& handler,
                 const property_list& properties = {});
  explicit queue(const context& ctx, const device& dev, const property_list& properties = {});
  explicit queue(const context& ctx, const device& dev, const async_handler& handler,
                 const property_list& properties = {});

  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const Selector& selector, const property_list& properties = {})
      : queue(device(selector), properties) {}
  template <class Selector, detail::IfSelector<Selector> = 0>
  explicit queue(const Selector& selector, const async_handler& handler,
                 const property_list& properties = {})
      : queue(device(selector), handler, properties) {}
  template <class Context, class Selector, IfContext<Context> = 0, detail::IfSelector<Selector> = 0>
  explicit queue(const Context& ctx, const Selector& selector, const property_list& properties = {})
      : queue(ctx, device(selector), properties) {}
  template <class Context, class Selector, IfContext<Context> = 0, detail::IfSelector<Selector> = 0>
  explicit queue(const Context& ctx, const Selector& selector, const async_handler& handler,
                 const property_list& properties = {})
      : queue(ctx, device(selector), handler, properties) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;

  template <class Param>
  typename Param::return_type get_info() const {
    return Param::Query(*this);
  }

  template <class CommandGroupFunction>
  event submit(CommandGroupFunction cgf) {
    return Submit({}, [&cgf](handler& cgh) { cgf(cgh); });
  }
  // A failed submission is not tried again on the second queue.
  template <class CommandGroupFunction>
  event submit(CommandGroupFunction cgf, const queue&) {
    return submit(std::move(cgf));
  }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  // Whether every command is complete.
  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  // Commands proceed without being flushed.
  void khr_flush() const {}
  void ext_oneapi_prod() {}

  // For in-order queues. The next command also waits for an external event.
  std::optional<event> ext_oneapi_get_last_event() const;
  void ext_oneapi_set_external_event(const event& external);

  ext::oneapi::experimental::queue_state ext_oneapi_get_state() const;
  detail::ModifiableGraph ext_oneapi_get_graph() const;
  event ext_oneapi_graph(const detail::ExecutableGraph& graph, Events after = {});

  // Shortcuts for a command group of one action. Events is one event or a list of them.
  template <class Name = detail::Unnamed, class First, class... Rest, IfNotEvents<First> = 0>
  event single_task(const First& first, const Rest&... rest) {
    return single_task<Name>(Events(), first, rest...);
  }
  template <class Name = detail::Unnamed, class... Rest>
  event single_task(Events after, const Rest&... rest) {
    return Submit(after, [&](handler& cgh) { cgh.single_task<Name>(rest...); });
  }

#define SYCLEMU_PARALLEL_FOR(Range, ...)                                                    \
  template <class Name = detail::Unnamed, __VA_ARGS__, class First, IfNotEvents<First> = 0> \
  event parallel_for(Range size, First&& first, Rest&&... rest) {                           \
    return Submit({}, [&](handler& cgh) { cgh.parallel_for<Name>(size, first, rest...); }); \
  }                                                                                         \
  template <class Name = detail::Unnamed, __VA_ARGS__>                                      \
  event parallel_for(Range size, Events after, Rest&&... rest) {                            \
    return Submit(after, [&](handler& cgh) { cgh.parallel_for<Name>(size, rest...); });     \
  }
  SYCLEMU_PARALLEL_FOR(range<1>, class... Rest)
  SYCLEMU_PARALLEL_FOR(range<2>, class... Rest)
  SYCLEMU_PARALLEL_FOR(range<3>, class... Rest)
  SYCLEMU_PARALLEL_FOR(nd_range<D>, int D, class... Rest)
#undef SYCLEMU_PARALLEL_FOR

  using DeviceGlobalCopies::copy;
  using DeviceGlobalCopies::memcpy;

  event memcpy(void* dest, const void* src, size_t bytes, Events after = {});
  event memset(void* ptr, int value, size_t bytes, Events after = {});
  event prefetch(const void* ptr, size_t bytes, Events after = {});
  event mem_advise(const void* ptr, size_t bytes, int advice, Events after = {});
  template <class T>
  event copy(const T* src, T* dest, size_t count, Events after = {}) {
    return ext_oneapi_copy2d(src, count, dest, count, count, 1, after);
  }
  template <class T>
  event fill(void* ptr, const T& pattern, size_t count, Events after = {}) {
    return ext_oneapi_fill2d(ptr, count, pattern, count, 1, after);
  }

  event ext_oneapi_memcpy2d(void* dest, size_t dest_pitch, const void* src, size_t src_pitch,
                            size_t width, size_t height, Events after = {});
  event ext_oneapi_memset2d(void* dest, size_t dest_pitch, int value, size_t width, size_t height,
                            Events after = {});
  template <class T>
  event ext_oneapi_copy2d(const T* src, size_t src_pitch, T* dest, size_t dest_pitch, size_t width,
                          size_t height, Events after = {}) {
    return Submit(after, [&](handler& cgh) {
      cgh.ext_oneapi_copy2d(src, src_pitch, dest, dest_pitch, width, height);
    });
  }
  template <class T>
  event ext_oneapi_fill2d(void* dest, size_t dest_pitch, const T& pattern, size_t width,
                          size_t height, Events after = {}) {
    return Submit(after, [&](handler& cgh) {
      cgh.ext_oneapi_fill2d(dest, dest_pitch, pattern, width, height);
    });
  }

  // For placeholder accessors, in each of the handler's forms.
  template <class Source, class Destination,
            std::enable_if_t<std::is_copy_constructible_v<Source> &&
                                 std::is_copy_constructible_v<Destination>,
                             int> = 0>
  event copy(Source src, Destination dest) {
    return Submit({}, [&](handler& cgh) { cgh.copy(src, dest); });
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  event fill(SYCLEMU_ACCESSOR(1) dest, const T1& value) {
    return Submit({}, [&](handler& cgh) { cgh.fill(dest, value); });
  }
  template <SYCLEMU_ACCESSOR_PARAMETERS(1)>
  event update_host(SYCLEMU_ACCESSOR(1) acc) {
    return Submit({}, [&](handler& cgh) { cgh.update_host(acc); });
  }

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(const std::vector<event>& events);

 private:
  friend struct detail::Internal;
  friend class detail::HasProperties<queue>;

  const property_list& Properties() const;
  event Submit(Events after, detail::FunctionRef<void(handler&)> record);
};

}  // namespace sycl

template <>
struct std::hash<sycl::queue> : sycl::detail::HandleHash {};
