// Decides when a kernel is worth compiling, and gives the code once it is there.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <optional>

#include "compiler/vectorizer/protocol.h"
#include "emulator/executor/vector/compilation.h"
#include "emulator/executor/vector/compiled_code.h"
#include "runtime/backend/command.h"
#include "runtime/settings/settings.h"

namespace syclemu::emulator {

// What has been compiled of one kernel. Each shape of launch has code of its own.
class KernelVariants {
  friend class FormChoice;

  struct Variant {
    compiler::protocol::Request request;
    uint64_t time_on_fibers = 0;
    bool has_searched_cache = false;
    std::optional<Compilation> compilation;
    std::optional<CompiledCode> code;
  };

  std::atomic<uint64_t> time_on_fibers_ = 0;
  std::mutex mutex_;
  std::list<Variant> variants_;
};

// The choice for one launch. All times are in nanoseconds, summed over threads.
class FormChoice {
 public:
  // What the launch has cost since the last call of Update, and what it is expected to.
  struct Costs {
    uint64_t spent = 0;
    uint64_t remaining = 0;
    uint64_t of_one_unit = 0;
  };

  // Whether the launch can have another form than the item form. With `vector`, says why not.
  static bool IsOpen(const backend::Launch& launch, const ExecutorSettings& settings,
                     const Schedule& schedule);

  FormChoice(KernelVariants& variants, const backend::Launch& launch, uint32_t sub_group_size,
             const ExecutorSettings& settings)
      : variants_(variants),
        launch_(launch),
        sub_group_size_(sub_group_size),
        settings_(settings) {}

  // Gives null as long as the choice is not final. The code lasts as long as `variants`.
  const CompiledCode* Update(const Costs& costs);

  // Whether the launch should leave a core to the vectorizer.
  bool needs_a_core() const { return needs_a_core_; }

 private:
  using Variant = KernelVariants::Variant;

  Variant& FindVariant();
  void Advance(Variant& variant, const Costs& costs, bool is_forced);
  void Finish(Variant& variant);

  KernelVariants& variants_;
  const backend::Launch& launch_;
  uint32_t sub_group_size_;
  const ExecutorSettings& settings_;
  bool needs_a_core_ = false;
};

}  // namespace syclemu::emulator
