// Brings each problem of a batch to the host, in a type that OpenBLAS knows, and solves it.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "mkl/blas/batch.h"
#include "mkl/blas/threads.h"

namespace syclemu::mkl {
namespace {

using backend::OperandAccess;

std::byte* Bytes(const void* address) {
  return static_cast<std::byte*>(const_cast<void*>(address));
}

void Fetch(OperandAccess& memory, void* to, const void* from, size_t bytes) {
  std::memcpy(to, memory.Open({Bytes(from), bytes, {{0, bytes}}, /*reads=*/true, /*writes=*/false}),
              bytes);
  memory.Close();
}

std::complex<double> ValueOf(const Scalar& scalar, OperandAccess& memory) {
  if (!scalar.is_pointer) return scalar.value;
  alignas(std::complex<double>) std::byte element[sizeof(std::complex<double>)];
  Fetch(memory, element, scalar.pointer.address, SizeOf(scalar.pointer.type));
  return Load(scalar.pointer.type, element);
}

CBLAS_TRANSPOSE ToCblas(api::transpose operation, Type type) {
  if (operation == api::transpose::nontrans) return CblasNoTrans;
  return operation == api::transpose::conjtrans && IsComplex(type) ? CblasConjTrans : CblasTrans;
}

Problem WithoutArrays(const Batch& batch, OperandAccess& memory) {
  const Arguments& v = batch.arguments;
  const Type type = ArithmeticType(batch);
  return {.type = type,
          .order = batch.layout == api::layout::col_major ? CblasColMajor : CblasRowMajor,
          .transa = ToCblas(v.transa, type),
          .transb = ToCblas(v.transb, type),
          .uplo = v.upper_lower == api::uplo::upper ? CblasUpper : CblasLower,
          .side = v.left_right == api::side::left ? CblasLeft : CblasRight,
          .diag = v.unit_diag == api::diag::unit ? CblasUnit : CblasNonUnit,
          .base = static_cast<int>(v.base),
          .m = static_cast<int>(v.m),
          .n = static_cast<int>(v.n),
          .k = static_cast<int>(v.k),
          .kl = static_cast<int>(v.kl),
          .ku = static_cast<int>(v.ku),
          .alpha = {ValueOf(v.alpha, memory), type},
          .beta = {ValueOf(v.beta, memory), type}};
}

// One array parameter, through all the problems of a batch.
class HostArray {
 public:
  HostArray(const Batch& batch, const Use& use, const Problem& problem, OperandAccess& memory)
      : use_(use),
        array_(batch.arguments.*use.slot.array),
        footprint_(batch.FootprintOf(use)),
        step_(static_cast<int>(use.Step(batch.arguments))),
        stride_(use.Stride(batch.arguments)),
        operand_{nullptr, footprint_.Extent() * SizeOf(array_.type),
                 footprint_.Parts(SizeOf(array_.type)),
                 use.access == kScale ? problem.beta.value() != 0.0 : use.access != kWrite,
                 use.access != kRead} {
    if (footprint_.empty()) return;
    if (array_.is_list) {
      list_.resize(batch.arguments.batch_size);
      Fetch(memory, static_cast<void*>(list_.data()), array_.address, list_.size() * sizeof(void*));
      if (std::ranges::count(list_, nullptr) != 0) {
        Refuse(batch.function, std::string("a pointer in ") + use.slot.name + " is null");
      }
    }
    // Single values, such as results, are stored in their own type.
    if (array_.type != problem.type && use.shape.storage != Shape::Storage::kDense) {
      const size_t bytes = elements() * SizeOf(problem.type);
      widened_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
    }
  }

  void Open(int64_t index, Problem& problem, OperandAccess& memory) {
    Data& data = problem.*use_.slot.data;
    data = {nullptr, array_.type, step_};
    if (footprint_.empty()) return;
    operand_.address = array_.is_list
                           ? list_[index]
                           : Bytes(array_.address) + index * stride_ * SizeOf(array_.type);
    data.address = host_ = memory.Open(operand_);
    if (widened_ == nullptr) return;

    const bool is_vector = use_.shape.storage == Shape::Storage::kVector;
    data = {widened_.get(), problem.type,
            is_vector ? std::clamp(step_, -1, 1) : static_cast<int>(footprint_.length())};
    if (operand_.reads)
      Convert(Widened(problem), Original(), footprint_.length(), footprint_.lines());
  }

  void WriteBack(const Problem& problem) const {
    if (widened_ == nullptr || !operand_.writes) return;
    Convert(Original(), Widened(problem), footprint_.length(), footprint_.lines());
  }

  int64_t elements() const { return footprint_.length() * footprint_.lines(); }
  bool IsWritten() const { return operand_.writes && !footprint_.empty(); }

 private:
  Lines Original() const { return {array_.type, host_, footprint_.pitch()}; }
  Lines Widened(const Problem& problem) const {
    return {problem.type, widened_.get(), footprint_.length()};
  }

  const Use& use_;
  const Array& array_;
  Footprint footprint_;
  int step_;
  int64_t stride_;
  backend::Operand operand_;
  std::vector<std::byte*> list_;
  std::byte* host_ = nullptr;
  std::unique_ptr<std::byte[]> widened_;  // A dense copy in the arithmetic's type.
};

}  // namespace

// Sums of products of int8 are exact in double.
Type ArithmeticType(const Batch& batch) {
  Type widest = Type::kFloat;
  for (const Use& use : batch.uses) {
    const Type type = (batch.arguments.*use.slot.array).type;
    widest = std::max(widest, type == Type::kInt8 ? Type::kDouble : type);
  }
  return widest;
}

void Solve(const Batch& batch, OperandAccess& memory) {
  if (batch.arguments.batch_size == 0) return;
  Problem problem = WithoutArrays(batch, memory);
  std::vector<HostArray> arrays;
  arrays.reserve(batch.uses.size());
  for (const Use& use : batch.uses) arrays.emplace_back(batch, use, problem, memory);
  if (std::ranges::none_of(arrays, &HostArray::IsWritten)) return;
  int64_t elements = 0;
  for (const HostArray& array : arrays) elements += array.elements();

  for (int64_t index = 0; index < batch.arguments.batch_size; ++index) {
    for (HostArray& array : arrays) array.Open(index, problem, memory);
    ComputeWithThreads(batch.routine->compute, problem, elements, memory.threads());
    for (const HostArray& array : arrays) array.WriteBack(problem);
    memory.Close();
  }
}

}  // namespace syclemu::mkl
