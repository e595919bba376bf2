#include "emulator/checks/kernel_checker.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <span>
#include <sstream>
#include <utility>

#include "emulator/executor/worker.h"
#include "emulator/report/pause.h"
#include "runtime/backend/error.h"
#include "runtime/intrinsics/host/activity.h"

namespace syclemu::emulator::checks {
namespace {

// An index that is wrong by less than this is still taken to be meant for local memory.
constexpr uintptr_t kNearLocalMemory = uintptr_t{1} << 28;
// The fault that follows an access near null explains it better.
constexpr uintptr_t kNearNull = uintptr_t{64} << 10;

constexpr size_t kLargestStack = size_t{1} << 30;

bool PointsInto(AddressRange closure, AddressRange memory) {
  for (uintptr_t at = closure.begin; at + sizeof(uintptr_t) <= closure.end; at += sizeof at) {
    uintptr_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(at), sizeof word);
    if (memory.Contains(word)) return true;
  }
  return false;
}

}  // namespace

// Compares earlier accesses with `access`, which is to `space`.
struct GroupChecker::Judge {
  bool Precedes(const Access& earlier) const {
    const GroupOrder& order = checker.order_;
    // What an earlier group left in the shadow of a group's own memory is void.
    if (space == kLocalSpace && !IsOfThisGroup(earlier)) return true;
    if (earlier.command == access.command) return order.Precedes(earlier, index(), space);
    return checker.command_.Follows(earlier, order.HasAcquired(index()));
  }

  bool IsSafe(const Access& earlier) const {
    if (earlier.atomic && access.atomic) {
      const Reach reach = std::min<Reach>(earlier.reach, access.reach);
      if (reach == kDevice) return true;
      if (IsOfThisGroup(earlier) && checker.order_.Reaches(reach, index(), earlier)) return true;
    }
    return Precedes(earlier);
  }

  Cause Explain(const Access& earlier) const {
    if (earlier.atomic && access.atomic) {
      return {"the scope of one of the atomics leaves the other work-item out", /*tolerated=*/true};
    }
    if (earlier.command != access.command) return {};
    return checker.order_.Explain(earlier, index(), space);
  }

  bool IsOfThisGroup(const Access& earlier) const {
    return earlier.command == access.command && checker.order_.Includes(earlier.item);
  }
  uint32_t index() const { return access.item - checker.order_.first_item(); }

  GroupChecker& checker;
  const Access& access;
  Spaces space;
};

KernelChecker::KernelChecker(CommandChecker& command, const backend::Launch& launch,
                             const Machine& machine)
    : command_(command),
      launch_(launch),
      allowed_({AddressRange::Of(launch), AddressRange::Of(machine.description),
                AddressRange::Of(stdout)}) {}  // An inlined printf reads it.

GroupChecker::GroupChecker(KernelChecker& kernel, WorkGroup& group)
    : kernel_(kernel),
      command_(kernel.command_),
      group_(group),
      closure_(AddressRange::At(kernel.launch_.closure.get(), kernel.launch_.kernel->closure_size)),
      count_(kernel.launch_.local_size.Product()),
      local_shadow_(LocalMemory::kCapacity),
      order_(kernel.releases_, count_, static_cast<uint32_t>(group.sub_group_shift)) {
  using intrinsics::host::tallies;
  if (tallies != nullptr) Allow(AddressRange::At(tallies, backend::kActivities * sizeof(*tallies)));
}

void GroupChecker::OnGroupStart(size_t unit) {
  const PauseChecks pause;
  order_.Start(unit);
  limited_barrier_ = {};
  announced_ = {};
}

void GroupChecker::OnGroupEnd() {
  const PauseChecks pause;
  command_.JudgeRacingWrite();
}

void GroupChecker::OnMeeting(uint32_t first, uint32_t span) {
  const PauseChecks pause;
  announced_ = {};
  // The last item to arrive speaks for all.
  const LimitedBarrier barrier = std::exchange(limited_barrier_, {});
  order_.Meet(first, span, barrier.index == Index() ? barrier.fenced : kBothSpaces);
}

void GroupChecker::OnGroupStorage(const void* storage, size_t bytes) {
  Allow(AddressRange::At(storage, bytes));
}

// The hooks pass over what lies below the stack's top, and so now see the group's variables.
void GroupChecker::ActAs(uint32_t index, uintptr_t frame) {
  acting_as_ = index;
  announced_ = {};
  group_variables_ = {frame, std::exchange(Fiber::Current().stack_top, frame)};
  if (!variables_shadow_) variables_shadow_.emplace(kLargestStack);
}

void GroupChecker::StopActing() {
  command_.JudgeRacingWrite();
  acting_as_ = 0;
  Fiber::Current().stack_top = std::exchange(group_variables_, {}).end;
}

void GroupChecker::OnAtomic(const Request& request, int order, Reach reach) {
  const Spaces space = Heap::PlotAt(request.address) == nullptr && IsNearLocal(request.address)
                           ? kLocalSpace
                           : kGlobalSpace;
  if (request.touch != Touch::kAtomicWrite) {
    order_.ReadAtomic(Index(), request.address, space, order, reach);
  }
  reach_ = reach;
  Check(request);
  if (request.writes() && order_.WriteAtomic(Index(), request.address, space, order, reach) &&
      !std::exchange(kernel_.any_released_, true)) {
    Timeline::Get().MarkReleased(command_.id());
  }
}

void GroupChecker::OnStray(const Request& request, const Stray& stray) {
  const Access access = Stamp(request);
  if (!command_.IsNew("out-of-bounds", stray.severity(), access)) return;
  const Finding finding = stray.Describe(request);
  command_.ReportNow("out-of-bounds", stray.severity(), request, access, finding.message,
                     finding.notes);
}

void GroupChecker::OnPlainAccess(const Request& request) {
  const Fiber& fiber = Fiber::Current();
  if (announced_.range.Contains(request.address) && announced_.fiber == &fiber &&
      announced_.index == fiber.index && announced_.writes == request.writes()) {
    return;
  }
  Check(request);
}

// An operation that has several rows or lanes may announce them all before it touches any.
void GroupChecker::OnAnnouncedAccess(const Request& request) {
  const Fiber& fiber = Fiber::Current();
  AddressRange range = request.range();
  if (announced_.site == request.site.location && announced_.fiber == &fiber &&
      announced_.index == fiber.index && announced_.writes == request.writes()) {
    range = {std::min(range.begin, announced_.range.begin),
             std::max(range.end, announced_.range.end)};
  }
  announced_ = {range, &fiber, fiber.index, request.site.location, request.writes()};
  Check(request);
}

void GroupChecker::Allow(AddressRange range) {
  const auto covers = [range](AddressRange allowed) { return allowed.Covers(range); };
  if (std::ranges::none_of(kernel_.allowed_, covers)) kernel_.allowed_.push_back(range);
}

Access GroupChecker::Stamp(const Request& request) const {
  return {.command = command_.id(),
          .item = order_.first_item() + Index(),
          .time = order_.now(),
          .site = SiteOf(request, kernel_.launch_.kernel),
          .writes = request.writes(),
          .atomic = request.atomic(),
          .reach = reach_};
}

bool GroupChecker::IsNearLocal(uintptr_t address) const {
  const auto local = reinterpret_cast<uintptr_t>(group_.local_memory);
  return address - (local - kNearLocalMemory) < 2 * kNearLocalMemory;
}

[[gnu::flatten]] void GroupChecker::Check(const Request& request) {
  Plot* const plot = Heap::PlotAt(request.address);
  const bool on_stack = group_variables_.Contains(request.address);
  if (plot == nullptr && !on_stack && !IsNearLocal(request.address)) {
    return CheckHostMemory(request);
  }
  const Access access = Stamp(request);
  if (access.writes) {
    // A copy of a struct is heard of twice: as a range, and again in memcpy.
    if (command_.IsRacingWrite(request, access)) return;
    command_.JudgeRacingWrite();
  }
  if (plot != nullptr) {
    if (!kernel_.launch_.buffer_parts.empty()) CheckBufferParts(*plot, request, access);
    return command_.Check(*plot, request, access, Judge{*this, access, kGlobalSpace});
  }
  if (on_stack) return CheckVariable(request, access);
  const size_t offset = request.address - reinterpret_cast<uintptr_t>(group_.local_memory);
  if (!group_.local().Holds(offset, request.bytes)) return OnOutsideLocal(request, access, offset);
  CheckGroupMemory(local_shadow_, offset, request, access);
}

// For a pointer or an iterator that came from a ranged accessor or a sub-buffer.
[[gnu::noinline]] void GroupChecker::CheckBufferParts(Plot& plot, const Request& request,
                                                      const Access& access) {
  const auto covers = [&request](std::span<const std::byte> bytes) {
    return AddressRange::At(bytes.data(), bytes.size()).Covers(request.range());
  };
  const auto& parts = kernel_.launch_.buffer_parts;
  if (std::ranges::any_of(parts, covers, &backend::BufferPart::range) ||
      command_.WasReported("out-of-bounds", access)) {
    return;
  }
  // DPC++ moves the whole buffer, and its own tests rely on that.
  const Severity severity = std::ranges::any_of(parts, covers, &backend::BufferPart::buffer)
                                ? Severity::kTolerated
                                : Severity::kError;
  std::unique_lock lock(plot);
  if (plot.block.request.storage != backend::Storage::kBuffer ||
      !plot.Holds(request.address, request.bytes)) {
    return;
  }
  const Block block = plot.block;
  lock.unlock();
  if (!command_.IsNew("out-of-bounds", severity, access)) return;
  command_.ReportNow("out-of-bounds", severity, request, access,
                     request.ToString() + " " + Position(request.address, block) +
                         ", outside the range of each of the kernel's accessors",
                     {block.ToString()});
}

[[gnu::noinline]] void GroupChecker::CheckVariable(Request request, const Access& access) {
  const size_t depth = group_variables_.end - request.address;
  if (depth > kLargestStack || request.bytes > depth) return;
  request.on_stack = true;
  CheckGroupMemory(*variables_shadow_, kLargestStack - depth, request, access);
}

[[gnu::noinline]] void GroupChecker::OnOutsideLocal(const Request& request, const Access& access,
                                                    size_t offset) {
  const bool mapped =
      offset < LocalMemory::kCapacity && request.bytes <= LocalMemory::kCapacity - offset;
  if (!mapped && IsMapped(request.address)) return CheckHostMemory(request);
  const Severity severity = mapped ? Severity::kError : Severity::kFatal;
  if (command_.IsNew("out-of-bounds", severity, access)) {
    const backend::LocalBlock block = group_.local().NearestBlock(static_cast<ptrdiff_t>(offset));
    command_.ReportNow("out-of-bounds", severity, request, access,
                       request.ToString() + " at offset " +
                           std::to_string(static_cast<ptrdiff_t>(offset - block.offset)) +
                           " of a block of local memory of " + std::to_string(block.bytes) +
                           " bytes");
  }
  if (mapped) return;
  std::exception_ptr error = std::make_exception_ptr(backend::Error(
      backend::Error::Code::kKernel, "out-of-bounds: an access far outside local memory"));
  group_.worker().Abort(std::move(error));
}

void GroupChecker::CheckGroupMemory(Shadow& shadow, size_t offset, const Request& request,
                                    const Access& access) {
  const Judge judge = {*this, access, kLocalSpace};
  const bool uninitialized =
      !request.on_stack && ReadsPoison(request) &&
      !shadow.AnyWritten(offset, request.bytes,
                         [&judge](const Access& write) { return judge.IsOfThisGroup(write); });
  if (const Access race = CommandChecker::Enter(shadow, offset, request, access, judge)) {
    command_.OnRace(request, access, race, judge.Explain(race), nullptr);
  } else if (uninitialized) {
    const backend::LocalBlock block = group_.local().NearestBlock(static_cast<ptrdiff_t>(offset));
    if (IsIncidental(request, request.address - offset + block.offset, block.element_bytes)) return;
    command_.OnUninitialized(request, access, nullptr);
  }
}

[[gnu::noinline]] void GroupChecker::CheckHostMemory(const Request& request) {
  if (request.address < kNearNull || IsOwnState(request.address)) return;
  for (const AddressRange range : kernel_.allowed_) {
    if (range.Contains(request.address)) return;
  }
  const Access access = Stamp(request);
  if (command_.WasReported("host-pointer", access)) return;
  const Segment segment = FindSegment(request.address);
  if (segment.kind == Segment::Kind::kConstant || segment.kind == Segment::Kind::kThreadLocal) {
    return Allow(segment.range);
  }

  // A `const` table lies among the variables if a constructor fills it.
  const bool global = segment.kind == Segment::Kind::kVariable;
  const bool may_be_constant =
      global && !access.writes && !PointsInto(closure_, {segment.range.begin, request.address + 1});
  const Severity severity = may_be_constant ? Severity::kTolerated : Severity::kError;
  if (!command_.IsNew("host-pointer", severity, access)) return;
  std::ostringstream message;
  message << request.ToString() << " at " << reinterpret_cast<void*>(request.address) << ", in "
          << (global ? "a global variable" : "ordinary memory")
          << " of the host, which the device cannot reach";
  command_.ReportNow("host-pointer", severity, request, access, message.str());
}

}  // namespace syclemu::emulator::checks
