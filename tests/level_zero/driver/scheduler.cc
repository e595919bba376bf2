// Events, and the thread that plays the devices. It is as awkward as the specification allows: it
// starts nothing until the host waits, and then runs the newest command that may run.
#include <chrono>
#include <condition_variable>
#include <list>
#include <set>
#include <thread>
#include <utility>

#include "tests/level_zero/driver/driver.h"

struct _ze_event_pool_handle_t {
  ze_event_pool_desc_t description;
  std::set<uint32_t> indices;
};

struct _ze_event_handle_t {
  ze_event_pool_flags_t pool_flags;
  ze_event_scope_flags_t scope;
  bool signalled = false;
  bool promised = false;  // An unfinished command will signal it.
  size_t waiters = 0;     // Unfinished commands.
  ze_kernel_timestamp_data_t ticks = {};
};

struct _ze_command_list_handle_t {
  struct Entry {
    syclemu::test_driver::Command command;
    ze_event_handle_t signal;
    std::vector<ze_event_handle_t> waits;
    uint64_t sequence;
  };

  ze_device_handle_t device;
  std::list<Entry> unfinished;
  size_t kept_patterns = 0;
};

namespace syclemu::test_driver {
namespace {

using CommandList = _ze_command_list_handle_t;
using Position = std::list<CommandList::Entry>::iterator;

// The specification promises only that a list's commands start in order.
Position NewestRunnable(CommandList& list) {
  auto newest = list.unfinished.end();
  for (auto entry = list.unfinished.begin(); entry != list.unfinished.end(); ++entry) {
    if (!std::ranges::all_of(entry->waits, &_ze_event_handle_t::signalled)) break;
    if (entry->command.run) {
      newest = entry;
      continue;
    }
    if (!entry->waits.empty() || entry == list.unfinished.begin()) newest = entry;
    break;
  }
  return newest;
}

struct Scheduler {
  Scheduler() {
    std::thread([this] {
      const std::lock_guard lock(Mutex());
      for (;;) {
        work.wait(Mutex(), [this] { return host_waits && !held && !lost; });
        host_waits = RunOne();
      }
    }).detach();
  }

  bool RunOne() {
    CommandList* chosen = nullptr;
    Position entry;
    for (CommandList& list : lists) {
      const auto candidate = NewestRunnable(list);
      if (candidate == list.unfinished.end()) continue;
      if (chosen != nullptr && candidate->sequence < entry->sequence) continue;
      chosen = &list;
      entry = candidate;
    }
    if (chosen == nullptr) return false;

    MapDeviceMemory(true);
    Mutex().unlock();
    const uint64_t start = Ticks();
    if (entry->command.run) entry->command.run();
    Mutex().lock();
    if (lost) return false;
    Retire(*entry, start);
    chosen->unfinished.erase(entry);
    progress.notify_all();
    return true;
  }

  void Retire(const CommandList::Entry& entry, uint64_t start) {
    if (++finished == appended) MapDeviceMemory(false);
    for (Allocation* allocation : entry.command.memory) --allocation->users;
    for (ze_event_handle_t wait : entry.waits) --wait->waiters;
    if (entry.signal == nullptr) return;
    entry.signal->ticks = {start & 0xffffffff, Ticks() & 0xffffffff};
    entry.signal->promised = false;
    entry.signal->signalled = true;
  }

  std::list<CommandList> lists;
  std::list<_ze_event_pool_handle_t> pools;
  std::list<_ze_event_handle_t> events;
  std::condition_variable_any work;
  std::condition_variable_any progress;
  uint64_t appended = 0;
  uint64_t finished = 0;
  bool host_waits = false;
  bool held = false;
  bool lost = false;
};

Scheduler& TheScheduler() {
  static auto* const scheduler = new Scheduler;
  return *scheduler;
}

ze_result_t EventPoolCreate(ze_context_handle_t /*context*/,
                            const ze_event_pool_desc_t* description, uint32_t /*device_count*/,
                            ze_device_handle_t* /*devices*/, ze_event_pool_handle_t* pool) {
  RequireType(description, ZE_STRUCTURE_TYPE_EVENT_POOL_DESC);
  *pool = &TheScheduler().pools.emplace_back();
  (*pool)->description = *description;
  return ZE_RESULT_SUCCESS;
}

ze_result_t EventCreate(ze_event_pool_handle_t pool, const ze_event_desc_t* description,
                        ze_event_handle_t* event) {
  RequireType(description, ZE_STRUCTURE_TYPE_EVENT_DESC);
  Require(description->index < pool->description.count &&
              pool->indices.insert(description->index).second,
          "an event needs a free place in its pool");
  TheScheduler().events.push_back({pool->description.flags, description->signal});
  *event = &TheScheduler().events.back();
  return ZE_RESULT_SUCCESS;
}

ze_result_t EventHostSignal(ze_event_handle_t event) {
  Require(!event->promised, "the host must not signal an event that a command will signal");
  event->signalled = true;
  TheScheduler().progress.notify_all();
  return ZE_RESULT_SUCCESS;
}

ze_result_t EventHostReset(ze_event_handle_t event) {
  Require((!event->promised && event->waiters == 0) || TheScheduler().lost,
          "an event must not be reset while a command uses it");
  event->signalled = false;
  return ZE_RESULT_SUCCESS;
}

ze_result_t EventHostSynchronize(ze_event_handle_t event, uint64_t nanoseconds) {
  Require((event->pool_flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE) != 0 &&
              (event->scope & ZE_EVENT_SCOPE_FLAG_HOST) != 0,
          "the host can wait only for an event that is visible to it and flushes caches for it");
  Scheduler& scheduler = TheScheduler();
  scheduler.host_waits = true;
  scheduler.work.notify_one();
  const bool forever = nanoseconds == UINT64_MAX;
  const auto ended = [&] { return event->signalled || (forever && scheduler.lost); };
  if (forever) {
    scheduler.progress.wait(Mutex(), ended);
  } else if (nanoseconds != 0) {
    scheduler.progress.wait_for(Mutex(), std::chrono::nanoseconds(nanoseconds), ended);
  }
  if (event->signalled) return ZE_RESULT_SUCCESS;
  return forever ? ZE_RESULT_ERROR_DEVICE_LOST : ZE_RESULT_NOT_READY;
}

ze_result_t EventQueryKernelTimestamp(ze_event_handle_t event, ze_kernel_timestamp_result_t* out) {
  Require((event->pool_flags & ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP) != 0,
          "timestamps need an event from a pool that records them");
  if (!event->signalled) return ZE_RESULT_NOT_READY;
  *out = {event->ticks, {0, 0}};
  return ZE_RESULT_SUCCESS;
}

}  // namespace

ze_result_t CommandListCreateImmediate(ze_context_handle_t /*context*/, ze_device_handle_t device,
                                       const ze_command_queue_desc_t* description,
                                       ze_command_list_handle_t* list) {
  RequireType(description, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC);
  Require(description->ordinal == kComputeGroup && description->index == 0 &&
              description->mode == ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
          "a command list must be asynchronous and on the compute engine");
  *list = &TheScheduler().lists.emplace_back();
  (*list)->device = device;
  return ZE_RESULT_SUCCESS;
}

ze_result_t Append(ze_command_list_handle_t list, Command command, ze_event_handle_t signal,
                   uint32_t wait_count, ze_event_handle_t* waits) {
  if (Status() != ZE_RESULT_SUCCESS) return Status();
  if (signal != nullptr) {
    Require(!signal->signalled && !signal->promised, "an event must be reset before it is reused");
    signal->promised = true;
  }
  std::vector<ze_event_handle_t> wait_list(waits, waits + wait_count);
  for (ze_event_handle_t wait : wait_list) {
    Require(wait->signalled || wait->promised,
            "a command must not wait for an event that no earlier command signals");
    ++wait->waiters;
  }
  std::erase(command.memory, nullptr);
  for (Allocation* allocation : command.memory) ++allocation->users;
  list->unfinished.push_back(
      {std::move(command), signal, std::move(wait_list), ++TheScheduler().appended});
  return ZE_RESULT_SUCCESS;
}

ze_device_handle_t DeviceOf(ze_command_list_handle_t list) { return list->device; }

ze_result_t Drain(ze_command_list_handle_t list) {
  Scheduler& scheduler = TheScheduler();
  scheduler.host_waits = true;
  scheduler.work.notify_one();
  scheduler.progress.wait(Mutex(), [&] { return list->unfinished.empty() || scheduler.lost; });
  return Status();
}

void KeepPattern(ze_command_list_handle_t list) { ++list->kept_patterns; }

size_t KeptPatterns() {
  size_t count = 0;
  for (const CommandList& list : TheScheduler().lists) count += list.kept_patterns;
  return count;
}

ze_result_t CommandListHostSynchronize(ze_command_list_handle_t list, uint64_t nanoseconds) {
  Require(nanoseconds == 0, "this driver can only poll a command list");
  if (!list->unfinished.empty()) return ZE_RESULT_NOT_READY;
  list->kept_patterns = 0;
  return ZE_RESULT_SUCCESS;
}

void Hold(bool held) {
  TheScheduler().held = held;
  TheScheduler().work.notify_one();
}

void LoseDevice() {
  TheScheduler().lost = true;
  TheScheduler().progress.notify_all();
}

ze_result_t Status() {
  return TheScheduler().lost ? ZE_RESULT_ERROR_DEVICE_LOST : ZE_RESULT_SUCCESS;
}

uint64_t Ticks() {
  using Tick = std::chrono::duration<uint64_t, std::ratio<1, kTicksPerSecond>>;
  static const auto origin = std::chrono::steady_clock::now();
  constexpr uint64_t kFirst = (uint64_t{3} << 32) - kTicksPerSecond / 100;
  return kFirst + duration_cast<Tick>(std::chrono::steady_clock::now() - origin).count();
}

SYCLEMU_TABLE(EventPool, ze_event_pool_dditable_t) { SYCLEMU_ENTRY(pfnCreate, EventPoolCreate); }

SYCLEMU_TABLE(Event, ze_event_dditable_t) {
  SYCLEMU_ENTRY(pfnCreate, EventCreate);
  SYCLEMU_ENTRY(pfnHostSignal, EventHostSignal);
  SYCLEMU_ENTRY(pfnHostReset, EventHostReset);
  SYCLEMU_ENTRY(pfnHostSynchronize, EventHostSynchronize);
  SYCLEMU_ENTRY(pfnQueryKernelTimestamp, EventQueryKernelTimestamp);
}

}  // namespace syclemu::test_driver
