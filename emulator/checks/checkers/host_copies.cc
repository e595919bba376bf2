#include "emulator/checks/checkers/host_copies.h"

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "emulator/checks/checkers/host_checker.h"
#include "emulator/checks/order/timeline.h"
#include "emulator/checks/shadow/heap.h"
#include "runtime/backend/immortal.h"

namespace syclemu::emulator::checks {
namespace {

// The bytes that a copy reads, or those that it writes.
struct Box {
  Box(const void* first, const backend::Extent& size, const backend::Pitches& pitches)
      : span(AddressRange::At(first, SpanOf(size, pitches))), size(size), pitches(pitches) {}

  // For a range that starts before the end of the box.
  bool Overlaps(AddressRange range) const {
    if (range.begin < span.begin) return range.end > span.begin;
    size_t offset = range.begin - span.begin;
    if (size[2] > 1) offset %= pitches.slice;
    if (size[1] == 1) return offset < size[0];
    return offset / pitches.row < size[1] && offset % pitches.row < size[0];
  }

  AddressRange span;
  backend::Extent size;
  backend::Pitches pitches;
};

Box DestinationOf(const backend::Copy& copy) { return {copy.to, copy.size, copy.to_pitches}; }
Box SourceOf(const backend::Copy& copy) { return {copy.from, copy.size, copy.from_pitches}; }

}  // namespace

// The sources or the destinations of all copies.
class HostCopies::Side {
 public:
  Side(BoundingRange& bounds, const char* note) : bounds_(bounds), note_(note) {}

  void Add(uint32_t id, const Box& box) {
    if (Heap::ChunkAt(box.span.begin) != nullptr) return;
    const std::lock_guard lock(mutex_);
    // Keeps the table small in a program whose host code is not checked.
    if (by_end_.size() % 1024 == 1023) {
      std::erase_if(by_end_, [](auto& entry) { return Timeline::Get().IsSeen(entry.second.id); });
    }
    by_end_.insert_or_assign(box.span.end, Copy{id, box});
    bounds_.Add(box.span);
  }

  void Start(uint32_t id, const Box& box, uint32_t after) {
    const std::lock_guard lock(mutex_);
    const auto found = by_end_.find(box.span.end);
    if (found != by_end_.end() && found->second.id == id) found->second.started = true;
    const auto early = early_uses_.extract(id);
    if (!early.empty() && early.mapped().time >= after) {
      ReportUse(PlaceOf(early.mapped().site), early.mapped().action, id);
    }
  }

  void Check(const AccessRequest& request, bool releases) {
    if (!bounds_.Overlaps(request.range())) return;
    const std::lock_guard lock(mutex_);
    const Copy* const copy = FindUnawaited(request.range());
    if (copy == nullptr) return;
    const auto action = [&] {
      return releases ? "frees memory, or leaves its scope," : "makes " + request.ToString();
    };
    if (copy->started) {
      if (!IsRepeat(ReportKind::kMissingWait, request))
        ReportUse(Place::Of({}), action(), copy->id);
    } else if (EarlyUse& use = early_uses_[copy->id]; use.time != Timeline::Now()) {
      use = {action(), Timeline::Now(), AddSite(Place::Of({}))};
    }
  }

 private:
  struct Copy {
    uint32_t id;
    Box box;
    bool started = false;
  };

  // The host's last use before a copy started. It is a fault unless the copy waits for it.
  struct EarlyUse {
    std::string action;
    uint32_t time = 0;
    uint32_t site = 0;
  };

  const Copy* FindUnawaited(AddressRange range) {
    if (!Timeline::AnyUnseen()) by_end_.clear();
    auto next = by_end_.upper_bound(range.begin);
    while (next != by_end_.end() && next->second.box.span.begin < range.end &&
           Timeline::Get().IsSeen(next->second.id)) {
      next = by_end_.erase(next);
    }
    if (by_end_.empty()) bounds_.Clear();
    return next != by_end_.end() && next->second.box.Overlaps(range) ? &next->second : nullptr;
  }

  void ReportUse(const Place& place, const std::string& action, uint32_t id) const {
    if (const std::optional<CommandInfo> command = Timeline::Get().Describe(id)) {
      ReportMissingWait(place, action, *command, {note_});
    }
  }

  BoundingRange& bounds_;
  const char* const note_;
  std::mutex mutex_;
  std::map<uintptr_t, Copy> by_end_;
  std::map<uint32_t, EarlyUse> early_uses_;  // By the copy's id.
};

HostCopies::Side& HostCopies::Destinations() {
  return backend::Immortal([] { return Side(destinations_, "the copy writes that memory"); });
}

HostCopies::Side& HostCopies::Sources() {
  return backend::Immortal([] { return Side(sources_, "the copy reads that memory"); });
}

void HostCopies::Add(uint32_t id, const backend::Copy& copy) {
  Destinations().Add(id, DestinationOf(copy));
  // The program cannot wait for such a copy. See buffer_host_data.h for its source.
  if (!copy.is_migration) Sources().Add(id, SourceOf(copy));
}

void HostCopies::Start(uint32_t id, const backend::Copy& copy, uint32_t after) {
  Destinations().Start(id, DestinationOf(copy), after);
  Sources().Start(id, SourceOf(copy), after);
}

void HostCopies::CheckAccess(const AccessRequest& request) {
  Destinations().Check(request, /*releases=*/false);
  if (request.writes()) Sources().Check(request, /*releases=*/false);
}

void HostCopies::CheckRelease(const AccessRequest& request) {
  Destinations().Check(request, /*releases=*/true);
  Sources().Check(request, /*releases=*/true);
}

}  // namespace syclemu::emulator::checks
