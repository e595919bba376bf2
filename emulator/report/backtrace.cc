#include "emulator/report/backtrace.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "runtime/backend/libraries.h"

namespace syclemu::emulator {
namespace {

constexpr std::string_view kLibraryFolders[] = {
    "include/sycl/",       "include/syclcompat", "include/oneapi/mkl", "runtime/include/syclemu/",
    "runtime/intrinsics/", "simd/lanes/",        "simd/xmx/",          "/hwy/",
    "include/c++/",        "lib/gcc/",           "lib/clang/"};
constexpr std::string_view kSystemHeaders = "/usr/include/";
constexpr std::string_view kLibraryFiles[] = {
    "/libc.so",    "/libm.so",     "/libstdc++.so",      "/libtbb.so",       "/libasan.so",
    "/libtsan.so", "/libubsan.so", "/libsyclemu_mkl.so", "/libsyclemu_ze.so"};

bool ContainsAny(std::string_view text, std::span<const std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text.npos; });
}

// The file that holds an address of code. Empty if there is none.
std::string FileOf(uintptr_t address) {
  const auto library = backend::Library::At(reinterpret_cast<const void*>(address));
  if (!library) return "";
  return library->is_main_program() ? "/proc/self/exe" : library->path;
}

}  // namespace

CallChain CallChain::Of(const Backtrace& backtrace) {
  CallChain chain;
  bool reached_program = false;
  for (const uintptr_t address : backtrace) {
    if (address == 0) break;
    const std::string path = FileOf(address);
    if (path.ends_with("/libsyclemu.so")) {
      if (reached_program)
        break;  // Beyond the executor lies whoever happens to wait for the kernel.
    } else if (!path.empty() && !ContainsAny(path, kLibraryFiles)) {
      reached_program = true;
      for (Frame& frame : FramesAt(address)) {
        if (!ContainsAny(frame.file, kLibraryFolders)) chain.frames.push_back(std::move(frame));
      }
    }
  }
  return chain;
}

CallChain CallChain::Of(intrinsics::CallSite site) {
  const intrinsics::CallSite::Record& record = site.record();
  const auto library = backend::Library::At(site.location);
  return {{{record.function, record.file, record.line, library ? library->path : ""}}};
}

const Frame* CallChain::UserFrame() const {
  const auto found = std::ranges::find_if(frames, [](const Frame& frame) {
    return frame.file.find(kSystemHeaders) == std::string::npos;
  });
  return found == frames.end() ? nullptr : &*found;
}

std::string CallChain::UserLine() const {
  const Frame* const frame = UserFrame();
  return frame != nullptr ? frame->Position() : "an unknown line (compile with -g -O0)";
}

bool IsUserSite(intrinsics::CallSite site) {
  if (site.location == nullptr) return false;
  const std::string_view file = site.record().file;
  return !ContainsAny(file, kLibraryFolders) && file.find(kSystemHeaders) == file.npos;
}

std::string SiteLine(intrinsics::CallSite site) {
  return std::string(site.record().file) + ":" + std::to_string(site.record().line);
}

}  // namespace syclemu::emulator
