// Loads a back end and drives it with nothing but LLVM's C API. It knows nothing about MiniRV, and
// serves LLVM's own targets as well.
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Object.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: plugin-client PLUGIN TRIPLE CPU FEATURES ACTION FILE\n"
    "  assembly     compiles the LLVM IR in FILE to assembly\n"
    "  object       compiles it to an object\n"
    "  disassemble  prints the instructions in the .text section of the object FILE\n"
    "The result goes to standard output.\n";

typedef struct {
  const char *triple;   // Chooses the target.
  const char *cpu;      // As for -mcpu; may be empty.
  const char *features; // As for -mattr; may be empty.
} Machine;

static _Noreturn void fail(const char *subject, const char *reason) {
  fprintf(stderr, "plugin-client: %s: %s\n", subject, reason);
  exit(1);
}

static LLVMMemoryBufferRef read_file(const char *path) {
  LLVMMemoryBufferRef contents;
  char *error;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &contents, &error))
    fail(path, error);
  return contents;
}

static void compile(Machine machine, const char *path, LLVMCodeGenFileType type) {
  char *error;
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(machine.triple, &target, &error))
    fail(machine.triple, error);
  LLVMTargetMachineRef generator =
      LLVMCreateTargetMachine(target, machine.triple, machine.cpu, machine.features,
                              LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);

  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef source = read_file(path);
  LLVMModuleRef module;
  if (LLVMParseIRInContext2(context, source, &module, &error) ||
      LLVMVerifyModule(module, LLVMReturnStatusAction, &error))
    fail(path, error);
  LLVMDisposeMessage(error);
  LLVMSetTarget(module, machine.triple);

  LLVMMemoryBufferRef result;
  if (LLVMTargetMachineEmitToMemoryBuffer(generator, module, type, &error, &result))
    fail(path, error);
  fwrite(LLVMGetBufferStart(result), 1, LLVMGetBufferSize(result), stdout);

  LLVMDisposeMemoryBuffer(result);
  LLVMDisposeModule(module);
  LLVMDisposeMemoryBuffer(source);
  LLVMContextDispose(context);
  LLVMDisposeTargetMachine(generator);
}

static void print_instructions(LLVMDisasmContextRef decoder, uint8_t *bytes, uint64_t size) {
  for (uint64_t at = 0; at < size;) {
    char text[256];
    size_t length = LLVMDisasmInstruction(decoder, bytes + at, size - at, at, text, sizeof text);
    if (length == 0) {
      snprintf(text, sizeof text, "offset %" PRIu64, at);
      fail(text, "not an instruction of this processor");
    }
    puts(text);
    at += length;
  }
}

static void disassemble(Machine machine, const char *path) {
  LLVMDisasmContextRef decoder = LLVMCreateDisasmCPUFeatures(machine.triple, machine.cpu,
                                                             machine.features, NULL, 0, NULL, NULL);
  if (!decoder)
    fail(machine.triple, "there is no disassembler for this triple");

  char *error;
  LLVMMemoryBufferRef contents = read_file(path);
  LLVMBinaryRef object = LLVMCreateBinary(contents, NULL, &error);
  if (!object)
    fail(path, error);
  LLVMBinaryType type = LLVMBinaryGetType(object);
  if (type < LLVMBinaryTypeELF32L || type > LLVMBinaryTypeELF64B)
    fail(path, "not an ELF object");

  LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(object);
  for (; section && !LLVMObjectFileIsSectionIteratorAtEnd(object, section);
       LLVMMoveToNextSection(section)) {
    const char *name = LLVMGetSectionName(section);
    if (name && strcmp(name, ".text") == 0)
      print_instructions(decoder, (uint8_t *)LLVMGetSectionContents(section),
                         LLVMGetSectionSize(section));
  }

  LLVMDisposeSectionIterator(section);
  LLVMDisposeBinary(object);
  LLVMDisposeMemoryBuffer(contents);
  LLVMDisasmDispose(decoder);
}

int main(int argc, char **argv) {
  if (argc != 7) {
    fputs(usage, stderr);
    return 1;
  }
  const char *plugin = argv[1], *action = argv[5], *path = argv[6];
  Machine machine = {argv[2], argv[3], argv[4]};

  // A plugin registers itself as it is loaded. The targets inside libLLVM wait to be asked.
  if (LLVMLoadLibraryPermanently(plugin))
    fail(plugin, "cannot load it");
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
  LLVMInitializeAllDisassemblers();

  if (strcmp(action, "assembly") == 0)
    compile(machine, path, LLVMAssemblyFile);
  else if (strcmp(action, "object") == 0)
    compile(machine, path, LLVMObjectFile);
  else if (strcmp(action, "disassemble") == 0)
    disassemble(machine, path);
  else
    fail(action, "no such action");
  if (fflush(stdout) != 0 || ferror(stdout))
    fail("standard output", "cannot write it");
  return 0;
}
