; A processor or a feature, with what it implies, changes what is selected.
; RUN: %build-plugin
; RUN: %llc < %s                       | FileCheck %s --check-prefixes=CHECK,NO-MUL,NO-DIV,NO-ZBA,OWN
; RUN: %llc < %s -mcpu=mini-mul        | FileCheck %s --check-prefixes=CHECK,MUL,NO-DIV,NO-ZBA
; RUN: %llc < %s -mcpu=mini-m          | FileCheck %s --check-prefixes=CHECK,MUL,DIV,NO-ZBA
; RUN: %llc < %s -mcpu=mini-dual       | FileCheck %s --check-prefixes=CHECK,MUL,DIV,ZBA
; RUN: %llc < %s -mattr=+zba           | FileCheck %s --check-prefixes=CHECK,NO-MUL,NO-DIV,ZBA
; RUN: %llc < %s -mattr=+full          | FileCheck %s --check-prefixes=CHECK,MUL,DIV,ZBA
; RUN: %llc < %s -mattr=+full,-m       | FileCheck %s --check-prefixes=CHECK,MUL,NO-DIV,ZBA
; Turning a feature off also turns off those that imply it.
; RUN: %llc < %s -mattr=+full,-zmmul   | FileCheck %s --check-prefixes=CHECK,NO-MUL,NO-DIV,ZBA

; CHECK-LABEL: product:
; MUL:    mul a0, a0, a1
; NO-MUL: jal __mulsi3
define i32 @product(i32 %a, i32 %b) {
  %r = mul i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: quotient:
; DIV:    div a0, a0, a1
; NO-DIV: jal __divsi3
define i32 @quotient(i32 %a, i32 %b) {
  %r = sdiv i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: element:
; ZBA:    sh2add a0, a1, a0
; NO-ZBA: slli a1, a1, 2
define ptr @element(ptr %p, i32 %i) {
  %r = getelementptr i32, ptr %p, i32 %i
  ret ptr %r
}

; CHECK-LABEL: own_features:
; OWN: remu a0, a0, a1
define i32 @own_features(i32 %a, i32 %b) "target-features"="+m" {
  %r = urem i32 %a, %b
  ret i32 %r
}
