#include "runtime/backend/image_linking.h"

#include <algorithm>
#include <mutex>
#include <sstream>
#include <string>

#include "runtime/backend/immortal.h"

namespace syclemu::backend {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<const DeviceImage*> images;
};

const DeviceImage* FindExporter(const std::vector<const DeviceImage*>& images,
                                const std::string& symbol) {
  for (const DeviceImage* image : images) {
    std::istringstream exports(image->exports);
    for (std::string exported; std::getline(exports, exported);) {
      if (exported == symbol) return image;
    }
  }
  return nullptr;
}

}  // namespace

void SyclemuRegisterImage(const DeviceImage* image) {
  const std::lock_guard lock(Immortal<Registry>().mutex);
  Immortal<Registry>().images.push_back(image);
}

void SyclemuUnregisterImage(const DeviceImage* image) {
  const std::lock_guard lock(Immortal<Registry>().mutex);
  std::erase(Immortal<Registry>().images, image);
}

LinkedImages ImagesToLink(const DeviceImage& image) {
  const std::lock_guard lock(Immortal<Registry>().mutex);
  std::vector<const DeviceImage*> linked = {&image};
  for (size_t i = 0; i < linked.size(); ++i) {
    std::istringstream imports(linked[i]->imports);
    for (std::string symbol; std::getline(imports, symbol);) {
      if (FindExporter(linked, symbol) != nullptr) continue;
      const DeviceImage* exporter = FindExporter(Immortal<Registry>().images, symbol);
      if (exporter == nullptr) {
        return {linked, std::string("device code in ") + linked[i]->source +
                            " calls the SYCL_EXTERNAL function " + symbol +
                            ", which no source compiled with --level-zero defines"};
      }
      linked.push_back(exporter);
    }
  }
  return {linked, ""};
}

}  // namespace syclemu::backend
