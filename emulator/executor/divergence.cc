// What a work-group does when its items do not all come to the same barrier.
#include <string>
#include <vector>

#include "emulator/executor/kernel_report.h"
#include "emulator/executor/work_group.h"
#include "emulator/executor/worker.h"

namespace syclemu::emulator {
namespace {

constexpr const char* kDivergent = "divergent-barrier";

std::string Noun(intrinsics::host::Combine combine) {
  return combine == nullptr ? "barrier" : "collective";
}

}  // namespace

const char* WorkGroup::ScopeOf(const Meeting& meeting) const {
  return &meeting == &whole_ ? "work-group " : "sub-group ";
}

std::vector<WorkGroup::Meeting*> WorkGroup::OpenMeetings() {
  std::vector<Meeting*> open;
  for (std::vector<Meeting>* meetings : {&partial_, &sub_groups_}) {
    for (Meeting& meeting : *meetings) {
      if (meeting.arrived != 0) open.push_back(&meeting);
    }
  }
  if (whole_.arrived != 0) open.push_back(&whole_);
  return open;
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
  ReportInKernel(kDivergent, Severity::kError, Place::Of(site), message, {other});
}

// A meeting is deserted when all its absent members have returned from the kernel.
void WorkGroup::ReleaseDesertedMeetings() {
  for (Meeting* meeting : OpenMeetings()) {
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
  const std::vector<Meeting*> open = OpenMeetings();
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
    FailInKernel("deadlock", Place::Of(sleepers_.front().site),
                 "no work-item of the group can proceed", notes, sleepers_.front().fiber);
  }
  FailInKernel(kDivergent, Place::Of(open.front()->site),
               "work-items wait for one another at different barriers or collectives", notes,
               &open.front()->waiting.front());
}

}  // namespace syclemu::emulator
