#include "runtime/backend/architecture.h"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

namespace syclemu::backend {
namespace {

using enum Architecture::Generation;

constexpr Architecture kArchitectures[] = {
    {"bdw", 8, 0},
    {"skl", 9, 0},
    {"kbl", 9, 1},
    {"cfl", 9, 2},
    {"apl", 9, 3},
    {"glk", 9, 4},
    {"whl", 9, 5},
    {"aml", 9, 6},
    {"cml", 9, 7},
    {"icllp", 11, 0},
    {"ehl", 11, 2},
    {"tgllp", 12, 0},
    {"rkl", 12, 1},
    {"adl-s", 12, 2},
    {"adl-p", 12, 3},
    {"adl-n", 12, 4},
    {"dg1", 12, 10},
    {"dg2", 12, 55, kXeHpg, true, true},
    {"acm-g11", 12, 56, kXeHpg, true, true},
    {"acm-g12", 12, 57, kXeHpg, true, true},
    {"pvc", 12, 60, kXeHpcOrNewer, true},
    {"pvc-vg", 12, 61, kXeHpcOrNewer},
    {"mtl-u", 12, 70, kXeHpg},
    {"mtl-h", 12, 71, kXeHpg},
    {"arl-h", 12, 74, kXeHpg, true},
    {"bmg", 20, 1, kXeHpcOrNewer, true},
    {"bmg-g31", 20, 2, kXeHpcOrNewer, true},
    {"lnl", 20, 4, kXeHpcOrNewer, true},
    {"ptl-h", 30, 0, kXeHpcOrNewer, true},
    {"ptl-u", 30, 1, kXeHpcOrNewer, true},
    {"wcl", 30, 3, kXeHpcOrNewer, true},
};

constexpr std::pair<std::string_view, std::string_view> kAliases[] = {
    {"tgl", "tgllp"},       {"acm-g10", "dg2"},     {"dg2-g10", "dg2"},
    {"dg2-g11", "acm-g11"}, {"dg2-g12", "acm-g12"}, {"mtl", "mtl-h"},
    {"bmg-g21", "bmg"},     {"lnl-m", "lnl"},       {"ptl", "ptl-h"}};

const Architecture* FindIf(const auto& matches) {
  const auto* const found = std::ranges::find_if(kArchitectures, matches);
  return found != std::end(kArchitectures) ? found : nullptr;
}

}  // namespace

std::span<const Architecture> Architectures() { return kArchitectures; }

const Architecture* FindArchitecture(std::string_view name) {
  std::string plain(name);
  for (char& c : plain) {
    c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  for (const auto& [alias, meaning] : kAliases) {
    if (plain == alias) plain = meaning;
  }
  return FindIf([&plain](const Architecture& known) { return known.name == plain; });
}

const Architecture* FindArchitecture(uint32_t ip_version) {
  return FindIf([ip_version](const Architecture& known) {
    return known.major == ip_version >> 22 && known.minor == (ip_version >> 14 & 0xff);
  });
}

void Describe(const Architecture& architecture, DeviceDescription& description) {
  const bool wide = architecture.generation == kXeHpcOrNewer;
  const uint32_t lanes = wide ? 16 : 8;
  description.architecture = architecture.name;
  // Only a guess is possible: the GPU's compiler chooses for each kernel.
  description.default_sub_group_size = 2 * lanes;
  description.lsc_messages = description.large_grf = architecture.generation != kXeLpOrOlder;
  description.block_2d = wide;
  description.named_barriers = wide ? 32 : 0;
  description.dpas_execution_size = architecture.dpas ? lanes : 0;
  description.dpas_tf32 = architecture.dpas && wide;
  description.dpasw = architecture.dpasw;
}

}  // namespace syclemu::backend
