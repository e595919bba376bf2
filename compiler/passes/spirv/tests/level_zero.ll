; PASSES: show-host-module
source_filename = "k.cpp"
target triple = "spirv64-unknown-unknown"

%device_global = type { %storage }
%storage = type { i64, [0 x [12 x [4 x i8]]] }
@_ZL5table = internal addrspace(1) global %device_global zeroinitializer "syclemu-shared"="device_global"

define spir_func void @_Z8Exportedv() "syclemu-external" {
  ret void
}

define spir_kernel void @kernel(ptr byval(i8) %closure, ptr addrspace(1) %failure, ptr addrspace(1) %places) #0 {
  call spir_func void @__syclemu_kernel(i32 0, ptr addrspace(3) null, ptr addrspace(1) %failure, ptr addrspace(1) %places, i1 false)
  %key = load i64, ptr addrspace(1) @_ZL5table
  store i64 %key, ptr addrspace(1) %failure
  ret void
}
declare spir_func void @__syclemu_kernel(i32, ptr addrspace(3), ptr addrspace(1), ptr addrspace(1), i1)
attributes #0 = { "syclemu-kernel"="0123456789abcdef" "syclemu-kernel-name"="n" "syclemu-closure"="1" "syclemu-kernel-place"="k.cpp:3:9" }

; CHECK: target triple = "x86_64-unknown-linux-gnu"
; CHECK: @syclemu.spirv = internal constant [[[SIZE:[0-9]+]] x i8] c"\03\02#\07\00\02\01\00{{.*}}_Z8Exportedv{{.*}} section "syclemu_spirv", align 4
; CHECK: c"k.cpp\00"
; CHECK: [[EXPORTS:@[^ ]*]] = {{.*}} c"Exported()\0A\00"
; CHECK: @syclemu.image = {{.*}} ptr @syclemu.spirv, i64 [[SIZE]], ptr {{.*}}, ptr [[EXPORTS]], ptr null, i64 0 }
; CHECK: @llvm.global_ctors = {{.*}} { i32 101, ptr @SyclemuRegisterImage.call,
; CHECK: @llvm.global_dtors = {{.*}} { i32 101, ptr @SyclemuUnregisterImage.call,

; CHECK: c"\03\02#\07{{.*}}syclemu_kernel_0123456789abcdef
; CHECK: @_ZL5table = external global i8 [[SHARED:#[0-9]+]]
; CHECK: @syclemu.device_globals = {{.*}} ptr @_ZL5table, i64 12, i64 4 }]
; CHECK: [[IMAGE:@[^ ]*]] = {{.*}} ptr @syclemu.device_globals, i64 1 }
; CHECK: [[NAME:@[^ ]*]] = {{.*}} c"syclemu_kernel_0123456789abcdef\00"
; CHECK: @syclemu.kernel = internal constant { ptr, ptr } { ptr [[IMAGE]], ptr [[NAME]] } [[LABELS:#[0-9]+]]
; CHECK: @llvm.compiler.used = {{.*}} [ptr @syclemu.kernel]

; CHECK: call void @SyclemuRegisterImage(ptr @syclemu.image)
; CHECK: call void @SyclemuUnregisterImage(ptr @syclemu.image)
; CHECK: attributes [[SHARED]] = { "syclemu-shared"="device_global" }
; CHECK: attributes [[LABELS]] = { "syclemu-closure"="1" "syclemu-kernel"="0123456789abcdef" "syclemu-kernel-name"="n" "syclemu-kernel-place"="k.cpp:3:9" }
