; PASSES: xe

define void @f(<8 x float> %v, i32 %n, i64 %base, ptr %p) "syclemu-external" !dbg !3 {
  ; CHECK: k.cpp:1:1: error: a kernel cannot use the vISA instruction "rol (M1, 16) %0(0,0)<1>": 'rol' is not emulated
  call i32 asm "$(\0Arol (M1, 16) $0(0,0)<1>\0A$)", "=rw"(), !dbg !DILocation(line: 1, column: 1, scope: !3)
  ; CHECK: k.cpp:2:1: error: {{.*}} a region reaches outside its variable
  call i32 asm "mov (M1, 16) $0(0,0)<1> $1(0,1)<1;1,0>", "=rw,rw"(i32 %n), !dbg !DILocation(line: 2, column: 1, scope: !3)
  ; CHECK: k.cpp:3:1: error: {{.*}} its sources mix integers and floats
  call i32 asm "add (M1, 16) $0(0,0)<1> $1(0,0)<1;1,0> 1:d", "=rw,rw"(<8 x float> %v), !dbg !DILocation(line: 3, column: 1, scope: !3)
  ; CHECK: k.cpp:4:1: error: {{.*}} 'T' is not declared in this statement
  call i32 asm "mov (M1, 16) $0(0,0)<1> T(0,0)<1;1,0>", "=rw"(), !dbg !DILocation(line: 4, column: 1, scope: !3)
  ; CHECK: k.cpp:5:1: error: {{.*}} B is too short
  call <8 x float> asm "dpas.bf.bf.8.8 (M1, 16) $0.0 %null.0 $1.0 $2(0,0)", "=rw,rw,rw"(i32 %n, <8 x float> %v), !dbg !DILocation(line: 5, column: 1, scope: !3)
  ; CHECK: k.cpp:6:1: error: {{.*}}d32.32x4nn{{.*}} 2D blocks must together be at most 64 bytes wide
  call <8 x float> asm "lsc_load_block2d.ugm (M1, 1) $0:d32.$2x4nn flat[$1]", "=rw,rw.{st(1)},P"(ptr %p, i32 32), !dbg !DILocation(line: 6, column: 1, scope: !3)
  ; CHECK: k.cpp:7:1: error: {{.*}} the destination is shorter than the blocks
  call i32 asm "lsc_load_block2d.ugm (M1, 1) $0:d16.2x16x1nn flat[$1]", "=rw,rw.{st(1)}"(ptr %p), !dbg !DILocation(line: 7, column: 1, scope: !3)
  ; CHECK: k.cpp:8:1: error: {{.*}} lsc_load is emulated only for slm
  call i32 asm "lsc_load.ugm (M1, 16) $0:d32 flat[$1]:a64", "=rw,rw"(ptr %p), !dbg !DILocation(line: 8, column: 1, scope: !3)
  ; CHECK: k.cpp:9:1: error: {{.*}} expected the end of the line at '2:d'
  call i32 asm "mov (M1, 16) $0(0,0)<1> 1:d 2:d", "=rw"(), !dbg !DILocation(line: 9, column: 1, scope: !3)
  ; CHECK: k.cpp:10:1: error: {{.*}}'__builtin_IB_subgroup_block_write_flat_u8_m8k16v2' in this way: A 2D store takes one block
  call void @write(i64 %base, i32 %n, i32 %n, i32 %n, double 0.0, double 0.0), !dbg !DILocation(line: 10, column: 1, scope: !3)
  ; CHECK: k.cpp:11:1: error: {{.*}} argument 5 must be a constant expression
  call float @multiply(i32 16, i16 0, <8 x float> %v, float 0.0, i32 %n), !dbg !DILocation(line: 11, column: 1, scope: !3)
  ; CHECK: k.cpp:12:1: error: {{.*}} K must be 16 for these types
  call float @multiply(i32 32, i16 0, <8 x float> %v, float 0.0, i32 3072), !dbg !DILocation(line: 12, column: 1, scope: !3)
  ret void
}

declare void @write(i64, i32, i32, i32, double, double) "syclemu-built-in"="__builtin_IB_subgroup_block_write_flat_u8_m8k16v2 - i64x1 i32x1 i32x1 i32x1 i32x2 i8x8"
declare float @multiply(i32, i16, <8 x float>, float, i32) "syclemu-built-in"="__spirv_SubgroupMatrixMultiplyAccumulateINTEL f32x1 i32x1 i16x1 i32x8 f32x1 i32x1"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cpp", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
