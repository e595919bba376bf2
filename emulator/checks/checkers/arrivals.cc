#include "emulator/checks/checkers/arrivals.h"

#include <algorithm>
#include <string>

#include "emulator/executor/launch/kernel_report.h"

namespace syclemu::emulator::checks {

Arrivals::Arrivals(const WorkGroup& group)
    : count_(static_cast<uint32_t>(group.item_count)),
      sub_group_shift_(static_cast<uint32_t>(group.sub_group_shift)),
      of_sub_groups_(((count_ - 1) >> sub_group_shift_) + 1) {}

void Arrivals::AddArgument(const Argument& argument) { next_.arguments.push_back(argument); }

void Arrivals::Arrive(intrinsics::Members members, intrinsics::CallSite site, uint64_t call_path) {
  next_.item = &Fiber::Current();
  next_.site = site;
  next_.call_path = call_path;
  // An ESIMD item is a hardware thread, which may reach a barrier by any path.
  if (count_ > 1 && sub_group_shift_ != 0 && members.lanes == intrinsics::Members::kAllLanes) {
    const uint32_t sub_group = intrinsics::SubGroupId();
    if (members.sub_group) {
      Compare(of_sub_groups_[sub_group], Severity::kTolerated);
    } else {
      // Hardware counts the sub-groups that arrive, wherever they are. It cannot count half of one.
      const bool splits_sub_group =
          of_group_.item != nullptr && of_group_.item->index >> sub_group_shift_ == sub_group;
      Compare(of_group_, splits_sub_group ? Severity::kError : Severity::kTolerated);
    }
  }
  next_.arguments.clear();
}

void Arrivals::Conclude(uint32_t first, uint32_t span) {
  if (span == count_) of_group_.item = nullptr;
  of_sub_groups_[first >> sub_group_shift_].item = nullptr;
}

void Arrivals::Compare(Arrival& first, Severity of_other_path) {
  if (first.item == nullptr) {
    first = next_;
    return;
  }
  if (first.site.location != next_.site.location) return;  // The executor judges that.
  const auto report = [&](ReportKind kind, Severity severity, const std::string& message) {
    ReportInKernel(kind, severity, Place::Of(next_.site), message,
                   {"the other is " + ItemName(*first.item)});
  };
  if (first.call_path != next_.call_path) {
    return report(ReportKind::kDivergentBarrier, of_other_path,
                  "two work-items reach this barrier or collective through different calls");
  }
  const auto [ours, theirs] =
      std::ranges::mismatch(next_.arguments, first.arguments, {}, &Argument::bits, &Argument::bits);
  if (ours != next_.arguments.end() && theirs != first.arguments.end()) {
    report(ReportKind::kGroupArgument, ours->tolerated ? Severity::kTolerated : Severity::kError,
           std::string("two work-items disagree on `") + ours->name + "`, which must be uniform");
  }
}

}  // namespace syclemu::emulator::checks
