; PASSES: language-rules
source_filename = "k.cpp"

@counter = global i32 0 #0
@table = constant ptr @counter
@limit = global i32 0
@_ZTV5Shape = constant [1 x ptr] [ptr @never_called]

declare ptr @_Znwm(i64)
declare void @_Z7Unknownv()
declare void @external() "syclemu-external"
declare float @sinf(float) "syclemu-provided"

; A fault in a library is put on the user's line, between the library's frames and the callers.
; CHECK: k.cpp:3:5: error: a kernel cannot allocate on the heap, as 'operator new(unsigned long)' does
; CHECK-NEXT: k.cpp:1:2: note: through 'library'
; CHECK-NEXT: k.cpp:8:4: note: 'helper' is called here
; CHECK-NEXT: k.cpp:7:1: note: in this kernel
; CHECK-NEXT: k.cpp:3:5: note: to fix this, use an array
define void @library() "syclemu-system" !dbg !3 {
  call ptr @_Znwm(i64 4), !dbg !DILocation(line: 1, column: 2, scope: !3)
  ret void
}

define void @helper() !dbg !4 {
  call void @library(), !dbg !DILocation(line: 3, column: 5, scope: !4)
  ret void
}

define void @kernel() "syclemu-kernel"="1" "syclemu-kernel-place"="k.cpp:7:1" !dbg !5 {
  call void @helper(), !dbg !DILocation(line: 8, column: 4, scope: !5)
  ; None of these is a fault.
  call void @external(), !dbg !DILocation(line: 9, scope: !5)
  call float @sinf(float 1.0), !dbg !DILocation(line: 10, scope: !5)
  load i32, ptr @limit, !dbg !DILocation(line: 11, scope: !5)
  load ptr, ptr @_ZTV5Shape, !dbg !DILocation(line: 12, scope: !5)
  ret void
}

define void @never_called() {
  call void @_Z7Unknownv()
  load ptr, ptr @table
  ret void
}
; CHECK-NOT: error

attributes #0 = { "syclemu-host-only"="mutable" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.cpp", directory: "/work")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "library", file: !1, line: 1, unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "helper", file: !1, line: 2, unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "kernel", file: !1, line: 7, unit: !0, spFlags: DISPFlagDefinition)
