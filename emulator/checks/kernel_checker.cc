#include "emulator/checks/kernel_checker.h"

#include <algorithm>
#include <cstring>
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

bool Acquires(int order) { return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE; }
bool Releases(int order) { return order >= __ATOMIC_RELEASE; }

uint32_t TimeAt(const std::vector<uint32_t>& times, size_t index) {
  return index < times.size() ? times[index] : 0;
}

void Raise(std::vector<uint32_t>& times, size_t index, uint32_t time) {
  if (time <= TimeAt(times, index)) return;
  if (index >= times.size()) times.resize(index + 1);
  times[index] = time;
}

bool PointsInto(AddressRange closure, AddressRange memory) {
  for (uintptr_t at = closure.begin; at + sizeof(uintptr_t) <= closure.end; at += sizeof at) {
    uintptr_t word = 0;
    std::memcpy(&word, reinterpret_cast<const void*>(at), sizeof word);
    if (memory.Contains(word)) return true;
  }
  return false;
}

}  // namespace

KernelChecker::KernelChecker(CommandChecker& command, const backend::Launch& launch,
                             const Machine& machine)
    : command_(command),
      launch_(launch),
      allowed_({AddressRange::Of(launch), AddressRange::Of(machine.description)}) {}

GroupChecker::GroupChecker(KernelChecker& kernel, WorkGroup& group)
    : kernel_(kernel),
      command_(kernel.command_),
      group_(group),
      closure_(AddressRange::At(kernel.launch_.closure.get(), kernel.launch_.kernel->closure_size)),
      count_(kernel.launch_.local_size.Product()),
      local_shadow_(LocalMemory::kCapacity) {
  using intrinsics::host::tallies;
  if (tallies != nullptr) Allow(AddressRange::At(tallies, backend::kActivities * sizeof(*tallies)));
}

void GroupChecker::OnGroupStart(size_t unit) {
  unit_ = unit;
  first_item_ = unit * count_;
  now_ = 1;
  group_met_at_ = 0;
  sub_group_met_at_.assign(((count_ - 1) >> static_cast<size_t>(group_.sub_group_shift)) + 1, 0);
  items_.assign(count_, {});
  any_read_atomic_ = false;
  announced_ = {};
}

void GroupChecker::OnGroupEnd() {
  const PauseChecks pause;
  command_.JudgeRacingWrite();
}

void GroupChecker::OnMeeting(uint32_t first, uint32_t span) {
  announced_ = {};
  (span == count_ ? group_met_at_
                  : sub_group_met_at_[first >> static_cast<size_t>(group_.sub_group_shift)]) =
      ++now_;
  if (!any_read_atomic_) return;
  const std::span members(&items_[first], span);
  if (std::ranges::none_of(members, &Item::read_atomic)) return;
  for (Item& item : members) item.read_atomic = item.acquired = true;
}

// Named and split barriers are built on it.
void GroupChecker::OnGroupStorage(const void* storage, size_t bytes) {
  Allow(AddressRange::At(storage, bytes));
  const uint32_t index = Fiber::Current().index;
  Release(index, ++now_);
  any_read_atomic_ = items_[index].read_atomic = items_[index].acquired = true;
}

uint32_t GroupChecker::MetAt(uint32_t index) const {
  return std::max(group_met_at_,
                  sub_group_met_at_[index >> static_cast<size_t>(group_.sub_group_shift)]);
}

// What an item releases includes what the others did before it last met them.
void GroupChecker::Release(uint32_t index, uint32_t time) {
  if (time == 0 && MetAt(index) == 0) return;
  Raise(kernel_.item_released_, first_item_ + index, time);
  Raise(kernel_.group_released_, unit_, MetAt(index));
  if (!std::exchange(kernel_.any_released_, true)) Timeline::Get().MarkReleased(command_.id());
}

void GroupChecker::OnFence(int order) {
  if (order == __ATOMIC_RELAXED) return;
  Item& item = items_[Fiber::Current().index];
  item.fenced_at = ++now_;
  item.acquired = item.acquired || item.read_atomic;
}

void GroupChecker::OnAtomic(const Request& request, int order) {
  const uint32_t index = Fiber::Current().index;
  Item& item = items_[index];
  if (request.touch != Touch::kAtomicWrite) {
    any_read_atomic_ = item.read_atomic = true;
    // Code that was written for CUDA has its one fence before the atomic.
    item.acquired = item.acquired || Acquires(order) || item.fenced_at != 0;
  }
  Check(request);
  if (request.writes()) Release(index, Releases(order) ? ++now_ : item.fenced_at);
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
  AddressRange range = {request.address, request.address + request.bytes};
  if (announced_.site == request.site.location && announced_.fiber == &fiber &&
      announced_.index == fiber.index && announced_.writes == request.writes()) {
    range = {std::min(range.begin, announced_.range.begin),
             std::max(range.end, announced_.range.end)};
  }
  announced_ = {range, &fiber, fiber.index, request.site.location, request.writes()};
  Check(request);
}

void GroupChecker::Allow(AddressRange range) {
  const auto covers = [range](AddressRange allowed) {
    return allowed.begin <= range.begin && range.end <= allowed.end;
  };
  if (std::ranges::none_of(kernel_.allowed_, covers)) kernel_.allowed_.push_back(range);
}

Access GroupChecker::Stamp(const Request& request) const {
  return {.command = command_.id(),
          .item = first_item_ + Fiber::Current().index,
          .time = now_,
          .site = SiteOf(request, kernel_.launch_.kernel),
          .writes = request.writes(),
          .atomic = request.atomic()};
}

inline bool GroupChecker::IsOfThisGroup(const Access& access) const {
  return access.command == command_.id() && access.item - first_item_ < count_;
}

inline bool GroupChecker::Precedes(const Access& earlier, uint32_t index) {
  const bool acquired = items_[index].acquired;
  if (earlier.command != command_.id()) return command_.Follows(earlier, acquired);
  if (const uint32_t other = earlier.item - first_item_; other < count_) {
    if (other == index || earlier.time < group_met_at_) return true;
    const bool same_sub_group = (other ^ index) >> static_cast<size_t>(group_.sub_group_shift) == 0;
    if (same_sub_group && earlier.time < MetAt(index)) return true;
  }
  return acquired &&
         (earlier.atomic || earlier.time < TimeAt(kernel_.item_released_, earlier.item) ||
          earlier.time < TimeAt(kernel_.group_released_, earlier.item / count_));
}

void GroupChecker::Check(const Request& request) {
  Plot* const plot = Heap::PlotAt(request.address);
  const auto local = reinterpret_cast<uintptr_t>(group_.local_memory);
  if (plot == nullptr && request.address - (local - kNearLocalMemory) >= 2 * kNearLocalMemory) {
    return CheckHostMemory(request);
  }
  const Access access = Stamp(request);
  if (access.writes) {
    // A copy of a struct is heard of twice: as a range, and again in memcpy.
    if (command_.IsRacingWrite(request, access)) return;
    command_.JudgeRacingWrite();
  }
  if (plot == nullptr) return CheckLocal(request, access);
  const uint32_t index = access.item - first_item_;
  command_.Check(*plot, request, access,
                 [this, index](const Access& earlier) { return Precedes(earlier, index); });
}

void GroupChecker::CheckLocal(const Request& request, const Access& access) {
  const size_t offset = request.address - reinterpret_cast<uintptr_t>(group_.local_memory);
  if (!group_.local().Holds(offset, request.bytes)) [[unlikely]] {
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

  // What an earlier group left in the shadow is void.
  const uint32_t index = access.item - first_item_;
  const auto precedes = [this, index](const Access& earlier) {
    return !IsOfThisGroup(earlier) || Precedes(earlier, index);
  };
  const bool uninitialized =
      CommandChecker::ReadsPoison(request) &&
      !local_shadow_.AnyWritten(offset, request.bytes,
                                [this](const Access& write) { return IsOfThisGroup(write); });
  const Access race = local_shadow_.FindRace(offset, request.bytes, access, precedes);
  local_shadow_.Record(offset, request.bytes, access, precedes);
  if (race || uninitialized) command_.OnFault(request, access, race, nullptr);
}

void GroupChecker::CheckHostMemory(const Request& request) {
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
