// Modules and kernels.
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>

#include "tests/level_zero/driver/driver.h"
#include "tests/level_zero/driver/opencl.h"

struct _ze_module_handle_t {
  ze_device_handle_t device;
  cl_program program;
  uint32_t sub_group_size;
};

struct _ze_module_build_log_handle_t {
  std::string text;
};

struct _ze_kernel_handle_t {
  ze_device_handle_t device;
  uint32_t sub_group_size;
  syclemu::test_driver::opencl::Kernel code;
  syclemu::test_driver::opencl::Launch launch = {};
  ze_kernel_indirect_access_flags_t indirect_access = 0;
};

namespace syclemu::test_driver {
namespace {

using Inputs = std::vector<std::span<const uint8_t>>;
using opencl::ArgumentKind;

// Not the widest, as a GPU's compiler too may choose.
constexpr uint32_t kDefaultSubGroupSize = 16;

auto& modules = *new std::list<_ze_module_handle_t>;
auto& kernels = *new std::list<_ze_kernel_handle_t>;

// Leaves the module's parts and build options in a new folder, for with_test_driver.sh.
void Dump(const Inputs& inputs) {
  const char* root = std::getenv("ZE_TEST_DRIVER_MODULES");
  if (root == nullptr) return;
  const auto folder = std::filesystem::path(root) /
                      (std::to_string(getpid()) + "-" + std::to_string(modules.size()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "options") << LastBuildOptions();
  for (size_t part = 0; part < inputs.size(); ++part) {
    std::ofstream(folder / (std::to_string(part) + ".spv"))
        .write(reinterpret_cast<const char*>(inputs[part].data()),
               static_cast<std::streamsize>(inputs[part].size()));
  }
}

ze_result_t ModuleCreate(ze_context_handle_t /*context*/, ze_device_handle_t device,
                         const ze_module_desc_t* description, ze_module_handle_t* module,
                         ze_module_build_log_handle_t* log) {
  RequireType(description, ZE_STRUCTURE_TYPE_MODULE_DESC);
  Require(description->format == ZE_MODULE_FORMAT_IL_SPIRV, "a module must be SPIR-V");
  LastBuildOptions() = description->pBuildFlags;
  Inputs inputs = {{description->pInputModule, description->inputSize}};
  if (const auto* linked = static_cast<const ze_module_program_exp_desc_t*>(description->pNext)) {
    RequireType(linked, ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC);
    inputs.clear();
    for (uint32_t i = 0; i < linked->count; ++i) {
      inputs.emplace_back(linked->pInputModules[i], linked->inputSizes[i]);
    }
  }
  std::vector<Spirv> parts(inputs.begin(), inputs.end());
  const uint32_t sub_group_size = parts[0].FixSubGroupSize(kDefaultSubGroupSize);
  std::string text;
  cl_program program = nullptr;
  if (!device->fp64 && std::ranges::any_of(parts, &Spirv::NeedsFp64)) {
    text = "error: this device has no double precision";
  } else {
    program = opencl::Build(parts, text);
  }
  if (log != nullptr) *log = new _ze_module_build_log_handle_t{text};
  if (program == nullptr) return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;
  modules.push_back({device, program, sub_group_size});
  *module = &modules.back();
  Dump(inputs);
  return ZE_RESULT_SUCCESS;
}

ze_result_t ModuleBuildLogGetString(ze_module_build_log_handle_t log, size_t* bytes, char* text) {
  if (text != nullptr) std::strncpy(text, log->text.c_str(), *bytes);
  *bytes = log->text.size() + 1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t ModuleBuildLogDestroy(ze_module_build_log_handle_t log) {
  delete log;
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelCreate(ze_module_handle_t module, const ze_kernel_desc_t* description,
                         ze_kernel_handle_t* kernel) {
  RequireType(description, ZE_STRUCTURE_TYPE_KERNEL_DESC);
  const opencl::Kernel code = opencl::CreateKernel(module->program, description->pKernelName);
  if (code.handle == nullptr) return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  kernels.push_back({module->device, module->sub_group_size, code});
  *kernel = &kernels.back();
  (*kernel)->launch.arguments.resize(code.arguments.size());
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelGetProperties(ze_kernel_handle_t kernel, ze_kernel_properties_t* out) {
  out->numKernelArgs = static_cast<uint32_t>(kernel->code.arguments.size());
  out->maxSubgroupSize = kernel->sub_group_size;
  out->maxNumSubgroups = kMaxGroupItems / kernel->sub_group_size;
  out->localMemSize = static_cast<uint32_t>(kernel->code.local_bytes);
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelSetIndirectAccess(ze_kernel_handle_t kernel,
                                    ze_kernel_indirect_access_flags_t flags) {
  kernel->indirect_access = flags;
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelSetGroupSize(ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
  const uint64_t items = uint64_t{x} * y * z;
  if (items == 0 || items > kMaxGroupItems) return ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  kernel->launch.group_size = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelSetGlobalOffsetExp(ze_kernel_handle_t kernel, uint32_t x, uint32_t y,
                                     uint32_t z) {
  kernel->launch.offset = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t KernelSetArgumentValue(ze_kernel_handle_t kernel, uint32_t index, size_t size,
                                   const void* value) {
  if (index >= kernel->code.arguments.size()) return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX;
  const ArgumentKind kind = kernel->code.arguments[index];
  Require((value == nullptr) == (kind == ArgumentKind::kLocalPointer),
          "local memory, and nothing else, is passed as a size without a value");
  if (size == 0 || (kind == ArgumentKind::kGlobalPointer && size != sizeof(void*))) {
    return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE;
  }
  std::vector<std::byte>& argument = kernel->launch.arguments[index];
  argument.resize(size);
  if (value != nullptr) std::memcpy(argument.data(), value, size);
  return ZE_RESULT_SUCCESS;
}

ze_kernel_indirect_access_flags_t AccessFlag(ze_memory_type_t type) {
  return type == ZE_MEMORY_TYPE_HOST     ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST
         : type == ZE_MEMORY_TYPE_DEVICE ? ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE
                                         : ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED;
}

// Takes each aligned word that points into an allocation for a use of it.
void FindPointers(ze_kernel_handle_t kernel, size_t index, std::vector<Allocation*>& memory) {
  const std::vector<std::byte>& argument = kernel->launch.arguments[index];
  for (size_t at = 0; at + sizeof(void*) <= argument.size(); at += sizeof(void*)) {
    void* word = nullptr;
    std::memcpy(static_cast<void*>(&word), &argument[at], sizeof word);
    if (FindAllocation(word) == nullptr) continue;
    memory.push_back(Reach(kernel->device, word, 1));
    Require(kernel->code.arguments[index] == ArgumentKind::kGlobalPointer ||
                (kernel->indirect_access & AccessFlag(memory.back()->type)) != 0,
            "memory that a structure points to is not resident without indirect access");
  }
}

}  // namespace

std::string& LastBuildOptions() {
  static auto* const options = new std::string;
  return *options;
}

Command LaunchCommand(ze_device_handle_t device, ze_kernel_handle_t kernel,
                      ze_group_count_t count) {
  Require(kernel->device == device, "a kernel runs only on the device of its module");
  Command command;
  size_t local_bytes = kernel->code.local_bytes;
  size_t argument_bytes = 0;
  for (size_t index = 0; index < kernel->code.arguments.size(); ++index) {
    const size_t size = kernel->launch.arguments[index].size();
    Require(size != 0, "every argument must be set before a launch");
    const bool local = kernel->code.arguments[index] == ArgumentKind::kLocalPointer;
    local_bytes += local ? size : 0;
    argument_bytes += local ? sizeof(void*) : size;
    if (!local) FindPointers(kernel, index, command.memory);
  }
  Require(local_bytes <= device->local_memory, "local memory must be within the device's limit");
  Require(argument_bytes <= kMaxArgumentBytes, "arguments must be within the device's limit");

  opencl::Launch launch = kernel->launch;
  const std::array groups = {count.groupCountX, count.groupCountY, count.groupCountZ};
  for (size_t axis = 0; axis < 3; ++axis) {
    launch.global_size[axis] = launch.group_size[axis] * groups[axis];
    Require(launch.global_size[axis] != 0 && groups[axis] <= kMaxGroupCount,
            "a launch needs a group size, and a group count within the device's limit");
  }
  if ((kernel->indirect_access & ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED) != 0) MigrateSharedMemory();
  command.run = [kernel, launch] { opencl::Run(kernel->code, launch); };
  return command;
}

SYCLEMU_TABLE(Module, ze_module_dditable_t) { SYCLEMU_ENTRY(pfnCreate, ModuleCreate); }

SYCLEMU_TABLE(ModuleBuildLog, ze_module_build_log_dditable_t) {
  SYCLEMU_ENTRY(pfnGetString, ModuleBuildLogGetString);
  SYCLEMU_ENTRY(pfnDestroy, ModuleBuildLogDestroy);
}

SYCLEMU_TABLE(Kernel, ze_kernel_dditable_t) {
  SYCLEMU_ENTRY(pfnCreate, KernelCreate);
  SYCLEMU_ENTRY(pfnGetProperties, KernelGetProperties);
  SYCLEMU_ENTRY(pfnSetIndirectAccess, KernelSetIndirectAccess);
  SYCLEMU_ENTRY(pfnSetGroupSize, KernelSetGroupSize);
  SYCLEMU_ENTRY(pfnSetArgumentValue, KernelSetArgumentValue);
}

SYCLEMU_TABLE(KernelExp, ze_kernel_exp_dditable_t) {
  SYCLEMU_ENTRY(pfnSetGlobalOffsetExp, KernelSetGlobalOffsetExp);
}

}  // namespace syclemu::test_driver
