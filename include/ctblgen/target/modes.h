// Hardware modes, and the defs that choose an object by mode: ValueTypeByHwMode, RegInfoByHwMode,
// SubRegRangeByHwMode, RegClassByHwMode, EncodingByHwMode and any other HwModeSelect.
#pragma once

#include "ctblgen/support/map.h"
#include "ctblgen/target/target.h"

// Mode numbers are below MODE_LIMIT, so a set of modes fits in one 64-bit word.
enum { DEFAULT_MODE = 0, MODE_LIMIT = 33 };

typedef struct Mode {
  const Record *record;  // The HwMode. NULL for the default mode.
  const char *name;      // "DefaultMode" for the default mode.
  RecordList predicates; // What must hold for the mode to apply.
  const char *features;  // The feature string, in releases whose modes have one; otherwise "".
} Mode;

typedef struct ModeChoice {
  uint32_t mode;
  const Record *object;
} ModeChoice;

// A def of class HwModeSelect. No mode occurs twice in it.
typedef struct ModeSelect {
  const Record *record;
  const ModeChoice *items;   // In rising order of mode, so a default comes first.
  const ModeChoice *written; // The same choices in the order of the def's lists.
  uint32_t count;
} ModeSelect;

typedef struct Modes {
  const Mode *items;       // Indexed by number: the default mode, then the others by name.
  uint32_t count;          // At least 1.
  Vec(ModeSelect) selects; // Sorted by name.
  Map by_record;           // From a def of class HwModeSelect to its ModeSelect.
} Modes;

const Modes *target_modes(Target *target);

// The choices of a def, or NULL if `record` is NULL or not of class HwModeSelect.
const ModeSelect *mode_select_find(const Modes *modes, const Record *record);
// The object for a mode, else the default mode's, else NULL.
const Record *mode_select_get(const ModeSelect *select, uint32_t mode);
