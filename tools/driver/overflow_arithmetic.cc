#include "tools/driver/overflow_arithmetic.h"

#include <map>
#include <string_view>
#include <vector>

#include "tools/driver/system.h"

namespace syclemu::driver {
namespace {

// Each computes $overflow from the operands $A and $B, of type $T, and the wrapped $result.
// A product is checked by dividing it, by a number that is safe to divide by.
const std::map<std::string_view, std::string_view> kChecks = {
    {"uadd", "$overflow = icmp ult $T $result, $A\n"},
    {"usub", "$overflow = icmp ult $T $A, $B\n"},
    {"sadd", R"($fell = icmp slt $T $result, $A
                $should = icmp slt $T $B, 0
                $overflow = icmp ne i1 $fell, $should
               )"},
    {"ssub", R"($fell = icmp slt $T $result, $A
                $should = icmp sgt $T $B, 0
                $overflow = icmp ne i1 $fell, $should
               )"},
    {"umul", R"($zero = icmp eq $T $A, 0
                $divisor = select i1 $zero, $T 1, $T $A
                $quotient = udiv $T $result, $divisor
                $differs = icmp ne $T $quotient, $B
                $overflow = select i1 $zero, i1 false, i1 $differs
               )"},
    {"smul", R"($next = add $T $A, 1
                $trivial = icmp ult $T $next, 2
                $divisor = select i1 $trivial, $T 1, $T $A
                $quotient = sdiv $T $result, $divisor
                $differs = icmp ne $T $quotient, $B
                $both = and $T $result, $B
                $lowest = icmp slt $T $both, 0
                $overflow = select i1 $trivial, i1 $lowest, i1 $differs
               )"},
};

}  // namespace

std::optional<std::string> ExpandOverflowArithmetic(const ir::Call& call) {
  const std::vector<std::string_view> parts = Split(call.name, '.');
  if (parts.size() != 5 || parts[0] != "llvm" || parts[3] != "overflow") return std::nullopt;
  const std::string pair(ir::Words(call.before).at(0));
  const std::string recipe = "$result = " + std::string(parts[1].substr(1)) + " $T $A, $B\n" +
                             std::string(kChecks.at(parts[1])) +
                             "$half = insertvalue { $T, i1 } poison, $T $result, 0\n" + pair +
                             " = insertvalue { $T, i1 } $half, i1 $overflow, 1";
  const std::map<char, std::string> operands = {
      {'T', std::string(parts[4])}, {'A', call.Value(0)}, {'B', call.Value(1)}};
  std::string text;
  for (std::size_t i = 0; i < recipe.size(); ++i) {
    if (recipe[i] != '$') {
      text += recipe[i];
    } else if (operands.contains(recipe[i + 1])) {
      text += operands.at(recipe[++i]);
    } else {
      text += "%syclemu." + pair.substr(1) + ".";
    }
  }
  return text;
}

}  // namespace syclemu::driver
