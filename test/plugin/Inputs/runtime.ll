; What the functions under test call. This is compiled for RISC-V, with its M extension.

define void @_start() {
  call void @main()
  call void asm sideeffect "ecall", "{x17},{x10}"(i32 93, i32 0) ; exit
  unreachable
}

define void @report(i32 %value) {
  %p = alloca i32
  store i32 %value, ptr %p
  call i32 asm sideeffect "ecall", "={x10},{x17},0,{x11},{x12},~{memory}"(
      i32 64, i32 1, ptr %p, i32 4) ; write
  ret void
}

; %split has a half in the last argument register, and %aligned skips a word of the stack.
define i64 @outside(i32 %a, i64 %b, i64 %c, i64 %d, i64 %split, i64 %aligned) {
  %r = sub i64 %split, %aligned
  ret i64 %r
}

define ptr @memset(ptr %start, i8 %byte, i32 %size) {
  br label %next
next:
  %left = phi i32 [%size, %0], [%i, %next]
  %i = sub i32 %left, 1
  %p = getelementptr i8, ptr %start, i32 %i
  store i8 %byte, ptr %p
  %more = icmp ne i32 %i, 0
  br i1 %more, label %next, label %done
done:
  ret ptr %start
}
