// The built-ins that move blocks: IGC's own, OpenCL's, and SPIR-V's.
#include <algorithm>
#include <cstdint>

#include "compiler/passes/xe/built_in_call.h"

namespace syclemu::compiler::xe {
namespace {

using namespace ::syclemu::xe;  // NOLINT(google-build-using-namespace)

Arrangement ArrangementNamed(llvm::StringRef word) {
  if (word.contains_insensitive("transpose")) return Arrangement::kTransposed;
  return word.contains_insensitive("transform") ? Arrangement::kVnni : Arrangement::kPlain;
}

// Reads the base, the width, the height, the pitch and the position, from argument `first` on.
void AddSurface(const BuiltInCall& call, size_t first, bool sizes_are_less_one,
                ProgramBuilder& program, Instruction& message) {
  Expect(call.TypeOf(first + kX).bytes() == 8, "the position must be a vector of two ints");
  message.sources[kBase] = program.AddUniform({Type::kQ}, {call.Scalar(first, 8)});
  llvm::IRBuilder<>& builder = call.runtime().builder();
  for (const BlockSource size : {kWidth, kHeight, kPitch}) {
    llvm::Value* value = call.Scalar(first + size, 4);
    if (!sizes_are_less_one) value = builder.CreateSub(value, builder.getInt32(1));
    message.sources[size] = program.AddUniform({Type::kD}, {value});
  }
  message.sources[kX] = message.sources[kY] =
      program.AddUniform({Type::kD, 2}, call.Input(first + kX));
  message.sources[kY].offset += 4;
}

void Prefetch(const BuiltInCall& call, const BlockShape& shape) {
  BlockMessage(/*stores=*/false, shape, {});
  call.runtime().Prefetch();
}

// IGC's built-ins give the registers as the hardware fills them, as a vector of any type.
void LowerIgcBlocks(const BuiltInCall& call) {
  enum {
    kAction = 1,
    kPayload = 3,
    kPrefetch,
    kForm = 6,
    kBits = 8,
    kM = 11,
    kK,
    kN = 14,
    kV = 16
  };
  const bool stores = call.Group(kAction) == "write";
  const bool has_payload = !call.Group(kPayload).empty();
  BlockShape shape = {call.Number(kBits) / 8,
                      call.Number(kK),
                      call.Number(kM, kLanes),
                      call.Number(kV, 1),
                      ArrangementNamed(call.Group(kForm)),
                      /*padded=*/true};
  if (shape.IsVnni() && call.Group(kM).empty()) {
    shape.width = call.Number(kN, kLanes);
    shape.height = call.Number(kK);
  }
  if (!call.Group(kPrefetch).empty()) return Prefetch(call, shape);

  // Two rows of half a register each come back without the padding between them.
  if (!stores && !has_payload && shape.count == 2 && shape.height == 1 && shape.element_bytes < 4 &&
      shape.width * shape.element_bytes == kRegisterBytes / 2) {
    shape.count = 1;
    shape.width *= 2;
  }
  // IGC transposes small elements by a VNNI load and moves, if a column fills half a register.
  const bool by_moves = shape.IsTransposed() && shape.element_bytes < 4 && shape.count == 1 &&
                        shape.height * shape.element_bytes == kRegisterBytes / 2;
  if (by_moves) shape.arrangement = Arrangement::kVnni;

  ProgramBuilder program;
  const size_t stored = has_payload ? 3 : 5;
  Instruction message =
      BlockMessage(stores, shape,
                   stores ? program.AddOperand(call.TypeOf(stored), call.Input(stored))
                          : program.AddOperand(call.ResultType(), call.Output()));
  if (by_moves) message.arrangement = Arrangement::kTransposed;
  if (has_payload) {
    program.AddPayload(call.Pointer(0), message);
    message.x_offset = program.AddUniform({Type::kD}, {call.Scalar(1, 4)});
    message.y_offset = program.AddUniform({Type::kD}, {call.Scalar(2, 4)});
  } else {
    AddSurface(call, 0, /*sizes_are_less_one=*/true, program, message);
  }
  program.Add(message);
  call.Run(program);
}

// As SPV_INTEL_2d_block_io lays blocks out: a lane has consecutive elements of a row that is longer
// than the sub-group, and each block starts in the first lane.
void LowerPortableBlocks(const BuiltInCall& call, llvm::StringRef action, const BlockShape& shape,
                         size_t surface, size_t data) {
  if (action.equals_insensitive("prefetch")) return Prefetch(call, shape);
  const bool stores = action == "write" || action == "Store";
  Instruction message = BlockMessage(stores, shape, {.end = kRegisterFileBytes});
  const uint32_t row_bytes = shape.RowStride() * shape.element_bytes;
  const uint32_t unit =
      std::max<uint32_t>(shape.element_bytes * shape.Packing(), row_bytes / kLanes);
  const uint32_t units = llvm::divideCeil(row_bytes * shape.Rows(), unit * kLanes);

  ProgramBuilder program;
  llvm::Value* const address = call.Pointer(data);
  message.data = program.AddOperand({UnsignedType(unit), units * shape.count},
                                    stores ? Binding{.from = address} : Binding{.to = address});
  AddSurface(call, surface, /*sizes_are_less_one=*/false, program, message);
  const uint32_t block_bytes = units * unit * kLanes;
  if (block_bytes == 1U * shape.BlockStride() * shape.element_bytes) {
    program.Add(message);
  } else {
    message.count = 1;
    for (int block = 0; block < shape.count; ++block, message.data.offset += block_bytes) {
      message.data.end = message.data.offset + block_bytes;
      message.x_offset = Immediate(static_cast<uint64_t>(block) * shape.width);
      program.Add(message);
    }
  }
  call.Run(program);
}

// Element i of lane l is number i * sub-group size + l in memory.
void LowerRow(const BuiltInCall& call, bool stores) {
  const LaneType type = stores ? call.TypeOf(1) : call.ResultType();
  Expect(call.argument_count() == (stores ? 2 : 1), "only the forms for pointers are emulated");
  ProgramBuilder program(/*lanes=*/0);
  Instruction message;
  message.opcode = stores ? Opcode::kStoreRow : Opcode::kLoadRow;
  message.element_bytes = BytesOf(type.element);
  message.width = type.count;
  message.sources[0] = program.AddUniform({Type::kQ}, {call.Pointer(0)});
  message.data = program.AddOperand(type, stores ? call.Input(1) : call.Output());
  program.Add(message);
  call.Run(program);
}

llvm::Value* FieldOf(llvm::IRBuilder<>& builder, llvm::Value* payload, int field) {
  return builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), payload, kPayloadOffsets[field]);
}

void CreatePayload(const BuiltInCall& call) {
  llvm::IRBuilder<>& builder = call.runtime().builder();
  Expect(call.runtime().call().getType()->isPointerTy(), "its result must be a pointer");
  llvm::Value* fields[kMostSources];
  for (int field = kBase; field < kShape; ++field)
    fields[field] = call.Scalar(field, field == kBase ? 8 : 4);
  fields[kShape] = builder.getInt32(0);
  for (int size = 0; size < 3; ++size) {
    llvm::Value* const less_one =
        builder.CreateSub(call.Scalar(kShape + size, 4), builder.getInt32(1));
    fields[kShape] =
        builder.CreateOr(fields[kShape], builder.CreateShl(less_one, uint64_t{8} * size));
  }
  llvm::Value* const payload = call.runtime().NewPayload();
  for (int field = 0; field < kMostSources; ++field) {
    builder.CreateStore(fields[field], FieldOf(builder, payload, field));
  }
  call.Return(payload);
}

void CopyPayload(const BuiltInCall& call) {
  Expect(call.runtime().call().getType()->isPointerTy(), "its result must be a pointer");
  llvm::Value* const original = call.Pointer(0);
  llvm::Value* const copy = call.runtime().NewPayload();
  call.runtime().builder().CreateMemMove(copy, {}, original, {}, kPayloadBytes);
  call.Return(copy);
}

void ChangePayload(const BuiltInCall& call, bool adds, llvm::StringRef name) {
  constexpr llvm::StringLiteral kNames[] = {"Base", "Width", "Height", "Pitch", "BlockX", "BlockY"};
  const int field = static_cast<int>(llvm::find(kNames, name) - kNames);
  Expect(!adds || field >= kX, "only a payload's position can be added to");
  llvm::IRBuilder<>& builder = call.runtime().builder();
  llvm::Value* value = call.Scalar(1, field == kBase ? 8 : 4);
  llvm::Value* const address = FieldOf(builder, call.Pointer(0), field);
  if (adds) value = builder.CreateAdd(builder.CreateLoad(value->getType(), address), value);
  builder.CreateStore(value, address);
}

}  // namespace

bool LowerBlockBuiltIn(BuiltInCall& call) {
  if (call.Is("__builtin_IB_subgroup_block_(read|write)(_flat)?(_ap)?(_prefetch)?(_cacheopts)?"
              "(_transpose|_transform)?(_cacheopts)?_u(8|16|32|64)(_wi[0-9]+)?"
              "_(m([0-9]+))?k([0-9]+)(n([0-9]+))?(v([0-9]+))?")) {
    LowerIgcBlocks(call);
  } else if (call.Is("intel_sub_group_2d_block_(read|write|prefetch)(_transpose|_transform)?"
                     "_(8|16|32|64)b_([0-9]+)r([0-9]+)x([0-9]+)c")) {
    LowerPortableBlocks(call, call.Group(1),
                        {call.Number(3) / 8, call.Number(5), call.Number(4), call.Number(6),
                         ArrangementNamed(call.Group(2)), /*padded=*/true},
                        /*surface=*/0, /*data=*/5);
  } else if (call.Is("__spirv_Subgroup2DBlock(Load|Store|Prefetch)(Transpose|Transform)?INTEL")) {
    const bool stores = call.Group(1) == "Store";
    LowerPortableBlocks(call, call.Group(1),
                        {call.Constant(0), call.Constant(1), call.Constant(2), call.Constant(3),
                         ArrangementNamed(call.Group(2)), /*padded=*/true},
                        /*surface=*/stores ? 5 : 4, /*data=*/stores ? 4 : 9);
  } else if (call.Is("intel_sub_group_block_(read|write)(_u[csil])?(2|4|8|16)?") ||
             call.Is("__spirv_SubgroupBlock(Read|Write)INTEL")) {
    LowerRow(call, call.Group(1).equals_insensitive("write"));
  } else if (call.Is("__builtin_IB_subgroup_createBlock2DAddressPayload")) {
    CreatePayload(call);
  } else if (call.Is("__builtin_IB_subgroup_copyBlock2DAddressPayload")) {
    CopyPayload(call);
  } else if (call.Is("__builtin_IB_subgroup_(set|add)Block2DAddressPayload"
                     "(Base|Width|Height|Pitch|BlockX|BlockY)")) {
    ChangePayload(call, call.Group(1) == "add", call.Group(2));
  } else {
    return false;
  }
  return true;
}

}  // namespace syclemu::compiler::xe
