// joint_matrix's product on the emulator. simd/xmx/ defines it, on the engine that runs every dpas.
#pragma once

#include <cstdint>

#include "runtime/intrinsics/call_site.h"

namespace syclemu::intrinsics::host {

enum class MatrixElement : uint8_t { kInt8, kUint8, kInt32, kHalf, kBfloat16, kTf32, kFloat };

// One lane's part of d = a x b + c. A lane has every so many columns, one after another.
struct MatrixShares {
  const void* a;
  const void* b;
  const void* c;
  void* d;
  MatrixElement a_type, b_type, c_type, d_type;
  int m, n, k;
  CallSite site;
};

// A Combine of MatrixShares, for a combination that the device has.
void MultiplyShares(void* const* contributions, uint32_t count);

}  // namespace syclemu::intrinsics::host
