// The pipeline of mini-dual. -gen-subtarget makes the scheduler's tables from it, and
// -gen-dfa-packetizer an automaton that tells whether one more instruction fits a packet.

// Every instruction belongs to one of these classes.
def IIAlu : InstrItinClass;
def IIShift : InstrItinClass;
def IIMul : InstrItinClass;
def IIDiv : InstrItinClass;
def IILoad : InstrItinClass;
def IIStore : InstrItinClass;
def IIControl : InstrItinClass;

// There are two pipes. Only the first shifts, only the second multiplies, and they share one port
// to memory.
def Pipe0 : FuncUnit;
def Pipe1 : FuncUnit;
def MemoryPort : FuncUnit;

// A stage takes any one of its units for some cycles. A third argument of 0 starts the next stage
// in the same cycle, so a memory access takes a pipe and the port at once.
defvar AnyPipe = [InstrStage<1, [Pipe0, Pipe1]>];
defvar PipeAndPort = [InstrStage<1, [Pipe0, Pipe1], 0>, InstrStage<1, [MemoryPort]>];

// The numbers are the cycles in which each operand is written or read, results first.
def DualItineraries : ProcessorItineraries<[Pipe0, Pipe1, MemoryPort], [], [
  InstrItinData<IIAlu, AnyPipe, [1, 1, 1]>,
  InstrItinData<IIShift, [InstrStage<1, [Pipe0]>], [1, 1, 1]>,
  InstrItinData<IIMul, [InstrStage<1, [Pipe1]>], [3, 1, 1]>,
  InstrItinData<IIDiv, [InstrStage<16, [Pipe1]>], [16, 1, 1]>,
  InstrItinData<IILoad, PipeAndPort, [2, 1]>,
  InstrItinData<IIStore, PipeAndPort, [1, 1]>,
  InstrItinData<IIControl, AnyPipe>
]>;

def DualModel : SchedMachineModel {
  let IssueWidth = 2;
  let MicroOpBufferSize = 0; // In order.
  let LoadLatency = 2;
  let Itineraries = DualItineraries;
  let CompleteModel = false; // LLVM's own pseudo-instructions have no itinerary.
}
