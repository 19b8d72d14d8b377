"""The lit suite, for one LLVM release. utils/test runs it for each release that is installed.

Parameters: build (the build folder) and llvm (the release).

  %ctblgen       ctblgen with the test includes; it never hands work to llvm-tblgen
  %llvm-tblgen   the release's llvm-tblgen with the same includes
  %same          runs both, fails unless they write the same bytes, and prints those
  %same-both     the same, with ctblgen on the JSON route as well
  %includes      those -I options; %include-list has the folders as a CMake list
  %bare-ctblgen, %bare-llvm-tblgen, %llvm-include, %llvm-major, %root, %build, %python

%includes also defines SINCE_N for this release and each before it, for `#ifdef SINCE_21`, and
BEFORE_LLVM_22 where the examples in td/ need it.
The features are llvm-N for the release, since-N and until-N (both of which include N), and
sanitizer for a build that has one.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]

tests = Path(__file__).resolve().parent
root = tests.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
major = lit_config.params.get("llvm", "22")
ctblgen = build / "bin/ctblgen"


def find_llvm(*arguments):
    return subprocess.check_output([root / "utils/find-llvm", *arguments], text=True).strip()


llvm_bin, llvm_include = (f"{find_llvm(major)}/{folder}" for folder in ("bin", "include"))
llvm_tblgen = Path(llvm_bin, "llvm-tblgen")

config.name = f"llvm-{major}"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".td", ".test", ".ll", ".s"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test" / major)
config.available_features.add(f"llvm-{major}")
served = [int(release) for release in find_llvm("--served").split()]
since = [release for release in served if release <= int(major)]
config.available_features.update(f"since-{release}" for release in since)
config.available_features.update(f"until-{release}" for release in served if release >= int(major))
if "-fsanitize" in (build / "CMakeCache.txt").read_text():
    config.available_features.add("sanitizer")

config.environment["PATH"] = os.pathsep.join(
    [llvm_bin, find_llvm("--test-tools"), os.environ["PATH"]]
)
# A sanitizer's usual exit status is 1, which `not` would take for an orderly error.
config.environment["ASAN_OPTIONS"] = "abort_on_error=1"
config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:halt_on_error=1:print_stacktrace=1"
config.environment["TSAN_OPTIONS"] = "abort_on_error=1:halt_on_error=1"

# The intrinsics of LLVM's own targets are nine tenths of the stock records, and make a dump take
# seconds. Empty files stand in for them. A test that needs them puts -I%llvm-include on
# %bare-ctblgen.
slim = build / "test" / "slim"
(slim / "llvm/IR").mkdir(parents=True, exist_ok=True)
for stock in Path(llvm_include, "llvm/IR").glob("Intrinsics?*.td"):
    (slim / "llvm/IR" / stock.name).touch()


def words(*parts):
    return shlex.join(map(str, parts))


include_dirs = [slim, llvm_include, tests / f"Inputs/llvm-{major}", tests / "Inputs", root / "td"]
macros = [f"SINCE_{n}" for n in since] + ([] if 22 in since else ["BEFORE_LLVM_22"])
includes = words(*(f"-I{folder}" for folder in include_dirs), *(f"-D{name}" for name in macros))
same = words(tests / "Inputs/same", ctblgen, llvm_tblgen)
config.substitutions += [
    ("%same-both", f"{same} 'native json' {includes}"),
    ("%same", f"{same} native {includes}"),
    ("%ctblgen", f"{words(ctblgen)} --no-forward {includes}"),
    ("%llvm-tblgen", f"{words(llvm_tblgen)} {includes}"),
    ("%includes", includes),
    ("%include-list", words(";".join(map(str, include_dirs)))),
    ("%bare-ctblgen", words(ctblgen)),
    ("%bare-llvm-tblgen", words(llvm_tblgen)),
    ("%llvm-include", words(llvm_include)),
    ("%llvm-major", major),
    ("%root", words(root)),
    ("%build", words(build)),
    ("%python", words(sys.executable)),
]
