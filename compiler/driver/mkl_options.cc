#include "compiler/driver/mkl_options.h"

#include <filesystem>
#include <string>
#include <vector>

namespace syclemu::compiler {
namespace {

// "mkl_core" for -lmkl_core, -l:libmkl_core.a or DIRECTORY/libmkl_core.so. Empty for no library.
std::string LibraryOf(const Item& item) {
  std::string name = item.words.back();
  if (item.kind == Item::Kind::kLinkOption && item.words[0].starts_with("-l")) {
    if (item.words.size() == 1) name.erase(0, 2);
    if (!name.starts_with(':')) return name;
    name.erase(0, 1);
  } else if (item.kind != Item::Kind::kLinkerInput) {
    return "";
  }
  const std::string file = std::filesystem::path(name).filename();
  const bool is_library = file.ends_with(".a") || file.find(".so") != std::string::npos;
  return is_library && file.starts_with("lib") ? file.substr(3, file.find('.') - 3) : "";
}

bool AsksForSyclInterface(const Item& item) {
  const std::string library = LibraryOf(item);
  return IsOneOf(item.words[0], {"-qmkl", "-mkl"}) ||
         StartsWithOneOf(item.words[0], {"-qmkl=", "-qmkl-", "-mkl="}) ||
         IsOneOf(library, {"onemkl", "onemath"}) ||
         StartsWithOneOf(library, {"mkl_sycl", "onemkl_", "onemath_"});
}

bool IsHostLibrary(const Item& item) {
  return IsOneOf(LibraryOf(item),
                 {"mkl_core", "mkl_rt", "mkl_intel_lp64", "mkl_intel_ilp64", "mkl_sequential",
                  "mkl_tbb_thread", "mkl_intel_thread", "mkl_gnu_thread"});
}

}  // namespace

bool TakeMklOptions(CommandLine& line) {
  if (std::erase_if(line.items, AsksForSyclInterface) == 0) return false;
  std::erase_if(line.items, IsHostLibrary);
  return true;
}

}  // namespace syclemu::compiler
