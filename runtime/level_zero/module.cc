#include "runtime/level_zero/module.h"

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

}  // namespace

ze::Module BuildModule(const Gpu& gpu, const backend::DeviceImage& image) {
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
  ze::ModuleDesc description = {{}, ze::kFormatSpirv, image.size, image.spirv, "", nullptr};
  if (count > 1) description.header.next = &program;

  const auto& create = Api().zeModuleCreate;
  ze::Module module = nullptr;
  ze::BuildLog log = nullptr;
  const ze::Result result = create.unchecked(gpu.context, gpu.device, &description, &module, &log);
  const std::string text = TakeText(log);
  if (result == ze::Result::SUCCESS) return module;
  throw ResultError(create.name, result,
                    std::string(" for the kernels of ") + image.source + " on " +
                        gpu.description.name + ". The build log:\n" + text);
}

}  // namespace syclemu::level_zero
