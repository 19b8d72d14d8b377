; The functions under test that results.py does not generate. It holds what each must return.

@bytes = global [8 x i8] c"\80\FF\01\7F\34\12\CD\AB", align 4
@cells = global [3 x i32] zeroinitializer
@pointer = global ptr @fibonacci

declare i64 @outside(i32, i64, i64, i64, i64, i64)

define i32 @stores(i32 %a) {
  %byte = trunc i32 %a to i8
  %half = trunc i32 %a to i16
  store volatile i32 -1, ptr getelementptr (i8, ptr @cells, i32 4)
  store volatile i8 %byte, ptr getelementptr (i8, ptr @cells, i32 4)
  store volatile i16 %half, ptr getelementptr (i8, ptr @cells, i32 6)
  %r = load volatile i32, ptr getelementptr (i8, ptr @cells, i32 4)
  ret i32 %r
}

define i32 @fibonacci(i32 %n) {
  %small = icmp slt i32 %n, 2
  br i1 %small, label %leaf, label %recurse
leaf:
  ret i32 %n
recurse:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %f1 = call i32 @fibonacci(i32 %n1)
  %self = load ptr, ptr @pointer
  %f2 = call i32 %self(i32 %n2)
  %r = add i32 %f1, %f2
  ret i32 %r
}

define i32 @gcd(i32 %a, i32 %b) {
  br label %again
again:
  %x = phi i32 [%a, %0], [%y, %again]
  %y = phi i32 [%b, %0], [%rest, %again]
  %rest = urem i32 %x, %y
  %done = icmp eq i32 %rest, 0
  br i1 %done, label %end, label %again
end:
  ret i32 %y
}

define i32 @choose(i32 %n) {
  switch i32 %n, label %other [i32 0, label %l0  i32 1, label %l1  i32 2, label %l2
                               i32 3, label %l3  i32 4, label %l4]
l0: ret i32 10
l1: ret i32 21
l2: ret i32 32
l3: ret i32 43
l4: ret i32 54
other: ret i32 -1
}

; The last two arguments come on the stack, and so do those that it passes on.
define i32 @many(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %g, i32 %h, i32 %i, i32 %j) {
  %split = zext i32 %i to i64
  %high = shl i64 %split, 32
  %aligned = zext i32 %j to i64
  %difference = call i64 @outside(i32 0, i64 1, i64 2, i64 3, i64 %high, i64 %aligned)
  %middle = lshr i64 %difference, 16
  %low = trunc i64 %middle to i32
  %ah = sub i32 %a, %h
  %r = add i32 %low, %ah
  ret i32 %r
}

; The frame is larger than an offset can reach.
define i32 @large_frame(i32 %i) {
  %array = alloca [3000 x i32]
  call void @llvm.memset.p0.i32(ptr %array, i8 1, i32 12000, i1 false)
  %last = getelementptr i32, ptr %array, i32 2999
  store volatile i32 7, ptr %last
  %p = getelementptr i32, ptr %array, i32 %i
  %r = load volatile i32, ptr %p
  ret i32 %r
}

; Three words come back through memory.
define [3 x i32] @triple(i32 %a) {
  %r = insertvalue [3 x i32] [i32 1, i32 2, i32 poison], i32 %a, 2
  ret [3 x i32] %r
}

define i32 @third(i32 %a) {
  %all = call [3 x i32] @triple(i32 %a)
  %r = extractvalue [3 x i32] %all, 2
  ret i32 %r
}
