// A Level Zero driver for tests, which runs SPIR-V on Intel's OpenCL CPU runtime. It is written
// against the real headers, and aborts on what a CPU would forgive but a GPU need not.
#pragma once

#include <level_zero/ze_ddi.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

struct _ze_device_handle_t {
  const char* name;
  uint32_t id, ip_version, local_memory;
  bool fp64;
};

namespace syclemu::test_driver {

constexpr uint32_t kComputeGroup = 1;  // Group 0 only copies.
constexpr size_t kMaxFillPattern = 128;
constexpr uint32_t kMaxGroupItems = 1024;
constexpr uint32_t kMaxGroupCount = 0x7fffffff;
constexpr uint32_t kMaxArgumentBytes = 2048;
constexpr uint64_t kMemoryBytes = uint64_t{8} << 30;
constexpr uint64_t kMaxAllocation = uint64_t{4} << 30;

// Held by every entry point, and needed by all that follows.
std::mutex& Mutex();

// Aborts, quoting `rule`, unless it holds.
void Require(bool holds, const std::string& rule);

// Counts the call, and gives the failure that a test has ordered for it.
ze_result_t Intercept(const char* function);

// Sets a member of a dispatch table to the function of this namespace that is named as in the API.
#define SYCLEMU_ENTRY(member, function)                                       \
  table->member = [](auto... arguments) {                                     \
    const std::lock_guard lock(Mutex());                                      \
    const ze_result_t injected = Intercept("ze" #function);                   \
    return injected != ZE_RESULT_SUCCESS ? injected : function(arguments...); \
  }

// Defines the export through which the loader fetches one table, of whatever version it asks for.
#define SYCLEMU_TABLE(Name, Type)                                                    \
  void Fill(Type* table);                                                            \
  extern "C" ze_result_t zeGet##Name##ProcAddrTable(ze_api_version_t, Type* table) { \
    Fill(table);                                                                     \
    return ZE_RESULT_SUCCESS;                                                        \
  }                                                                                  \
  void Fill(Type* table)

template <class Structure>
void RequireType(const Structure* structure, ze_structure_type_t type) {
  Require(structure->stype == type, "stype must name the structure");
}

// Answers a query that has a count and an array.
template <class Item, class Describe>
ze_result_t List(uint32_t available, uint32_t* count, Item* items, const Describe& describe) {
  *count = *count == 0 ? available : std::min(*count, available);
  for (uint32_t i = 0; items != nullptr && i < *count; ++i) describe(i, items[i]);
  return ZE_RESULT_SUCCESS;
}

// devices.cc

_ze_device_handle_t& SecondDevice();

// memory.cc

struct Allocation {
  std::byte* start;
  size_t bytes;
  ze_memory_type_t type;
  ze_device_handle_t device;  // Null for host memory.
  size_t users = 0;           // Unfinished commands.
  bool migrates_slowly = false;
};

// Null for ordinary host memory.
Allocation* FindAllocation(const void* address);
// The same, and requires that `device` can reach the whole range.
Allocation* Reach(ze_device_handle_t device, const void* address, size_t bytes);
// Device memory is mapped only while the devices have work, so that a host access faults.
void MapDeviceMemory(bool mapped);
// Intel's driver copies every shared allocation to the device, and only then shuts the host out.
void MigrateSharedMemory();

// scheduler.cc

struct Command {
  std::function<void()> run;  // Called without the mutex. Empty for a barrier.
  std::vector<Allocation*> memory;
};

ze_result_t Append(ze_command_list_handle_t list, Command command, ze_event_handle_t signal,
                   uint32_t wait_count, ze_event_handle_t* waits);
ze_device_handle_t DeviceOf(ze_command_list_handle_t list);
ze_result_t CommandListCreateImmediate(ze_context_handle_t context, ze_device_handle_t device,
                                       const ze_command_queue_desc_t* description,
                                       ze_command_list_handle_t* list);
// Blocks until the list has no unfinished command.
ze_result_t Drain(ze_command_list_handle_t list);
// Intel's driver keeps each fill's pattern until the host synchronises with the idle list.
void KeepPattern(ze_command_list_handle_t list);
size_t KeptPatterns();
ze_result_t CommandListHostSynchronize(ze_command_list_handle_t list, uint64_t nanoseconds);
void Hold(bool held);
void LoseDevice();
ze_result_t Status();

// The device's clock, whose low 32 bits wrap soon after it is first read.
constexpr uint64_t kTicksPerSecond = 12'500'000;
uint64_t Ticks();

// modules.cc

std::string& LastBuildOptions();

// Takes a snapshot of the kernel's arguments.
Command LaunchCommand(ze_device_handle_t device, ze_kernel_handle_t kernel, ze_group_count_t count);

}  // namespace syclemu::test_driver
