// The parts of the JSON reader: loading a dump, and recovering what it leaves out.
#pragma once

#include "ctblgen/read/json.h"

typedef Vec(Record *) LoadedDefs;

// Adds a dump to records that are still being built, and returns its defs. Stops if it is faulty.
LoadedDefs dump_load(Arena *arena, Records *records, Sources *sources, const Dump *dump);

// A run of llvm-tblgen that tells the place of each def.
Child places_probe_start(const JsonRoute *route, const char *folder);
// Waits for it and gives the defs their places.
void places_probe_apply(const JsonRoute *route, const Child *probe, Records *records);

// A run of llvm-tblgen that lists records as it creates them.
Child order_probe_start(const JsonRoute *route, const char *folder);
// Waits for it and renumbers the defs. Returns whether they now have RECORDS_ORDER.
bool order_probe_apply(const JsonRoute *route, const Child *probe, LoadedDefs defs);
