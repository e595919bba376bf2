// How much processor time the process's control groups allow, as `docker run --cpus` sets it.
#pragma once

#include <cstdint>
#include <filesystem>

namespace syclemu::emulator {

inline constexpr uint32_t kNoCpuQuota = UINT32_MAX;

// In cores, rounded up: the least quota of the process's cgroup, of version 1 or 2, and of that
// cgroup's ancestors. `root` stands for "/" in tests.
uint32_t CpuQuota(const std::filesystem::path& root = "/");

}  // namespace syclemu::emulator
