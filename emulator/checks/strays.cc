#include "emulator/checks/strays.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "emulator/checks/modules.h"
#include "emulator/report/allocations.h"

namespace syclemu::emulator::checks {
namespace {

using intrinsics::host::Subscripts;

// Unoptimised code may touch its stack this often between a subscript and the element.
constexpr uint32_t kPatience = 256;

constinit thread_local std::array<std::optional<Stray>, 4> recent = {};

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

Finding Stray::Describe(const Request& request) const {
  const size_t rank = subscripts.dimensions;
  Finding finding = {request.ToString() + " at index " + Tuple({subscripts.index, rank}) +
                     " of an accessor whose range is " + Tuple({subscripts.range, rank})};
  if (const auto block = FindBlock(subscripts.first)) finding.notes.push_back(block->ToString());
  return finding;
}

Severity Stray::severity() const {
  const auto& at = subscripts;
  size_t rest = (reinterpret_cast<uintptr_t>(at.element) - reinterpret_cast<uintptr_t>(at.first)) /
                at.element_bytes;
  for (int d = at.dimensions - 1; d > 0; rest /= at.whole[d--]) {
    if (at.whole[d] == 0 || rest % at.whole[d] >= at.range[d]) return Severity::kError;
  }
  return rest < at.range[0] ? Severity::kTolerated : Severity::kError;
}

void Strays::Add(const Stray& stray) {
  if (std::exchange(patience_, kPatience) == 0) recent = {};
  std::shift_right(recent.begin(), recent.end(), 1);
  recent.front() = stray;
}

std::optional<Stray> Strays::TouchedBy(const Request& request, uint64_t owner) {
  --patience_;
  for (std::optional<Stray>& stray : recent) {
    if (!stray || stray->owner != owner) continue;
    const Subscripts& at = stray->subscripts;
    const AddressRange element = AddressRange::At(at.element, at.element_bytes);
    if (element.Contains(request.address)) return std::exchange(stray, std::nullopt);
    // A walk up to an end pointer has begun. What lies at the end may be another's to touch.
    const AddressRange before = {reinterpret_cast<uintptr_t>(at.first), element.begin};
    if (before.Contains(request.address) && MayBeAnEnd(at)) stray.reset();
  }
  return std::nullopt;
}

}  // namespace syclemu::emulator::checks
