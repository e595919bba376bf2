// The loop over a row of work-items, and how a kernel learns where in it it is.
//
// A kernel's byte stores may alias the state of state.h, so a loop that used it for each item could
// not be vectorised. An optimised loop therefore works on a copy that is private to the translation
// unit, and whose address is never taken. A query reads that copy only where the compiler has
// proved that nothing unknown ran since the loop wrote it. All other code reads the shared state,
// and calls back into the loop for the one value that may be missing there.
#pragma once

#include <cstddef>
#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/host/state.h"

#if defined(__OPTIMIZE__) && !defined(SYCLEMU_CHECK)
#define SYCLEMU_FAST_LOOPS true
#else
#define SYCLEMU_FAST_LOOPS false
#endif

namespace syclemu::intrinsics::host {

// Calls the running group's ask_the_loop.
[[gnu::pure]] size_t AskTheLoop() noexcept;

template <class Position>
SYCLEMU_INLINE size_t AlongRow(Position stored) {
  const auto position = static_cast<size_t>(stored);
  return __builtin_expect(static_cast<long>(position == kAskTheLoop), 0) != 0 ? AskTheLoop()
                                                                              : position;
}

enum class LoopKind { kUnknown, kFlat, kGrouped };

// No store of the kernel's can alias a copy of its captures.
template <class Body>
using Captures = std::conditional_t<SYCLEMU_FAST_LOOPS && std::is_trivially_copyable_v<Body> &&
                                        sizeof(Body) <= 256,
                                    const Body, const Body&>;

// Runs rows of items, and stores each one's `position`.
template <LoopKind Kind, class Body, class Position>
class PlainRowLoop {
 public:
  SYCLEMU_INLINE PlainRowLoop(const Body& body, ItemState& item, Position& position)
      : body_(body), item_(item), position_(position) {}

  SYCLEMU_INLINE void BeginGroup() {}

  SYCLEMU_INLINE void Run(size_t x, [[maybe_unused]] size_t y, [[maybe_unused]] size_t z) {
    for (; x < static_cast<size_t>(item_.row_end); ++x) {
      position_ = Position{x};
      if constexpr (Kind == LoopKind::kFlat) {
        body_(x, y, z);
      } else {
        body_();
      }
#ifdef SYCLEMU_CHECK
      asm volatile("" : : : "memory");  // Keeps an item's stores where they keep their lines.
#endif
    }
  }

 private:
  Captures<Body> body_;
  ItemState& item_;
  Position& position_;
};

#if SYCLEMU_FAST_LOOPS

struct LoopCopy {
  LoopKind kind;  // Written for each item.
  size_t x;
  Bound y;
  Bound z;
  GroupLayout group;
};

[[maybe_unused]] static __thread LoopCopy loop_copy;

// Its store is why compilers must assume that any unknown function changes `kind`.
[[maybe_unused]] static size_t AnswerForTheLoop() {
  loop_copy.kind = LoopKind::kUnknown;
  return loop_copy.x;
}

// A choice between two lvalues would take the copy's address.
template <class T>
SYCLEMU_INLINE T ByValue(T value) {
  return value;
}

#define SYCLEMU_PROVED_IN(Kind) \
  (__builtin_constant_p(host::loop_copy.kind) && host::loop_copy.kind == (Kind))
#define SYCLEMU_OF_ITEM(copied, shared) \
  (SYCLEMU_PROVED_IN(host::LoopKind::kGrouped) ? host::ByValue(host::loop_copy.copied) : (shared))

// A helper that stayed a call would stop the loop from being vectorised.
#define SYCLEMU_KERNEL_LOOP [[gnu::flatten]]

// This one keeps the shared `position` up to date only once an item has run unknown
// code, which may also have lowered the row's end.
template <LoopKind Kind, class Body, class Position>
class CopyingRowLoop {
 public:
  SYCLEMU_INLINE CopyingRowLoop(const Body& body, ItemState& item, Position& position)
      : body_(body), item_(item), position_(position) {
    item.group->ask_the_loop = &AnswerForTheLoop;
    if constexpr (Kind == LoopKind::kGrouped) loop_copy.group = *item.group;
  }

  SYCLEMU_INLINE void BeginGroup() {
    const GroupLayout& group = *item_.group;
    loop_copy.group.local_memory = group.local_memory;
    BeginAxis(group, 0);  // A loop might become a memmove, which takes the copy's address.
    BeginAxis(group, 1);
    BeginAxis(group, 2);
  }

  SYCLEMU_INLINE void Run(size_t x, size_t y, size_t z) {
    if constexpr (Kind == LoopKind::kGrouped) {
      loop_copy.y = Bound{y};
      loop_copy.z = Bound{z};
    }
    position_ = Position{shared_ || item_.alone ? x : kAskTheLoop};
#ifdef __clang__
#pragma clang loop interleave_count(Kind == LoopKind::kFlat ? 2 : 1)  // A group's rows are short.
#endif
    for (auto end = static_cast<size_t>(item_.row_end); x < end; ++x) {
      loop_copy.kind = Kind;
      loop_copy.x = x;
      if constexpr (Kind == LoopKind::kFlat) {
        body_(x, y, z);
      } else {
        body_();
      }
      if (!SYCLEMU_PROVED_IN(Kind)) shared_ = true;
      if (shared_) {
        position_ = Position{x + 1};
        end = static_cast<size_t>(item_.row_end);
      }
    }
    loop_copy.x = 0;  // So that the loop need not work out its last value.
  }

 private:
  static SYCLEMU_INLINE void BeginAxis(const GroupLayout& group, int axis) {
    loop_copy.group.id[axis] = group.id[axis];
    loop_copy.group.origin[axis] = group.origin[axis];
  }

  Captures<Body> body_;
  ItemState& item_;
  Position& position_;
  bool shared_ = false;
};

// ESIMD's items are vectors already.
template <LoopKind Kind, class Body, class Position, bool ExplicitSimd>
using RowLoop = std::conditional_t<ExplicitSimd, PlainRowLoop<Kind, Body, Position>,
                                   CopyingRowLoop<Kind, Body, Position>>;

#else

#define SYCLEMU_OF_ITEM(copied, shared) (shared)
#define SYCLEMU_KERNEL_LOOP

template <LoopKind Kind, class Body, class Position, bool ExplicitSimd>
using RowLoop = PlainRowLoop<Kind, Body, Position>;

#endif

#define SYCLEMU_OF_GROUP(member) SYCLEMU_OF_ITEM(group.member, host::current_item->group->member)

}  // namespace syclemu::intrinsics::host
