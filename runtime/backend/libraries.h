// The program's shared libraries, which dlclose may unload while the runtime goes on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace syclemu::backend {

// A shared library or the main program, as it lies in memory.
struct Library {
  // Does not take the lock that dlopen and dlclose hold while they run a library's code.
  static std::optional<Library> At(const void* address);

  bool is_main_program() const { return path.empty(); }
  bool Contains(uintptr_t address) const { return begin <= address && address < end; }
  bool Contains(const void* address) const {
    return Contains(reinterpret_cast<uintptr_t>(address));
  }

  std::string path;
  uintptr_t begin = UINTPTR_MAX;
  uintptr_t end = 0;
  uintptr_t bias = 0;  // What the loader has added to the addresses in the file.
};

// For the constructor and the destructor of an object with static storage. When the last such
// object of a shared library goes, the library's work is finished and the listeners are told.
void NoteStaticConstructed(const void* object);
void NoteStaticDestroyed(const void* object);

// Makes dlclose leave the library that holds `address` in memory.
void KeepLoaded(const void* address);

// For a table that keeps addresses of the program's code or constants. `forget` must drop those in
// a library that is about to go, since another library may then get the same addresses.
class UnloadListener {
 public:
  explicit UnloadListener(std::function<void(const Library&)> forget);
  UnloadListener(const UnloadListener&) = delete;
  UnloadListener& operator=(const UnloadListener&) = delete;
  ~UnloadListener();

 private:
  friend void NoteStaticDestroyed(const void* object);

  std::function<void(const Library&)> forget_;
};

}  // namespace syclemu::backend
