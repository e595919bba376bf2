#include "tools/driver/spin_waits.h"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace syclemu::driver::ir {
namespace {

using Instruction = std::vector<std::string_view>;
using Labels = std::set<std::string_view>;

struct Block {
  std::vector<Instruction> instructions;
  Labels successors;
  Labels predecessors;
};
using Blocks = std::map<std::string_view, Block>;  // The entry block's label is empty.

Blocks Parse(const Global& function) {
  Blocks blocks;
  std::string_view label;
  for (std::size_t i = 1; i < function.lines.size(); ++i) {
    const Instruction words = Words(function.lines[i]);
    if (words.empty()) continue;
    if (!function.lines[i].starts_with(' ') && words[0].ends_with(':')) {
      label = words[0].substr(0, words[0].size() - 1);
      continue;
    }
    for (std::size_t at = 0; at + 1 < words.size(); ++at) {
      if (words[at] != "label") continue;
      blocks[label].successors.insert(words[at + 1].substr(1));
      blocks[words[at + 1].substr(1)].predecessors.insert(label);
    }
    blocks[label].instructions.push_back(words);
  }
  return blocks;
}

// The blocks among `within` that one or more edges lead to from `start`.
Labels Reached(const Blocks& blocks, std::string_view start, const Labels& within,
               Labels Block::* edges) {
  Labels reached;
  for (std::vector<std::string_view> open = {start}; !open.empty();) {
    const Block& block = blocks.at(open.back());
    open.pop_back();
    for (const std::string_view next : block.*edges) {
      if (within.contains(next) && reached.insert(next).second) open.push_back(next);
    }
  }
  return reached;
}

// Why a value differs from one turn of a loop to the next. Later causes override earlier ones.
enum class Change { kNever, kByOthers, kByProgress };

bool Mentions(const Instruction& words, std::string_view part) {
  return std::ranges::any_of(
      words, [part](std::string_view word) { return word.find(part) != std::string_view::npos; });
}

bool Has(const Instruction& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

// `operands` is the strongest cause among them.
Change ChangeOf(const Instruction& words, Change operands, bool in_header, bool loop_stores) {
  if (Has(words, "phi")) return in_header ? Change::kByProgress : operands;
  if (Mentions(words, "__spirv_AtomicLoad") || (Has(words, "load") && Has(words, "volatile"))) {
    return std::max(operands, Change::kByOthers);
  }
  if (Mentions(words, "__spirv_AtomicCompareExchange") ||
      Mentions(words, "__spirv_AtomicExchange")) {
    return operands == Change::kNever ? Change::kByOthers : Change::kByProgress;
  }
  const bool opaque = Has(words, "call") && !Mentions(words, "@llvm.");
  return opaque || (Has(words, "load") && loop_stores) ? Change::kByProgress : operands;
}

bool Spins(const Blocks& blocks, const Labels& loop, std::string_view header) {
  bool stores = false;
  for (const std::string_view label : loop) {
    stores = stores || std::ranges::any_of(blocks.at(label).instructions, [](const auto& words) {
               return words[0] == "store" || Mentions(words, "@llvm.mem");
             });
  }

  std::map<std::string_view, Change> changes;
  Change branches = Change::kNever;
  for (bool settled = false; !std::exchange(settled, true);) {
    for (const std::string_view label : loop) {
      for (const Instruction& words : blocks.at(label).instructions) {
        Change operands = Change::kNever;
        for (std::size_t at = 1; at < words.size(); ++at) {
          const auto known = changes.find(words[at]);
          if (known != changes.end()) operands = std::max(operands, known->second);
        }
        if (words[0] == "br" || words[0] == "switch") branches = std::max(branches, operands);
        if (!words[0].starts_with('%')) continue;
        const Change change = ChangeOf(words, operands, label == header, stores);
        if (std::exchange(changes[words[0]], change) != change) settled = false;
      }
    }
  }
  return branches == Change::kByOthers;
}

// Looks at each outermost loop among `labels`, and then inside it.
bool AnyLoopSpins(const Blocks& blocks, Labels labels) {
  while (!labels.empty()) {
    const std::string_view start = *labels.begin();
    Labels loop = Reached(blocks, start, Reached(blocks, start, labels, &Block::successors),
                          &Block::predecessors);
    labels.erase(start);
    const auto header = std::ranges::find_if(loop, [&](std::string_view label) {
      return !std::ranges::includes(loop, blocks.at(label).predecessors);
    });
    if (header == loop.end()) continue;
    if (Spins(blocks, loop, *header)) return true;
    for (const std::string_view label : loop) labels.erase(label);
    loop.erase(header);
    if (AnyLoopSpins(blocks, std::move(loop))) return true;
  }
  return false;
}

}  // namespace

bool HasSpinWait(const Global& function) {
  const bool may_poll = std::ranges::any_of(function.lines, [](const std::string& line) {
    return line.find("__spirv_Atomic") != std::string::npos ||
           line.find(" volatile ") != std::string::npos;
  });
  if (!may_poll) return false;
  const Blocks blocks = Parse(function);
  Labels labels;
  for (const auto& [label, block] : blocks) labels.insert(label);
  return AnyLoopSpins(blocks, std::move(labels));
}

}  // namespace syclemu::driver::ir
