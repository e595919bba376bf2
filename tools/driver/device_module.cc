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

#include "tools/driver/integer_widths.h"
#include "tools/driver/ir_text.h"
#include "tools/driver/opencl_math.h"
#include "tools/driver/overflow_arithmetic.h"
#include "tools/driver/pointee_types.h"
#include "tools/driver/spin_waits.h"
#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

using ir::Call;
using ir::Global;

constexpr std::size_t kNone = std::string::npos;
constexpr char kLocalPointer[] = "ptr addrspace(3)";
constexpr char kGlobalPointer[] = "ptr addrspace(1)";
constexpr char kGenericPointer[] = "ptr addrspace(4)";
constexpr char kReserveLocal[] = "__syclemu_reserve_local";

bool Contains(std::string_view text, std::string_view part) { return text.find(part) != kNone; }

void ReplaceFirst(std::string& text, std::string_view from, std::string_view to) {
  if (const std::size_t at = text.find(from); at != kNone) text.replace(at, from.size(), to);
}

std::string Demangled(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name && symbol.starts_with("_Z") ? name.get() : symbol;
}

bool IsKernel(const Global& global) { return global.HeadHas(" spir_kernel "); }

bool IsExternal(const Global& global) {
  return global.HeadHas(" section \"" + std::string(kExternalSection));
}

bool IsExport(const Global& global) {
  return global.kind == Global::Kind::kFunction && IsExternal(global) &&
         !global.HeadHas(" linkonce_odr ") && !global.HeadHas(" internal ");
}

bool IsImport(const Global& global) {
  return global.kind == Global::Kind::kDeclaration && IsExternal(global);
}

// Every function but a kernel gets the kernel's local memory, failure record and places of
// device_globals as further parameters, since a GPU has nowhere else to keep them.
bool TakesHiddenParameters(const Global& global) {
  return (global.kind == Global::Kind::kFunction && !IsKernel(global)) || IsImport(global);
}

class Lowering {
 public:
  explicit Lowering(std::string_view text) : module_(ir::Module::Parse(text)) {}

  std::vector<DeviceModule> Run() {
    std::vector<std::string> names;
    names.reserve(module_.globals.size());
    for (const auto& [name, global] : module_.globals) names.push_back(name);
    for (const std::string& name : names) MeasureReservation(name);
    for (const std::string& name : names) Lower(name, module_.globals.at(name));

    std::map<Needs, std::vector<std::string>> groups;
    for (const std::string& name : names) {
      if (kernels_.contains(name) || IsExport(module_.globals.at(name))) {
        groups[NeedsOf(name)].push_back(name);
      }
    }
    std::vector<DeviceModule> modules;
    modules.reserve(groups.size());
    for (const auto& [needs, roots] : groups) modules.push_back(Extract(roots));
    return modules;
  }

 private:
  // What is known while one function is lowered.
  struct Context {
    std::string name;
    std::string local_memory = "%syclemu.local";
    std::string failure = "%syclemu.failure";
    std::string places = "%syclemu.places";

    Arguments HiddenArguments() const {
      return {kLocalPointer + (" " + local_memory), kGlobalPointer + (" " + failure),
              kGlobalPointer + (" " + places)};
    }
  };

  // Finds the most local memory that a kernel reserves for itself, as ESIMD's slm_init does.
  void MeasureReservation(const std::string& name) {
    if (!module_.globals.contains(kReserveLocal) || !IsKernel(module_.globals.at(name))) return;
    for (const std::string& used : module_.Reachable({name})) {
      const Global& function = module_.globals.at(used);
      for (std::size_t i = 1; i < function.lines.size(); ++i) {
        const std::optional<Call> call = Call::Parse(function.lines[i]);
        if (!call || call->name != kReserveLocal) continue;
        if (call->Value(0).starts_with('%')) {
          refusals_[name] = "calls slm_init with a size that is no compile-time constant";
        } else if (const auto bytes = static_cast<std::uint32_t>(std::stoll(call->Value(0)))) {
          reserved_bytes_[name] = std::max(reserved_bytes_[name], bytes);
        }
      }
    }
  }

  // Kernels share a module if they agree on all that could make a device reject it. So do exported
  // functions, which have no sub-group size.
  using Needs =
      std::tuple<bool, std::uint64_t, std::vector<std::string>, std::string, std::uint64_t>;
  Needs NeedsOf(const std::string& root) const {
    constexpr std::uint64_t kClosureSizeOfEveryGpu = 1024;
    const std::set<std::string> used = module_.Reachable({root});
    if (!kernels_.contains(root)) return {UsesDouble(used), Aspects(used), Imports(used), "", 0};
    return {UsesDouble(used), Aspects(used), Imports(used), sub_group_sizes_.at(root),
            std::max(kernels_.at(root).closure_size, kClosureSizeOfEveryGpu)};
  }

  void Lower(const std::string& name, Global& global) {
    Context context{name};
    if (TakesHiddenParameters(global)) {
      Call head = Call::Parse(global.lines[0]).value();
      head.arguments += context.HiddenArguments();
      global.lines[0] = head.Print();
    }
    if (global.kind != Global::Kind::kFunction) return;
    if (IsKernel(global)) TakeAnnouncement(global, context);
    for (std::size_t i = 1; i < global.lines.size(); ++i) {
      std::string& line = global.lines[i];
      SizePointerVariable(line);
      if (auto widened = ir::WithOrdinaryWidths(line, "syclemu." + std::to_string(i))) {
        line = *std::move(widened);
      } else {
        refusals_[name] = "needs an integer width that SPIR-V lacks:" + line;
      }
      if (const std::optional<Call> call = Call::Parse(line)) {
        line = LowerCall(*call, context);
      } else if (Contains(line, " call ")) {
        refusals_[name] = "calls through a function pointer, a virtual function or assembly";
      } else if (line == "  unreachable" && Contains(global.lines[0], " void @")) {
        line = "  ret void";  // After a failed assertion.
      }
    }
  }

  void TakeAnnouncement(Global& kernel, Context& context) {
    for (std::string& line : kernel.lines) {
      const std::optional<Call> call = Call::Parse(line);
      if (!call || call->name != "__syclemu_kernel") continue;
      const auto key = static_cast<std::uint64_t>(std::stoll(call->Value(0)));
      kernels_[context.name] = {key, std::stoull(call->Value(1)),
                                "syclemu_kernel_" + std::to_string(key)};
      sub_group_sizes_[context.name] = call->Value(2);
      // A flat kernel has none, and its null is a constant expression of several words.
      context.local_memory = call->Value(3).starts_with('%') ? call->Value(3) : "null";
      if (const auto bytes = reserved_bytes_.find(context.name); bytes != reserved_bytes_.end()) {
        context.local_memory = LocalVariable(context.name, std::to_string(bytes->second), "64");
      }
      context.failure = call->Value(4);
      context.places = call->Value(5);
      if (call->Value(6) == "true") RefuseSpinWaits(context.name);
      line.clear();
    }
  }

  // Here ESIMD's work-items are lanes of one thread, so one that waits keeps the others from
  // running.
  void RefuseSpinWaits(const std::string& kernel) {
    for (const std::string& name : module_.Reachable({kernel})) {
      if (!ir::HasSpinWait(module_.globals.at(name))) continue;
      refusals_[kernel] = "has a spin-wait, which can hang in ESIMD's portable form";
    }
  }

  std::string LowerCall(Call call, const Context& context) {
    const auto copy = [&](const std::string& type, const std::string& value) {
      return call.before.substr(0, call.before.find('=')) + "= bitcast " + type + " " + value +
             " to " + type;
    };
    if (call.name == "__syclemu_local_memory") return copy(kLocalPointer, context.local_memory);
    if (call.name == "__syclemu_failure") return copy(kGlobalPointer, context.failure);
    if (call.name == "__syclemu_places") return copy(kGlobalPointer, context.places);
    if (call.name == "__syclemu_require_aspects") {
      aspects_[context.name] |= static_cast<std::uint64_t>(std::stoll(call.Value(0)));
      return "";
    }
    if (call.name == "__syclemu_static_local") {
      return copy(kLocalPointer, StaticLocal(call, context));
    }
    if (call.name == kReserveLocal) return "";
    if (call.name == "__syclemu_refuse") {
      refusals_[context.name] = "uses " + module_.StringAt(call.arguments.at(0));
      return "";
    }
    if (call.name.starts_with("llvm.memmove.")) return LowerMove(call, context);
    if (auto expanded = ExpandOverflowArithmetic(call)) return *std::move(expanded);
    if (Contains(call.name, "__spirv_GenericCastToPtrExplicit")) return CastOfBytePointer(call);
    if (module_.globals.contains("__syclemu_c_" + call.name)) call.name.insert(0, "__syclemu_c_");
    const auto callee = module_.globals.find(call.name);
    if (TakesHiddenParameters(callee->second)) {
      call.arguments += context.HiddenArguments();
    } else if (const auto math = OpenClMathSymbol(call)) {
      Call declaration = Call::Parse(callee->second.lines[0]).value();
      declaration.name = call.name = *math;
      module_.globals.try_emplace(call.name, Global{callee->second.kind, {declaration.Print()}});
    }
    return call.Print();
  }

  // llc would make it a copy, whose sides must not overlap.
  std::string LowerMove(const Call& move, const Context& context) {
    if (!module_.globals.contains("__syclemu_c_memmove")) {
      refusals_[context.name] = "moves memory, for which its source must include a SYCL header";
      return "";
    }
    const std::string name = "%syclemu.move." + std::to_string(moves_++);
    Call call = {"  " + name + " = call spir_func ptr addrspace(4) ", "memmove", {}, ""};
    std::string text;
    for (const std::size_t side : {0, 1}) {
      const std::string& pointer = move.arguments.at(side);
      const std::string type =
          pointer.starts_with("ptr addrspace(") ? pointer.substr(0, pointer.find(')') + 1) : "ptr";
      const std::string generic = name + "." + std::to_string(side);
      text += "  " + generic + (type == kGenericPointer ? " = bitcast " : " = addrspacecast ") +
              type + " " + move.PointerValue(side) + " to " + kGenericPointer + "\n";
      call.arguments.push_back(kGenericPointer + (" " + generic));
    }
    call.arguments.push_back(move.arguments.at(2));
    return text + LowerCall(call, context);
  }

  std::string StaticLocal(const Call& call, const Context& context) {
    std::vector<std::string> key = ir::Symbols(call.arguments.at(3));
    if (key.empty()) {
      key = ir::Symbols(call.arguments.at(0));
    } else {
      TakeWorkGroupStatic(key[0]);
    }
    if (key.empty()) {
      refusals_[context.name] = "picks between static local memories while it runs";
      return "null";
    }
    return LocalVariable(key[0], call.Value(1), call.Value(2));
  }

  // Such a variable is only a name for local memory, which modules cannot share.
  void TakeWorkGroupStatic(const std::string& name) {
    Global& variable = module_.globals.at(name);
    if (!variable.HeadHas(" = internal ") && !name.starts_with("_ZZ")) shared_statics_.insert(name);
    variable = KeyConstant(name, 0);
  }

  std::string LocalVariable(const std::string& key, const std::string& size,
                            const std::string& alignment) {
    const auto entry = static_locals_.try_emplace({key, size}, static_locals_.size()).first;
    const std::string name = "syclemu.static." + std::to_string(entry->second);
    module_.globals[name] = {Global::Kind::kVariable,
                             {"@" + name + " = internal addrspace(3) global [" + size +
                              " x i8] undef, align " + alignment}};
    return "@" + name;
  }

  bool UsesDouble(const std::set<std::string>& names) const {
    return std::ranges::any_of(names, [&](const std::string& name) {
      return std::ranges::any_of(module_.globals.at(name).lines, [](const std::string& line) {
        return std::ranges::count(ir::Words(line), "double") != 0;
      });
    });
  }

  std::uint64_t Aspects(const std::set<std::string>& names) const {
    std::uint64_t all = 0;
    for (const auto& [name, bits] : aspects_) all |= names.contains(name) ? bits : 0;
    return all;
  }

  std::vector<std::string> Imports(const std::set<std::string>& names) const {
    std::vector<std::string> imports;
    for (const std::string& name : names) {
      if (IsImport(module_.globals.at(name))) imports.push_back(Demangled(name));
    }
    return imports;
  }

  // Why a GPU cannot have the global, or the empty string.
  std::string Objection(const std::string& name) const {
    if (const auto refusal = refusals_.find(name); refusal != refusals_.end()) {
      return refusal->second;
    }
    const Global& global = module_.globals.at(name);
    if (global.kind == Global::Kind::kDeclaration && !IsImport(global) &&
        !name.starts_with("llvm.") && !Contains(name, "__spirv_")) {
      return "calls " + Demangled(name) +
             ", which has no definition in this source and is not declared SYCL_EXTERNAL";
    }
    if (global.kind == Global::Kind::kVariable && !ReadDeviceGlobal(module_, name) &&
        (global.HeadHas(" = external ") || global.HeadHas("addrspace(1) global "))) {
      return "uses the variable " + Demangled(name) +
             ", which is neither a compile-time constant nor a device_global";
    }
    return "";
  }

  void Check(const std::string& root) const {
    for (const std::string& name : module_.Reachable({root})) {
      const std::string objection =
          !kernels_.contains(root) && shared_statics_.contains(name)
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
    ir::Module part{module_.types, {}, module_.metadata};
    const std::set<std::string> names = module_.Reachable(roots);
    for (const std::string& name : names) {
      Global& global = part.globals[name] = module_.globals.at(name);
      if (global.kind == Global::Kind::kDeclaration) continue;
      if (auto variable = ReadDeviceGlobal(module_, name)) {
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
      if (!kernels_.contains(root)) {
        result.exports.push_back(Demangled(root));
        continue;
      }
      result.kernels.push_back(kernels_.at(root));
      std::string& head = part.globals.at(root).lines[0];
      ReplaceFirst(head, "@" + root, "@" + result.kernels.back().entry_point);
      // Otherwise a GPU puts it straight after the static local variables.
      ReplaceFirst(head, "ptr addrspace(3) ", "ptr addrspace(3) align 64 ");
      if (const std::string& size = sub_group_sizes_.at(root); size != "0") {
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

  ir::Module module_;
  int moves_ = 0;
  // By the name of a function.
  std::map<std::string, DeviceKernel> kernels_;
  std::map<std::string, std::string> sub_group_sizes_;
  std::map<std::string, std::string> refusals_;
  std::map<std::string, std::uint64_t> aspects_;
  std::map<std::string, std::uint32_t> reserved_bytes_;
  std::set<std::string> shared_statics_;  // Each work_group_static that other units can name.
  // The number of each variable, by key and size.
  std::map<std::pair<std::string, std::string>, std::size_t> static_locals_;
};

}  // namespace

std::vector<DeviceModule> MakeDeviceModules(std::string_view ir) { return Lowering(ir).Run(); }

}  // namespace syclemu::driver
