// Declarations of built-ins, as programs write them.
#pragma once

#include <cstdint>
#include <sycl/sycl.hpp>

// The host's compiler does not know vISA's constraints.
#ifdef __SYCL_DEVICE_ONLY__
#define VISA(...) asm volatile(__VA_ARGS__)
#else
#define VISA(...) static_cast<void>(0)
#pragma clang diagnostic ignored "-Wunused"
#pragma clang diagnostic ignored "-Wunused-parameter"
#pragma clang diagnostic ignored "-Wuninitialized"
#endif

template <class T, int N>
using Vec = T __attribute__((ext_vector_type(N)));

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define SURFACE long base, int width, int height, int pitch, Vec<int, 2> position
#define PORTABLE_SURFACE const void *base, int width, int height, int pitch, Vec<int, 2> position
#define SHAPE int element_bytes, int columns, int rows, int count

extern "C" {
Vec<uint16_t, 16> __builtin_IB_subgroup_block_read_flat_u16_m8k16v2(SURFACE);
Vec<uint16_t, 2> __builtin_IB_subgroup_block_read_flat_u16_m1k16v2(SURFACE);
Vec<uint16_t, 4> __builtin_IB_subgroup_block_read_cacheopts_u8_m4k32v1(SURFACE, int cache);
Vec<uint32_t, 2> __builtin_IB_subgroup_block_read_flat_u32_m4k8v1(SURFACE);
Vec<uint32_t, 16> __builtin_IB_subgroup_block_read_flat_transform_u8_k32v2(SURFACE);
Vec<uint32_t, 4> __builtin_IB_subgroup_block_read_flat_transpose_u32_k4(SURFACE);
Vec<uint16_t, 4> __builtin_IB_subgroup_block_read_cacheopts_transpose_u8_m32k4(SURFACE, int cache);
void __builtin_IB_subgroup_block_write_flat_u32_m4k16v1(SURFACE, Vec<uint32_t, 4> data);
void __builtin_IB_subgroup_block_read_prefetch_u16_m8k16v2(SURFACE, int cache);

int* __builtin_IB_subgroup_createBlock2DAddressPayload(long base, int width, int height, int pitch,
                                                       int x, int y, int columns, int rows,
                                                       int count);
int* __builtin_IB_subgroup_copyBlock2DAddressPayload(int* payload);
void __builtin_IB_subgroup_setBlock2DAddressPayloadBlockX(int* payload, int x);
void __builtin_IB_subgroup_addBlock2DAddressPayloadBlockY(int* payload, int y);
Vec<uint32_t, 2> __builtin_IB_subgroup_block_read_ap_u32_m2k16v1(int* payload, int x, int y,
                                                                 int cache);

Vec<float, 8> __builtin_IB_sub_group16_fdpas_f_f_bf_bf_8_8(Vec<float, 8> c, Vec<short, 8> a,
                                                           Vec<int, 8> b);
}

SYCL_EXTERNAL void __spirv_Subgroup2DBlockLoadINTEL(SHAPE, PORTABLE_SURFACE, void* to);
SYCL_EXTERNAL void __spirv_Subgroup2DBlockLoadTransformINTEL(SHAPE, PORTABLE_SURFACE, void* to);
SYCL_EXTERNAL void __spirv_Subgroup2DBlockLoadTransposeINTEL(SHAPE, PORTABLE_SURFACE, void* to);
SYCL_EXTERNAL void __spirv_Subgroup2DBlockStoreINTEL(SHAPE, const void* from, PORTABLE_SURFACE);
SYCL_EXTERNAL void __spirv_Subgroup2DBlockPrefetchINTEL(SHAPE, PORTABLE_SURFACE);
void intel_sub_group_2d_block_read_16b_4r16x2c(PORTABLE_SURFACE, uint16_t* to);
void intel_sub_group_2d_block_write_8b_2r32x1c(PORTABLE_SURFACE, const uint16_t* from);
Vec<uint16_t, 4> intel_sub_group_block_read_us4(const uint16_t* from);
void __spirv_SubgroupBlockWriteINTEL(uint16_t* to, Vec<uint16_t, 4> data);

Vec<int, 4> intel_sub_group_i8_u8_matrix_mad_k32(Vec<short, 4> a, Vec<int, 8> b, Vec<int, 4> c);
Vec<float, 2> intel_sub_group_f16_f16_matrix_mad_k16(Vec<int, 2> a, Vec<int, 8> b, Vec<float, 2> c);
Vec<float, 4> intel_sub_group_tf32_tf32_matrix_mad_k8(Vec<float, 2> a, Vec<float, 8> b,
                                                      Vec<float, 4> c);
template <class A, class C>
C __spirv_SubgroupMatrixMultiplyAccumulateINTEL(int k, A a, Vec<int, 8> b, C c, int flags);

void __spirv_ControlBarrierArriveINTEL(int scope, int memory_scope, int semantics);
void __spirv_ControlBarrierWaitINTEL(int scope, int memory_scope, int semantics);
Vec<uint16_t, 2> __spirv_ConvertFToBF16INTEL(Vec<float, 2> values);
float __spirv_ConvertBF16ToFINTEL(uint16_t bits);
float __spirv_RoundFToTF32INTEL(float value);

#undef SHAPE
#undef PORTABLE_SURFACE
#undef SURFACE
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
