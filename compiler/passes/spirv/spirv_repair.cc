#include "compiler/passes/spirv/spirv_repair.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <set>
#include <span>
#include <vector>

namespace syclemu::compiler::spirv {
namespace {

constexpr std::size_t kHeaderWords = 5;
constexpr std::size_t kIdBound = 3;  // The header's word that exceeds every id.
constexpr int kLengthShift = 16;

constexpr std::uint16_t kOpTypePointer = 32;            // Result, storage class, pointee.
constexpr std::uint16_t kOpConstantComposite = 44;      // Type, result, parts.
constexpr std::uint16_t kOpSpecConstantComposite = 51;  // The same.
constexpr std::uint16_t kOpSpecConstantOp = 52;         // Type, result, opcode, operands.
constexpr std::uint16_t kOpVariable = 59;               // Type, result, ...
constexpr std::uint16_t kOpPtrCastToGeneric = 121;      // One operand.
constexpr std::uint16_t kOpBitcast = 124;               // One operand.

struct PointerType {
  std::uint32_t storage_class;
  std::uint32_t pointee;
};

class Repair {
 public:
  explicit Repair(std::span<const std::uint32_t> header) : words_(header.begin(), header.end()) {}

  void Add(std::span<const std::uint32_t> instruction) {
    auto opcode = static_cast<std::uint16_t>(instruction[0]);
    std::vector<std::uint32_t> operands(instruction.begin() + 1, instruction.end());
    if (opcode == kOpTypePointer) pointers_[operands[0]] = {operands[1], operands[2]};
    if (opcode == kOpVariable || opcode == kOpSpecConstantOp) {
      types_[operands[1]] = operands[0];
    }
    if (opcode == kOpSpecConstantOp && operands[2] == kOpPtrCastToGeneric) {
      operands[3] = PointingTo(pointers_[operands[0]].pointee, operands[3]);
    }
    const auto is_computed = [this](std::uint32_t id) { return computed_.contains(id); };
    if (opcode == kOpConstantComposite && std::ranges::any_of(operands, is_computed)) {
      opcode = kOpSpecConstantComposite;
    }
    if (opcode == kOpSpecConstantComposite || opcode == kOpSpecConstantOp) {
      computed_.insert(operands[1]);
    }
    Emit(opcode, operands);
  }

  std::string Bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof words_[0]};
  }

 private:
  void Emit(std::uint16_t opcode, const std::vector<std::uint32_t>& operands) {
    words_.push_back(static_cast<std::uint32_t>(operands.size() + 1) << kLengthShift | opcode);
    words_.insert(words_.end(), operands.begin(), operands.end());
  }

  std::uint32_t PointingTo(std::uint32_t pointee, std::uint32_t value) {
    if (!types_.contains(value)) return value;
    const PointerType from = pointers_[types_[value]];
    if (from.pointee == pointee) return value;
    const std::uint32_t type = words_[kIdBound]++;
    const std::uint32_t cast = words_[kIdBound]++;
    Emit(kOpTypePointer, {type, from.storage_class, pointee});
    Emit(kOpSpecConstantOp, {type, cast, kOpBitcast, value});
    return cast;
  }

  std::vector<std::uint32_t> words_;
  std::map<std::uint32_t, PointerType> pointers_;  // By the type's id.
  std::map<std::uint32_t, std::uint32_t> types_;   // By a value's id.
  std::set<std::uint32_t> computed_;               // The constants that are no literals.
};

}  // namespace

llvm::Expected<std::string> WithValidConstantPointers(std::string_view spirv) {
  std::vector<std::uint32_t> words(spirv.size() / sizeof(std::uint32_t));
  if (words.size() < kHeaderWords) return llvm::createStringError("llc wrote no SPIR-V module");
  std::memcpy(words.data(), spirv.data(), words.size() * sizeof words[0]);
  Repair repair({words.data(), kHeaderWords});
  for (auto rest = std::span(words).subspan(kHeaderWords); !rest.empty();) {
    const std::size_t length = rest[0] >> kLengthShift;
    if (length == 0 || length > rest.size())
      return llvm::createStringError("llc wrote a broken SPIR-V module");
    repair.Add(rest.first(length));
    rest = rest.subspan(length);
  }
  return repair.Bytes();
}

}  // namespace syclemu::compiler::spirv
