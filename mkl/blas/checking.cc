// The rules for a routine's arguments.
#include <algorithm>
#include <climits>
#include <cstddef>
#include <initializer_list>
#include <oneapi/mkl/exceptions.hpp>
#include <string>
#include <string_view>

#include "mkl/blas/batch.h"

namespace syclemu::mkl {
namespace {

using std::to_string;

const Routine* Find(std::span<const Routine> routines, std::string_view function) {
  const auto found =
      std::ranges::find(routines, function.substr(0, function.find("_batch")), &Routine::name);
  return found == routines.end() ? nullptr : &*found;
}

void CheckAtLeast(const Batch& batch, const std::string& name, int64_t value, int64_t least) {
  if (value >= least) return;
  Refuse(batch.function,
         name + " is " + to_string(value) + ", but must be at least " + to_string(least));
}

void CheckFitsInt(const Batch& batch, const char* name, int64_t value) {
  if (value >= -INT_MAX && value <= INT_MAX) return;
  throw api::unimplemented(
      "blas", batch.function,
      std::string(name) + " is " + to_string(value) + ", and the limit is " + to_string(INT_MAX));
}

template <class Flag>
void CheckFlag(const Batch& batch, const char* name, Flag value,
               std::initializer_list<Flag> allowed) {
  if (std::ranges::count(allowed, value) != 0) return;
  Refuse(batch.function,
         std::string(name) + " cannot have the value " + to_string(static_cast<int>(value)));
}

void CheckFlags(const Batch& batch) {
  using enum api::transpose;
  const Arguments& v = batch.arguments;
  CheckFlag(batch, "transa", v.transa, {nontrans, trans, conjtrans});
  CheckFlag(batch, "transb", v.transb, {nontrans, trans, conjtrans});
  CheckFlag(batch, "upper_lower", v.upper_lower, {api::uplo::upper, api::uplo::lower});
  CheckFlag(batch, "left_right", v.left_right, {api::side::left, api::side::right});
  CheckFlag(batch, "unit_diag", v.unit_diag, {api::diag::nonunit, api::diag::unit});
  CheckFlag(batch, "base", v.base, {api::index_base::zero, api::index_base::one});
  if (batch.routine->hermitian && v.transa == trans) {
    Refuse(batch.function, "trans must be transpose::nontrans or transpose::conjtrans");
  }
}

void CheckSizes(const Batch& batch) {
  const Arguments& v = batch.arguments;
  for (const auto& [name, size] : {std::pair("m", v.m),
                                   {"n", v.n},
                                   {"k", v.k},
                                   {"kl", v.kl},
                                   {"ku", v.ku},
                                   {"the batch's size", v.batch_size}}) {
    CheckAtLeast(batch, name, size, 0);
    CheckFitsInt(batch, name, size);
  }
}

void CheckStep(const Batch& batch, const Use& use, bool allows_zero_increment) {
  if (use.shape.storage == Shape::Storage::kDense) return;
  const int64_t step = use.Step(batch.arguments);
  CheckFitsInt(batch, use.slot.step_name, step);
  if (use.shape.storage != Shape::Storage::kVector) {
    CheckAtLeast(batch, use.slot.step_name, step, batch.FootprintOf(use).least_leading_dimension());
  } else if (step == 0 && !allows_zero_increment) {
    Refuse(batch.function, std::string(use.slot.step_name) + " must not be zero");
  }
}

void CheckArray(const Batch& batch, const Use& use) {
  const Arguments& v = batch.arguments;
  const Array& array = v.*use.slot.array;
  const std::string name = use.slot.name;
  const Footprint footprint = batch.FootprintOf(use);
  if (footprint.empty() || v.batch_size == 0) return;
  if (v.batch_size > 1 && !array.is_list) {
    const bool is_output = use.access != kRead;
    CheckAtLeast(batch, "stride" + name, use.Stride(v),
                 is_output ? footprint.pitch() * footprint.lines() : 0);
  }
  const __int128_t elements = __int128_t{use.Stride(v)} * (v.batch_size - 1) + footprint.Extent();
  if (elements * static_cast<int>(SizeOf(array.type)) > PTRDIFF_MAX) {
    Refuse(batch.function, name + " would span more than 2^63 bytes");
  }
  if (array.buffer != nullptr) {
    CheckAtLeast(batch, "the size of buffer " + name, array.buffer_size,
                 static_cast<int64_t>(elements));
  } else if (array.address == nullptr) {
    Refuse(batch.function, name + " is null");
  }
}

}  // namespace

void Refuse(const char* function, const std::string& reason) {
  throw api::invalid_argument("blas", function, reason);
}

Batch CheckedBatch(const char* function, api::layout layout, const Arguments& arguments) {
  Batch batch = {function, Find(Level1Routines(), function), layout, arguments};
  const bool level1 = batch.routine != nullptr;
  if (level1) batch.arguments.n = std::max<int64_t>(arguments.n, 0);
  if (batch.routine == nullptr) batch.routine = Find(Level2Routines(), function);
  if (batch.routine == nullptr) batch.routine = Find(Level3Routines(), function);
  if (batch.routine == nullptr)
    throw api::unimplemented("blas", function, "the library is older than its headers");

  CheckFlags(batch);
  CheckSizes(batch);
  batch.uses = batch.routine->uses(batch.arguments);
  for (const Use& use : batch.uses) CheckStep(batch, use, level1);
  for (const Use& use : batch.uses) CheckArray(batch, use);
  return batch;
}

}  // namespace syclemu::mkl
