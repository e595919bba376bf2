#include "emulator/checks/checkers/kernel_checker.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <span>
#include <sstream>
#include <utility>

#include "emulator/checks/checkers/redzones.h"
#include "emulator/checks/program/reservations.h"
#include "emulator/executor/launch/worker.h"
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

// A smaller launch gains little from threads, and on one its reports are the same in every run.
constexpr size_t kLeastItemsForThreads = 2048;

// Gives the highest word of the closure that points into `memory`, or zero.
uintptr_t LastPointerInto(AddressRange closure, AddressRange memory) {
  uintptr_t last = 0;
  for (uintptr_t at = closure.begin; at + sizeof(uintptr_t) <= closure.end; at += sizeof at) {
    uintptr_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(at), sizeof word);
    if (memory.Contains(word)) last = std::max(last, word);
  }
  return last;
}

std::string InHostMemory(const AccessRequest& request, const char* what) {
  std::ostringstream message;
  message << request.ToString() << " at " << reinterpret_cast<void*>(request.address) << ", in "
          << what << " of the host, which the device cannot reach";
  return message.str();
}

}  // namespace

// Compares earlier accesses with `access`, which is to `space`.
struct GroupChecker::AccessOrder {
  bool Precedes(const AccessRecord& earlier) const {
    const GroupOrder& order = checker.order_;
    // What an earlier group left in the shadow of a group's own memory is void.
    if (space == kLocalSpace && !IsOfThisGroup(earlier)) return true;
    if (earlier.command == access.command) return order.Precedes(earlier, index(), space);
    return checker.command_.Follows(earlier, order.HasAcquired(index()));
  }

  bool IsSafe(const AccessRecord& earlier) const {
    if (earlier.atomic && access.atomic) {
      const SyncScope scope = std::min<SyncScope>(earlier.scope, access.scope);
      if (scope == kDevice) return true;
      if (IsOfThisGroup(earlier) && checker.order_.IsInScope(scope, index(), earlier)) return true;
    }
    return Precedes(earlier);
  }

  Cause Explain(const AccessRecord& earlier) const {
    if (earlier.atomic && access.atomic) {
      return {"the scope of one of the atomics leaves the other work-item out", /*tolerated=*/true};
    }
    if (earlier.command != access.command) return {};
    return checker.order_.Explain(earlier, index(), space);
  }

  bool IsOfThisGroup(const AccessRecord& earlier) const {
    return earlier.command == access.command && checker.order_.Includes(earlier.item);
  }
  uint32_t index() const { return access.item - checker.order_.first_item(); }

  GroupChecker& checker;
  const AccessRecord& access;
  Spaces space;
};

// The other schedules are there to be replayed.
bool KernelChecker::AllowsThreads() const {
  return launch_.global_size.Product() >= kLeastItemsForThreads &&
         command_.machine.schedule.order == Schedule::Order::kForward;
}

GroupObserver& KernelChecker::Watch(WorkGroup& group) {
  const std::lock_guard lock(mutex_);
  return groups_.emplace_back(*this, group);
}

GroupChecker::GroupChecker(KernelChecker& kernel, WorkGroup& group)
    : kernel_(kernel),
      command_(kernel.command_.CheckerOfThisThread()),
      group_(group),
      closure_(AddressRange::At(kernel.launch_.closure.get(), kernel.launch_.kernel->closure_size)),
      count_(kernel.launch_.local_size.Product()),
      local_shadow_(LocalMemory::kCapacity),
      order_(kernel.releases_, count_, static_cast<uint32_t>(group.sub_group_shift)),
      arrivals_(group),
      allowed_({AddressRange::Of(kernel.launch_), AddressRange::Of(*group.device),
                AddressRange::Of(stdout)}) {  // An inlined printf reads stdout.
  Redzones::Forget();
  using intrinsics::host::tallies;
  Allow(AddressRange::Of(intrinsics::host::shuffle_combine));
  // After dlopen, FindSegment may not know where the thread's copies of these two are.
  Allow(AddressRange::Of(tallies));
  Allow(AddressRange::Of(intrinsics::host::polls_until_sample));
  if (tallies != nullptr) Allow(AddressRange::At(tallies, backend::kActivities * sizeof(*tallies)));
}

void GroupChecker::OnGroupStart(size_t unit) {
  const PauseChecks pause;
  order_.Start(unit);
  volatile_reads_ = 0;
  limited_barrier_ = {};
  announced_ = {};
}

void GroupChecker::OnGroupEnd() {
  const PauseChecks pause;
  command_.JudgeRacingWrite();
  command_.ReportLockStep();
}

void GroupChecker::OnMeeting(uint32_t first, uint32_t span) {
  const PauseChecks pause;
  announced_ = {};
  volatile_reads_ = 0;
  arrivals_.Conclude(first, span);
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

void GroupChecker::OnAtomic(const AccessRequest& request, int order, SyncScope scope) {
  const Spaces space = Heap::ChunkAt(request.address) == nullptr && IsNearLocal(request.address)
                           ? kLocalSpace
                           : kGlobalSpace;
  if (request.kind != AccessKind::kAtomicWrite) {
    order_.ReadAtomic(Index(), request.address, space, order, scope);
  }
  scope_ = scope;
  Check(request);
  if (request.writes() && order_.WriteAtomic(Index(), request.address, space, order, scope) &&
      !kernel_.any_released_.load(std::memory_order_acquire)) {
    Timeline::Get().MarkReleased(command_.id());
    kernel_.any_released_ = true;
  }
}

void GroupChecker::OnAtomicObject(const AccessRequest& request,
                                  intrinsics::host::AtomicSpace claimed, bool is_private) {
  using enum intrinsics::host::AtomicSpace;
  const bool is_global = Heap::ChunkAt(request.address) != nullptr;
  const bool is_local = !is_global && IsNearLocal(request.address);
  const auto report = [&](Severity severity, const char* message) {
    OnFault(ReportKind::kAddressSpace, severity, request,
            [message] { return std::string(message); });
  };
  if (claimed == kGlobal && is_local) {
    report(Severity::kError, "an atomic for global_space has an object in local memory");
  } else if (claimed == kLocal && is_global) {
    report(Severity::kError, "an atomic for local_space has an object in global memory");
  } else if (is_private && !variables_shadow_) {  // A hierarchical kernel's stack is partly local.
    // For a generic pointer, the GPU's compiler picks the instruction as the kernel runs.
    report(claimed == kGeneric ? Severity::kTolerated : Severity::kError,
           "an atomic has an object in private memory");
  }
}

void GroupChecker::OnBadSubscript(const AccessRequest& request, const BadSubscript& subscript) {
  const AccessRecord access = Stamp(request);
  if (!command_.IsNew(ReportKind::kOutOfBounds, subscript.severity(), access)) return;
  const Finding finding = subscript.Describe(request);
  command_.ReportNow(ReportKind::kOutOfBounds, subscript.severity(), request, access,
                     finding.message, finding.notes);
}

void GroupChecker::OnPlainAccess(const AccessRequest& request) {
  const Fiber& fiber = Fiber::Current();
  if (announced_.range.Contains(request.address) && announced_.fiber == &fiber &&
      announced_.index == fiber.index && announced_.writes == request.writes()) {
    return;
  }
  if ((request.address & (request.alignment - 1)) != 0) [[unlikely]] {
    OnMisaligned(request, request.alignment);
  }
  Check(request);
}

// No instruction of a GPU needs more than 16 bytes.
void GroupChecker::OnMisaligned(const AccessRequest& request, size_t alignment) {
  const Severity severity = request.address % 16 == 0 ? Severity::kTolerated : Severity::kError;
  OnFault(ReportKind::kMisaligned, severity, request, [&] {
    std::ostringstream message;
    message << "an object at " << reinterpret_cast<void*>(request.address) << " must be aligned to "
            << alignment << " bytes, as its type is";
    return message.str();
  });
}

// An operation that has several rows or lanes may announce them all before it touches any.
void GroupChecker::OnAnnouncedAccess(const AccessRequest& request) {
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
  if (std::ranges::none_of(allowed_, covers)) allowed_.push_back(range);
}

AccessRecord GroupChecker::Stamp(const AccessRequest& request) const {
  return {.command = command_.id(),
          .item = order_.first_item() + Index(),
          .time = order_.now(),
          .site = SiteOf(request, kernel_.launch_.kernel),
          .writes = request.writes(),
          .atomic = request.atomic(),
          .scope = scope_};
}

bool GroupChecker::IsNearLocal(uintptr_t address) const {
  const auto local = reinterpret_cast<uintptr_t>(group_.local_memory);
  return address - (local - kNearLocalMemory) < 2 * kNearLocalMemory;
}

[[gnu::flatten]] void GroupChecker::Check(const AccessRequest& request) {
  Chunk* const chunk = Heap::ChunkAt(request.address);
  const bool on_stack = group_variables_.Contains(request.address);
  if (chunk == nullptr && !on_stack && !IsNearLocal(request.address)) {
    return CheckHostMemory(request);
  }
  const AccessRecord access = Stamp(request);
  if (access.writes) {
    volatile_reads_ = 0;
    // A copy of a struct comes here twice: as a range, and again in memcpy.
    if (command_.IsRacingWrite(request, access)) return;
    command_.JudgeRacingWrite();
  }
  if (chunk != nullptr) {
    if (!kernel_.launch_.buffer_parts.empty()) CheckBufferParts(*chunk, request, access);
    if (access.writes && !kernel_.launch_.read_only.empty()) CheckWritable(request);
    return command_.Check(*chunk, request, access, AccessOrder{*this, access, kGlobalSpace});
  }
  if (on_stack) return CheckVariable(request, access);
  const size_t offset = request.address - reinterpret_cast<uintptr_t>(group_.local_memory);
  if (!group_.local().Holds(offset, request.bytes)) return OnOutsideLocal(request, access, offset);
  CheckGroupMemory(local_shadow_, offset, request, access);
}

// For a pointer or an iterator that came from a ranged accessor or a sub-buffer.
[[gnu::noinline]] void GroupChecker::CheckBufferParts(Chunk& chunk, const AccessRequest& request,
                                                      const AccessRecord& access) {
  const auto covers = [&request](std::span<const std::byte> bytes) {
    return AddressRange::At(bytes.data(), bytes.size()).Covers(request.range());
  };
  const auto& parts = kernel_.launch_.buffer_parts;
  if (std::ranges::any_of(parts, covers, &backend::BufferPart::range) ||
      command_.WasReported(ReportKind::kOutOfBounds, access)) {
    return;
  }
  // DPC++ moves the whole buffer, and its own tests rely on that.
  const Severity severity = std::ranges::any_of(parts, covers, &backend::BufferPart::buffer)
                                ? Severity::kTolerated
                                : Severity::kError;
  Chunk::Lock lock(request.address, 1);
  if (chunk.block.request.storage != backend::Storage::kBuffer ||
      !chunk.Holds(request.address, request.bytes)) {
    return;
  }
  const Block block = chunk.block;
  lock.Unlock();
  if (!command_.IsNew(ReportKind::kOutOfBounds, severity, access)) return;
  command_.ReportNow(ReportKind::kOutOfBounds, severity, request, access,
                     request.ToString() + " " + Position(request.address, block) +
                         ", outside the range of each of the kernel's accessors",
                     {block.ToString()});
}

[[gnu::noinline]] void GroupChecker::CheckWritable(const AccessRequest& request) {
  for (const std::span<const std::byte> buffer : kernel_.launch_.read_only) {
    if (!AddressRange::At(buffer.data(), buffer.size()).Contains(request.address)) continue;
    return OnFault(ReportKind::kReadOnly, Severity::kError, request, [&] {
      return request.ToString() + " at offset " +
             std::to_string(request.address - reinterpret_cast<uintptr_t>(buffer.data())) +
             " of a buffer for which the kernel has only read accessors";
    });
  }
}

[[gnu::noinline]] void GroupChecker::CheckVariable(AccessRequest request,
                                                   const AccessRecord& access) {
  const size_t depth = group_variables_.end - request.address;
  if (depth > kLargestStack || request.bytes > depth) return;
  request.on_stack = true;
  CheckGroupMemory(*variables_shadow_, kLargestStack - depth, request, access);
}

[[gnu::noinline]] void GroupChecker::OnOutsideLocal(const AccessRequest& request,
                                                    const AccessRecord& access, size_t offset) {
  const bool mapped =
      offset < LocalMemory::kCapacity && request.bytes <= LocalMemory::kCapacity - offset;
  if (!mapped && IsMapped(request.address)) return CheckHostMemory(request);
  const Severity severity = mapped ? Severity::kError : Severity::kFatal;
  if (command_.IsNew(ReportKind::kOutOfBounds, severity, access)) {
    const backend::LocalBlock block = group_.local().NearestBlock(static_cast<ptrdiff_t>(offset));
    command_.ReportNow(ReportKind::kOutOfBounds, severity, request, access,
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

void GroupChecker::CheckGroupMemory(Shadow& shadow, size_t offset, const AccessRequest& request,
                                    const AccessRecord& access) {
  const AccessOrder order = {*this, access, kLocalSpace};
  const bool uninitialized =
      !request.on_stack && ReadsPoison(request) &&
      !shadow.AnyWritten(offset, request.bytes, [&order](const AccessRecord& write) {
        return order.IsOfThisGroup(write);
      });
  if (const AccessRecord race = CommandChecker::Enter(shadow, offset, request, access, order)) {
    command_.OnRace(request, access, race, order.Explain(race), nullptr);
  } else if (uninitialized) {
    const backend::LocalBlock block = group_.local().NearestBlock(static_cast<ptrdiff_t>(offset));
    if (IsIncidental(request, request.address - offset + block.offset, block.element_bytes)) return;
    command_.OnUninitialized(request, access, nullptr);
  }
}

[[gnu::noinline]] void GroupChecker::CheckHostMemory(const AccessRequest& request) {
  if (request.address < kNearNull || IsOwnState(request.address)) return;
  for (const AddressRange range : allowed_) {
    if (range.Contains(request.address)) return;
  }
  if (captured_constants_.Contains(request.address))
    return CheckConstant(request, captured_constants_);
  if (const auto reserved = FindReservation(request.address)) return Allow(*reserved);
  const AccessRecord access = Stamp(request);
  if (command_.WasReported(ReportKind::kHostPointer, access)) return;
  const Segment segment = FindSegment(request.address);
  if (segment.kind == Segment::Kind::kThreadLocal) return Allow(segment.range);
  if (segment.kind == Segment::Kind::kConstant) return CheckConstant(request, segment.range);

  // A `const` table lies among the variables if a constructor fills it.
  const bool global = segment.kind == Segment::Kind::kVariable;
  const bool may_be_constant =
      global && !access.writes &&
      LastPointerInto(closure_, {segment.range.begin, request.address + 1}) == 0;
  const Severity severity = may_be_constant ? Severity::kTolerated : Severity::kError;
  if (!command_.IsNew(ReportKind::kHostPointer, severity, access)) return;
  command_.ReportNow(ReportKind::kHostPointer, severity, request, access,
                     InHostMemory(request, global ? "a global variable" : "ordinary memory"));
}

// The constants that a kernel names lie in the same segment. They are the device's own, so the
// fault is only in reading one through a pointer that the host has captured.
void GroupChecker::CheckConstant(const AccessRequest& request, AddressRange segment) {
  if (LastPointerInto(closure_, segment) == 0) return Allow(segment);
  captured_constants_ = segment;
  const uintptr_t pointer = LastPointerInto(closure_, {segment.begin, request.address + 1});
  if (pointer != request.address) {
    if (pointer == 0 || !judged_constant_reads_.insert(request.code).second) return;
    const uintptr_t variable = StartOfSymbolAt(request.address);
    if (variable == 0 || variable > pointer) return;
  }
  OnFault(ReportKind::kHostPointer, Severity::kError, request,
          [&] { return InHostMemory(request, "a constant"); });
}

}  // namespace syclemu::emulator::checks
