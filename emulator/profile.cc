#include "emulator/profile.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "emulator/profile_file.h"
#include "runtime/backend/architecture.h"
#include "runtime/backend/error.h"
#include "runtime/settings/spelling.h"

namespace syclemu::emulator {
namespace {

using backend::DeviceDescription;

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kMiB = 1024 * kKiB;
constexpr uint64_t kGiB = 1024 * kMiB;

DeviceDescription IntelDevice(const std::string& product) {
  DeviceDescription device;
  device.name = "Intel(R) " + product + " (syclemu)";
  device.vendor = "Intel(R) Corporation";
  device.driver_version = "1.6.99999";  // Programs skip features on drivers that look old.
  device.vendor_id = 0x8086;
  device.max_esimd_work_group_size = 64;
  device.max_kernel_argument_bytes = 2048 - backend::kHiddenArgumentBytes;
  device.fp16 = device.fp64 = device.atomic64 = device.host_usm_atomics = true;
  return device;
}

// Has the limits that are usual for the architecture's generation.
DeviceDescription IntelGpu(const std::string& product, std::string_view architecture, uint32_t id,
                           uint64_t memory_bytes) {
  DeviceDescription gpu = IntelDevice(product);
  const backend::Architecture& known = *backend::FindArchitecture(architecture);
  Describe(known, gpu);
  const bool wide = known.generation == backend::Architecture::Generation::kXeHpcOrNewer;
  gpu.device_id = id;
  gpu.eus_per_subslice = wide ? 8 : 16;
  gpu.threads_per_eu = 8;
  gpu.eu_simd_width = wide ? 16 : 8;
  gpu.sub_group_sizes = wide ? std::vector<uint32_t>{16, 32} : std::vector<uint32_t>{8, 16, 32};
  gpu.max_work_group_size = 1024;
  gpu.local_memory_bytes = (wide ? 128 : 64) * kKiB;
  gpu.global_memory_bytes = memory_bytes;
  gpu.max_allocation_bytes = wide ? memory_bytes : 4 * kGiB - 8 * kKiB;
  return gpu;
}

// Shares the two channels of a laptop's memory.
DeviceDescription Integrated(DeviceDescription device, uint32_t memory_clock_mhz) {
  device.integrated = true;
  device.memory_clock_mhz = memory_clock_mhz;
  device.memory_bus_bits = 128;
  return device;
}

DeviceDescription TigerLake() {
  DeviceDescription gpu = IntelGpu("Iris(R) Xe Graphics", "tgllp", 0x9a49, 14 * kGiB);
  gpu.slices = 1;
  gpu.subslices_per_slice = 6;
  gpu.threads_per_eu = 7;
  gpu.clock_mhz = 1300;
  gpu.max_work_group_size = 512;
  gpu.cache_bytes = 3840 * kKiB;
  gpu.fp64 = false;
  return Integrated(gpu, 2133);
}

DeviceDescription Alchemist() {
  DeviceDescription gpu = IntelGpu("Arc(TM) A770 Graphics", "dg2", 0x56a0, 16 * kGiB);
  gpu.slices = 8;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2400;
  gpu.cache_bytes = 16 * kMiB;
  gpu.memory_clock_mhz = 2187;
  gpu.memory_bus_bits = 256;
  gpu.fp64 = gpu.host_usm_atomics = false;
  return gpu;
}

DeviceDescription PonteVecchio() {
  DeviceDescription gpu = IntelGpu("Data Center GPU Max 1100", "pvc", 0x0bda, 48 * kGiB);
  gpu.slices = 1;
  gpu.subslices_per_slice = 56;
  gpu.clock_mhz = 1550;
  gpu.cache_bytes = 108 * kMiB;
  gpu.memory_clock_mhz = 1600;
  gpu.memory_bus_bits = 3072;
  gpu.host_usm_atomics = false;
  return gpu;
}

DeviceDescription MeteorLake() {
  DeviceDescription gpu = IntelGpu("Arc(TM) Graphics", "mtl-h", 0x7d55, 16 * kGiB);
  gpu.slices = 2;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2250;
  gpu.cache_bytes = 4 * kMiB;
  return Integrated(gpu, 3733);
}

DeviceDescription ArrowLakeH() {
  DeviceDescription gpu = IntelGpu("Arc(TM) 140T Graphics", "arl-h", 0x7d51, 16 * kGiB);
  gpu.slices = 2;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2350;
  gpu.cache_bytes = 8 * kMiB;
  return Integrated(gpu, 4200);
}

DeviceDescription Battlemage() {
  DeviceDescription gpu = IntelGpu("Arc(TM) B580 Graphics", "bmg", 0xe20b, 12 * kGiB);
  gpu.slices = 5;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2850;
  gpu.cache_bytes = 18 * kMiB;
  gpu.memory_clock_mhz = 2375;
  gpu.memory_bus_bits = 192;
  return gpu;
}

DeviceDescription LunarLake() {
  DeviceDescription gpu = IntelGpu("Arc(TM) 140V Graphics", "lnl", 0x64a0, 16 * kGiB);
  gpu.slices = 2;
  gpu.subslices_per_slice = 4;
  gpu.clock_mhz = 2050;
  gpu.cache_bytes = 8 * kMiB;
  return Integrated(gpu, 4266);
}

DeviceDescription PantherLake() {
  DeviceDescription gpu = IntelGpu("Arc(TM) B390 GPU", "ptl-h", 0xb080, 16 * kGiB);
  gpu.slices = 2;
  gpu.subslices_per_slice = 6;
  gpu.threads_per_eu = 10;
  gpu.clock_mhz = 2500;
  gpu.cache_bytes = 16 * kMiB;
  return Integrated(gpu, 4800);
}

// Models no product, and is the same on every machine. Each of its cores counts as one EU.
DeviceDescription Cpu() {
  DeviceDescription cpu = IntelDevice("CPU");
  cpu.cpu = true;
  cpu.slices = cpu.subslices_per_slice = 1;
  cpu.eus_per_subslice = 16;
  cpu.threads_per_eu = 8;
  cpu.eu_simd_width = cpu.default_sub_group_size = 16;
  cpu.clock_mhz = 3000;
  cpu.sub_group_sizes = {4, 8, 16, 32};
  cpu.max_work_group_size = 2048;
  cpu.local_memory_bytes = 256 * kKiB;
  cpu.global_memory_bytes = cpu.max_allocation_bytes = 32 * kGiB;
  cpu.cache_bytes = 1 * kMiB;
  cpu.concurrent_host_atomics = cpu.concurrent_shared_atomics = cpu.lsc_messages = true;
  return Integrated(cpu, 2800);
}

constexpr std::string_view kNames[] = {"pvc", "dg2",   "bmg", "lnl", "tgllp",
                                       "mtl", "arl_h", "ptl", "cpu"};
constexpr DeviceDescription (*kProfiles[])() = {PonteVecchio, Alchemist,   Battlemage,
                                                LunarLake,    TigerLake,   MeteorLake,
                                                ArrowLakeH,   PantherLake, Cpu};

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
  std::string text(kMiB + 1, '\0');  // Far more than any real file, and a bound on /dev/zero.
  file.read(text.data(), kMiB + 1);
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
