// Turns a call into one command of its queue.
#include <cstring>
#include <new>
#include <oneapi/mkl/detail/blas_call.hpp>
#include <oneapi/mkl/exceptions.hpp>
#include <string>
#include <sycl/detail/library_call.hpp>
#include <utility>
#include <vector>

#include "mkl/blas/batch.h"

namespace syclemu::mkl {
namespace {

constexpr int64_t kMostGroups = 1 << 20;

const char* WithoutNamespace(const char* name) { return std::strrchr(name, ':') + 1; }

sycl::usm::alloc KindOf(const void* pointer, const sycl::queue& queue) {
  return sycl::get_pointer_type(pointer, queue.get_context());
}

// The device cannot reach ordinary host memory, so a scalar there is read at once.
void ReadIfOnHost(Scalar& scalar, const char* function, const sycl::queue& queue) {
  if (!scalar.is_pointer) return;
  if (scalar.pointer.address == nullptr) Refuse(function, "a pointer to a scalar is null");
  if (KindOf(scalar.pointer.address, queue) != sycl::usm::alloc::unknown) return;
  scalar = Load(scalar.pointer.type, scalar.pointer.address);
}

void CheckDevice(const Batch& batch, const sycl::device& device) {
  for (const Use& use : batch.uses) {
    const Type type = (batch.arguments.*use.slot.array).type;
    if ((type == Type::kDouble || type == Type::kComplexDouble) &&
        !device.has(sycl::aspect::fp64)) {
      throw api::unsupported_device("blas", batch.function, device, "has no fp64");
    }
  }
}

// Replaces a buffer by its address on the device. The command must not keep the buffer alive.
void Bind(Array& array, Access access, sycl::handler& cgh) {
  if (array.buffer == nullptr) return;
  const sycl::detail::Extent size = {{array.buffer_size, 1, 1}};
  const auto mode = access == kRead ? sycl::access_mode::read : sycl::access_mode::read_write;
  array.address = sycl::detail::Bind(std::exchange(array.buffer, nullptr), &cgh,
                                     {size, size, {{0, 0, 0}}, SizeOf(array.type)},
                                     {mode, sycl::target::device}, /*no_init=*/false)
                      .data;
}

void Run(const char* function, const std::vector<Batch>& batches, backend::OperandAccess& memory) {
  try {
    for (const Batch& batch : batches) Solve(batch, memory);
  } catch (const std::bad_alloc&) {
    throw api::host_bad_alloc("blas", function);
  }
}

}  // namespace

Call::Call(sycl::queue& queue, const char* name, api::layout layout, int64_t group_count)
    : queue_(queue), name_(name), layout_(layout) {
  if (group_count < 0 || group_count > kMostGroups) {
    Refuse(WithoutNamespace(name), "group_count is " + std::to_string(group_count) +
                                       ", but must be from 0 to " + std::to_string(kMostGroups));
  }
  groups_.resize(group_count);
}

void Call::CheckGroupValues(const void* values, const char* parameter) const {
  if (groups_.empty() || (values != nullptr && KindOf(values, queue_) != sycl::usm::alloc::device))
    return;
  Refuse(WithoutNamespace(name_), std::string("the host must be able to read the array of ") +
                                      parameter + ", which is " +
                                      (values == nullptr ? "null" : "device USM"));
}

sycl::event Call::Submit(const std::vector<sycl::event>& dependencies) {
  const char* const function = WithoutNamespace(name_);
  std::vector<Batch> batches;
  int64_t earlier_problems = 0;
  for (Arguments& group : groups_) {
    ReadIfOnHost(group.alpha, function, queue_);
    ReadIfOnHost(group.beta, function, queue_);
    Batch& batch = batches.emplace_back(CheckedBatch(function, layout_, group));
    CheckDevice(batch, queue_.get_device());
    for (const Use& use : batch.uses) {
      Array& array = batch.arguments.*use.slot.array;
      if (!array.is_list || array.address == nullptr) continue;
      array.address =
          static_cast<const std::byte*>(array.address) + earlier_problems * sizeof(void*);
    }
    earlier_problems += group.batch_size;
  }

  return queue_.submit([&](sycl::handler& cgh) {
    cgh.depends_on(dependencies);
    for (Batch& batch : batches) {
      for (const Use& use : batch.uses) Bind(batch.arguments.*use.slot.array, use.access, cgh);
    }
    auto run = [function, batches = std::move(batches)](backend::OperandAccess& memory) {
      Run(function, batches, memory);
    };
    sycl::detail::AddLibraryCall(cgh, {name_, std::move(run)});
  });
}

}  // namespace syclemu::mkl
