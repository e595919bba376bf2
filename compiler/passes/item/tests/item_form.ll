; PASSES: item-form
$helper = comdat any

; CHECK-DAG: @table = internal constant i32 7
; CHECK-DAG: @shared = linkonce_odr global i32 0
; CHECK-DAG: @exported.device_needs = constant { i64, i8, i8, ptr, ptr } { i64 2, i8 0,
; CHECK-DAG: = internal constant [2 x ptr] [ptr @imported.device_needs, ptr null]
; CHECK-DAG: = internal constant { ptr, ptr, ptr, i32, i8 } { ptr @loop, {{.*}} #[[LABELS:[0-9]+]]
; CHECK-DAG: = internal constant {{.*}} c"BC\C0\DE
; CHECK-NOT: llvm.global_ctors
@table = constant i32 7
@shared = linkonce_odr global i32 0 #0
@llvm.global_ctors = appending global [0 x { i32, ptr, ptr }] zeroinitializer

declare void @__syclemu_item_form(ptr, i1, ptr)
declare void @__syclemu_require_aspects(i64)

; CHECK: declare void @imported.device()
declare void @imported() "syclemu-external"

; CHECK: define internal void @helper() {
define linkonce_odr void @helper() convergent comdat {
  ret void
}

; CHECK: define void @exported.device()
; CHECK-NEXT: ret void
define hidden void @exported() "syclemu-external" {
  call void @__syclemu_require_aspects(i64 2)
  ret void
}

define linkonce_odr void @loop(ptr %closure) "syclemu-intrinsic"="RunFlat" {
  call void @helper()
  call void @imported()
  ret void
}

define internal void @announce() "syclemu-kernel"="key" "syclemu-closure"="8 bytes" {
  call void @__syclemu_item_form(ptr @loop, i1 false, ptr null)
  ret void
}

; CHECK: attributes #[[LABELS]] = { "syclemu-closure"="8 bytes" "syclemu-kernel"="key"
attributes #0 = { "syclemu-shared"="device_global" }
