// The SYCLEMU_ environment variables. docs/settings.md describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/backend/report_kind.h"

namespace syclemu {

// The order in which work-items, work-groups and independent commands run.
struct Schedule {
  enum class Order { kForward, kReverse, kRandom };

  // As SYCLEMU_SCHEDULE spells it, with the seed.
  std::string ToString() const;

  Order order = Order::kForward;
  uint64_t seed = 0;
};

enum class Executor { kAuto, kFibers, kVector };

struct ExecutorSettings {
  Executor executor = Executor::kAuto;
  bool avoids_avx512 = false;
};

enum class CheckLevel { kOff, kWarning, kError };

// By kind. A kind that is absent keeps the level that each of its rules has by default.
using CheckLevels = std::map<ReportKind, CheckLevel>;

// Takes a kind's name, or "all". Throws backend::Error for an unknown name, with the choices.
std::vector<ReportKind> KindsNamed(std::string_view name);

// Zero stands for a number that the user left to the default.
struct Settings {
  std::vector<std::string> devices = {"pvc"};  // Names of profiles, or paths of their files.
  uint32_t threads = 0;
  uint32_t sub_group_size = 0;
  size_t stack_bytes = 0;
  Schedule schedule;
  ExecutorSettings executor;
  CheckLevels check_levels;
  bool exit_on_error = false;
  std::string suppressions_file;
  std::string report_file;
  std::string trace_file;
  bool poses_as_level_zero = false;  // The emulator takes that backend's name and place.

  // Variables that start with SYCLEMU_ and resemble none of ours.
  std::vector<std::string> ignored;
};

// Reads NAME=VALUE entries, where an empty value counts as none. Throws backend::Error for a
// malformed value or a mistyped name.
Settings ParseSettings(std::span<const std::string_view> environment);

std::vector<std::string_view> ProcessEnvironment();

// The settings of this process, read at first use. Throws as ParseSettings does.
const Settings& ProcessSettings();

}  // namespace syclemu
