// The built-ins that are one dpas: IGC's own, OpenCL's, and SPIR-V's.
#include <llvm/ADT/StringSwitch.h>

#include <optional>
#include <string>

#include "compiler/passes/xe/built_in_call.h"

namespace syclemu::compiler::xe {
namespace {

using xmx::Format;

struct Multiply {
  std::optional<Format> a;
  std::optional<Format> b;
  size_t a_argument;  // B follows.
  size_t c_argument;
  int depth = 0;  // Zero if the call does not give it.
  int rows = 0;
};

// A 16-bit integer holds the bits of a float of the factors' type.
Region AddSums(ProgramBuilder& program, LaneType type, const Binding& binding, Format factors) {
  if (type.element == Type::kW) type.element = factors == Format::fp16 ? Type::kHf : Type::kBf;
  return program.AddOperand(type, binding);
}

void Lower(const BuiltInCall& call, const Multiply& multiply) {
  Expect(multiply.a && multiply.b, "no emulated GPU multiplies these types");
  const int depth = xmx::DepthOf(*multiply.a, *multiply.b);
  const LaneType a = call.TypeOf(multiply.a_argument);
  const LaneType b = call.TypeOf(multiply.a_argument + 1);
  const LaneType c = call.TypeOf(multiply.c_argument);
  const LaneType d = call.ResultType();
  const int rows = static_cast<int>(d.count);
  Expect(multiply.depth == 0 || multiply.depth == depth,
         "K must be " + llvm::Twine(depth) + " for these types");
  Expect(c.count == d.count && (multiply.rows == 0 || multiply.rows == rows),
         "C and the result must have one element for each row");
  Expect(BytesOf(b.element) == 4, "B must be a vector of dwords");
  // The lanes share each row of A equally, except that one of tfloat32 has too few elements.
  const int lanes = *multiply.a == Format::tf32 ? static_cast<int>(kLanes)
                                                : depth * xmx::BitsOf(*multiply.a) / 8 /
                                                      static_cast<int>(BytesOf(a.element));
  Expect(lanes == 8 || lanes == 16, "the elements of A suit neither 8 nor 16 lanes");

  ProgramBuilder program(lanes);
  Instruction dpas;
  dpas.opcode = Opcode::kDpas;
  dpas.product = {*multiply.a, *multiply.b, rows, lanes};
  dpas.data = AddSums(program, d, call.Output(), *multiply.a);
  dpas.sources[0] = AddSums(program, c, call.Input(multiply.c_argument), *multiply.a);
  dpas.sources[1] = program.AddOperand(b, call.Input(multiply.a_argument + 1));
  dpas.sources[2] = program.AddOperand(a, call.Input(multiply.a_argument));
  program.Add(dpas);
  call.Run(program);
}

std::optional<Format> OpenClFormat(llvm::StringRef name) {
  if (name.consume_front("i")) return FormatNamed("s" + name.str());
  return FormatNamed(
      llvm::StringSwitch<llvm::StringRef>(name).Case("bf16", "bf").Case("f16", "hf").Default(name));
}

// `flags` are Matrix Multiply Accumulate Operands. B's flag is always the one above A's.
std::optional<Format> SpirvFormat(int flags) {
  const bool is_signed = (flags & 0x1) != 0;
  switch (flags & 0x1550) {
    case 0x10:
      return is_signed ? Format::s8 : Format::u8;
    case 0x40:
      return is_signed ? Format::s4 : Format::u4;
    case 0x100:
      return Format::tf32;
    case 0x400:
      return Format::fp16;
    case 0x1000:
      return Format::bf16;
    default:
      return std::nullopt;
  }
}

}  // namespace

bool LowerMatrixBuiltIn(BuiltInCall& call) {
  if (call.Is("__builtin_IB_sub_group(16)?_[if]dpas(_(f|hf|bf)_(f|hf|bf))?"
              "_([a-z0-9]+)_([a-z0-9]+)_8_([0-9])")) {
    Lower(call, {FormatNamed(call.Group(5)), FormatNamed(call.Group(6)), /*a_argument=*/1,
                 /*c_argument=*/0, /*depth=*/0, call.Number(7)});
  } else if (call.Is("intel_sub_group_([a-z0-9]+)_([a-z0-9]+)_matrix_mad_k([0-9]+)")) {
    Lower(call, {OpenClFormat(call.Group(1)), OpenClFormat(call.Group(2)), /*a_argument=*/0,
                 /*c_argument=*/2, call.Number(3)});
  } else if (call.Is("__spirv_SubgroupMatrixMultiplyAccumulateINTEL")) {
    const int flags = call.Constant(4);
    Lower(call, {SpirvFormat(flags), SpirvFormat(flags >> 1), /*a_argument=*/1, /*c_argument=*/3,
                 call.Constant(0)});
  } else {
    return false;
  }
  return true;
}

}  // namespace syclemu::compiler::xe
