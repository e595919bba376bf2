// A call's problems of one shape: checked when the call is made, and solved when it runs.
#pragma once

#include <oneapi/mkl/detail/blas_call.hpp>
#include <string>

#include "mkl/blas/routine.h"
#include "runtime/backend/library_call.h"

namespace syclemu::mkl {

struct Batch {
  Footprint FootprintOf(const Use& use) const { return {use.shape, layout, use.Step(arguments)}; }

  const char* function;  // Without its namespace.
  const Routine* routine;
  api::layout layout;
  Arguments arguments;
  Uses uses = {};
};

// Finds the routine by the function's name, and checks the arguments against the specification.
// Throws oneapi::mkl::invalid_argument, or unimplemented for a size that OpenBLAS cannot take.
Batch CheckedBatch(const char* function, api::layout layout, const Arguments& arguments);

// The type that the arithmetic is done in.
Type ArithmeticType(const Batch& batch);

// By now each array has an address, and none is a buffer.
void Solve(const Batch& batch, backend::OperandAccess& memory);

[[noreturn]] void Refuse(const char* function, const std::string& reason);

}  // namespace syclemu::mkl
