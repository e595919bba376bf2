#include "emulator/executor/fibers/meeting_table.h"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "emulator/executor/launch/local_memory.h"

namespace syclemu::emulator {
namespace {

using intrinsics::CallSite;

bool ComesBefore(CallSite a, CallSite b) {
  return a.location != nullptr && b.location != nullptr &&
         std::string_view(a.record().file) == b.record().file &&
         std::pair(a.record().line, a.record().column) <
             std::pair(b.record().line, b.record().column);
}

}  // namespace

void MeetingTable::Reset(uint32_t items, uint32_t sub_group_size) {
  whole_ = {.expected = items, .span = items};
  sub_groups_.clear();
  for (uint32_t first = 0; first < items; first += sub_group_size) {
    const uint32_t span = std::min(sub_group_size, items - first);
    sub_groups_.push_back({.expected = span, .first = first, .span = span});
  }
  shuffles_ = sub_groups_;
}

Meeting& MeetingTable::OfLanes(const Meeting& sub_group, uint32_t lanes) {
  std::erase_if(masked_, [](const Meeting& meeting) { return meeting.arrived == 0; });
  for (Meeting& meeting : masked_) {
    if (meeting.first == sub_group.first && meeting.lanes == lanes) return meeting;
  }
  return masked_.emplace_back(Meeting{.expected = static_cast<uint32_t>(std::popcount(lanes)),
                                      .first = sub_group.first,
                                      .span = sub_group.span,
                                      .lanes = lanes});
}

bool MeetingTable::HasLanesWaitingIn(const Meeting& sub_group) const {
  return std::ranges::any_of(masked_, [&](const Meeting& masked) {
    return masked.arrived != 0 && masked.first == sub_group.first;
  });
}

Meeting& MeetingTable::OtherShuffle(const Meeting& shuffle, CallSite site) {
  for (Meeting& other : other_shuffles_) {
    if (other.first == shuffle.first && SameLine(other.site, site)) return other;
  }
  return other_shuffles_.emplace_back(
      Meeting{.expected = shuffle.expected, .first = shuffle.first, .span = shuffle.span});
}

void MeetingTable::ChooseEarliest(Meeting& shuffle) {
  for (Meeting& other : other_shuffles_) {
    if (other.first == shuffle.first && ComesBefore(other.site, shuffle.site)) {
      std::swap(other, shuffle);
    }
  }
}

void MeetingTable::ChooseNext(Meeting& shuffle) {
  const auto next = std::ranges::find(other_shuffles_, shuffle.first, &Meeting::first);
  if (next == other_shuffles_.end()) return;
  shuffle = *next;
  other_shuffles_.erase(next);
}

std::vector<Meeting*> MeetingTable::Open() {
  std::vector<Meeting*> open;
  for (std::vector<Meeting>* meetings : {&masked_, &shuffles_, &other_shuffles_, &sub_groups_}) {
    for (Meeting& meeting : *meetings) {
      if (meeting.arrived != 0) open.push_back(&meeting);
    }
  }
  if (whole_.arrived != 0) open.push_back(&whole_);
  return open;
}

}  // namespace syclemu::emulator
