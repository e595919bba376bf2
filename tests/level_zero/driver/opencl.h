// Intel's OpenCL CPU runtime, which compiles and runs the test driver's SPIR-V.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "tests/level_zero/driver/spirv.h"

namespace syclemu::test_driver::opencl {

// Loads the runtime. Done before a program registers exit handlers, it lets them wait for kernels.
void Start();

// Gives null, and writes `log`, when the modules do not compile or link.
cl_program Build(const std::vector<Spirv>& modules, std::string& log);

enum class ArgumentKind { kValue, kGlobalPointer, kLocalPointer };

struct Kernel {
  cl_kernel handle;  // Null when the program has none of that name.
  std::vector<ArgumentKind> arguments;
  size_t local_bytes;
};

Kernel CreateKernel(cl_program program, const char* name);

struct Launch {
  std::vector<std::vector<std::byte>> arguments;  // For local memory, only the size counts.
  std::array<size_t, 3> offset = {};
  std::array<size_t, 3> group_size = {};
  std::array<size_t, 3> global_size = {};
};

// Blocks until the kernel has ended. One thread at a time.
void Run(const Kernel& kernel, const Launch& launch);

}  // namespace syclemu::test_driver::opencl
