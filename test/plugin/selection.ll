; llc loads the plugin, and each kind of constant, address and branch takes its shortest form.
; RUN: %build-plugin
; RUN: %llc < %s | FileCheck %s

; CHECK-LABEL: small:
; CHECK:      li a0, -2048
; CHECK-NEXT: ret
define i32 @small() {
  ret i32 -2048
}

; CHECK-LABEL: round:
; CHECK:      lui a0, 74565
; CHECK-NEXT: ret
define i32 @round() {
  ret i32 u0x12345000
}

; The lower part is negative, so the upper is 0x12346.
; CHECK-LABEL: carried:
; CHECK:      lui a0, 74566
; CHECK-NEXT: addi a0, a0, -1
; CHECK-NEXT: ret
define i32 @carried() {
  ret i32 u0x12345fff
}

; CHECK-LABEL: offsets:
; CHECK:      lh [[VALUE:a[0-9]]], -6(a0)
; CHECK:      sw [[VALUE]], 2044(a0)
; CHECK-NEXT: sb zero, 0(a1)
define void @offsets(ptr %p, ptr %q) {
  %from = getelementptr i8, ptr %p, i32 -6
  %to = getelementptr i8, ptr %p, i32 2044
  %half = load i16, ptr %from
  %word = sext i16 %half to i32
  store volatile i32 %word, ptr %to
  store volatile i8 0, ptr %q
  ret void
}

@table = external dso_local global [4 x i32]
declare void @use(ptr)

; CHECK-LABEL: maybe_call:
; CHECK:      addi sp, sp, -16
; CHECK-NEXT: sw ra, 12(sp)
; CHECK-NEXT: bgeu a1, a0, [[DONE:.LBB[0-9_]+]]
; CHECK:      lui a0, %hi(table+8)
; CHECK-NEXT: addi a0, a0, %lo(table+8)
; CHECK-NEXT: jal use
; CHECK-NEXT: [[DONE]]:
; CHECK-NEXT: lw ra, 12(sp)
; CHECK-NEXT: addi sp, sp, 16
; CHECK-NEXT: ret
define void @maybe_call(i32 %a, i32 %b) {
  %more = icmp ugt i32 %a, %b
  br i1 %more, label %call, label %done
call:
  call void @use(ptr getelementptr (i8, ptr @table, i32 8))
  br label %done
done:
  ret void
}

; CHECK-LABEL: atomic:
; CHECK: jal __atomic_fetch_add_4
define i32 @atomic(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %r
}
