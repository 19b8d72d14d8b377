// A target without banks gets empty tables, until the file has to map each class to a bank.
// RUN: %if until-19 %{ %same -gen-register-bank %s | FileCheck %s %}
// RUN: %if since-20 %{ not %ctblgen -gen-register-bank %s 2>&1 | FileCheck %s --check-prefix=ERROR %}
include "Registers.inc"

def GPR : Class<32, AllR>;

// CHECK:      InvalidRegBankID = ~0u,
// CHECK-NEXT: NumRegisterBanks,
// ERROR: error: the target has no def of class RegisterBank
