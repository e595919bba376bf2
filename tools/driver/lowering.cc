#include "tools/driver/lowering.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "tools/driver/device_globals.h"
#include "tools/driver/integer_widths.h"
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

bool IsExternal(const Global& global) {
  return global.HeadHas(" section \"" + std::string(kExternalSection));
}

// Every function but a kernel gets the kernel's local memory, failure record and places of
// device_globals as further parameters, since a GPU has nowhere else to keep them.
bool TakesHiddenParameters(const Global& global) {
  return (global.kind == Global::Kind::kFunction && !IsKernel(global)) || IsImport(global);
}

class Lowering {
 public:
  explicit Lowering(std::string_view text) { unit_.module = ir::Module::Parse(text); }

  LoweredUnit Run() && {
    std::vector<std::string> names;
    names.reserve(unit_.module.globals.size());
    for (const auto& [name, global] : unit_.module.globals) names.push_back(name);
    for (const std::string& name : names) MeasureReservation(name);
    for (const std::string& name : names) LowerGlobal(name, unit_.module.globals.at(name));
    return std::move(unit_);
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
    if (!unit_.module.globals.contains(kReserveLocal) || !IsKernel(unit_.module.globals.at(name)))
      return;
    for (const std::string& used : unit_.module.Reachable({name})) {
      const Global& function = unit_.module.globals.at(used);
      for (std::size_t i = 1; i < function.lines.size(); ++i) {
        const std::optional<Call> call = Call::Parse(function.lines[i]);
        if (!call || call->name != kReserveLocal) continue;
        if (call->Value(0).starts_with('%')) {
          unit_.refusals[name] = "calls slm_init with a size that is no compile-time constant";
        } else if (const auto bytes = static_cast<std::uint32_t>(std::stoll(call->Value(0)))) {
          reserved_bytes_[name] = std::max(reserved_bytes_[name], bytes);
        }
      }
    }
  }

  void LowerGlobal(const std::string& name, Global& global) {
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
        unit_.refusals[name] = "needs an integer width that SPIR-V lacks:" + line;
      }
      if (const std::optional<Call> call = Call::Parse(line)) {
        line = LowerCall(*call, context);
      } else if (Contains(line, " call ")) {
        unit_.refusals[name] = "calls through a function pointer, a virtual function or assembly";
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
      unit_.kernels[context.name] = {key, std::stoull(call->Value(1)),
                                     "syclemu_kernel_" + std::to_string(key)};
      unit_.sub_group_sizes[context.name] = call->Value(2);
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
    for (const std::string& name : unit_.module.Reachable({kernel})) {
      if (!ir::HasSpinWait(unit_.module.globals.at(name))) continue;
      unit_.refusals[kernel] = "has a spin-wait, which can hang in ESIMD's portable form";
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
      unit_.aspects[context.name] |= static_cast<std::uint64_t>(std::stoll(call.Value(0)));
      return "";
    }
    if (call.name == "__syclemu_static_local") {
      return copy(kLocalPointer, StaticLocal(call, context));
    }
    if (call.name == kReserveLocal) return "";
    if (call.name == "__syclemu_refuse") {
      unit_.refusals[context.name] = "uses " + unit_.module.StringAt(call.arguments.at(0));
      return "";
    }
    if (call.name.starts_with("llvm.memmove.")) return LowerMove(call, context);
    if (auto expanded = ExpandOverflowArithmetic(call)) return *std::move(expanded);
    if (Contains(call.name, "__spirv_GenericCastToPtrExplicit")) return CastOfBytePointer(call);
    if (unit_.module.globals.contains("__syclemu_c_" + call.name))
      call.name.insert(0, "__syclemu_c_");
    const auto callee = unit_.module.globals.find(call.name);
    if (TakesHiddenParameters(callee->second)) {
      call.arguments += context.HiddenArguments();
    } else if (const auto math = OpenClMathSymbol(call)) {
      Call declaration = Call::Parse(callee->second.lines[0]).value();
      declaration.name = call.name = *math;
      unit_.module.globals.try_emplace(call.name,
                                       Global{callee->second.kind, {declaration.Print()}});
    }
    return call.Print();
  }

  // llc would make it a copy, whose sides must not overlap.
  std::string LowerMove(const Call& move, const Context& context) {
    if (!unit_.module.globals.contains("__syclemu_c_memmove")) {
      unit_.refusals[context.name] =
          "moves memory, for which its source must include a SYCL header";
      return "";
    }
    const std::string name = "%syclemu.move." + std::to_string(moves_++);
    Call call = {"  " + name + " = call spir_func ptr addrspace(4) ", "memmove", {}, ""};
    std::string text;
    for (const std::size_t side : {0, 1}) {
      const std::string type = ir::PointerType(move.arguments.at(side));
      const std::string generic = name + "." + std::to_string(side);
      text.append("  ").append(generic);
      text.append(type == kGenericPointer ? " = bitcast " : " = addrspacecast ").append(type);
      text.append(" ").append(move.PointerValue(side)).append(" to ptr addrspace(4)\n");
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
      unit_.refusals[context.name] = "picks between static local memories while it runs";
      return "null";
    }
    return LocalVariable(key[0], call.Value(1), call.Value(2));
  }

  // Such a variable is only a name for local memory, which modules cannot share.
  void TakeWorkGroupStatic(const std::string& name) {
    Global& variable = unit_.module.globals.at(name);
    if (!variable.HeadHas(" = internal ") && !name.starts_with("_ZZ"))
      unit_.shared_statics.insert(name);
    variable = KeyConstant(name, 0);
  }

  std::string LocalVariable(const std::string& key, const std::string& size,
                            const std::string& alignment) {
    const auto entry = static_locals_.try_emplace({key, size}, static_locals_.size()).first;
    const std::string name = "syclemu.static." + std::to_string(entry->second);
    unit_.module.globals[name] = {Global::Kind::kVariable,
                                  {"@" + name + " = internal addrspace(3) global [" + size +
                                   " x i8] undef, align " + alignment}};
    return "@" + name;
  }

  LoweredUnit unit_;
  int moves_ = 0;
  std::map<std::string, std::uint32_t> reserved_bytes_;  // By the name of a kernel.
  // The number of each variable, by key and size.
  std::map<std::pair<std::string, std::string>, std::size_t> static_locals_;
};

}  // namespace

bool IsKernel(const Global& global) { return global.HeadHas(" spir_kernel "); }

bool IsExport(const Global& global) {
  return global.kind == Global::Kind::kFunction && IsExternal(global) &&
         !global.HeadHas(" linkonce_odr ") && !global.HeadHas(" internal ");
}

bool IsImport(const Global& global) {
  return global.kind == Global::Kind::kDeclaration && IsExternal(global);
}

LoweredUnit Lower(std::string_view ir) { return Lowering(ir).Run(); }

}  // namespace syclemu::driver
