// SYCLEMU_TRACE: a record of all commands, written in the Trace Event format that Perfetto opens.
#pragma once

#include <cstddef>
#include <fstream>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/backend/backend.h"

namespace syclemu::trace {

// Thread-safe.
class Timeline {
 public:
  // Throws backend::Error if the file cannot be created.
  explicit Timeline(const std::string& path);

  // Gives the number of a new queue.
  size_t AddQueue(const std::string& device, bool in_order);

  // Records the commands that pass through `queue`, which must have profiling.
  std::unique_ptr<backend::Queue> Watch(std::unique_ptr<backend::Queue> queue, size_t number);

  void AddHostTask(size_t queue, backend::EventPtr event,
                   std::span<const backend::EventPtr> dependencies);

  // Writes the commands that are complete. Throws backend::Error if that fails.
  void Write();

 private:
  class WatchedQueue;

  struct Entry {
    size_t queue;
    std::string name;
    const char* category;
    std::vector<std::pair<const char*, std::string>> details = {};
    std::shared_ptr<backend::ActivityCounts> activity = nullptr;
    backend::EventPtr event = nullptr;
    std::vector<size_t> after = {};
  };

  void Add(Entry entry, std::span<const backend::EventPtr> dependencies);
  [[noreturn]] void FailToWrite() const;

  const std::string path_;
  const uint64_t origin_ = backend::Now();
  std::mutex mutex_;
  std::ofstream file_;
  std::vector<std::string> queues_;
  std::vector<Entry> entries_;
  std::unordered_map<const backend::Event*, size_t> entry_of_;
};

// Null unless SYCLEMU_TRACE is set. Never destroyed.
Timeline* ProcessTimeline();

}  // namespace syclemu::trace
