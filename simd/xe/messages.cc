// A sub-group's loads and stores, on the operations and rules that ESIMD has.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <sycl/ext/intel/esimd/detail/surface.hpp>

#include "runtime/intrinsics/host/check.h"
#include "simd/xe/sub_group.h"

namespace syclemu::xe {
namespace {

namespace host = intrinsics::host;
namespace esimd = sycl::ext::intel::esimd::detail;
using esimd::Action;
using esimd::Surface;

// The library is not compiled with --check, so it announces accesses when the program was.
void Announce(host::AccessKind kind, const void* address, size_t bytes, const SubGroup& group) {
  if (!group.is_checked) return;
  const host::CheckedInCombine checked;
  host::CheckAccess(kind, address, bytes, group.site);
}

Surface SurfaceOf(const Instruction& message, const SubGroup& group) {
  const auto field = [&](const Region& region) { return group.Scalar<uint32_t>(region); };
  const Region* const sources = message.sources;
  return Surface::Decode(reinterpret_cast<const void*>(group.Scalar<uint64_t>(sources[kBase])),
                         field(sources[kWidth]), field(sources[kHeight]), field(sources[kPitch]),
                         static_cast<int>(field(sources[kX]) + field(message.x_offset)),
                         static_cast<int>(field(sources[kY]) + field(message.y_offset)));
}

void CheckPayload(const Instruction& message, const SubGroup& group) {
  if (message.sources[kShape].kind == Region::Kind::kNull) return;
  const auto bits = group.Scalar<uint32_t>(message.sources[kShape]);
  const uint32_t width = (bits & 0xff) + 1;
  const uint32_t height = (bits >> 8 & 0xff) + 1;
  const uint32_t count = (bits >> 16) + 1;
  if (width == message.width && height == message.height && count == message.count) return;
  host::ReportError(ReportKind::kBlock2d, group.site,
                    "the address payload is for %u blocks of %u x %u, but the message has %u of "
                    "%u x %u",
                    count, width, height, message.count, message.width, message.height);
}

// For blocks that lie inside their surface and need no padding. Gives false if it has no way.
bool LoadWhole(const Surface& surface, const BlockShape& shape, std::byte* to) {
  const int size = shape.element_bytes;
  const int row_bytes = shape.width * size;
  if (shape.arrangement == Arrangement::kPlain ? row_bytes % 16 != 0
                                               : shape.IsTransposed() && size != 4)
    return false;
  for (int block = 0; block < shape.count; ++block) {
    const std::byte* from = surface.At(size, int64_t{block} * shape.width, 0).address;
    if (shape.arrangement == Arrangement::kPlain) {
      for (int row = 0; row < shape.height; ++row, from += surface.pitch) {
        for (int at = 0; at < row_bytes; at += 16, to += 16) std::memcpy(to, from + at, 16);
      }
      continue;
    }
    const auto rearrange = size == 1   ? esimd::Rearrange<uint8_t>
                           : size == 2 ? esimd::Rearrange<uint16_t>
                                       : esimd::Rearrange<uint32_t>;
    rearrange(from, surface.pitch, shape.width, shape.height, to, shape.RowStride());
    to += ptrdiff_t{row_bytes} * shape.height;
  }
  esimd::CountTraffic(Action::kLoad, /*local=*/false,
                      size_t{1} * row_bytes * shape.height * shape.count);
  return true;
}

void Load(const Surface& surface, const BlockShape& shape, std::byte* to, const SubGroup& group) {
  const int columns = shape.width * shape.count;
  if (surface.Holds(shape.element_bytes, columns, shape.height) &&
      shape.Elements() == columns * shape.height && LoadWhole(surface, shape, to)) {
    return;
  }
  if (!shape.IsTransposed() || shape.element_bytes >= 4) {
    return esimd::LoadClipped(surface, shape, to, group.site);
  }
  // No GPU transposes such small elements. For the built-ins that do, its compiler adds moves.
  BlockShape plain = shape;
  plain.arrangement = Arrangement::kPlain;
  alignas(kRegisterBytes) std::byte rows[esimd::kMaxBlockBytes];
  esimd::LoadClipped(surface, plain, rows, group.site);
  esimd::InterleavePlainly(rows, int64_t{plain.RowStride()} * shape.element_bytes,
                           shape.element_bytes, shape.width, shape.height, shape.RowStride(), to,
                           0);
}

void LoadBlocks(const Surface& surface, const BlockShape& shape, const Region& data,
                const SubGroup& group) {
  if (group.is_checked) {
    const host::CheckedInCombine checked;
    esimd::CheckWritten(surface, shape, group.site);
    const esimd::Footprint part = esimd::FootprintOf(surface, shape);
    for (int64_t row = 0; row < part.rows; ++row) {
      Announce(host::AccessKind::kWideRead, part.first + row * surface.pitch, part.row_bytes,
               group);
    }
  }
  std::byte* const to = group.registers + data.offset;
  if (static_cast<uint32_t>(shape.Elements() * shape.element_bytes) <= data.Room()) {
    return Load(surface, shape, to, group);
  }
  alignas(kRegisterBytes) std::byte padded[2 * esimd::kMaxBlockBytes];
  Load(surface, shape, padded, group);
  std::memcpy(to, padded, data.Room());
}

// A row at a time, since --check expects each write right after it is announced.
void StoreBlock(Surface surface, BlockShape shape, const Region& data, const SubGroup& group) {
  const std::byte* from = group.registers + data.offset;
  const int rows = shape.height;
  shape.height = 1;
  for (int row = 0; row < rows; ++row, ++surface.y) {
    const esimd::Footprint part = esimd::FootprintOf(surface, shape);
    if (part.rows != 0) Announce(host::AccessKind::kWrite, part.first, part.row_bytes, group);
    esimd::StoreClipped(surface, shape, from, group.site);
    from += ptrdiff_t{shape.RowStride()} * shape.element_bytes;
  }
}

}  // namespace

void MoveBlocks(const Instruction& instruction, const SubGroup& group) {
  const Surface surface = SurfaceOf(instruction, group);
  const BlockShape shape = instruction.block_shape();
  CheckPayload(instruction, group);
  esimd::CheckSurface(surface, shape.element_bytes, shape.IsTransposed(), group.site);
  (instruction.opcode == Opcode::kLoadBlocks ? LoadBlocks(surface, shape, instruction.data, group)
                                             : StoreBlock(surface, shape, instruction.data, group));
}

void MoveRow(const Instruction& instruction, const SubGroup& group) {
  const bool loads = instruction.opcode == Opcode::kLoadRow;
  const size_t bytes = size_t{instruction.element_bytes} * instruction.width * group.lanes;
  const esimd::Global place = {
      reinterpret_cast<std::byte*>(group.Scalar<uint64_t>(instruction.sources[0]))};
  std::byte* const memory = esimd::Reach(loads ? Action::kLoad : Action::kStore, place, bytes,
                                         loads ? 4 : 16, group.site);
  std::byte* const registers = group.registers + instruction.data.offset;
  Announce(loads ? host::AccessKind::kRead : host::AccessKind::kWrite, memory, bytes, group);
  std::memcpy(loads ? registers : memory, loads ? memory : registers, bytes);
}

}  // namespace syclemu::xe
