// What the library knows of a routine: the arrays that it uses, and its arithmetic. All else, such
// as checking arguments, batches and reaching device memory, follows from those two.
#pragma once

#include <cstdint>
#include <oneapi/mkl/detail/blas_call.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "mkl/blas/problem.h"
#include "mkl/blas/shape.h"

namespace syclemu::mkl {

// An array parameter, and the parameters that go with it. Null for those that it lacks.
struct Slot {
  const char* name;
  Array Arguments::* array;
  Data Problem::* data;
  const char* step_name = nullptr;
  int64_t Arguments::* step = nullptr;
  int64_t Arguments::* stride = nullptr;
};

inline constexpr Slot kA = {"a",   &Arguments::a,   &Problem::a,
                            "lda", &Arguments::lda, &Arguments::stridea};
inline constexpr Slot kB = {"b",   &Arguments::b,   &Problem::b,
                            "ldb", &Arguments::ldb, &Arguments::strideb};
inline constexpr Slot kC = {"c",   &Arguments::c,   &Problem::c,
                            "ldc", &Arguments::ldc, &Arguments::stridec};
inline constexpr Slot kX = {"x", &Arguments::x, &Problem::x, "incx", &Arguments::incx};
inline constexpr Slot kY = {"y", &Arguments::y, &Problem::y, "incy", &Arguments::incy};
inline constexpr Slot kParam = {"param", &Arguments::param, &Problem::param};
inline constexpr Slot kResult = {"result", &Arguments::result, &Problem::result};

enum Access {
  kRead,
  kWrite,
  kUpdate,
  kScale,  // An update, but only a write if beta is zero.
};

struct Use {
  int64_t Step(const Arguments& arguments) const {
    return slot.step != nullptr ? arguments.*slot.step : 0;
  }
  int64_t Stride(const Arguments& arguments) const {
    return slot.stride != nullptr ? arguments.*slot.stride : 0;
  }

  Slot slot;
  Access access;
  Shape shape;
};

using Uses = std::vector<Use>;

struct Routine {
  std::string_view name;
  Uses (*uses)(const Arguments& arguments);
  void (*compute)(const Problem& problem);
  bool hermitian = false;  // Whether transpose::trans makes no sense for it.
};

// Level 1 takes a negative size as zero, and allows an increment of zero.
std::span<const Routine> Level1Routines();
std::span<const Routine> Level2Routines();
std::span<const Routine> Level3Routines();

}  // namespace syclemu::mkl
