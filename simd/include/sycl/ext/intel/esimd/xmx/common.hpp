#pragma once

namespace sycl::ext::intel::esimd::xmx {

// The format of a dpas operand: unsigned or signed integers of so many bits, or a float type.
// u1 and s1 are reserved.
enum class dpas_argument_type { Invalid, u1, s1, u2, s2, u4, s4, u8, s8, bf16, fp16, tf32 = 12 };

}  // namespace sycl::ext::intel::esimd::xmx
