// Carries out a ballot, or a shuffle of any type; see shuffle_combine in
// runtime/intrinsics/host/services.h.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "runtime/intrinsics/host/services.h"

namespace syclemu::intrinsics::host {
namespace {

void CountVotes(void* const* contributions, uint32_t count) {
  const auto votes_of = [&](uint32_t lane) {
    const auto* const member = static_cast<const ShuffleRequest*>(contributions[lane]);
    return member == nullptr ? nullptr : static_cast<uint32_t*>(member->result);
  };
  uint32_t all = 0;
  for (uint32_t lane = 0; lane < count; ++lane) {
    if (const uint32_t* own = votes_of(lane)) all |= *own;
  }
  for (uint32_t lane = 0; lane < count; ++lane) {
    if (uint32_t* own = votes_of(lane)) *own = all;
  }
}

void ShuffleValues(void* const* contributions, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    const auto* const member = static_cast<const ShuffleRequest*>(contributions[i]);
    if (member != nullptr && member->value == nullptr) return CountVotes(contributions, count);
    if (member == nullptr || member->source >= count) continue;
    const auto* const source = static_cast<const ShuffleRequest*>(contributions[member->source]);
    if (source == nullptr) continue;
    // The sizes differ only for two instances of a template, which share a line.
    const uint32_t bytes = std::min(member->bytes, source->bytes);
    if (bytes == 4) {
      std::memcpy(member->result, source->value, 4);  // The usual size needs no call.
    } else {
      std::memcpy(member->result, source->value, bytes);
    }
  }
}

}  // namespace

Combine shuffle_combine = ShuffleValues;

}  // namespace syclemu::intrinsics::host
