include "Speck.td"
include "Extra.td"
