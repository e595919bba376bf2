#include "tools/driver/device_globals.h"

#include <string_view>
#include <vector>

namespace syclemu::driver {
namespace {

// The words in the definition of a named type, after `NAME = type`.
std::vector<std::string_view> Members(std::string_view types, std::string_view type) {
  const std::string head = "\n" + std::string(type) + " = type ";
  types.remove_prefix(types.find(head) + head.size());
  return ir::Words(types.substr(0, types.find('\n')));
}

}  // namespace

std::optional<DeviceGlobal> ReadDeviceGlobal(const ir::Module& module, const std::string& name) {
  const ir::Global& global = module.globals.at(name);
  if (global.kind != ir::Global::Kind::kVariable) return std::nullopt;
  constexpr std::string_view kClass = "%\"class.sycl::ext::oneapi::experimental::device_global";
  const std::string_view line = global.lines[0];
  const std::size_t at = line.find(" global " + std::string(kClass));
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view type = ir::Words(line.substr(at)).at(1);
  // { i64, [0 x [BYTES x [ALIGNMENT x i8]]] }
  const auto storage = Members(module.types, Members(module.types, type).at(0));
  return DeviceGlobal{ir::Unquoted(name), std::stoull(std::string(storage.at(3))),
                      std::stoull(std::string(storage.at(5)))};
}

ir::Global KeyConstant(const std::string& name, std::uint64_t key) {
  return {ir::Global::Kind::kVariable,
          {"@" + name + " = internal addrspace(1) constant i64 " +
           std::to_string(static_cast<std::int64_t>(key)) + ", align 8"}};
}

}  // namespace syclemu::driver
