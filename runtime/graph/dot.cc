#include "runtime/graph/dot.h"

#include <iomanip>
#include <sstream>
#include <string>
#include <variant>

#include "runtime/backend/extent_text.h"
#include "runtime/backend/kernel_name.h"

namespace syclemu::graph {
namespace {

std::string Label(const Command& command, bool verbose) {
  std::ostringstream label;
  label << NameOf(command.type);
  for (const backend::Command& step : command.work.steps) {
    if (const auto* launch = std::get_if<backend::Launch>(&step)) {
      label << '\n' << backend::KernelName(*launch->kernel);
      if (verbose) label << " over " << SpellExtent(launch->global_size, launch->dimensions);
    } else if (const auto* copy = std::get_if<backend::Copy>(&step); copy != nullptr && verbose) {
      label << '\n' << copy->size.Product() << " bytes from " << copy->from << " to " << copy->to;
    } else if (const auto* fill = std::get_if<backend::Fill>(&step); fill != nullptr && verbose) {
      label << '\n' << fill->width * fill->height << " bytes at " << fill->to;
    }
  }
  return label.str();
}

}  // namespace

void WriteDot(const Plan& plan, bool verbose, std::ostream& out) {
  out << "digraph dot {\n";
  for (size_t node = 0; node < plan.commands.size(); ++node) {
    out << "  " << node << " [label=" << std::quoted(Label(*plan.commands[node], verbose))
        << "];\n";
    for (const size_t earlier : plan.predecessors[node]) {
      out << "  " << earlier << " -> " << node << ";\n";
    }
  }
  out << "}\n";
}

}  // namespace syclemu::graph
