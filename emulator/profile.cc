#include "emulator/profile.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "emulator/profile_file.h"
#include "runtime/backend/error.h"
#include "runtime/settings/spelling.h"

namespace syclemu::emulator {
namespace {

using backend::DeviceDescription;

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kMiB = 1024 * kKiB;
constexpr uint64_t kGiB = 1024 * kMiB;

DeviceDescription IntelGpu(const std::string& product, const char* architecture, uint32_t id) {
  DeviceDescription gpu;
  gpu.name = "Intel(R) " + product + " (syclemu)";
  gpu.vendor = "Intel(R) Corporation";
  gpu.driver_version = "1.6.99999";  // Programs skip features on drivers that look old.
  gpu.architecture = architecture;
  gpu.vendor_id = 0x8086;
  gpu.device_id = id;
  gpu.max_esimd_work_group_size = 64;
  gpu.max_kernel_argument_bytes = 2048;
  gpu.fp16 = gpu.atomic64 = true;
  return gpu;
}

DeviceDescription TigerLake() {
  DeviceDescription gpu = IntelGpu("Iris(R) Xe Graphics", "tgllp", 0x9a49);
  gpu.integrated = true;
  gpu.slices = 1;
  gpu.subslices_per_slice = 6;
  gpu.eus_per_subslice = 16;
  gpu.threads_per_eu = 7;
  gpu.eu_simd_width = 8;
  gpu.clock_mhz = 1300;
  gpu.sub_group_sizes = {8, 16, 32};
  gpu.default_sub_group_size = 16;
  gpu.max_work_group_size = 512;
  gpu.local_memory_bytes = 64 * kKiB;
  gpu.global_memory_bytes = 14 * kGiB;
  gpu.max_allocation_bytes = 4 * kGiB - 8 * kKiB;
  gpu.cache_bytes = 3840 * kKiB;
  gpu.memory_clock_mhz = 2133;
  gpu.memory_bus_bits = 128;
  gpu.host_usm_atomics = gpu.shared_usm_atomics = true;
  return gpu;
}

DeviceDescription Alchemist() {
  DeviceDescription gpu = IntelGpu("Arc(TM) A770 Graphics", "dg2", 0x56a0);
  gpu.slices = 8;
  gpu.subslices_per_slice = 4;
  gpu.eus_per_subslice = 16;
  gpu.threads_per_eu = 8;
  gpu.eu_simd_width = 8;
  gpu.clock_mhz = 2400;
  gpu.sub_group_sizes = {8, 16, 32};
  gpu.default_sub_group_size = 16;
  gpu.max_work_group_size = 1024;
  gpu.local_memory_bytes = 64 * kKiB;
  gpu.global_memory_bytes = 16 * kGiB;
  gpu.max_allocation_bytes = 4 * kGiB - 8 * kKiB;
  gpu.cache_bytes = 16 * kMiB;
  gpu.memory_clock_mhz = 2187;
  gpu.memory_bus_bits = 256;
  gpu.lsc_messages = gpu.dpasw = true;
  gpu.dpas_execution_size = 8;
  return gpu;
}

// What Xe-HPC and Xe2 have in common.
DeviceDescription Wide(DeviceDescription gpu, uint64_t memory_bytes) {
  gpu.eus_per_subslice = 8;
  gpu.threads_per_eu = 8;
  gpu.eu_simd_width = 16;
  gpu.sub_group_sizes = {16, 32};
  gpu.default_sub_group_size = 32;
  gpu.max_work_group_size = 1024;
  gpu.local_memory_bytes = 128 * kKiB;
  gpu.global_memory_bytes = gpu.max_allocation_bytes = memory_bytes;
  gpu.fp64 = gpu.lsc_messages = gpu.block_2d = gpu.dpas_tf32 = true;
  gpu.dpas_execution_size = 16;
  gpu.named_barriers = 32;
  return gpu;
}

DeviceDescription PonteVecchio() {
  DeviceDescription gpu = Wide(IntelGpu("Data Center GPU Max 1100", "pvc", 0x0bda), 48 * kGiB);
  gpu.slices = 1;
  gpu.subslices_per_slice = 56;
  gpu.clock_mhz = 1550;
  gpu.cache_bytes = 108 * kMiB;
  gpu.memory_clock_mhz = 1600;
  gpu.memory_bus_bits = 3072;
  return gpu;
}

DeviceDescription Battlemage() {
  DeviceDescription gpu = Wide(IntelGpu("Arc(TM) B580 Graphics", "bmg", 0xe20b), 12 * kGiB);
  gpu.slices = 5;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2850;
  gpu.cache_bytes = 18 * kMiB;
  gpu.memory_clock_mhz = 2375;
  gpu.memory_bus_bits = 192;
  gpu.host_usm_atomics = true;
  return gpu;
}

DeviceDescription LunarLake() {
  DeviceDescription gpu = Wide(IntelGpu("Arc(TM) 140V Graphics", "lnl", 0x64a0), 16 * kGiB);
  gpu.integrated = true;
  gpu.slices = 2;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2050;
  gpu.cache_bytes = 8 * kMiB;
  gpu.memory_clock_mhz = 4266;
  gpu.memory_bus_bits = 128;
  gpu.host_usm_atomics = gpu.shared_usm_atomics = true;
  return gpu;
}

constexpr std::string_view kNames[] = {"pvc", "dg2", "bmg", "lnl", "tgllp"};
constexpr DeviceDescription (*kProfiles[])() = {PonteVecchio, Alchemist, Battlemage, LunarLake,
                                                TigerLake};

}  // namespace

std::span<const std::string_view> BuiltInProfileNames() { return kNames; }

std::optional<DeviceDescription> BuiltInProfile(std::string_view name) {
  for (size_t i = 0; i < std::size(kNames); ++i) {
    if (name == kNames[i]) return kProfiles[i]();
  }
  return std::nullopt;
}

std::vector<DeviceDescription> LoadProfiles(const std::string& name) {
  if (std::optional<DeviceDescription> built_in = BuiltInProfile(name)) return {*built_in};
  std::ifstream file(name, std::ios::binary);
  std::string text(kMiB, '\0');  // Far more than any real file, and a bound on /dev/zero.
  file.read(text.data(), kMiB);
  if (file.eof()) return ProfilesFromJson(text.substr(0, file.gcount()), name);
  const std::string cause = file ? "larger than 1 MiB" : std::strerror(errno);
  throw backend::Error(backend::Error::Code::kInvalid,
                       "SYCLEMU_DEVICE: expected " + ListChoices(kNames) +
                           ", or a profile's file, not \"" + name + "\" (" + cause + ")." +
                           SuggestSpelling(name, kNames));
}

void PlaceInSlot(size_t slot, DeviceDescription& device) {
  const auto bus = static_cast<uint32_t>(slot + 1);
  char address[16];
  std::snprintf(address, sizeof address, "%04x:%02x:00.0", bus >> 8, bus & 0xff);
  device.pci_address = address;
  const uint32_t words[4] = {device.vendor_id, device.device_id, bus, 0};
  std::memcpy(device.uuid.data(), words, sizeof words);
}

}  // namespace syclemu::emulator
