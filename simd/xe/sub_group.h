// What the instructions of a Program run on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/intrinsics/call_site.h"
#include "simd/xe/program.h"

namespace syclemu::xe {

struct SubGroup {
  template <class T>
  T Read(uint32_t offset) const {
    T value;
    std::memcpy(&value, registers + offset, sizeof value);
    return value;
  }

  // The first element of a region that has this type's size, or zero for a null one.
  template <class T>
  T Scalar(const Region& region) const {
    return region.kind == Region::Kind::kRegisters ? Read<T>(region.offset)
                                                   : static_cast<T>(region.immediate);
  }

  std::byte* registers;
  uint32_t lanes;
  uint32_t present;  // A bit for each lane that has a work-item.
  bool is_checked;
  intrinsics::CallSite site;
};

// Each carries out the opcodes of its name. See Opcode.
void RunArithmetic(const Instruction& instruction, const SubGroup& group);
void RunDpas(const Instruction& instruction, const SubGroup& group);
void MoveBlocks(const Instruction& instruction, const SubGroup& group);
void MoveRow(const Instruction& instruction, const SubGroup& group);

// Copy an operand that is not uniform from each lane's contribution to registers, and back.
void Gather(const Operand& operand, void* const* contributions, const SubGroup& group);
void Scatter(const Operand& operand, void* const* contributions, const SubGroup& group);

}  // namespace syclemu::xe
