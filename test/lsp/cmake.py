# RUN: %session
# ctblgen_add_tables lists its description for the server, beside those of LLVM's tablegen().
import subprocess

from session import CTBLGEN, INCLUDE_DIRS, INSTRS, OPTIONS, ROOT, WORKSPACE, Session, has, same

MACROS = " ".join(option for option in OPTIONS if option.startswith("-D"))
# CMake cannot build in a folder with a '#', but a build folder may be linked into the workspace.
SOURCE = WORKSPACE.parent / "the source"
WORKSPACE.rename(SOURCE)
WORKSPACE.symlink_to(SOURCE)
(SOURCE / "CMakeLists.txt").write_text(f"""
cmake_minimum_required(VERSION 3.21)
project(Toy NONE)
add_executable(ctblgen::ctblgen IMPORTED)
set_target_properties(ctblgen::ctblgen PROPERTIES IMPORTED_LOCATION "{CTBLGEN}")
include("{ROOT}/utils/cmake/ctblgenTables.cmake")
ctblgen_add_tables(Tables INPUT Toy/Toy.td OUTPUTS Toy.inc -gen-subtarget
  INCLUDE_DIRS "{'" "'.join(INCLUDE_DIRS)}" OPTIONS {MACROS} -D EXTRA --frontend=json)
if(WITH_LLVM)
  # What LLVM's TableGen.cmake and its tablegen() do.
  function(tablegen)
  endfunction()
  file(WRITE ${{CMAKE_BINARY_DIR}}/tablegen_compile_commands.yml
       "--- !FileInfo:\\n  filepath: L.td\\n")
endif()
""")


def configure(*options):
    subprocess.check_call(["cmake", "-S", SOURCE, "-B", SOURCE / "build", "-GNinja", *options])
    return (SOURCE / "build/tablegen_compile_commands.yml").read_text()


listing = configure()
same(listing.count("filepath"), 1)
same(configure(), listing)
same(configure("-DWITH_LLVM=ON"), "--- !FileInfo:\n  filepath: L.td\n" + listing)

with Session() as session:
    session.open(INSTRS, INSTRS.read_text() + "#ifdef EXTRA\ndef Extra : Flavour<or>;\n#endif\n")
    same(session.checked(INSTRS), [])
    has(session.hover(INSTRS, "def |Extra"), "node = or")
