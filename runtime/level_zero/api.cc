#include "runtime/level_zero/api.h"

#include <dlfcn.h>

#include <sstream>

namespace syclemu::level_zero {
namespace {

using Code = backend::Error::Code;

std::string ResultName(ze::Result result) {
  switch (result) {
#define SYCLEMU_ZE_CASE(value, name) \
  case ze::Result::name:             \
    return "ZE_RESULT_" #name;
    SYCLEMU_ZE_RESULTS(SYCLEMU_ZE_CASE)
#undef SYCLEMU_ZE_CASE
  }
  std::ostringstream text;
  text << "ze_result_t " << std::showbase << std::hex << static_cast<uint32_t>(result);
  return text.str();
}

Code CodeOf(ze::Result result) {
  switch (result) {
    case ze::Result::ERROR_OUT_OF_HOST_MEMORY:
    case ze::Result::ERROR_OUT_OF_DEVICE_MEMORY:
      return Code::kMemoryAllocation;
    case ze::Result::ERROR_MODULE_BUILD_FAILURE:
    case ze::Result::ERROR_MODULE_LINK_FAILURE:
    case ze::Result::ERROR_INVALID_MODULE_UNLINKED:
      return Code::kBuild;
    case ze::Result::ERROR_UNSUPPORTED_FEATURE:
      return Code::kFeatureNotSupported;
    case ze::Result::ERROR_INVALID_GROUP_SIZE_DIMENSION:
    case ze::Result::ERROR_INVALID_GLOBAL_WIDTH_DIMENSION:
      return Code::kNdRange;
    case ze::Result::ERROR_INVALID_KERNEL_ARGUMENT_INDEX:
    case ze::Result::ERROR_INVALID_KERNEL_ARGUMENT_SIZE:
      return Code::kKernelArgument;
    default:
      return Code::kRuntime;
  }
}

// Passes on what dlopen or dlsym gave, unless that failed.
void* Loaded(void* address) {
  if (address != nullptr) return address;
  throw backend::Error(Code::kRuntime, std::string("Level Zero: cannot use its loader: ") +
                                           dlerror());  // NOLINT(concurrency-mt-unsafe)
}

template <class... Args>
void Bind(Function<Args...>& function, void* loader, const char* name) {
  function = {name, reinterpret_cast<ze::Result (*)(Args...)>(Loaded(dlsym(loader, name)))};
}

Functions Load() {
  void* loader = Loaded(dlopen("libze_loader.so.1", RTLD_NOW | RTLD_LOCAL));
  Functions functions{};
#define SYCLEMU_ZE_BIND(name, ...) Bind(functions.name, loader, #name);
  SYCLEMU_ZE_FUNCTIONS(SYCLEMU_ZE_BIND)
#undef SYCLEMU_ZE_BIND
  functions.zeCommandListHostSynchronize =
      reinterpret_cast<decltype(functions.zeCommandListHostSynchronize)>(
          dlsym(loader, "zeCommandListHostSynchronize"));
  return functions;
}

}  // namespace

ResultError::ResultError(const char* function, ze::Result result, const std::string& detail)
    : Error(CodeOf(result),
            std::string("Level Zero: ") + function + " gave " + ResultName(result) + detail),
      result_(result) {}

const Functions& Api() {
  static const Functions functions = Load();
  return functions;
}

}  // namespace syclemu::level_zero
