#include "runtime/core/queue.h"

#include <algorithm>
#include <sycl/detail/native.hpp>
#include <sycl/queue.hpp>
#include <utility>

#include "runtime/core/command_group.h"
#include "runtime/core/errors.h"
#include "runtime/trace/timeline.h"

namespace syclemu::runtime {

Queue::Queue(std::shared_ptr<Context> context, const Device& device,
             const sycl::async_handler& handler, sycl::property_list properties)
    : context_(std::move(context)),
      device_(device),
      properties_(std::move(properties)),
      in_order_(properties_.has_property<sycl::property::queue::in_order>()) {
  context_->CheckContains(device);
  const bool profiling = properties_.has_property<sycl::property::queue::enable_profiling>();
  source_ = std::make_shared<EventSource>(device.platform->kind, profiling,
                                          handler ? handler : context_->handler());
  backend_queue_ = CallBackend([&] {
    trace::Timeline* const timeline = trace::ProcessTimeline();
    auto queue = device.backend->CreateQueue({profiling || timeline != nullptr, source_});
    if (timeline == nullptr) return queue;
    timeline_number_ = timeline->AddQueue(device.description().name, in_order_);
    return timeline->Watch(std::move(queue), timeline_number_);
  });
}

Queue::~Queue() {
  try {
    source_->Deliver();
  } catch (...) {
    EventSource::Print(std::current_exception());
  }
}

backend::EventPtr Queue::Submit(CommandGroup& group) {
  group.Close();
  const std::lock_guard lock(mutex_);
  const bool after_all = group.barrier == CommandGroup::Barrier::kAfterAll;
  if (after_all) {
    AppendFrontier(group.dependencies);
  } else if (barrier_ != nullptr) {
    group.DependOn(barrier_);
  }

  backend::EventPtr event = group.Enqueue();
  if (after_all) unordered_.Clear();
  if (in_order_ || group.barrier != CommandGroup::Barrier::kNone) {
    barrier_ = event;
  } else {
    unordered_.Add(event);
  }
  return event;
}

backend::EventPtr Queue::SubmitToHost(HostWork work, std::span<const backend::EventPtr> after) {
  backend::EventPtr task = ScheduleHostTask(std::move(work), source_, after);
  if (timeline_number_ != 0) trace::ProcessTimeline()->AddHostTask(timeline_number_, task, after);
  return task;
}

void Queue::AppendFrontier(std::vector<backend::EventPtr>& events) const {
  if (barrier_ != nullptr) events.push_back(barrier_);
  unordered_.AppendTo(events);
}

std::vector<backend::EventPtr> Queue::Frontier() {
  std::vector<backend::EventPtr> events;
  const std::lock_guard lock(mutex_);
  AppendFrontier(events);
  return events;
}

void Queue::Wait() {
  WaitForAll(Frontier());
  const std::lock_guard lock(mutex_);
  unordered_.Prune();
}

}  // namespace syclemu::runtime

namespace sycl {

using syclemu::runtime::Impl;

queue::queue() : queue(device()) {}
queue::queue(const property_list& properties) : queue(device(), properties) {}
queue::queue(const async_handler& handler, const property_list& properties)
    : queue(device(), handler, properties) {}
queue::queue(const device& dev, const property_list& properties)
    : queue(dev, async_handler(), properties) {}
queue::queue(const device& dev, const async_handler& handler, const property_list& properties)
    : queue(dev.get_platform().khr_get_default_context(), dev, handler, properties) {}
queue::queue(const context& ctx, const device& dev, const property_list& properties)
    : queue(ctx, dev, async_handler(), properties) {}
queue::queue(const context& ctx, const device& dev, const async_handler& handler,
             const property_list& properties)
    : Handle(std::make_shared<detail::runtime::Queue>(Impl(ctx), *Impl(dev), handler, properties)) {
}

backend queue::get_backend() const noexcept { return impl_->source()->kind(); }
context queue::get_context() const { return detail::Wrap<context>(impl_->context()); }
device queue::get_device() const { return detail::Wrap<device>(&impl_->device()); }
bool queue::is_in_order() const { return impl_->in_order(); }
const property_list& queue::Properties() const { return impl_->properties(); }

event queue::Submit(Events after, detail::FunctionRef<void(handler&)> record) {
  detail::runtime::CommandGroup group(*impl_);
  auto cgh = detail::Internal::Make<handler>(&group);
  cgh.depends_on(after);
  record(cgh);
  return detail::Wrap<event>(impl_->Submit(group));
}

void queue::wait() { impl_->Wait(); }

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { impl_->source()->Deliver(); }

bool queue::khr_empty() const {
  return std::ranges::all_of(impl_->Frontier(), &syclemu::backend::Event::complete);
}

event queue::memcpy(void* dest, const void* src, size_t bytes, Events after) {
  return Submit(after, [&](handler& cgh) { cgh.memcpy(dest, src, bytes); });
}

event queue::memset(void* ptr, int value, size_t bytes, Events after) {
  return Submit(after, [&](handler& cgh) { cgh.memset(ptr, value, bytes); });
}

event queue::prefetch(const void* ptr, size_t bytes, Events after) {
  return Submit(after, [&](handler& cgh) { cgh.prefetch(ptr, bytes); });
}

event queue::mem_advise(const void* ptr, size_t bytes, int advice, Events after) {
  return Submit(after, [&](handler& cgh) { cgh.mem_advise(ptr, bytes, advice); });
}

event queue::ext_oneapi_memcpy2d(void* dest, size_t dest_pitch, const void* src, size_t src_pitch,
                                 size_t width, size_t height, Events after) {
  return Submit(after, [&](handler& cgh) {
    cgh.ext_oneapi_memcpy2d(dest, dest_pitch, src, src_pitch, width, height);
  });
}

event queue::ext_oneapi_memset2d(void* dest, size_t dest_pitch, int value, size_t width,
                                 size_t height, Events after) {
  return Submit(after, [&](handler& cgh) {
    cgh.ext_oneapi_memset2d(dest, dest_pitch, value, width, height);
  });
}

event queue::ext_oneapi_submit_barrier() {
  return Submit({}, [](handler& cgh) { cgh.ext_oneapi_barrier(); });
}

event queue::ext_oneapi_submit_barrier(const std::vector<event>& events) {
  return Submit({}, [&](handler& cgh) { cgh.ext_oneapi_barrier(events); });
}

context info::queue::context::Query(const sycl::queue& q) { return q.get_context(); }
device info::queue::device::Query(const sycl::queue& q) { return q.get_device(); }

void* detail::NativeHandle(backend expected, const queue& object) {
  runtime::CheckBackend(expected, object.get_backend());
  return runtime::CallBackend([&object] { return Impl(object)->backend_queue()->NativeHandle(); });
}

}  // namespace sycl
