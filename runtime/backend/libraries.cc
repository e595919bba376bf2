#include "runtime/backend/libraries.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "runtime/backend/event.h"
#include "runtime/backend/immortal.h"

namespace syclemu::backend {
namespace {

struct Watched {
  Library library;
  size_t statics;
};

struct Registry {
  // Needs `mutex`.
  std::vector<Watched>::iterator Find(const void* object) {
    return std::ranges::find_if(
        watched, [object](const Watched& each) { return each.library.Contains(object); });
  }

  std::mutex mutex;
  std::vector<Watched> watched;
  std::vector<const UnloadListener*> listeners;
};

Library Describe(const dl_phdr_info& loaded) {
  Library library = {.path = {}, .bias = loaded.dlpi_addr};
  for (const auto& segment : std::span(loaded.dlpi_phdr, loaded.dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    library.begin = std::min(library.begin, library.bias + segment.p_vaddr);
    library.end = std::max(library.end, library.bias + segment.p_vaddr + segment.p_memsz);
  }
  return library;
}

}  // namespace

std::optional<Library> Library::At(const void* address) {
  struct Search {
    const void* address;
    std::optional<Library> found;
  } search = {address, std::nullopt};
  dl_iterate_phdr(
      [](dl_phdr_info* loaded, size_t, void* state) {
        auto& [wanted, found] = *static_cast<Search*>(state);
        Library library = Describe(*loaded);
        if (!library.Contains(wanted)) return 0;
        library.path = loaded->dlpi_name;
        found = std::move(library);
        return 1;
      },
      &search);
  return search.found;
}

void NoteStaticConstructed(const void* object) {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  if (const auto known = registry.Find(object); known != registry.watched.end()) {
    ++known->statics;
  } else if (std::optional<Library> library = Library::At(object)) {
    registry.watched.push_back({std::move(*library), 1});
  }
}

void NoteStaticDestroyed(const void* object) {
  auto& registry = Immortal<Registry>();
  std::unique_lock lock(registry.mutex);
  const auto known = registry.Find(object);
  if (known == registry.watched.end() || --known->statics != 0) return;
  const Library library = std::move(known->library);
  registry.watched.erase(known);
  if (library.is_main_program()) return;

  lock.unlock();
  WaitForWorkOf(library);
  lock.lock();
  const std::vector<const UnloadListener*> listeners = registry.listeners;
  lock.unlock();
  for (const UnloadListener* listener : listeners) listener->forget_(library);
}

void KeepLoaded(const void* address) {
  const std::optional<Library> library = Library::At(address);
  if (!library || library->is_main_program()) return;
  dlopen(library->path.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

UnloadListener::UnloadListener(std::function<void(const Library&)> forget)
    : forget_(std::move(forget)) {
  const std::lock_guard lock(Immortal<Registry>().mutex);
  Immortal<Registry>().listeners.push_back(this);
}

UnloadListener::~UnloadListener() {
  const std::lock_guard lock(Immortal<Registry>().mutex);
  std::erase(Immortal<Registry>().listeners, this);
}

}  // namespace syclemu::backend
