// In this release the generic pseudos need no register class for their pointers.
