#include "emulator/checks/checkers/bad_subscripts.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "emulator/checks/program/address_range.h"
#include "emulator/report/allocations.h"
#include "runtime/backend/per_thread.h"

namespace syclemu::emulator::checks {
namespace {

using intrinsics::host::Subscripts;

// Unoptimised code may touch its stack this often between a subscript and the element.
constexpr uint32_t kAccessesToWatch = 256;

using Recent = backend::PerThread<std::array<std::optional<BadSubscript>, 4>>;

std::string Tuple(std::span<const size_t> values) {
  std::string text;
  for (const size_t value : values) {
    text += (text.empty() ? "(" : ", ") + std::to_string(static_cast<ptrdiff_t>(value));
  }
  return text + ")";
}

bool MayBeAnEnd(const Subscripts& at) {
  return std::ranges::equal(at.index, at.range, std::less_equal());
}

}  // namespace

Finding BadSubscript::Describe(const AccessRequest& request) const {
  const size_t rank = subscripts.dimensions;
  Finding finding = {request.ToString() + " at index " + Tuple({subscripts.index, rank}) +
                     " of an accessor whose range is " + Tuple({subscripts.range, rank})};
  if (const auto block = FindBlock(subscripts.first)) finding.notes.push_back(block->ToString());
  return finding;
}

Severity BadSubscript::severity() const {
  const auto& at = subscripts;
  size_t rest = (reinterpret_cast<uintptr_t>(at.element) - reinterpret_cast<uintptr_t>(at.first)) /
                at.element_bytes;
  for (int d = at.dimensions - 1; d > 0; rest /= at.whole[d--]) {
    if (at.whole[d] == 0 || rest % at.whole[d] >= at.range[d]) return Severity::kError;
  }
  return rest < at.range[0] ? Severity::kTolerated : Severity::kError;
}

void BadSubscripts::Add(const BadSubscript& subscript) {
  auto& recent = Recent::Get();
  if (std::exchange(accesses_left_, kAccessesToWatch) == 0) recent = {};
  std::shift_right(recent.begin(), recent.end(), 1);
  recent.front() = subscript;
}

std::optional<BadSubscript> BadSubscripts::TouchedBy(const AccessRequest& request, uint64_t owner) {
  --accesses_left_;
  for (std::optional<BadSubscript>& subscript : Recent::Get()) {
    if (!subscript || subscript->owner != owner) continue;
    const Subscripts& at = subscript->subscripts;
    const AddressRange element = AddressRange::At(at.element, at.element_bytes);
    if (element.Contains(request.address)) return std::exchange(subscript, std::nullopt);
    // A walk up to an end pointer has begun. What lies at the end may be another's to touch.
    const AddressRange before = {reinterpret_cast<uintptr_t>(at.first), element.begin};
    if (before.Contains(request.address) && MayBeAnEnd(at)) subscript.reset();
  }
  return std::nullopt;
}

}  // namespace syclemu::emulator::checks
