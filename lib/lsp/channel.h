// Messages as the Language Server Protocol frames them: "Content-Length: N", a blank line, and N
// bytes of JSON. The server uses the same framing to talk to its analyses.
#pragma once

#include "ctblgen/support/json.h"

typedef struct Channel {
  int input, output; // File descriptors.
  Out received;      // It needs an arena.
  size_t taken;      // How much of `received` has been dealt with.
} Channel;

// Reads once, which blocks unless input is waiting. Returns false at the end of the input.
bool channel_fill(Channel *channel);
// Takes the next message if all of it has arrived. `*message` is NULL if it is not JSON. Bytes that
// belong to no message are passed over.
bool channel_take(Channel *channel, Arena *arena, const Json **message);

// A JSON-RPC message that is being written. Its outer object is open.
typedef struct Outgoing {
  Out text;
  JsonWriter *json;
} Outgoing;

Outgoing *outgoing_begin(Arena *arena);
// Closes the message and writes it. If the other side has gone, reading will show that.
void channel_send(const Channel *channel, Outgoing *message);
