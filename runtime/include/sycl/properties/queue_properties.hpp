#pragma once

#include <sycl/property_list.hpp>

namespace sycl {

#define SYCLEMU_QUEUE_PROPERTY(space, name, key)                               \
  namespace space {                                                            \
  struct name : ::sycl::detail::Property<::sycl::detail::PropertyKey::key> {}; \
  }                                                                            \
  template <>                                                                  \
  struct is_property_of<space::name, queue> : std::true_type {};

SYCLEMU_QUEUE_PROPERTY(property::queue, enable_profiling, kEnableProfiling)
SYCLEMU_QUEUE_PROPERTY(property::queue, in_order, kInOrder)

// Hints, which change no result.
SYCLEMU_QUEUE_PROPERTY(ext::oneapi::property::queue, discard_events, kDiscardEvents)
SYCLEMU_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_low, kPriorityLow)
SYCLEMU_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_normal, kPriorityNormal)
SYCLEMU_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_high, kPriorityHigh)
SYCLEMU_QUEUE_PROPERTY(ext::intel::property::queue, immediate_command_list, kImmediateCommandList)
SYCLEMU_QUEUE_PROPERTY(ext::intel::property::queue, no_immediate_command_list,
                       kNoImmediateCommandList)

#undef SYCLEMU_QUEUE_PROPERTY

}  // namespace sycl
