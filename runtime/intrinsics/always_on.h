#pragma once

namespace syclemu::intrinsics {

// False only in the baseline that tests/benchmarks/check_cost.py builds. It guards the checks that
// are paid for by each barrier, command, allocation or ESIMD operation.
#ifdef SYCLEMU_BENCHMARK_BASELINE
inline constexpr bool kAlwaysOnChecks = false;
#else
inline constexpr bool kAlwaysOnChecks = true;
#endif

}  // namespace syclemu::intrinsics
