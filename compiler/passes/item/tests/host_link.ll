; PASSES: host-link

; The device's code uses the host's static device_global, and its own `helper`.
; CHECK: @shared = internal global i32 5
; CHECK: @[[FIRST:[^ ]+]] = internal constant { ptr, ptr } { ptr @loop, ptr null }
; CHECK: @[[MOVED:[^ ]+]] = internal constant { ptr, ptr } { ptr @other_loop, ptr null }
@shared = internal global i32 5

; CHECK: define i32 @helper()
; CHECK-NEXT: ret i32 1
define i32 @helper() {
  ret i32 1
}

; CHECK: define internal { ptr, ptr } @by_key()
; CHECK-NEXT: ret { ptr, ptr } { ptr @[[FIRST]], ptr null }
define { ptr, ptr } @by_key() "syclemu-kernel"="a" "syclemu-kernel-name"="same" {
  ret { ptr, ptr } zeroinitializer
}

; CHECK: define internal { ptr, ptr } @by_name()
; CHECK-NEXT: ret { ptr, ptr } { ptr @[[MOVED]], ptr null }
define { ptr, ptr } @by_name() "syclemu-kernel"="b" "syclemu-kernel-name"="same" {
  ret { ptr, ptr } zeroinitializer
}

; CHECK: define internal { ptr, ptr } @host_only()
; CHECK-NEXT: ret { ptr, ptr } zeroinitializer
define { ptr, ptr } @host_only() "syclemu-kernel"="d" "syclemu-kernel-name"="alone" {
  ret { ptr, ptr } poison
}

; CHECK: define internal void @loop()
; CHECK-NEXT: %value = call i32 @helper.{{[0-9]+}}()
; CHECK-NEXT: store i32 %value, ptr @shared,
