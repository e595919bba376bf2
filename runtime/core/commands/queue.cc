#include "runtime/core/commands/queue.h"

#include <algorithm>
#include <string>
#include <sycl/detail/native.hpp>
#include <sycl/ext/oneapi/experimental/profiling_tag.hpp>
#include <sycl/queue.hpp>
#include <utility>

#include "runtime/core/commands/command_group.h"
#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/devices/forking.h"
#include "runtime/core/support/errors.h"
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
    auto queue =
        device.backend->CreateQueue({profiling || timeline != nullptr, source_, context_.get()});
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
  CheckFork(device_);
  group.Close();
  if (group.recorder != nullptr) return group.recorder->Record(group);
  const std::lock_guard lock(mutex_);
  const bool after_all = group.barrier == CommandGroup::Barrier::kAfterAll;
  if (after_all) {
    AppendFrontier(group.dependencies);
  } else if (barrier_ != nullptr) {
    group.DependOn(barrier_);
  }
  if (external_ != nullptr) group.DependOn(external_);

  backend::EventPtr event = group.Enqueue();
  external_ = nullptr;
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

backend::EventPtr Queue::SubmitProfilingTag() {
  const std::lock_guard lock(mutex_);
  if (tag_queue_ == nullptr) {
    const auto source = std::make_shared<EventSource>(source_->kind(), /*profiling=*/true, nullptr);
    source->DependOn(*source_);
    tag_queue_ = CallBackend([&] { return device_.backend->CreateQueue({true, source}); });
  }
  std::vector<backend::EventPtr> after;
  AppendFrontier(after);
  barrier_ = CallBackend([&] { return tag_queue_->Submit(backend::Marker(), after); });
  unordered_.Clear();
  external_ = nullptr;
  return barrier_;
}

backend::EventPtr Queue::LastEvent() {
  if (const std::shared_ptr<Recorder> graph = recorder()) return graph->LastEventOf(*this);
  const std::lock_guard lock(mutex_);
  return external_ != nullptr ? external_ : barrier_;
}

void Queue::SetExternalEvent(backend::EventPtr event) {
  const std::lock_guard lock(mutex_);
  external_ = std::move(event);
}

std::shared_ptr<Recorder> Queue::LockedRecorder() {
  const std::lock_guard lock(mutex_);
  return recorder_;
}

bool Queue::BeginRecording(std::shared_ptr<Recorder> recorder) {
  const std::lock_guard lock(mutex_);
  if (recorder_ != nullptr) return false;
  recorder_ = std::move(recorder);
  recording_ = true;
  return true;
}

void Queue::EndRecording() {
  const std::lock_guard lock(mutex_);
  recorder_ = nullptr;
  recording_ = false;
}

void Queue::AppendFrontier(std::vector<backend::EventPtr>& events) const {
  if (barrier_ != nullptr) events.push_back(barrier_);
  if (external_ != nullptr) events.push_back(external_);
  unordered_.AppendTo(events);
}

std::vector<backend::EventPtr> Queue::Frontier() {
  CheckFork();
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

namespace {

void CheckInOrder(const queue& q, const std::string& function) {
  if (!q.is_in_order()) throw exception(errc::invalid, function + " needs an in-order queue");
}

void CheckNotRecording(const queue& q, const char* function) {
  if (Impl(q)->recorder() == nullptr) return;
  throw exception(
      errc::invalid,
      std::string(function) + " cannot be called while the queue records to a command_graph");
}

}  // namespace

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

backend queue::get_backend() const noexcept {
  return detail::runtime::Presented(impl_->source()->kind());
}
context queue::get_context() const { return detail::Wrap<context>(impl_->context()); }
device queue::get_device() const { return detail::Wrap<device>(&impl_->device()); }
bool queue::is_in_order() const { return impl_->in_order(); }
const property_list& queue::Properties() const { return impl_->properties(); }

event queue::Submit(Events after, detail::FunctionRef<void(handler&)> record) {
  detail::runtime::CommandGroup group(*impl_);
  group.recorder = impl_->recorder();
  auto cgh = detail::Internal::Make<handler>(&group);
  cgh.depends_on(after);
  record(cgh);
  return detail::Wrap<event>(impl_->Submit(group));
}

void queue::wait() {
  CheckNotRecording(*this, "wait");
  impl_->Wait();
}

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { impl_->source()->Deliver(); }

bool queue::khr_empty() const {
  syclemu::backend::RunErrands();
  return std::ranges::all_of(impl_->Frontier(), &syclemu::backend::Event::complete);
}

std::optional<event> queue::ext_oneapi_get_last_event() const {
  CheckInOrder(*this, "ext_oneapi_get_last_event");
  syclemu::backend::EventPtr last = impl_->LastEvent();
  return last != nullptr ? std::optional(detail::Wrap<event>(std::move(last))) : std::nullopt;
}

void queue::ext_oneapi_set_external_event(const event& external) {
  CheckInOrder(*this, "ext_oneapi_set_external_event");
  CheckNotRecording(*this, "ext_oneapi_set_external_event");
  if (auto* const source = detail::runtime::EventSource::Of(*Impl(external))) {
    if (source->recorded()) {
      throw exception(errc::invalid, "an event of a command_graph cannot be an external event");
    }
    impl_->source()->DependOn(*source);
  }
  impl_->SetExternalEvent(Impl(external));
}

ext::oneapi::experimental::queue_state queue::ext_oneapi_get_state() const {
  using enum ext::oneapi::experimental::queue_state;
  return impl_->recorder() != nullptr ? recording : executing;
}

event ext::oneapi::experimental::submit_profiling_tag(const queue& q) {
  CheckNotRecording(q, "submit_profiling_tag");
  return sycl::detail::Wrap<event>(Impl(q)->SubmitProfilingTag());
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
  runtime::CheckHasNativeHandles(expected, object.get_backend());
  return runtime::CallBackend([&object] { return Impl(object)->backend_queue()->NativeHandle(); });
}

}  // namespace sycl
