; PASSES: pointee-types
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define void @pointees(
; CHECK-NEXT: %variable = alloca i64, align 8
; CHECK-NEXT: [[BYTES:%.*]] = getelementptr i8, ptr addrspace(4) %p, i64 0
; CHECK-NEXT: GenericCastToPtrExplicit_ToLocal(ptr addrspace(4) [[BYTES]], i32 4)
define void @pointees(ptr addrspace(4) %p) {
  %variable = alloca ptr addrspace(4), align 8
  call ptr addrspace(3) @__spirv_GenericCastToPtrExplicit_ToLocal(ptr addrspace(4) %p, i32 4)
  ret void
}
declare ptr addrspace(3) @__spirv_GenericCastToPtrExplicit_ToLocal(ptr addrspace(4), i32)

; CHECK-LABEL: define ptr @exported(
; CHECK-NEXT: [[P:%.*]] = getelementptr i8, ptr %p, i64 0
; CHECK-NEXT: [[ARGUMENT:%.*]] = getelementptr i8, ptr [[P]], i64 0
; CHECK-NEXT: %q = call ptr @imported(ptr [[ARGUMENT]], ptr byval(i32) %copy)
; CHECK-NEXT: [[Q:%.*]] = getelementptr i8, ptr %q, i64 0
; CHECK-NEXT: store float 1.0{{.*}}, ptr [[Q]]
; CHECK-NEXT: [[RESULT:%.*]] = getelementptr i8, ptr [[Q]], i64 0
; CHECK-NEXT: ret ptr [[RESULT]]
define ptr @exported(ptr %p, ptr byval(i32) %copy) "syclemu-external" {
  %q = call ptr @imported(ptr %p, ptr byval(i32) %copy)
  store float 1.0, ptr %q
  ret ptr %q
}
declare ptr @imported(ptr, ptr byval(i32)) "syclemu-external"
