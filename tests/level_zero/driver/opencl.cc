#include "tests/level_zero/driver/opencl.h"

#include <cstring>

#include "tests/level_zero/driver/driver.h"

namespace syclemu::test_driver::opencl {
namespace {

void Check(cl_int status, const std::string& what) {
  Require(status == CL_SUCCESS, "OpenCL gave error " + std::to_string(status) + " for " + what);
}

struct Runtime {
  Runtime() {
    cl_platform_id platform = nullptr;
    Check(clGetPlatformIDs(1, &platform, nullptr), "its platform");
    Check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), "its CPU device");
    cl_int status = CL_SUCCESS;
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    Check(status, "a context");
    queue = clCreateCommandQueueWithProperties(context, device, nullptr, &status);
    Check(status, "a queue");
  }

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

const Runtime& TheRuntime() {
  static const Runtime runtime;
  return runtime;
}

std::string BuildLog(cl_program program) {
  if (program == nullptr) return "OpenCL does not take this for SPIR-V";
  std::vector<char> text(size_t{1} << 20);
  clGetProgramBuildInfo(program, TheRuntime().device, CL_PROGRAM_BUILD_LOG, text.size() - 1,
                        text.data(), nullptr);
  return text.data();
}

// SPIR-V without argument metadata cannot be asked, but each kind accepts only its own values.
ArgumentKind KindOf(cl_kernel kernel, cl_uint index) {
  if (clSetKernelArg(kernel, index, 1, nullptr) == CL_SUCCESS) return ArgumentKind::kLocalPointer;
  const bool global = clSetKernelArgSVMPointer(kernel, index, nullptr) == CL_SUCCESS;
  return global ? ArgumentKind::kGlobalPointer : ArgumentKind::kValue;
}

}  // namespace

void Start() { TheRuntime(); }

cl_program Build(const std::vector<Spirv>& modules, std::string& log) {
  cl_context context = TheRuntime().context;
  std::vector<cl_program> parts;
  cl_program program = nullptr;
  cl_int status = CL_SUCCESS;
  for (const auto& module : modules) {
    program = clCreateProgramWithIL(context, module.data(), module.bytes(), &status);
    if (status != CL_SUCCESS) break;
    status = clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr);
    if (status != CL_SUCCESS) break;
    parts.push_back(program);
  }
  if (status == CL_SUCCESS) {
    program = clLinkProgram(context, 0, nullptr, "", static_cast<cl_uint>(parts.size()),
                            parts.data(), nullptr, nullptr, &status);
  }
  if (status == CL_SUCCESS) return program;
  log = BuildLog(program);
  return nullptr;
}

Kernel CreateKernel(cl_program program, const char* name) {
  Kernel kernel = {clCreateKernel(program, name, nullptr), {}, 0};
  if (kernel.handle == nullptr) return kernel;
  Check(clGetKernelWorkGroupInfo(kernel.handle, TheRuntime().device, CL_KERNEL_LOCAL_MEM_SIZE,
                                 sizeof kernel.local_bytes, &kernel.local_bytes, nullptr),
        "a kernel's local memory");
  cl_uint count = 0;
  Check(clGetKernelInfo(kernel.handle, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr),
        "a kernel's arguments");
  for (cl_uint index = 0; index < count; ++index) {
    kernel.arguments.push_back(KindOf(kernel.handle, index));
  }
  return kernel;
}

void Run(const Kernel& kernel, const Launch& launch) {
  for (cl_uint index = 0; index < launch.arguments.size(); ++index) {
    const std::vector<std::byte>& bytes = launch.arguments[index];
    const ArgumentKind kind = kernel.arguments[index];
    if (kind == ArgumentKind::kGlobalPointer) {
      void* pointer = nullptr;
      std::memcpy(static_cast<void*>(&pointer), bytes.data(), sizeof pointer);
      Check(clSetKernelArgSVMPointer(kernel.handle, index, pointer), "a pointer argument");
    } else {
      Check(clSetKernelArg(kernel.handle, index, bytes.size(),
                           kind == ArgumentKind::kValue ? bytes.data() : nullptr),
            "an argument of " + std::to_string(bytes.size()) + " bytes");
    }
  }
  cl_command_queue queue = TheRuntime().queue;
  Check(clEnqueueNDRangeKernel(queue, kernel.handle, 3, launch.offset.data(),
                               launch.global_size.data(), launch.group_size.data(), 0, nullptr,
                               nullptr),
        "a launch");
  Check(clFinish(queue), "a kernel's run");
}

}  // namespace syclemu::test_driver::opencl
