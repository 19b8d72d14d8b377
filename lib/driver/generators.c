#include "ctblgen/gen/generator.h"

#define GENERATOR(name) extern const Generator name##_generator;
#include "generators.def"
#undef GENERATOR

const Generator *const generators[] = {
#define GENERATOR(name) &name##_generator,
#include "generators.def"
#undef GENERATOR
};

const size_t generator_count = COUNT_OF(generators);
