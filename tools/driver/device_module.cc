#include "tools/driver/device_module.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <utility>

#include "tools/driver/ir_text.h"
#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

using ir::Global;

constexpr std::size_t kNone = std::string::npos;

void ReplaceFirst(std::string& text, std::string_view from, std::string_view to) {
  if (const std::size_t at = text.find(from); at != kNone) text.replace(at, from.size(), to);
}

std::string Demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name && symbol.starts_with("_Z") ? name.get() : symbol;
}

class Splitter {
 public:
  explicit Splitter(LoweredUnit unit) : unit_(std::move(unit)) {}

  std::vector<DeviceModule> Run() const {
    std::map<Needs, std::vector<std::string>> groups;
    for (const auto& [name, global] : unit_.module.globals) {
      if (unit_.kernels.contains(name) || IsExport(global)) {
        groups[NeedsOf(name)].push_back(name);
      }
    }
    std::vector<DeviceModule> modules;
    modules.reserve(groups.size());
    for (const auto& [needs, roots] : groups) modules.push_back(Extract(roots));
    return modules;
  }

 private:
  // Kernels share a module if they agree on all that could make a device reject it. So do exported
  // functions, which have no sub-group size.
  using Needs =
      std::tuple<bool, std::uint64_t, std::vector<std::string>, std::string, std::uint64_t>;
  Needs NeedsOf(const std::string& root) const {
    constexpr std::uint64_t kClosureSizeOfEveryGpu = 1024;
    const std::set<std::string> used = unit_.module.Reachable({root});
    if (!unit_.kernels.contains(root))
      return {UsesDouble(used), Aspects(used), Imports(used), "", 0};
    return {UsesDouble(used), Aspects(used), Imports(used), unit_.sub_group_sizes.at(root),
            std::max(unit_.kernels.at(root).closure_size, kClosureSizeOfEveryGpu)};
  }

  bool UsesDouble(const std::set<std::string>& names) const {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return std::ranges::any_of(unit_.module.globals.at(name).lines, [](const std::string& line) {
        return std::ranges::count(ir::Words(line), "double") != 0;
      });
    });
  }

  std::uint64_t Aspects(const std::set<std::string>& names) const {
    std::uint64_t all = 0;
    for (const auto& [name, bits] : unit_.aspects) all |= names.contains(name) ? bits : 0;
    return all;
  }

  std::vector<std::string> Imports(const std::set<std::string>& names) const {
    std::vector<std::string> imports;
    for (const std::string& name : names) {
      if (IsImport(unit_.module.globals.at(name))) imports.push_back(Demangled(name));
    }
    return imports;
  }

  // Why a GPU cannot have the global, or the empty string.
  std::string Objection(const std::string& name) const {
    if (const auto refusal = unit_.refusals.find(name); refusal != unit_.refusals.end()) {
      return refusal->second;
    }
    const Global& global = unit_.module.globals.at(name);
    if (global.kind == Global::Kind::kDeclaration && !IsImport(global) &&
        !name.starts_with("llvm.") && name.find("__spirv_") == kNone) {
      return "calls " + Demangled(name) +
             ", which has no definition in this source and is not declared SYCL_EXTERNAL";
    }
    if (global.kind == Global::Kind::kVariable && !ReadDeviceGlobal(unit_.module, name) &&
        (global.HeadHas(" = external ") || global.HeadHas("addrspace(1) global "))) {
      return "uses the variable " + Demangled(name) +
             ", which is neither a compile-time constant nor a device_global";
    }
    return "";
  }

  void Check(const std::string& root) const {
    for (const std::string& name : unit_.module.Reachable({root})) {
      const std::string objection =
          !unit_.kernels.contains(root) && unit_.shared_statics.contains(name)
              ? "uses the work_group_static " + Demangled(name) +
                    ", which a SYCL_EXTERNAL function cannot share with its callers: pass a pointer"
              : Objection(name);
      if (objection.empty()) continue;
      std::string title = Demangled(root);
      ReplaceFirst(title, "typeinfo name for syclemu::intrinsics::spirv::KernelName", "kernel ");
      // The rest repeats the name in the library's wrappers.
      if (const std::size_t at = title.find(", sycl::detail::"); at != kNone) {
        title.replace(at, kNone, ">");
      }
      throw Error(std::string("device code ").append(objection).append("\n  in ").append(title));
    }
  }

  // Only the roots can be seen from outside the module.
  DeviceModule Extract(const std::vector<std::string>& roots) const {
    DeviceModule result;
    ir::Module part{unit_.module.types, {}, unit_.module.metadata};
    const std::set<std::string> names = unit_.module.Reachable(roots);
    for (const std::string& name : names) {
      Global& global = part.globals[name] = unit_.module.globals.at(name);
      if (global.kind == Global::Kind::kDeclaration) continue;
      if (auto variable = ReadDeviceGlobal(unit_.module, name)) {
        // Static variables of several units may have one name. Modules that are linked together
        // have different roots.
        variable->key = std::hash<std::string>()(roots.front() + " " + name);
        global = KeyConstant(name, variable->key);
        result.device_globals.push_back(*std::move(variable));
      }
      SetLinkage(global, std::ranges::count(roots, name) != 0 ? "" : "internal ");
    }
    for (const std::string& root : roots) {
      Check(root);
      if (!unit_.kernels.contains(root)) {
        result.exports.push_back(Demangled(root));
        continue;
      }
      result.kernels.push_back(unit_.kernels.at(root));
      std::string& head = part.globals.at(root).lines[0];
      ReplaceFirst(head, "@" + root, "@" + result.kernels.back().entry_point);
      // Otherwise a GPU puts it straight after the static local variables.
      ReplaceFirst(head, "ptr addrspace(3) ", "ptr addrspace(3) align 64 ");
      if (const std::string& size = unit_.sub_group_sizes.at(root); size != "0") {
        head.insert(head.size() - 1, "!intel_reqd_sub_group_size !{i32 " + size + "} ");
      }
    }
    result.imports = Imports(names);
    result.aspects = Aspects(names);
    result.ir = part.Print(names);
    return result;
  }

  static void SetLinkage(Global& global, const std::string& linkage) {
    std::string& head = global.lines[0];
    const std::size_t at =
        global.kind == Global::Kind::kVariable ? head.find(" = ") + 3 : head.find(' ') + 1;
    while (StartsWithOneOf(std::string_view(head).substr(at),
                           {"private ", "internal ", "weak", "linkonce", "available_externally ",
                            "dso_local ", "hidden ", "protected "})) {
      head.erase(at, head.find(' ', at) + 1 - at);
    }
    head.insert(at, linkage);
  }

  const LoweredUnit unit_;
};

}  // namespace

std::vector<DeviceModule> MakeDeviceModules(std::string_view ir) {
  return Splitter(Lower(ir)).Run();
}

}  // namespace syclemu::driver
