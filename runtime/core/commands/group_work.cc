#include "runtime/core/commands/group_work.h"

#include <span>
#include <utility>
#include <variant>

#include "runtime/core/commands/buffer_mutexes.h"
#include "runtime/core/commands/queue.h"
#include "runtime/core/support/errors.h"

namespace syclemu::runtime {
namespace {

bool IsEmptyLaunch(const backend::Command& step) {
  const auto* const launch = std::get_if<backend::Launch>(&step);
  return launch != nullptr && launch->global_size.Product() == 0;
}

backend::EventPtr EnqueueSteps(GroupWork& work, Queue& queue,
                               std::span<const backend::EventPtr> dependencies) {
  backend::EventPtr last;
  const auto after = [&] {
    return last != nullptr ? std::span<const backend::EventPtr>(&last, 1) : dependencies;
  };
  const auto append = [&](backend::EventPtr step) {
    if (last != nullptr && queue.source()->profiling()) step->set_first_step(std::move(last));
    last = std::move(step);
  };

  std::erase_if(work.steps, IsEmptyLaunch);
  if (work.steps.empty() && !work.host_work.run) work.steps.emplace_back(backend::Marker());
  for (backend::Command& step : work.steps) {
    append(CallBackend([&] { return queue.backend_queue()->Submit(std::move(step), after()); }));
  }
  if (work.host_work.run) append(queue.SubmitToHost(std::move(work.host_work), after()));
  if (!work.epilogues.empty() || !work.kept.empty()) {
    auto finish = [epilogues = std::move(work.epilogues), kept = std::move(work.kept)] {
      for (const auto& epilogue : epilogues) epilogue();
    };
    append(queue.SubmitToHost({std::move(finish)}, after()));
  }
  return last;
}

}  // namespace

backend::EventPtr GroupWork::Enqueue(Queue& queue,
                                     std::vector<backend::EventPtr>& dependencies) && {
  if (requirements.empty()) return EnqueueSteps(*this, queue, dependencies);

  const std::lock_guard lock(BufferMutex());
  BufferMutexes user_mutexes(requirements, queue.source(), dependencies);
  for (const Requirement& requirement : requirements) {
    requirement.buffer->storage().Prepare(requirement.use, dependencies);
  }
  backend::EventPtr event = EnqueueSteps(*this, queue, dependencies);
  for (const Requirement& requirement : requirements) {
    requirement.buffer->storage().Record(requirement.use, event);
  }
  return user_mutexes.UnlockAfter(std::move(event));
}

}  // namespace syclemu::runtime
