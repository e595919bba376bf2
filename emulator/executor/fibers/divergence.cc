// What a work-group does when its items do not all come to the same barrier.
#include <string>
#include <vector>

#include "emulator/executor/fibers/work_group.h"
#include "emulator/executor/launch/kernel_report.h"
#include "emulator/executor/launch/worker.h"

namespace syclemu::emulator {
namespace {

constexpr ReportKind kDivergent = ReportKind::kDivergentBarrier;

std::string Noun(intrinsics::host::Combine combine) {
  return combine == nullptr ? "barrier" : "collective";
}

// Warns that `operation` goes ahead with only the lanes that have come to it.
void WarnOfAbsentLanes(const Meeting& meeting, const std::string& operation,
                       const std::string& effect) {
  ReportInKernel(kDivergent, Severity::kTolerated, Place::Of(meeting.site),
                 "only " + std::to_string(meeting.arrived) + " of the " +
                     std::to_string(meeting.expected) + " lanes of a sub-group reach this " +
                     operation,
                 {effect}, &meeting.waiting.front());
}

}  // namespace

const char* WorkGroup::ScopeOf(const Meeting& meeting) const {
  return meetings_.IsOfWorkGroup(meeting) ? "work-group " : "sub-group ";
}

void WorkGroup::OnDisagreement(const Meeting& meeting, CallSite site, Combine combine) {
  const bool same_operation = combine == meeting.combine;
  // An ESIMD item is a hardware thread, which may reach the barrier by any path.
  if (same_operation &&
      (SameLine(site, meeting.site) || worker_.run().kernel().attributes.explicit_simd)) {
    return;
  }
  const std::string message = "work-items disagree on which " + std::string(ScopeOf(meeting)) +
                              Noun(combine) + " comes next";
  const std::string other = ItemName(meeting.waiting.front()) + " waits at a " +
                            Noun(meeting.combine) + " at " + SiteLine(meeting.site);
  if (!same_operation) FailInKernel(kDivergent, Place::Of(site), message, {other});
  const bool is_shuffle =
      combine == intrinsics::host::shuffle_combine && !meetings_.IsOfWorkGroup(meeting);
  ReportInKernel(kDivergent, is_shuffle ? Severity::kTolerated : Severity::kError, Place::Of(site),
                 message, {other});
}

// Whether a lane of the meeting's sub-group may still move on. Lanes of other sub-groups that spin
// do not count, since they may be waiting for what follows the meeting.
bool WorkGroup::MoreLanesMayCome(const Meeting& meeting) const {
  for (const Fiber* item = yielded_.empty() ? nullptr : &yielded_.front(); item != nullptr;
       item = item->next) {
    if (item->index - meeting.first < meeting.span) return true;
  }
  return !sleepers_.empty() || meetings_.HasLanesWaitingIn(meeting);
}

// On hardware a shuffle waits for nobody: the lanes that have come to it exchange their values.
void WorkGroup::ReleasePartialShuffles() {
  for (Meeting& shuffle : meetings_.shuffles()) {
    if (shuffle.arrived == 0 || MoreLanesMayCome(shuffle)) continue;
    // Lanes that wait inside a branch must go first, to rejoin those that wait after it. The order
    // of the source is the best guess at which those are.
    meetings_.ChooseEarliest(shuffle);
    WarnOfAbsentLanes(shuffle, "shuffle or ballot",
                      "the other lanes have no vote, and their values are unspecified");
    ReleaseSome(shuffle);
    meetings_.ChooseNext(shuffle);
  }
}

// A GPU has no instruction for a sub-group's barrier, so the lanes that have come to one go on.
void WorkGroup::ReleasePartialSubGroupBarriers() {
  for (Meeting* barrier : meetings_.Open()) {
    if (barrier->combine != nullptr || meetings_.IsOfWorkGroup(*barrier) ||
        MoreLanesMayCome(*barrier)) {
      continue;
    }
    WarnOfAbsentLanes(*barrier, "sub-group barrier",
                      "Intel's GPUs let them go on, which SYCL does not promise");
    ReleaseSome(*barrier);
  }
}

// A meeting is deserted when all its absent members have returned from the kernel.
void WorkGroup::ReleaseDesertedMeetings() {
  for (Meeting* meeting : meetings_.Open()) {
    uint32_t left = 0;
    uint32_t first_to_leave = 0;
    for (uint32_t index = meeting->first; index < meeting->first + meeting->span; ++index) {
      if (meeting->Includes(index) && live_[index] == nullptr && left++ == 0)
        first_to_leave = index;
    }
    if (meeting->arrived + left != meeting->expected) continue;

    if (LevelOf(kDivergent, Severity::kError) != CheckLevel::kOff) {
      const Fiber& waiter = meeting->waiting.front();
      const size_t deserter = LinearId(waiter) - waiter.index + first_to_leave;
      ReportInKernel(kDivergent, Severity::kError, Place::Of(meeting->site),
                     std::to_string(left) + " of " + std::to_string(meeting->expected) +
                         " work-items left the kernel without reaching this " + ScopeOf(*meeting) +
                         Noun(meeting->combine),
                     {"the first to leave was " + ItemName(worker_.run().launch(), deserter)},
                     &waiter);
    }
    ReleaseSome(*meeting);
  }
}

void WorkGroup::FailStuck() {
  const std::vector<Meeting*> open = meetings_.Open();
  std::vector<std::string> notes;
  constexpr size_t kMostNotes = 6;
  for (const Sleeper& sleeper : sleepers_) {
    if (notes.size() == kMostNotes / 2) break;
    notes.push_back(ItemName(*sleeper.fiber) + " waits for " + sleeper.what + " at " +
                    SiteLine(sleeper.site));
  }
  for (const Meeting* meeting : open) {
    if (notes.size() == kMostNotes && meeting != open.back()) continue;
    notes.push_back(std::to_string(meeting->arrived) + " of " + std::to_string(meeting->expected) +
                    " work-items wait at a " + ScopeOf(*meeting) + Noun(meeting->combine) + " at " +
                    SiteLine(meeting->site));
  }
  if (!sleepers_.empty()) {
    FailInKernel(ReportKind::kDeadlock, Place::Of(sleepers_.front().site),
                 "no work-item of the group can proceed", notes, sleepers_.front().fiber);
  }
  FailInKernel(kDivergent, Place::Of(open.front()->site),
               "work-items wait for one another at different barriers or collectives", notes,
               &open.front()->waiting.front());
}

}  // namespace syclemu::emulator
