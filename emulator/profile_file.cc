#include "emulator/profile_file.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "emulator/executor/launch/local_memory.h"
#include "emulator/profile.h"
#include "runtime/backend/architecture.h"
#include "runtime/backend/error.h"
#include "runtime/settings/spelling.h"

namespace syclemu::emulator {
namespace {

using backend::DeviceDescription;
using Json = nlohmann::ordered_json;

constexpr int kFormat = 2;  // The newest.

// No profile comes near these, and within them parsing is quick and needs little stack.
constexpr int kMostDepth = 8;
constexpr size_t kMostKeys = 128;
constexpr size_t kMostObjects = 1024;

struct Range {
  uint64_t least = 0;
  uint64_t most = UINT32_MAX;
};

// Calls visit(key, member) for each key in the order of the file, with a Range for a number.
template <class Device, class Visit>
void ForEachKey(int format, Device& device, Visit visit) {
  constexpr Range kCount = {1, 4096};
  constexpr Range kMemory = {1, uint64_t{1} << 46};
  visit("name", device.name);
  visit("vendor", device.vendor);
  visit("driver_version", device.driver_version);
  visit("architecture", device.architecture);
  visit("vendor_id", device.vendor_id, Range{});
  visit("device_id", device.device_id, Range{});
  if (format >= 2) visit("cpu", device.cpu);
  visit("integrated", device.integrated);
  visit("slices", device.slices, Range{1, 256});
  visit("subslices_per_slice", device.subslices_per_slice, kCount);
  visit("eus_per_subslice", device.eus_per_subslice, Range{1, 256});
  visit("threads_per_eu", device.threads_per_eu, Range{1, 64});
  visit("eu_simd_width", device.eu_simd_width, Range{1, 64});
  visit("clock_mhz", device.clock_mhz, Range{});
  visit("sub_group_sizes", device.sub_group_sizes);
  visit("default_sub_group_size", device.default_sub_group_size, Range{1, 32});
  visit("max_work_group_size", device.max_work_group_size, kCount);
  visit("max_esimd_work_group_size", device.max_esimd_work_group_size, Range{1, 64});
  visit("max_kernel_argument_bytes", device.max_kernel_argument_bytes, Range{1});
  visit("local_memory_bytes", device.local_memory_bytes, Range{0, LocalMemory::kLargestLimit});
  visit("global_memory_bytes", device.global_memory_bytes, kMemory);
  visit("max_allocation_bytes", device.max_allocation_bytes, kMemory);
  visit("cache_bytes", device.cache_bytes, Range{0, kMemory.most});
  visit("memory_clock_mhz", device.memory_clock_mhz, Range{});
  visit("memory_bus_bits", device.memory_bus_bits, Range{});
  visit("fp16", device.fp16);
  visit("fp64", device.fp64);
  visit("atomic64", device.atomic64);
  visit("host_usm_atomics", device.host_usm_atomics);
  if (format >= 2) {
    visit("concurrent_host_atomics", device.concurrent_host_atomics);
    visit("concurrent_shared_atomics", device.concurrent_shared_atomics);
    visit("large_grf", device.large_grf);
  } else {
    visit("shared_usm_atomics", device.concurrent_shared_atomics);
  }
  visit("lsc_messages", device.lsc_messages);
  visit("block_2d", device.block_2d);
  visit("dpas_execution_size", device.dpas_execution_size, Range{0, 16});
  visit("dpas_tf32", device.dpas_tf32);
  visit("dpasw", device.dpasw);
  visit("named_barriers", device.named_barriers, Range{0, 32});
}

std::string Dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// For a message, which a huge value must not flood.
std::string Excerpt(const Json& value) {
  constexpr size_t kMostCharacters = 80;
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() <= kMostCharacters ? text : text.substr(0, kMostCharacters) + "...";
}

Json ToJson(const DeviceDescription& device) {
  Json object = {{"format", kFormat}};
  ForEachKey(kFormat, device,
             [&](const char* key, const auto& value, auto...) { object[key] = value; });
  return object;
}

[[noreturn]] void Reject(const std::string& where, const std::string& reason) {
  throw backend::Error(backend::Error::Code::kInvalid, where + ": " + reason);
}

// Some tools write every number as a float.
std::optional<uint64_t> WholeNumber(const Json& value, Range range) {
  if (!value.is_number()) return std::nullopt;
  const auto real = value.get<double>();
  if (real < static_cast<double>(range.least) || real > static_cast<double>(range.most)) {
    return std::nullopt;
  }
  const auto whole = static_cast<uint64_t>(real);
  return static_cast<double>(whole) == real ? std::optional(whole) : std::nullopt;
}

class Reader {
 public:
  Reader(const Json& object, std::string where) : object_(object), where_(std::move(where)) {}

  DeviceDescription Read() {
    if (!object_.is_object())
      Reject(where_, "expected an object, as `syclemu-info --json` writes.");
    format_ = static_cast<int>(WholeNumber(ValueOf("format"), {1, kFormat}).value_or(0));
    if (format_ == 0) Expected("format", "1 or 2, the ones that this syclemu reads");
    DeviceDescription device = Base();
    RejectUnknownKeys(device);
    ForEachKey(format_, device, [this](const char* key, auto& member, auto... range) {
      if (object_.contains(key) || !object_.contains("base")) Get(key, member, range...);
    });
    if (format_ == 1) CompleteFormatOne(device);
    NameArchitecture(device.architecture);
    if (std::ranges::count(device.sub_group_sizes, device.default_sub_group_size) == 0) {
      // A profile that narrows its base's sizes need not say this too.
      if (object_.contains("default_sub_group_size")) {
        Expected("default_sub_group_size", "one of \"sub_group_sizes\"");
      }
      device.default_sub_group_size = device.sub_group_sizes.back();
    }
    if (device.dpas_execution_size % 8 != 0) Expected("dpas_execution_size", "0, 8 or 16");
    device.max_allocation_bytes = std::min(device.max_allocation_bytes, device.global_memory_bytes);
    return device;
  }

 private:
  // Format 1 has one key for both kinds of atomics on host USM, and none for the register file.
  void CompleteFormatOne(DeviceDescription& device) const {
    if (object_.contains("host_usm_atomics")) {
      device.concurrent_host_atomics = device.host_usm_atomics;
    }
    if (!object_.contains("base")) device.large_grf = device.lsc_messages;
  }

  // Gives the name the spelling that queries match.
  void NameArchitecture(std::string& name) const {
    if (name.empty()) return;
    if (const backend::Architecture* known = backend::FindArchitecture(name)) {
      name = known->name;
    } else if (format_ == 1) {  // Which allows any text.
      std::fprintf(stderr,
                   "syclemu: note: %s: the architecture %s is unknown, and matches no query\n",
                   where_.c_str(), Excerpt(name).c_str());
    } else {
      std::vector<std::string_view> names = {"\"\""};
      for (const auto& architecture : backend::Architectures()) names.push_back(architecture.name);
      Expected("architecture", ListChoices(names));
    }
  }

  DeviceDescription Base() const {
    if (!object_.contains("base")) return {};
    const Json& name = object_["base"];
    const auto base = name.is_string() ? BuiltInProfile(name.get<std::string>()) : std::nullopt;
    if (!base) Expected("base", ListChoices(BuiltInProfileNames()));
    return *base;
  }

  void RejectUnknownKeys(const DeviceDescription& device) const {
    std::vector<std::string_view> keys = {"format", "base"};
    ForEachKey(format_, device,
               [&keys](const char* key, const auto&...) { keys.emplace_back(key); });
    for (const auto& [key, value] : object_.items()) {
      if (std::ranges::count(keys, key) != 0) continue;
      Reject(where_, Excerpt(key) + " is not a key of a profile." + SuggestSpelling(key, keys) +
                         " The keys of format " + std::to_string(format_) + " are " +
                         ListChoices(keys) + ".");
    }
  }

  const Json& ValueOf(const std::string& key) const {
    if (object_.contains(key)) return object_[key];
    Reject(where_, "\"" + key +
                       "\" is missing. A profile has \"format\": " + std::to_string(kFormat) +
                       ", and either every key or a \"base\" to take the rest from.");
  }

  [[noreturn]] void Expected(const std::string& key, const std::string& allowed) const {
    Reject(where_, "\"" + key + "\" must be " + allowed + ", not " + Excerpt(ValueOf(key)) + ".");
  }

  void Get(const char* key, std::string& member) const {
    if (!ValueOf(key).is_string()) Expected(key, "a string");
    member = ValueOf(key);
  }

  void Get(const char* key, bool& member) const {
    if (!ValueOf(key).is_boolean()) Expected(key, "true or false");
    member = ValueOf(key);
  }

  template <class Number>
  void Get(const char* key, Number& member, Range range) const {
    const std::optional<uint64_t> number = WholeNumber(ValueOf(key), range);
    if (!number) {
      Expected(key, "a whole number from " + std::to_string(range.least) + " to " +
                        std::to_string(range.most));
    }
    member = *number;
  }

  void Get(const char* key, std::vector<uint32_t>& member) const {
    std::set<uint32_t> sizes;
    if (ValueOf(key).is_array()) {
      for (const Json& size : ValueOf(key)) sizes.insert(WholeNumber(size, {1, 32}).value_or(0));
    }
    if (sizes.empty() || !std::ranges::all_of(sizes, std::has_single_bit<uint32_t>)) {
      Expected(key, "an array of powers of two up to 32");
    }
    member.assign(sizes.begin(), sizes.end());
  }

  const Json& object_;
  const std::string where_;
  int format_ = 0;
};

Json Parse(std::string_view text, const std::string& file) try {
  std::vector<std::set<std::string>> keys;  // Of each object that is open.
  size_t objects = 0;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    const auto limit = [&file](size_t count, size_t most, const char* what) {
      if (count > most) Reject(file, "the limit is " + std::to_string(most) + what);
    };
    limit(depth, kMostDepth, " levels of nesting.");
    if (event == Json::parse_event_t::object_start) {
      limit(++objects, kMostObjects, " objects in a file.");
      keys.emplace_back();
    } else if (event == Json::parse_event_t::object_end) {
      keys.pop_back();
    } else if (event == Json::parse_event_t::key) {
      if (!keys.back().insert(parsed.get<std::string>()).second) {
        Reject(file, Excerpt(parsed) + " is given twice.");
      }
      limit(keys.back().size(), kMostKeys, " keys in an object.");
    }
    return true;
  };
  return Json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
} catch (const Json::exception& error) {
  const std::string_view what = error.what();
  Reject(file, "expected JSON in UTF-8:" + std::string(what.substr(what.find(']') + 1)));
}

}  // namespace

std::string ProfilesToJson(std::span<const DeviceDescription> devices) {
  Json all = Json::array();
  for (const DeviceDescription& device : devices) all.push_back(ToJson(device));
  return Dump(all.size() == 1 ? all.front() : all, 2) + "\n";
}

std::vector<DeviceDescription> ProfilesFromJson(std::string_view text, const std::string& file) {
  const Json all = Parse(text, file);
  if (!all.is_array()) return {Reader(all, file).Read()};
  if (all.empty()) Reject(file, "the array holds no profile.");
  std::vector<DeviceDescription> devices;
  for (const Json& one : all) {
    devices.push_back(Reader(one, file + ", device " + std::to_string(devices.size())).Read());
  }
  return devices;
}

std::vector<std::pair<std::string, std::string>> ProfileRows(const DeviceDescription& device) {
  std::vector<std::pair<std::string, std::string>> rows;
  ForEachKey(kFormat, device, [&rows](const char* key, const auto& member, auto...) {
    const Json value = member;
    rows.emplace_back(key, value.is_string() ? value.get<std::string>() : Dump(value));
  });
  return rows;
}

}  // namespace syclemu::emulator
