// With no section asked for, these files hold nothing that C cannot take.
#include "SpeckGenInstrInfo.inc"
#include "SpeckGenSubtargetInfo.inc"

int main(void) {
  return 0;
}
