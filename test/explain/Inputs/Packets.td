// Two slots, a memory port, and a multiplier that takes both slots.
include "Schedule.inc"

def Slot0 : FuncUnit;
def Slot1 : FuncUnit;
def Port : FuncUnit;
def Pair : FuncUnit;
def : ComboFuncUnits<[ComboFuncData<Pair, [Slot0, Slot1]>]>;

def Arith : InstrItinClass;
def Load : InstrItinClass;
def Multiply : InstrItinClass;
def ADD : Timed<Arith>;
def LD : Timed<Load>;
def MUL : Timed<Multiply>;

def Narrow : ProcessorItineraries<[Slot0], [], [InstrItinData<Arith, [InstrStage<1, [Slot0]>]>]>;
def Wide : ProcessorItineraries<[Slot0, Slot1, Port, Pair], [], [
  InstrItinData<Arith, [InstrStage<1, [Slot0, Slot1]>]>,
  InstrItinData<Load, [InstrStage<1, [Slot0], 0>, InstrStage<2, [Port]>]>,
  InstrItinData<Multiply, [InstrStage<1, [Pair]>]>]>;
def : Processor<"narrow", Narrow, []>;
def : Processor<"wide", Wide, []>;
def : ProcessorModel<"plain", NoSchedModel, []>;
