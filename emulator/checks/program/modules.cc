#include "emulator/checks/program/modules.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <span>

namespace syclemu::emulator::checks {
namespace {

using Kind = Segment::Kind;

Segment Describe(const dl_phdr_info& module, const ElfW(Phdr) & header) {
  const auto* const start = reinterpret_cast<const void*>(module.dlpi_addr + header.p_vaddr);
  const AddressRange range = AddressRange::At(start, header.p_memsz);
  switch (header.p_type) {
    case PT_LOAD:
      return {(header.p_flags & PF_W) != 0 ? Kind::kVariable : Kind::kConstant, range};
    case PT_GNU_RELRO:  // Constants that hold addresses, inside a writable segment.
      return {Kind::kConstant, range};
    case PT_TLS:
      return {Kind::kThreadLocal, AddressRange::At(module.dlpi_tls_data, header.p_memsz)};
    default:
      return {};
  }
}

}  // namespace

Segment FindSegment(uintptr_t address) {
  struct Search {
    uintptr_t address;
    Segment found;
  } search = {address, {}};
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* state) {
        Search& search = *static_cast<Search*>(state);
        for (const auto& header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          const Segment segment = Describe(*module, header);
          if (segment.range.Contains(search.address) && segment.kind > search.found.kind) {
            search.found = segment;
          }
        }
        return search.found.kind == Kind::kNone ? 0 : 1;
      },
      &search);
  return search.found;
}

bool IsMapped(uintptr_t address) {
  unsigned char resident = 0;
  return mincore(reinterpret_cast<void*>(address - address % getpagesize()), 1, &resident) == 0;
}

}  // namespace syclemu::emulator::checks
