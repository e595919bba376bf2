// A sub-group's dpas, on the matrix engine that ESIMD has.
#include "simd/xmx/dpas.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "simd/lanes/element.h"
#include "simd/xe/sub_group.h"

namespace syclemu::xe {
namespace {

constexpr int kMostSums = xmx::kMaxRows * xmx::kMaxColumns;

// Calls `visit` with the elements of an accumulator that is not of float.
template <class Visit>
void WithNarrowSums(const Region& region, const SubGroup& group, Visit visit) {
  std::byte* const first = group.registers + region.offset;
  if (region.type == Type::kHf) visit(reinterpret_cast<lanes::Half*>(first));
  if (region.type == Type::kBf) visit(reinterpret_cast<lanes::Bfloat16*>(first));
}

template <class Sum>
void MultiplyAdd(const Instruction& instruction, const SubGroup& group) {
  const Region& c = instruction.sources[0];
  const Region& d = instruction.data;
  const int count = instruction.product.rows * instruction.product.columns;
  alignas(kRegisterBytes) Sum sums[kMostSums];
  const auto in_place = [&](const Region& region) {
    return region.kind == Region::Kind::kRegisters && BytesOf(region.type) == sizeof(Sum)
               ? reinterpret_cast<Sum*>(group.registers + region.offset)
               : sums;
  };
  if (c.kind == Region::Kind::kNull) std::fill_n(sums, count, 0);
  WithNarrowSums(c, group, [&](const auto* narrow) { std::copy_n(narrow, count, sums); });
  xmx::MultiplyAdd(instruction.product, group.registers + instruction.sources[2].offset,
                   group.registers + instruction.sources[1].offset, in_place(c), in_place(d),
                   group.site);
  WithNarrowSums(d, group, [&]<class T>(T* narrow) {
    std::transform(sums, sums + count, narrow, lanes::ConvertLane<T, Sum>);
  });
}

}  // namespace

void RunDpas(const Instruction& instruction, const SubGroup& group) {
  xmx::IsInteger(instruction.product.a) ? MultiplyAdd<int32_t>(instruction, group)
                                        : MultiplyAdd<float>(instruction, group);
}

}  // namespace syclemu::xe
