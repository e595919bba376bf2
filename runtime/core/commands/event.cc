#include <sycl/detail/native.hpp>
#include <sycl/event.hpp>
#include <utility>

#include "runtime/core/devices/backend_kind.h"
#include "runtime/core/devices/forking.h"
#include "runtime/core/devices/platforms.h"
#include "runtime/core/events/event_source.h"
#include "runtime/core/events/gate.h"
#include "runtime/core/support/errors.h"

namespace sycl {
namespace {

using syclemu::backend::Event;
using syclemu::runtime::EventSource;
using syclemu::runtime::Impl;

std::shared_ptr<Event> CompleteEvent() {
  const auto gate = syclemu::runtime::Gate::Closed();
  gate->Open();
  return gate;
}

void WaitFor(Event& awaited) {
  syclemu::runtime::CheckFork();
  awaited.Wait();
}

Event& Submitted(const event& object) {
  const EventSource* const source = EventSource::Of(*Impl(object));
  if (source != nullptr && source->recorded()) {
    throw exception(errc::invalid,
                    "the event stands for a node of a command_graph, so it cannot be waited for "
                    "and has no status or times; use the event of the graph's submission");
  }
  return *Impl(object);
}

Event& Profiled(const event& object) {
  const EventSource* const source = EventSource::Of(Submitted(object));
  if (source == nullptr || !source->profiling()) {
    throw exception(errc::invalid,
                    "profiling needs an event from a queue with property::queue::enable_profiling");
  }
  return *Impl(object);
}

const Event& Finished(const event& object) {
  Event& profiled = Profiled(object);
  WaitFor(profiled);
  return profiled;
}

}  // namespace

event::event() : Handle(CompleteEvent()) {}
event::event(detail::FromImpl, std::shared_ptr<Event> impl) : Handle(std::move(impl)) {}

backend event::get_backend() const noexcept {
  const EventSource* const source = EventSource::Of(*impl_);
  return source != nullptr ? detail::runtime::Presented(source->kind()) : device().get_backend();
}

std::vector<event> event::get_wait_list() {
  std::vector<event> list;
  for (std::shared_ptr<Event>& dependency : impl_->UnfinishedDependencies()) {
    list.push_back(detail::Wrap<event>(std::move(dependency)));
  }
  return list;
}

void event::wait() { WaitFor(Submitted(*this)); }

void event::wait(const std::vector<event>& events) {
  for (const event& one : events) WaitFor(Submitted(one));
}

void event::wait_and_throw() {
  wait();
  if (EventSource* const source = EventSource::Of(*impl_)) source->DeliverWithDependencies();
}

void event::wait_and_throw(const std::vector<event>& events) {
  wait(events);
  for (event one : events) one.wait_and_throw();
}

info::event_command_status info::event::command_execution_status::Query(const sycl::event& object) {
  syclemu::runtime::CheckFork();
  syclemu::backend::RunErrands();
  switch (Submitted(object).status()) {
    case Event::Status::kSubmitted:
      Impl(object)->Await();
      return event_command_status::submitted;
    case Event::Status::kRunning:
      return event_command_status::running;
    case Event::Status::kComplete:
      break;
  }
  Impl(object)->Wait();  // Returns at once, and shows the checkers that polling synchronises.
  return event_command_status::complete;
}

uint64_t info::event_profiling::command_submit::Query(const sycl::event& object) {
  return Profiled(object).first_step().times().submitted;
}
uint64_t info::event_profiling::command_start::Query(const sycl::event& object) {
  return Finished(object).first_step().times().started;
}
uint64_t info::event_profiling::command_end::Query(const sycl::event& object) {
  return Finished(object).times().ended;
}

detail::Events::Events(const std::vector<event>& all)
    : begin_(all.data()), end_(all.data() + all.size()) {}
detail::Events::Events(std::initializer_list<event> all)
    : begin_(std::data(all)), end_(std::data(all) + all.size()) {}

void* detail::NativeHandle(backend expected, const event& object) {
  runtime::CheckHasNativeHandles(expected, object.get_backend());
  return runtime::CallBackend([&object] { return Submitted(object).NativeHandle(); });
}

}  // namespace sycl
