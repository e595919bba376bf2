#include "tools/driver/opencl_math.h"

#include <string_view>

#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

// The OpenCL.std instruction for a function of <math.h>, or the empty string.
std::string OpenClMathName(std::string_view name) {
  // clang-format off
  const auto known = [](std::string_view stem) { return IsOneOf(stem, {
      "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "copysign", "cos",
      "cosh", "erf", "erfc", "exp", "exp10", "exp2", "expm1", "fabs", "fdim", "floor", "fma",
      "fmax", "fmin", "fmod", "frexp", "hypot", "ilogb", "ldexp", "lgamma", "log", "log10", "log1p",
      "log2", "logb", "modf", "nextafter", "pow", "remainder", "remquo", "rint", "round", "sin",
      "sinh", "sqrt", "tan", "tanh", "tgamma", "trunc"}); };
  // clang-format on
  if (!known(name) && name.ends_with('f')) name.remove_suffix(1);
  if (name == "scalbn") return "ldexp";
  if (name == "nearbyint") return "rint";
  return known(name) ? std::string(name) : "";
}

}  // namespace

// The symbol that C++ gives the declaration of that instruction.
std::optional<std::string> OpenClMathSymbol(const ir::Call& call) {
  const std::string instruction = OpenClMathName(call.name);
  if (instruction.empty()) return std::nullopt;
  const std::string name = "__spirv_ocl_" + instruction;
  std::string symbol = "_Z" + std::to_string(name.size()) + name;
  for (const std::string& argument : call.arguments) {
    // float, double and i32 are mangled as their first letters.
    if (argument.starts_with("ptr")) {
      symbol += {'P', instruction == "modf" ? call.arguments[0][0] : 'i'};
    } else {
      symbol += argument[0];
    }
  }
  return symbol;
}

}  // namespace syclemu::driver
