// The tests add to this file.
