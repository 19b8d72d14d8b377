// Drives LLVM's DFAPacketizer with td/Vliw4's tables over every short sequence of instructions, and
// compares it with a search that knows only the machine as it is restated here.
#include "llvm/CodeGen/DFAPacketizer.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCInstrItineraries.h"

using namespace llvm;

#define GET_REGINFO_ENUM
#include "Vliw4GenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_MC_DESC
#include "Vliw4GenInstrInfo.inc"
#define GET_SUBTARGETINFO_ENUM
#define GET_SUBTARGETINFO_MC_DESC
#define GET_SUBTARGETINFO_HEADER
#define GET_SUBTARGETINFO_CTOR
#include "Vliw4GenSubtargetInfo.inc"

#include "Vliw4GenDFAPacketizer.inc"

namespace {

// A combo unit has a bit of its own, which is taken along with those of its parts.
enum : unsigned { S0 = 1, S1 = 2, S2 = 4, S3 = 8, Port = 16, Low = 32, High = 64 };

struct Kind {
  unsigned Opcode;
  std::vector<unsigned> Choices; // Each set of units that it can run on.
};

struct Subtarget : Vliw4GenSubtargetInfo {
  explicit Subtarget(StringRef CPU) : Vliw4GenSubtargetInfo(Triple(), CPU, CPU, "") {}
  const TargetRegisterInfo *getRegisterInfo() const override { return nullptr; }
};

bool canAssign(ArrayRef<const Kind *> Sequence, unsigned Taken = 0) {
  return Sequence.empty() || any_of(Sequence.front()->Choices, [&](unsigned Units) {
           return !(Units & Taken) && canAssign(Sequence.drop_front(), Taken | Units);
         });
}

bool accepts(DFAPacketizer &Packet, const MCInstrInfo &Info, ArrayRef<const Kind *> Sequence) {
  Packet.clearResources();
  for (const Kind *K : Sequence) {
    if (!Packet.canReserveResources(&Info.get(K->Opcode)))
      return false;
    Packet.reserveResources(&Info.get(K->Opcode));
  }
  return true;
}

bool hasValidAssignment(DFAPacketizer &Packet, ArrayRef<const Kind *> Sequence) {
  unsigned Taken = 0;
  for (auto [Index, K] : enumerate(Sequence)) {
    unsigned Units = Packet.getUsedResources(Index);
    if ((Units & Taken) || !is_contained(K->Choices, Units))
      return false;
    Taken |= Units;
  }
  return true;
}

void check(StringRef CPU, const std::vector<Kind> &Kinds) {
  MCInstrInfo Info;
  InitVliw4MCInstrInfo(&Info);
  Subtarget Machine(CPU);
  InstrItineraryData Itineraries = Machine.getInstrItineraryForCPU(CPU);
  std::unique_ptr<DFAPacketizer> Packet(Machine.createDFAPacketizer(&Itineraries));
  Packet->setTrackResources(true);

  unsigned Sequences = 0, Packets = 0, Wrong = 0;
  // A sequence is the digits of a number in a base that has no zero.
  for (size_t Number = 1;; Number++) {
    std::vector<const Kind *> Sequence;
    for (size_t Rest = Number; Rest; Rest = (Rest - 1) / Kinds.size())
      Sequence.push_back(&Kinds[(Rest - 1) % Kinds.size()]);
    if (Sequence.size() > 5)
      break;
    bool Accepted = accepts(*Packet, Info, Sequence);
    Sequences++;
    Packets += Accepted;
    if (Accepted == canAssign(Sequence) && (!Accepted || hasValidAssignment(*Packet, Sequence)))
      continue;
    Wrong++;
    for (const Kind *K : Sequence)
      outs() << Info.getName(K->Opcode) << ' ';
    outs() << (Accepted ? "is accepted wrongly, or with wrong units\n" : "is refused\n");
  }
  outs() << CPU << ": " << Sequences << " sequences, " << Packets << " packets, " << Wrong
         << " wrong\n";
}

} // namespace

int main() {
  check("vliw4", {{Vliw4::ADD, {S0, S1, S2, S3}},
                  {Vliw4::MUL, {S2, S3}},
                  {Vliw4::LD, {S0, S1}},
                  {Vliw4::ST, {S0 | Port, S1 | Port}},
                  {Vliw4::MAC, {Low | S0 | S1, High | S2 | S3}},
                  {Vliw4::JR, {S3}}});
  check("vliw4-lite", {{Vliw4::ADD, {S0, S1, S2}},
                       {Vliw4::MUL, {S2}},
                       {Vliw4::LD, {S0}},
                       {Vliw4::ST, {S0 | Port}},
                       {Vliw4::MAC, {Low | S0 | S1}},
                       {Vliw4::JR, {S3}}});
}
