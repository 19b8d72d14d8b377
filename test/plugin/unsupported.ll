; What the back end lacks is refused rather than miscompiled.
; RUN: %build-plugin
; RUN: not %llc -verify-machineinstrs=false < %s 2>&1 >/dev/null | FileCheck %s
; RUN: not %llc -relocation-model=pic < %s 2>&1 | FileCheck %s --check-prefix=PIC
; PIC: MiniRV does not support position-independent code

declare void @use(ptr)

; CHECK: function variadic {{.*}} MiniRV does not support variadic functions
define void @variadic(...) {
  ret void
}

; CHECK: function by_value {{.*}} MiniRV does not support byval arguments
define void @by_value(ptr %p) {
  call void @use(ptr byval([8 x i32]) %p)
  ret void
}

; CHECK: function variable {{.*}} MiniRV does not support the operation dynamic_stackalloc
define void @variable(i32 %n) {
  %p = alloca i8, i32 %n
  call void @use(ptr %p)
  ret void
}

; CHECK: function aligned {{.*}} MiniRV does not support stack objects aligned to more than 16
define void @aligned() {
  %p = alloca i8, align 64
  call void @use(ptr %p)
  ret void
}

; CHECK: function must_tail {{.*}} MiniRV does not support musttail calls
define void @must_tail(ptr %p) {
  musttail call void @use(ptr %p)
  ret void
}

@own = thread_local global i32 0

; CHECK: function per_thread {{.*}} MiniRV does not support the operation GlobalTLSAddress
define ptr @per_thread() {
  ret ptr @own
}

; CHECK: function fenced {{.*}} MiniRV does not support the operation AtomicFence
define void @fenced() {
  fence seq_cst
  ret void
}

; CHECK-DAG: function computed_goto {{.*}} MiniRV does not support the operation BlockAddress
; CHECK-DAG: function computed_goto {{.*}} MiniRV does not support the operation brind
define i32 @computed_goto(ptr %p) {
  call void @use(ptr blockaddress(@computed_goto, %one))
  indirectbr ptr %p, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
