#include <sycl/detail/native.hpp>
#include <sycl/event.hpp>
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/core/event_source.h"
#include "runtime/core/gate.h"
#include "runtime/core/platforms.h"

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

Event& Profiled(const event& object) {
  const EventSource* const source = EventSource::Of(*Impl(object));
  if (source == nullptr || !source->profiling()) {
    throw exception(errc::invalid,
                    "profiling needs an event from a queue with property::queue::enable_profiling");
  }
  return *Impl(object);
}

const Event::Times& FinalTimes(const event& object) {
  Event& profiled = Profiled(object);
  profiled.Wait();
  return profiled.times();
}

}  // namespace

event::event() : Handle(CompleteEvent()) {}
event::event(detail::FromImpl, std::shared_ptr<Event> impl) : Handle(std::move(impl)) {}

backend event::get_backend() const noexcept {
  const EventSource* const source = EventSource::Of(*impl_);
  return source != nullptr ? source->kind() : device().get_backend();
}

std::vector<event> event::get_wait_list() {
  std::vector<event> list;
  for (std::shared_ptr<Event>& dependency : impl_->UnfinishedDependencies()) {
    list.push_back(detail::Wrap<event>(std::move(dependency)));
  }
  return list;
}

void event::wait() { impl_->Wait(); }

void event::wait(const std::vector<event>& events) {
  for (const event& one : events) one.impl_->Wait();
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
  switch (Impl(object)->status()) {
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
  return Profiled(object).times().submitted;
}
uint64_t info::event_profiling::command_start::Query(const sycl::event& object) {
  return FinalTimes(object).started;
}
uint64_t info::event_profiling::command_end::Query(const sycl::event& object) {
  return FinalTimes(object).ended;
}

detail::Events::Events(const std::vector<event>& all)
    : begin_(all.data()), end_(all.data() + all.size()) {}
detail::Events::Events(std::initializer_list<event> all)
    : begin_(std::data(all)), end_(std::data(all) + all.size()) {}

void* detail::NativeHandle(backend expected, const event& object) {
  runtime::CheckBackend(expected, object.get_backend());
  return runtime::CallBackend([&object] { return Impl(object)->NativeHandle(); });
}

}  // namespace sycl
