// feature-cycle. Two ways to one feature are not a cycle.
// RUN: %ctblgen -lint %s 2>&1 | FileCheck --implicit-check-not=warning: %s

include "Schedule.inc"
include "GPRPointers.td"

def Base : Flag<"base">;
def Left : Flag<"left", [Base]>;
def Right : Flag<"right", [Base]>;
def Both : Flag<"both", [Left, Right]>;

// CHECK: feature-cycle.td:[[#@LINE+1]]:5: warning: feature 'Loop' implies itself, {{.*}}: Loop -> Loop [-Wfeature-cycle]
def Loop : Flag<"loop"> { let Implies = [Base, Loop]; }
def Outside : Flag<"outside", [Loop]>;
