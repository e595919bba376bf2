#pragma once

#include <ostream>

#include "runtime/graph/plan.h"

namespace syclemu::graph {

// Writes the nodes and edges in Graphviz's DOT format. `verbose` adds ranges and addresses.
void WriteDot(const Plan& plan, bool verbose, std::ostream& out);

}  // namespace syclemu::graph
