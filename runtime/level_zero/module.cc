#include "runtime/level_zero/module.h"

#include <cstdlib>
#include <string>
#include <vector>

#include "runtime/backend/image_linking.h"
#include "runtime/level_zero/api.h"

namespace syclemu::level_zero {
namespace {

std::string TakeText(ze::BuildLog log) {
  if (log == nullptr) return "";
  size_t bytes = 0;
  Api().zeModuleBuildLogGetString(log, &bytes, nullptr);
  std::vector<char> text(bytes + 1);
  Api().zeModuleBuildLogGetString(log, &bytes, text.data());
  Api().zeModuleBuildLogDestroy(log);
  return text.data();
}

// The two variables are DPC++'s. Without the default option, a float's quotient and square root are
// approximate, in ESIMD's div_ieee and sqrt_ieee too.
std::string BuildOptions(bool large_grf) {
  const char* const replaced = std::getenv("SYCL_PROGRAM_COMPILE_OPTIONS");
  std::string options = replaced != nullptr ? replaced : "-ze-fp32-correctly-rounded-divide-sqrt";
  if (large_grf) options += " -ze-opt-large-register-file";
  if (const char* const appended = std::getenv("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS")) {
    options.append(" ").append(appended);
  }
  return options;
}

}  // namespace

ze::Module BuildModule(const Gpu& gpu, const backend::DeviceImage& image, bool large_grf) {
  const backend::LinkedImages linked = backend::ImagesToLink(image);
  if (!linked.error.empty()) throw backend::Error(backend::Error::Code::kBuild, linked.error);
  std::vector<size_t> sizes;
  std::vector<const void*> inputs;
  for (const backend::DeviceImage* part : linked.images) {
    sizes.push_back(part->size);
    inputs.push_back(part->spirv);
  }
  const auto count = static_cast<uint32_t>(inputs.size());
  ze::ModuleProgramDesc program = {{}, count, sizes.data(), inputs.data(), nullptr, nullptr};
  const std::string options = BuildOptions(large_grf);
  ze::ModuleDesc description = {{},          ze::kFormatSpirv, image.size,
                                image.spirv, options.c_str(),  nullptr};
  if (count > 1) description.header.next = &program;

  const auto& create = Api().zeModuleCreate;
  ze::Module module = nullptr;
  ze::BuildLog log = nullptr;
  const ze::Result result = create.unchecked(gpu.context, gpu.device, &description, &module, &log);
  const std::string text = TakeText(log);
  if (result == ze::Result::SUCCESS) return module;
  throw ResultError(create.name, result,
                    std::string(" for the kernels of ") + image.source + " on " +
                        gpu.description.name + ", with the options \"" + options +
                        "\". The build log:\n" + text);
}

}  // namespace syclemu::level_zero
