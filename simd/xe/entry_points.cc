// The functions that kernels call; see runtime/intrinsics/host/xe.h.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <sycl/ext/intel/esimd/detail/memory_access.hpp>

#include "runtime/intrinsics/host/xe.h"
#include "runtime/intrinsics/named_barrier.h"
#include "simd/lanes/element.h"
#include "simd/xe/conversions.h"
#include "simd/xe/sub_group.h"

namespace syclemu::xe {
namespace {

namespace host = intrinsics::host;

// Null for a batch.
const Program* ProgramOf(const void* contribution) {
  return *static_cast<const Program* const*>(contribution);
}

// Reports it if not.
bool CanRun(const Program& program, uint32_t lanes) {
  const intrinsics::CallSite site = {program.site};
  const backend::DeviceDescription& device = *host::CurrentDevice();
  if (program.is_visa != 0 && !device.cpu && device.eu_simd_width != 16) {
    host::ReportError(ReportKind::kUnsupported, site,
                      "inline vISA is emulated for 64-byte registers, which %s lacks",
                      device.name.c_str());
    return false;
  }
  if (program.lanes == 0 || program.lanes == lanes) return true;
  host::ReportError(ReportKind::kUnsupported, site,
                    "this operation needs a sub-group size of %u, but the kernel's is %u",
                    program.lanes, lanes);
  return false;
}

void Run(const Instruction& instruction, const SubGroup& group) {
  switch (instruction.opcode) {
    case Opcode::kDpas:
      return RunDpas(instruction, group);
    case Opcode::kLoadBlocks:
    case Opcode::kStoreBlocks:
      return MoveBlocks(instruction, group);
    case Opcode::kLoadRow:
    case Opcode::kStoreRow:
      return MoveRow(instruction, group);
    default:
      return RunArithmetic(instruction, group);
  }
}

void ReportDisagreement(uint32_t lane, uint32_t other, intrinsics::CallSite site) {
  host::ReportError(ReportKind::kDivergentBarrier, site,
                    "lanes %u and %u disagree on which sub-group operation comes next", lane,
                    other);
}

void RunBatch(void* const* contributions, uint32_t count, uint32_t first_lane) {
  const auto& batch = *static_cast<const Batch*>(contributions[first_lane]);
  for (uint32_t lane = first_lane; lane < count; ++lane) {
    if (contributions[lane] != nullptr &&
        std::memcmp(contributions[lane], &batch, sizeof batch) != 0) {
      return ReportDisagreement(first_lane, lane, {ProgramOf(&batch + 1)->site});
    }
  }
  void* parts[kMostChannels];
  for (uint32_t part = 0; part < batch.parts; ++part) {
    for (uint32_t lane = 0; lane < count; ++lane) {
      auto* const whole = static_cast<std::byte*>(contributions[lane]);
      parts[lane] =
          whole == nullptr ? nullptr : whole + sizeof batch + size_t{part} * batch.part_bytes;
    }
    host::RunXeProgram(parts, count);
  }
}

// Whether the lane is the one that acts for its sub-group at a barrier of this SPIR-V scope.
bool ActsAtBarrier(int scope, intrinsics::CallSite site) {
  constexpr int kWorkGroup = 2;
  constexpr int kSubGroup = 3;
  if (scope != kWorkGroup && scope != kSubGroup) {
    host::ReportFatal(
        ReportKind::kUnsupported, site,
        "a split barrier's scope is %d, but must be a work-group (2) or a sub-group (3)", scope);
  }
  return scope == kWorkGroup && intrinsics::SubGroupLane() == 0;
}

}  // namespace

void ArriveAtBarrier(int scope, const void* site) {
  if (ActsAtBarrier(scope, {site})) intrinsics::SignalSplitBarrier({site});
}
void WaitAtBarrier(int scope, const void* site) {
  if (ActsAtBarrier(scope, {site})) intrinsics::WaitAtSplitBarrier({site});
}

}  // namespace syclemu::xe

namespace syclemu::intrinsics::host {

namespace esimd = sycl::ext::intel::esimd::detail;

void RunXeProgram(void* const* contributions, uint32_t count) {
  uint32_t first = 0;
  while (contributions[first] == nullptr) ++first;
  if (xe::ProgramOf(contributions[first]) == nullptr)
    return xe::RunBatch(contributions, count, first);
  const xe::Program& program = *xe::ProgramOf(contributions[first]);
  alignas(xe::kRegisterBytes) std::byte registers[xe::kRegisterFileBytes];
  xe::SubGroup group = {registers, SubGroupMaxSize(), 0, program.is_checked != 0, {program.site}};
  for (uint32_t lane = first; lane < count; ++lane) {
    if (contributions[lane] == nullptr) continue;
    if (xe::ProgramOf(contributions[lane]) != &program) {
      return xe::ReportDisagreement(first, lane, group.site);
    }
    group.present |= uint32_t{1} << lane;
  }
  if (!xe::CanRun(program, group.lanes)) return;

  if (program.cleared_bytes != 0) std::memset(registers, 0, program.cleared_bytes);
  const xe::Operand* const end = program.operands + program.operand_count;
  for (const xe::Operand* operand = program.operands; operand != end; ++operand) {
    if (operand->is_uniform) {
      std::memcpy(registers + operand->registers,
                  static_cast<const std::byte*>(contributions[first]) + operand->slot,
                  operand->bytes);
    } else if (operand->is_input) {
      xe::Gather(*operand, contributions, group);
    }
  }
  for (uint32_t i = 0; i < program.instruction_count; ++i) xe::Run(program.instructions[i], group);
  for (const xe::Operand* operand = program.operands; operand != end; ++operand) {
    if (operand->is_output) xe::Scatter(*operand, contributions, group);
  }
}

void PrefetchBlocks(const void* site) {
  esimd::Require(esimd::Feature::kBlock2d, "a 2D block", {site});
}

std::byte* ReachLocalMemory(uint32_t offset, uint32_t bytes, uint32_t alignment, uint32_t stores,
                            const void* site) {
  esimd::Require(esimd::Feature::kLscMessages, "lsc_load or lsc_store", {site});
  return esimd::Reach(stores != 0 ? esimd::Action::kStore : esimd::Action::kLoad,
                      esimd::Local{offset}, bytes, alignment, {site});
}

uint32_t RoundToBfloat16(uint32_t value) {
  return std::bit_cast<uint16_t>(lanes::Bfloat16(std::bit_cast<float>(value)));
}
uint32_t RoundToTf32(uint32_t value) { return xe::FloatBitsToTf32(value); }

}  // namespace syclemu::intrinsics::host
