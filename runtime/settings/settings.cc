#include "runtime/settings/settings.h"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <optional>
#include <random>

#include "runtime/backend/error.h"
#include "runtime/backend/immortal.h"
#include "runtime/settings/spelling.h"

namespace syclemu {
namespace {

constexpr std::string_view kPrefix = "SYCLEMU_";

// Both are in the order of their enumerations.
constexpr std::string_view kOrders[] = {"forward", "reverse", "random"};
constexpr std::string_view kLevels[] = {"off", "warning", "error"};

constexpr std::string_view kOnError[] = {"continue", "exit"};

// In the order of ReportKind, after "all".
#define SYCLEMU_NAME(kind, name, summary) name,
constexpr std::string_view kCheckKinds[] = {"all", SYCLEMU_REPORT_KINDS(SYCLEMU_NAME)};
#undef SYCLEMU_NAME

// What the compiler driver and the build read, and the usual names for where a package lies.
constexpr std::string_view kOtherVariables[] = {
    "CXX", "DEVICE_TOOLS", "DRIVER_IS_RUNNING", "CACHE", "DIR", "HOME", "PREFIX", "ROOT"};

// Says what is wrong with a value. ParseSettings adds whose it is.
struct BadValue {
  std::string reason;
};

// Removes from `text` its part before the first separator, and that separator.
std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return Trim(part);
}

std::optional<uint64_t> Number(std::string_view text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

uint32_t Count(std::string_view text, uint32_t most) {
  const uint64_t count = Number(text).value_or(0);
  if (count == 0 || count > most) {
    throw BadValue{"expected a whole number from 1 to " + std::to_string(most) + "."};
  }
  return count;
}

size_t Choose(std::string_view word, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, word);
  if (found != choices.end()) return found - choices.begin();
  throw BadValue{"expected " + ListChoices(choices) + ", not \"" + std::string(word) + "\"." +
                 SuggestSpelling(word, choices)};
}

std::vector<ReportKind> ChooseKinds(std::string_view name) {
  const size_t chosen = Choose(name, kCheckKinds);
  std::vector<ReportKind> kinds;
  for (size_t i = 1; i < std::size(kCheckKinds); ++i) {
    if (chosen == 0 || chosen == i) kinds.push_back(static_cast<ReportKind>(i - 1));
  }
  return kinds;
}

void ReadDevices(std::string_view value, Settings& settings) {
  settings.devices.clear();
  while (!value.empty()) {
    if (settings.devices.emplace_back(TakeUntil(value, ',')).empty()) {
      throw BadValue{"expected a profile's name or file before each comma."};
    }
  }
}

void ReadThreads(std::string_view value, Settings& settings) {
  settings.threads = Count(value, 1024);
}

void ReadSubGroupSize(std::string_view value, Settings& settings) {
  settings.sub_group_size = Count(value, 32);
}

void ReadStackSize(std::string_view value, Settings& settings) {
  constexpr std::string_view kUnits = "KkMmGg";
  int shift = 0;
  if (const size_t unit = kUnits.find(value.back()); unit != std::string_view::npos) {
    shift = 10 * (unit / 2 + 1);
    value.remove_suffix(1);
  }
  const uint64_t count = Number(value).value_or(0);
  if (count > (uint64_t{1} << 30 >> shift) || (count << shift) < (64 << 10)) {
    throw BadValue{"expected a size from 64K to 1G, such as 512K or 16M."};
  }
  settings.stack_bytes = count << shift;
}

void ReadSchedule(std::string_view value, Settings& settings) {
  const bool seeded = value.find(':') != std::string_view::npos;
  const auto order = static_cast<Schedule::Order>(Choose(TakeUntil(value, ':'), kOrders));
  settings.schedule.order = order;
  if (!seeded) {
    if (order == Schedule::Order::kRandom) settings.schedule.seed = std::random_device()();
    return;
  }
  if (order != Schedule::Order::kRandom) throw BadValue{"only random takes a seed."};
  const std::optional<uint64_t> seed = Number(value);
  if (!seed) throw BadValue{"expected a whole number below 2^64 as the seed."};
  settings.schedule.seed = *seed;
}

void ReadChecks(std::string_view value, Settings& settings) {
  while (!value.empty()) {
    std::string_view entry = TakeUntil(value, ',');
    if (entry.find('=') == std::string_view::npos) {
      throw BadValue{"expected KIND=LEVEL entries, such as block-2d=warning,data-race=off."};
    }
    const std::vector<ReportKind> kinds = ChooseKinds(TakeUntil(entry, '='));
    const auto level = static_cast<CheckLevel>(Choose(Trim(entry), kLevels));
    for (const ReportKind kind : kinds) settings.check_levels[kind] = level;
  }
}

void ReadBackend(std::string_view value, Settings& settings) {
  constexpr std::string_view kBackends[] = {"emulator", "level_zero"};
  settings.poses_as_level_zero = Choose(value, kBackends) == 1;
}

void ReadExecutor(std::string_view value, Settings& settings) {
  constexpr std::string_view kExecutors[] = {"auto", "fibers", "vector"};
  settings.executor.executor = static_cast<Executor>(Choose(value, kExecutors));
}

void ReadInstructions(std::string_view value, Settings& settings) {
  constexpr std::string_view kInstructions[] = {"native", "avx2"};
  settings.executor.avoids_avx512 = Choose(value, kInstructions) == 1;
}

void ReadOnError(std::string_view value, Settings& settings) {
  settings.exit_on_error = kOnError[Choose(value, kOnError)] == "exit";
}

struct Variable {
  std::string_view name;
  void (*read)(std::string_view value, Settings& settings);
};

constexpr Variable kVariables[] = {
    {"BACKEND", ReadBackend},
    {"CHECKS", ReadChecks},
    {"DEVICE", ReadDevices},
    {"EXECUTOR", ReadExecutor},
    {"INSTRUCTIONS", ReadInstructions},
    {"ON_ERROR", ReadOnError},
    {"REPORT", [](std::string_view value, Settings& settings) { settings.report_file = value; }},
    {"SCHEDULE", ReadSchedule},
    {"STACK_SIZE", ReadStackSize},
    {"SUB_GROUP_SIZE", ReadSubGroupSize},
    {"SUPPRESSIONS",
     [](std::string_view value, Settings& settings) { settings.suppressions_file = value; }},
    {"THREADS", ReadThreads},
    {"TRACE", [](std::string_view value, Settings& settings) { settings.trace_file = value; }},
};

std::vector<std::string_view> VariableNames() {
  std::vector<std::string_view> names;
  for (const Variable& variable : kVariables) names.push_back(variable.name);
  names.insert(names.end(), {"CXX", "DEVICE_TOOLS"});
  return names;
}

std::string NoSuchSetting(const std::string& variable) {
  return variable + " is not a setting; SYCLEMU_ can be followed by " +
         ListChoices(VariableNames()) + ".";
}

[[noreturn]] void Reject(const std::string& message) {
  throw backend::Error(backend::Error::Code::kInvalid, message);
}

}  // namespace

std::string Schedule::ToString() const {
  const std::string name(kOrders[static_cast<int>(order)]);
  return order == Order::kRandom ? name + ":" + std::to_string(seed) : name;
}

std::vector<ReportKind> KindsNamed(std::string_view name) try {
  return ChooseKinds(name);
} catch (const BadValue& bad) {
  Reject(bad.reason);
}

Settings ParseSettings(std::span<const std::string_view> environment) {
  Settings settings;
  for (std::string_view entry : environment) {
    if (!entry.starts_with(kPrefix)) continue;
    const std::string variable(TakeUntil(entry, '='));
    const std::string_view name = std::string_view(variable).substr(kPrefix.size());
    const std::string_view value = Trim(entry);
    if (value.empty() || std::ranges::count(kOtherVariables, name) != 0) continue;

    const auto* known = std::ranges::find(kVariables, name, &Variable::name);
    if (known == std::end(kVariables)) {
      const std::string nearest(NearestSpelling(name, VariableNames()));
      if (!nearest.empty()) {
        Reject(NoSuchSetting(variable) + " Did you mean SYCLEMU_" + nearest + "?");
      }
      settings.ignored.push_back(variable);
      continue;
    }
    try {
      known->read(value, settings);
    } catch (const BadValue& bad) {
      Reject(variable + "=" + std::string(value) + ": " + bad.reason);
    }
  }
  return settings;
}

std::vector<std::string_view> ProcessEnvironment() {
  std::vector<std::string_view> environment;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    environment.emplace_back(*entry);
  }
  return environment;
}

const Settings& ProcessSettings() {
  return backend::Immortal([] {
    Settings parsed = ParseSettings(ProcessEnvironment());
    for (const std::string& variable : parsed.ignored) {
      std::fprintf(stderr, "syclemu: note: %s\n", NoSuchSetting(variable).c_str());
    }
    // A wrong result or a crash makes no report that would give the seed.
    if (parsed.schedule.order == Schedule::Order::kRandom) {
      std::fprintf(stderr, "syclemu: note: under SYCLEMU_SCHEDULE=%s\n",
                   parsed.schedule.ToString().c_str());
    }
    return parsed;
  });
}

}  // namespace syclemu
