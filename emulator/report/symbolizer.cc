#include "emulator/report/symbolizer.h"

#include <cxxabi.h>
#include <link.h>

#include <cctype>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <set>

#include "runtime/backend/immortal.h"
#include "runtime/backend/libraries.h"

// libbacktrace comes with g++, whose copy of backtrace.h no other compiler finds.
extern "C" {
struct backtrace_state;
using backtrace_error_callback = void (*)(void* data, const char* message, int error);
using backtrace_full_callback = int (*)(void* data, uintptr_t address, const char* file, int line,
                                        const char* function);
using backtrace_syminfo_callback = void (*)(void* data, uintptr_t address, const char* symbol,
                                            uintptr_t start, uintptr_t size);

backtrace_state* backtrace_create_state(const char* program, int threaded,
                                        backtrace_error_callback on_error, void* data);
int backtrace_pcinfo(backtrace_state* state, uintptr_t address, backtrace_full_callback on_frame,
                     backtrace_error_callback on_error, void* data);
int backtrace_syminfo(backtrace_state* state, uintptr_t address,
                      backtrace_syminfo_callback on_symbol, backtrace_error_callback on_error,
                      void* data);
}

namespace syclemu::emulator {
namespace {

// A frame without debug information is left out, whatever the cause.
void IgnoreError(void* /*data*/, const char* /*message*/, int /*error*/) {}

std::string Demangle(const char* name) {
  if (name == nullptr) return "";
  if (!std::string_view(name).starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(name, nullptr, nullptr, nullptr), &std::free);
  return demangled != nullptr ? demangled.get() : name;
}

// The folder that Bazel compiled in is gone, and what follows it is a path in the workspace.
std::string WithoutSandbox(const std::string& path) {
  constexpr std::string_view kAlias = "/proc/self/cwd/";
  constexpr std::string_view kRoot = "/execroot/";
  if (path.starts_with(kAlias)) return path.substr(kAlias.size());
  const size_t root = path.rfind(kRoot);
  return root == path.npos ? path : path.substr(path.find('/', root + kRoot.size()) + 1);
}

// A state knows only the libraries that were loaded when it was made, and cannot be freed.
struct Symbolizer {
  // Needs `mutex`.
  backtrace_state* StateFor(const backend::Library& library) {
    if (known.contains({library.path, library.bias})) return state;
    known.clear();
    dl_iterate_phdr(
        [](dl_phdr_info* loaded, size_t, void* self) {
          static_cast<Symbolizer*>(self)->known.emplace(loaded->dlpi_name, loaded->dlpi_addr);
          return 0;
        },
        this);
    return state = backtrace_create_state(nullptr, /*threaded=*/0, IgnoreError, nullptr);
  }

  std::mutex mutex;
  backtrace_state* state = nullptr;
  std::set<std::pair<std::string, uintptr_t>> known;
  backend::UnloadListener listener{[this](const backend::Library& library) {
    const std::lock_guard lock(mutex);
    known.erase({library.path, library.bias});
  }};
};

int AddFrame(void* frames, uintptr_t, const char* file, int line, const char* function) {
  static_cast<std::vector<Frame>*>(frames)->push_back({Demangle(function),
                                                       file == nullptr ? "" : WithoutSandbox(file),
                                                       static_cast<unsigned>(line)});
  return 0;
}

void NameFrame(void* frame, uintptr_t, const char* symbol, uintptr_t, uintptr_t) {
  if (symbol != nullptr) static_cast<Frame*>(frame)->function = Demangle(symbol);
}

bool IsWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

}  // namespace

std::string Frame::Name() const {
  constexpr std::string_view kOperator = "operator";
  std::string outside;  // What lies outside all brackets.
  int depth = 0;
  for (size_t i = 0; i < function.size(); ++i) {
    const char c = function[i];
    if (depth == 0 && outside.ends_with(kOperator) && !IsWordCharacter(c) &&
        (outside == kOperator || !IsWordCharacter(outside.end()[-1 - std::ssize(kOperator)]))) {
      const size_t end = c == '(' ? i + 2 : function.find('(', i);
      return std::string(kOperator) + function.substr(i, end - i);
    }
    depth += std::string_view("<({[").find(c) != std::string_view::npos ? 1 : 0;
    if (depth == 0) outside += c;
    depth -= depth > 0 && std::string_view(">)}]").find(c) != std::string_view::npos ? 1 : 0;
  }
  outside.erase(outside.find_last_not_of(" &") + 1);
  if (constexpr std::string_view kConst = " const"; outside.ends_with(kConst)) {
    outside.resize(outside.size() - kConst.size());
  }
  return outside.substr(outside.find_last_of(" :*&") + 1);
}

std::vector<Frame> FramesAt(uintptr_t address) {
  const auto library = backend::Library::At(reinterpret_cast<const void*>(address));
  if (!library) return {};
  auto& symbolizer = backend::Immortal<Symbolizer>();
  const std::lock_guard lock(symbolizer.mutex);
  backtrace_state* const state = symbolizer.StateFor(*library);
  if (state == nullptr) return {};

  std::vector<Frame> frames;
  backtrace_pcinfo(state, address, AddFrame, IgnoreError, &frames);
  // Line tables may give a function its bare name, or none, where its symbol has the whole one.
  if (!frames.empty()) backtrace_syminfo(state, address, NameFrame, IgnoreError, &frames.back());
  std::erase_if(frames, [](const Frame& frame) { return frame.line == 0 || frame.file.empty(); });
  for (Frame& frame : frames) frame.library = library->path;
  return frames;
}

uintptr_t StartOfSymbolAt(uintptr_t address) {
  const auto library = backend::Library::At(reinterpret_cast<const void*>(address));
  if (!library) return 0;
  auto& symbolizer = backend::Immortal<Symbolizer>();
  const std::lock_guard lock(symbolizer.mutex);
  uintptr_t result = 0;
  const auto keep_start = [](void* found, uintptr_t, const char*, uintptr_t start, uintptr_t) {
    *static_cast<uintptr_t*>(found) = start;
  };
  if (backtrace_state* const state = symbolizer.StateFor(*library)) {
    backtrace_syminfo(state, address, keep_start, IgnoreError, &result);
  }
  return result;
}

}  // namespace syclemu::emulator
