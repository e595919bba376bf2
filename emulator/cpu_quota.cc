#include "emulator/cpu_quota.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace syclemu::emulator {
namespace {

using std::filesystem::path;

bool ListsCpu(const std::string& names) {
  return ("," + names + ",").find(",cpu,") != std::string::npos;
}

// Each line is ID:CONTROLLERS:PATH, and that of version 2 names no controllers.
std::optional<path> OwnCgroup(const path& root, bool version_2) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string cgroup;
  while (getline(file, id, ':') && getline(file, controllers, ':') && getline(file, cgroup)) {
    if (version_2 ? controllers.empty() : ListsCpu(controllers)) return cgroup;
  }
  return std::nullopt;
}

// With no quota, version 1 writes -1 and version 2 writes "max".
uint32_t QuotaIn(const path& folder, bool version_2) {
  int64_t quota = 0;
  int64_t period = 0;
  if (version_2) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return kNoCpuQuota;
  return std::min<int64_t>((quota - 1) / period + 1, kNoCpuQuota);
}

// Takes a line of mountinfo: ID PARENT DEVICE ROOT MOUNT_POINT OPTIONS... - TYPE SOURCE OPTIONS.
uint32_t QuotaOfMount(const path& root, const std::string& line) {
  const size_t separator = line.find(" - cgroup");
  if (separator == std::string::npos) return kNoCpuQuota;
  std::string unused;
  std::string type;
  std::string options;
  std::istringstream(line.substr(separator)) >> unused >> type >> unused >> options;
  const bool version_2 = type == "cgroup2";
  if (!version_2 && !ListsCpu(options)) return kNoCpuQuota;

  // A container's mount often shows only the container's own part of the hierarchy.
  path shown;
  path mount_point;
  std::istringstream(line) >> unused >> unused >> unused >> shown >> mount_point;
  const path below = OwnCgroup(root, version_2).value_or("").lexically_relative(shown);
  if (below.empty() || *below.begin() == "..") return kNoCpuQuota;

  path folder = root / mount_point.relative_path();
  uint32_t least = QuotaIn(folder, version_2);
  if (below == ".") return least;
  for (const path& name : below) least = std::min(least, QuotaIn(folder /= name, version_2));
  return least;
}

}  // namespace

uint32_t CpuQuota(const path& root) {
  uint32_t least = kNoCpuQuota;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; getline(mounts, line);) least = std::min(least, QuotaOfMount(root, line));
  return least;
}

}  // namespace syclemu::emulator
