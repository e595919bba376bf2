#pragma once

#include <utility>
#include <vector>

#include "compiler/rewriter/tokens.h"

namespace syclemu::compiler {

// Each number is the index of a `(`.
struct LocalMemoryCalls {
  // Evaluated calls of local_mem, group_local_memory and group_local_memory_for_overwrite. If the
  // program has an unrelated template with one of these names, only calls that name our namespace.
  std::vector<int> calls;
  // Code migrated from CUDA brings its own local_mem, an always_inline wrapper of one of our calls,
  // which under DPC++ has memory for each of its callers. These are each wrapper's parameters, and
  // the call inside it.
  std::vector<std::pair<int, int>> wrappers;
};

LocalMemoryCalls FindLocalMemoryCalls(const Tokens& tokens);

}  // namespace syclemu::compiler
