#pragma once

namespace syclemu::intrinsics {

// True for an operation whose operands may change places, if they are numbers. A group folds with
// any other in the order of its members, which is slower.
template <class Op>
inline constexpr bool kCommutes = false;

}  // namespace syclemu::intrinsics
