// What the members of a collective contribute, and how one of them computes every result.
//
// Floating-point results depend on the order of a fold. The orders here are those that a vector of
// lanes is quick at, and vector_collectives.h keeps to the same ones.
#pragma once

#include <cstdint>
#include <type_traits>

#include "runtime/intrinsics/always_on.h"
#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"
#include "runtime/intrinsics/commutes.h"
#include "runtime/intrinsics/host/services.h"
#include "runtime/intrinsics/work_item.h"

namespace syclemu::intrinsics::host {

inline constexpr uint32_t kMostLanes = 32;

template <class T, class Op>
inline constexpr bool kFoldsInAnyOrder = std::is_arithmetic_v<T> && kCommutes<Op>;

// T need not be assignable.
template <class T>
SYCLEMU_INLINE void Overwrite(T& to, const T& from) {
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(T));
}

// Hardware is known to let the lanes of a sub-group disagree.
SYCLEMU_INLINE void ReportTwoSources(bool sub_group, uint32_t first, uint32_t second,
                                     CallSite site) {
  (sub_group ? ReportWarning : ReportError)(
      ReportKind::kDivergentBarrier, site,
      "work-items disagree on the source of a broadcast: %u and %u", first, second);
}

template <class T>
struct Shuffling {
  static void Combine(void* const* contributions, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
      auto* member = static_cast<Shuffling*>(contributions[i]);
      if (member == nullptr || member->source >= count) continue;
      const auto* source = static_cast<const Shuffling*>(contributions[member->source]);
      if (source != nullptr) Overwrite(member->result, source->value);
    }
  }

  template <bool SubGroup>
  static void Broadcast(void* const* contributions, uint32_t count) {
    Combine(contributions, count);
    const Shuffling* first = nullptr;
    for (uint32_t i = 0; kAlwaysOnChecks && i < count; ++i) {
      const auto* member = static_cast<const Shuffling*>(contributions[i]);
      if (first == nullptr) first = member;
      if (member == nullptr || member->source == first->source) continue;
      return ReportTwoSources(SubGroup, first->source, member->source, member->site);
    }
  }

  T value;
  T result;
  uint32_t source;
  CallSite site;
};

template <class T, class Op>
struct Folding {
  static void Reduce(void* const* contributions, uint32_t count) {
    const Folding* holder = nullptr;
    if constexpr (kFoldsInAnyOrder<T, Op>) {
      holder = FoldByLanes(contributions, count);
    } else {
      Scan(contributions, count);
      for (uint32_t i = count; holder == nullptr;)
        holder = static_cast<Folding*>(contributions[--i]);
    }
    const T total = holder->value;
    for (uint32_t i = 0; i < count; ++i) {
      if (auto* member = static_cast<Folding*>(contributions[i])) Overwrite(member->value, total);
    }
  }

  // Folds each lane's values over the sub-groups, and then the upper half of the lanes into the
  // lower, until one is left. Gives the member that has the total.
  static const Folding* FoldByLanes(void* const* contributions, uint32_t count) {
    const uint32_t lanes = SubGroupMaxSize();
    Folding* of_lane[kMostLanes] = {};
    for (uint32_t i = 0; i < count; ++i) {
      FoldInto(of_lane[i & (lanes - 1)], static_cast<Folding*>(contributions[i]));
    }
    for (uint32_t half = lanes / 2; half != 0; half /= 2) {
      for (uint32_t lane = 0; lane < half; ++lane) FoldInto(of_lane[lane], of_lane[lane + half]);
    }
    return of_lane[0];
  }

  // Scans each sub-group at distances that double, and then folds in the total of those before it.
  static void Scan(void* const* contributions, uint32_t count) {
    const uint32_t lanes = SubGroupMaxSize();
    const Folding* carry = nullptr;
    for (uint32_t first = 0; first < count; first += lanes) {
      Folding* members[kMostLanes];
      uint32_t size = 0;
      for (uint32_t i = first; i < count && i < first + lanes; ++i) {
        if (contributions[i] != nullptr) members[size++] = static_cast<Folding*>(contributions[i]);
      }
      for (uint32_t distance = 1; distance < size; distance *= 2) {
        for (uint32_t i = size - 1; i >= distance; --i) members[i]->Follow(*members[i - distance]);
      }
      for (uint32_t i = 0; carry != nullptr && i < size; ++i) members[i]->Follow(*carry);
      if (size != 0) carry = members[size - 1];
    }
  }

  static SYCLEMU_INLINE void FoldInto(Folding*& total, Folding* next) {
    if (total == nullptr) {
      total = next;
    } else if (next != nullptr) {
      Overwrite(total->value, static_cast<T>(total->op(total->value, next->value)));
    }
  }

  SYCLEMU_INLINE void Follow(const Folding& earlier) {
    Overwrite(value, static_cast<T>(op(earlier.value, value)));
  }

  T value;
  Op op;
};

template <class T, class Op>
struct ExclusiveFolding {
  static void Scan(void* const* contributions, uint32_t count) {
    Folding<T, Op>::Scan(contributions, count);
    const ExclusiveFolding* previous = nullptr;
    for (uint32_t i = 0; i < count; ++i) {
      auto* member = static_cast<ExclusiveFolding*>(contributions[i]);
      if (member == nullptr) continue;
      if (previous != nullptr) {
        Overwrite(member->result,
                  static_cast<T>(member->inclusive.op(member->result, previous->inclusive.value)));
      }
      previous = member;
    }
  }

  Folding<T, Op> inclusive;  // First, so that it has the contribution's address.
  T result;                  // At first the initial value.
};

}  // namespace syclemu::intrinsics::host
