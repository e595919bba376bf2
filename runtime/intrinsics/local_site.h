// Tells apart the calls that ask for static local memory. A CallSite is not enough: all of one
// macro's expansion has one line and column, and instantiations of a template can have one name.
#pragma once

#include <type_traits>

#include "runtime/intrinsics/attributes.h"
#include "runtime/intrinsics/call_site.h"

namespace syclemu::intrinsics {

// Numbers the uses of a function template in one translation unit, if that template has the
// parameter `int Use = NextUse<T>()`. Using a number defines a friend, which the next use looks
// for.
namespace use_counter {

#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class T, int Number>
struct Use {
  friend auto Taken(Use);
};
#pragma GCC diagnostic pop

template <class T, int Number>
struct Take {
  friend auto Taken(Use<T, Number>) {}
  static constexpr int kNumber = Number;
};

template <class T, int Number, class = decltype(Taken(Use<T, Number>()))>
std::true_type IsTaken(int);
template <class T, int Number>
std::false_type IsTaken(long);

// Advances `Known` by `Step` if that many more numbers are taken.
#define SYCLEMU_ADVANCE(Known, Step) \
  Known + (decltype(IsTaken<T, Known + (Step) - 1>(0))::value ? (Step) : 0)

// A binary search for the first free number. It runs in default template arguments, since compilers
// do not cache those.
template <class T, int A = SYCLEMU_ADVANCE(0, 1 << 14), int B = SYCLEMU_ADVANCE(A, 1 << 13),
          int C = SYCLEMU_ADVANCE(B, 1 << 12), int D = SYCLEMU_ADVANCE(C, 1 << 11),
          int E = SYCLEMU_ADVANCE(D, 1 << 10), int F = SYCLEMU_ADVANCE(E, 1 << 9),
          int G = SYCLEMU_ADVANCE(F, 1 << 8), int H = SYCLEMU_ADVANCE(G, 1 << 7),
          int I = SYCLEMU_ADVANCE(H, 1 << 6), int J = SYCLEMU_ADVANCE(I, 1 << 5),
          int K = SYCLEMU_ADVANCE(J, 1 << 4), int L = SYCLEMU_ADVANCE(K, 1 << 3),
          int M = SYCLEMU_ADVANCE(L, 1 << 2), int N = SYCLEMU_ADVANCE(M, 1 << 1),
          int O = SYCLEMU_ADVANCE(N, 1 << 0), int Number = Take<T, O>::kNumber>
constexpr int NextUse() {
  static_assert(Number < (1 << 15) - 1, "a source has too many calls for local memory of one type");
  return Number;
}
#undef SYCLEMU_ADVANCE

}  // namespace use_counter

using use_counter::NextUse;

// Only the addresses of these matter. Each translation unit has its own of the last two.
template <class Closure>
inline constexpr char kClosureKey = 0;
template <class T, int Use>
static constexpr char kUseKey = 0;
static constexpr char kTranslationUnit = 0;

struct LocalSite {
  // syclemu-c++ adds the argument `LocalSite::Of([] {})` to each call.
  template <class Closure>
  static SYCLEMU_INLINE constexpr LocalSite Of(Closure /*unique*/,
                                               CallSite call = CallSite::Here()) {
    return {&kClosureKey<Closure>, call};
  }

  // For a call that syclemu-c++ has not named. Being inlined, it has its caller's translation unit.
  template <class T, int Use>
  static SYCLEMU_INLINE constexpr LocalSite Numbered(CallSite call) {
    return {&kUseKey<T, Use>, call, &kTranslationUnit};
  }

  const void* key;
  CallSite call = {};
  // Null if `key` names the site in the whole program. Otherwise `key` and the address of the
  // call's record name it in this translation unit, and another unit may have its own name for it.
  const void* unit = nullptr;
};

#ifdef __clang__
// Unlike g++, clang gives one record to all the instantiations that it prints alike.
[[gnu::__error__(
    "with clang, two calls of local_mem or group_local_memory could share memory: compile with "
    "syclemu-c++ or Bazel's sycl_ rules, and call the function by its qualified name")]] void
RequireRewrittenCall();
#else
SYCLEMU_INLINE void RequireRewrittenCall() {}
#endif

}  // namespace syclemu::intrinsics
