#include "emulator/executor/vector/form_choice.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <fstream>
#include <set>
#include <string>
#include <string_view>

#include "emulator/executor/support/sanitizers.h"
#include "emulator/executor/support/valgrind.h"
#include "emulator/executor/vector/code_cache.h"
#include "emulator/report/reporter.h"
#include "runtime/backend/immortal.h"
#include "runtime/backend/kernel_name.h"

namespace syclemu::emulator {
namespace {

using compiler::LaunchShape;
using compiler::protocol::Request;

// The work that pays for a look into the cache, for compiling, and for giving up a core meanwhile.
// A compilation takes about as long as the last.
constexpr uint64_t kWorthSearching = 2'000'000;
constexpr uint64_t kWorthCompiling = 50'000'000;
constexpr uint64_t kWorthACore = 200'000'000;

void NoteOnce(const std::string& note) {
  struct Notes {
    std::mutex mutex;
    std::set<std::string> given;
  };
  auto& notes = backend::Immortal<Notes>();
  const std::lock_guard lock(notes.mutex);
  if (notes.given.insert(note).second) std::fprintf(stderr, "syclemu: note: %s\n", note.c_str());
}

void NoteFibers(const backend::Kernel& kernel, const std::string& reason) {
  NoteOnce("kernel " + backend::KernelName(kernel) + " stays on fibers: " + reason);
}

// Empty if there is no such reason.
std::string_view WhyAllStayOnFibers(const backend::Kernel& kernel, const Schedule& schedule) {
  if (schedule.order != Schedule::Order::kForward) return "SYCLEMU_SCHEDULE is not forward";
  if (UnderAsan() || UnderTsan() || UnderValgrind()) return "a sanitizer or Valgrind is watching";
  if (kernel.module == nullptr) {
    return "they were built with --check, a sanitizer, coverage, or no device pass";
  }
  static const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return has_avx2 ? "" : "this processor lacks AVX2 or FMA";
}

bool IsUnderDebugger() {
  constexpr std::string_view kField = "TracerPid:\t";
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(kField)) return line.substr(kField.size()) != "0";
  }
  return false;
}

bool IdsFitAnInt(const backend::Launch& launch) {
  for (int axis = 0; axis < 3; ++axis) {
    if (launch.global_size[axis] > compiler::kIdLimit ||
        launch.global_offset[axis] >= compiler::kIdLimit / 2) {
      return false;
    }
  }
  return true;
}

bool HasLanes(const backend::Launch& launch) {
  if (!launch.kernel->items_are_lanes || !IdsFitAnInt(launch)) return false;
  const bool is_flat = launch.kernel->run_flat != nullptr;
  return (is_flat ? launch.global_size : launch.local_size).Product() > 1;
}

LaunchShape ShapeOf(const backend::Launch& launch, uint32_t sub_group_size) {
  LaunchShape shape = {.sub_group_size = sub_group_size};
  if (launch.kernel->run_flat != nullptr) {
    while (launch.global_size[static_cast<int>(shape.row_axis)] == 1) ++shape.row_axis;
    const size_t length = launch.global_size[static_cast<int>(shape.row_axis)];
    if (length < LaunchShape::kLongRow && length != launch.global_size.Product()) {
      shape.row_length = std::bit_ceil(length);
    }
    return shape;
  }
  for (int axis = 0; axis < 3; ++axis) {
    shape.local_size[axis] = launch.local_size[axis];
    if (launch.global_offset[axis] != 0) shape.has_offset = 1;
  }
  return shape;
}

// A hierarchical kernel's loops usually run along a row of its group.
LaunchShape ShapeOfInnerLoops(const backend::Launch& launch) {
  const size_t row = launch.local_size[0];
  const bool is_short =
      !launch.kernel->attributes.explicit_simd && row > 1 && row < LaunchShape::kLongRow;
  return {.row_length =
              is_short ? static_cast<uint32_t>(std::bit_ceil(row)) : LaunchShape::kLongRow};
}

}  // namespace

bool FormChoice::IsOpen(const backend::Launch& launch, const ExecutorSettings& settings,
                        const Schedule& schedule) {
  if (settings.executor == Executor::kFibers) return false;
  const std::string_view reason = WhyAllStayOnFibers(*launch.kernel, schedule);
  if (!reason.empty() && settings.executor == Executor::kVector) {
    NoteOnce("kernels stay on fibers: " + std::string(reason));
  }
  return reason.empty();
}

const CompiledCode* FormChoice::Update(const Costs& costs) {
  // A single task has no lanes, so `vector` compiles it only once that pays.
  const bool is_forced =
      settings_.executor == Executor::kVector && launch_.global_size.Product() > 1;
  uint64_t time = variants_.time_on_fibers_.load(std::memory_order_relaxed);
  if (time < kWorthSearching) {
    time += costs.spent;
    variants_.time_on_fibers_.store(time, std::memory_order_relaxed);
    if (!is_forced && time + costs.remaining < kWorthSearching) return nullptr;
  }

  if (is_forced && !IdsFitAnInt(launch_)) {
    NoteFibers(*launch_.kernel, "its launch has over 2^30 items along an axis");
  }
  const std::lock_guard lock(variants_.mutex_);
  Variant& variant = FindVariant();
  if (variant.code) return &*variant.code;
  variant.time_on_fibers += costs.spent;
  Advance(variant, costs, is_forced);
  if (!variant.code) return nullptr;
  variants_.time_on_fibers_.store(kWorthSearching, std::memory_order_relaxed);
  if (is_forced && !variant.code->reason.empty()) NoteFibers(*launch_.kernel, variant.code->reason);
  return &*variant.code;
}

FormChoice::Variant& FormChoice::FindVariant() {
  const bool has_lanes = HasLanes(launch_);
  Request request = {
      .kernel = launch_.kernel->index_in_module,
      .best_form = has_lanes ? Form::kVector : Form::kOptimised,
      .avoids_avx512 = settings_.avoids_avx512 ? 1U : 0U,
      .shape = has_lanes ? ShapeOf(launch_, sub_group_size_) : ShapeOfInnerLoops(launch_)};
  request.shape.survives_bad_divisions = MayBeAccepted(ReportKind::kDivisionByZero) ? 1 : 0;
  auto found = std::ranges::find(variants_.variants_, request, &Variant::request);
  if (found == variants_.variants_.end()) {
    found = variants_.variants_.emplace(found);
    found->request = request;
  }
  return *found;
}

void FormChoice::Advance(Variant& variant, const Costs& costs, bool is_forced) {
  const backend::DeviceModule& module = *launch_.kernel->module;
  if (variant.compilation && variant.compilation->WasLostInFork()) variant.compilation.reset();
  const bool is_worth_compiling =
      is_forced || variant.time_on_fibers + costs.remaining >= kWorthCompiling;
  if (!variant.compilation && (is_worth_compiling || !variant.has_searched_cache)) {
    if (!is_forced && IsUnderDebugger()) {
      variant.code = CompiledCode::Refusal("a debugger is attached");
      return;
    }
    variant.has_searched_cache = true;
    const std::filesystem::path file = CacheFileOf(module, variant.request);
    variant.code = CompiledCode::Load(ReadCacheFile(file), module);
    if (!variant.code && is_worth_compiling) {
      variant.compilation.emplace(module, variant.request, file);
    }
  }
  if (!variant.compilation) return;
  // A unit that has started on fibers stays there, so a long one is worth holding back.
  const uint64_t patience = costs.of_one_unit >= kWorthCompiling ? costs.of_one_unit : 0;
  needs_a_core_ = costs.remaining >= kWorthACore;
  if (variant.compilation->HasEnded(is_forced ? UINT64_MAX : patience)) Finish(variant);
}

void FormChoice::Finish(Variant& variant) {
  variant.code = CompiledCode::Load(variant.compilation->ReadImage(), *launch_.kernel->module);
  if (!variant.code) {
    NoteOnce("heavy kernels may stay on fibers, where they are slower, because " +
             VectorizerPath().string() + " failed: " + variant.compilation->failure());
    variant.code = CompiledCode();
  }
  variant.compilation.reset();
  needs_a_core_ = false;
}

}  // namespace syclemu::emulator
