#include "tools/driver/pointee_types.h"

#include <cstddef>
#include <string_view>

namespace syclemu::driver {

void SizePointerVariable(std::string& line) {
  constexpr std::string_view kAlloca = " = alloca ptr";
  const std::size_t at = line.find(kAlloca);
  if (at != std::string::npos) line.replace(at, line.find(',', at) - at, " = alloca i64");
}

std::string CastOfBytePointer(ir::Call call) {
  const std::string result(ir::Words(call.before).at(0));
  const std::string bytes = "%syclemu.bytes." + result.substr(1);
  const std::string pointer = call.PointerValue(0);
  call.arguments[0] = "ptr addrspace(4) " + bytes;
  return "  " + bytes + " = getelementptr i8, ptr addrspace(4) " + pointer + ", i64 0\n" +
         call.Print();
}

}  // namespace syclemu::driver
