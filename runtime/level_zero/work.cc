#include "runtime/level_zero/work.h"

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "runtime/backend/error.h"
#include "runtime/level_zero/api.h"
#include "runtime/level_zero/kernels.h"
#include "runtime/level_zero/transfer_plan.h"

namespace syclemu::level_zero {
namespace {

void Append(const Transfer& transfer, ze::CommandList list, const Sync& sync) {
  if (transfer.after_previous) AppendBarrier(list, {});
  if (transfer.pattern_bytes != 0) {
    Api().zeCommandListAppendMemoryFill(list, transfer.to, transfer.from, transfer.pattern_bytes,
                                        transfer.width, sync.signal, sync.wait_count, sync.waits);
  } else if (!transfer.region) {
    Api().zeCommandListAppendMemoryCopy(list, transfer.to, transfer.from, transfer.width,
                                        sync.signal, sync.wait_count, sync.waits);
  } else {
    const auto narrow = [](size_t value) { return static_cast<uint32_t>(value); };
    const ze::CopyRegion region = {0, 0, 0, narrow(transfer.width), narrow(transfer.height), 0};
    Api().zeCommandListAppendMemoryCopyRegion(
        list, transfer.to, &region, narrow(transfer.to_pitch), 0, transfer.from, &region,
        narrow(transfer.from_pitch), 0, sync.signal, sync.wait_count, sync.waits);
  }
}

Work TransferWork(TransferPlan planned, bool on_device) {
  const auto plan = std::make_shared<const TransferPlan>(std::move(planned));
  Work work;
  if (!on_device) {
    work.on_host = [plan] { RunOnHost(*plan); };
    return work;
  }
  work.leaves_allocations = true;
  for (const Transfer& transfer : plan->transfers) {
    work.steps.emplace_back([plan, &transfer](ze::CommandList list, const Sync& sync) {
      Append(transfer, list, sync);
    });
  }
  return work;
}

struct Preparer {
  bool IsUsm(const void* address) const {
    ze::AllocationProperties properties{};
    Api().zeMemGetAllocProperties(gpu.context, address, &properties, nullptr);
    return properties.type != ze::kMemoryUnknown;
  }

  Work operator()(const backend::Marker& /*marker*/) const { return {}; }

  Work operator()(const backend::Copy& copy) const {
    const bool to_usm = IsUsm(copy.to);
    const bool from_usm = IsUsm(copy.from);
    return TransferWork(Plan(copy, to_usm != from_usm), to_usm || from_usm);
  }

  Work operator()(const backend::Fill& fill) const {
    const bool usm = IsUsm(fill.to);
    return TransferWork(Plan(fill, usm ? gpu.max_fill_pattern : 0), usm);
  }

  Work operator()(const backend::Prefetch& prefetch) const {
    if (!IsUsm(prefetch.address)) return {};
    // The call takes no events, so it must never be a lone step.
    const auto hint = [prefetch](ze::CommandList list, const Sync& /*sync*/) {
      Api().zeCommandListAppendMemoryPrefetch(list, prefetch.address, prefetch.bytes);
    };
    Work work;
    work.steps = {hint, AppendBarrier};
    return work;
  }

  Work operator()(backend::Launch launch) const { return kernels.Prepare(std::move(launch)); }

  Work operator()(const backend::LibraryCall& call) const {
    throw backend::Error(backend::Error::Code::kInvalid,
                         std::string("a GPU cannot run the host code of ") + call.name);
  }

  const Gpu& gpu;
  Kernels& kernels;
};

}  // namespace

void AppendBarrier(ze::CommandList list, const Sync& sync) {
  Api().zeCommandListAppendBarrier(list, sync.signal, sync.wait_count, sync.waits);
}

Work Prepare(backend::Command command, const Gpu& gpu, Kernels& kernels) {
  return std::visit(Preparer{gpu, kernels}, std::move(command));
}

}  // namespace syclemu::level_zero
