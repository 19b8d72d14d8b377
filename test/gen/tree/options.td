// RUN: %same-both -gen-opt-parser-defs %s | FileCheck %s
// RUN: %same -gen-opt-parser-defs -DMARSHAL %s | FileCheck %s --check-prefix=MARSHAL
// RUN: not %ctblgen -gen-opt-parser-defs -DMARSHAL --frontend=json --llvm-tblgen=%bare-llvm-tblgen %s 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: not %ctblgen -gen-opt-parser-defs -DTWICE %s 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not %ctblgen -gen-opt-parser-defs -DSHORT %s 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: %ctblgen -gen-opt-parser-defs --stable %s -o %t.before
// RUN: %ctblgen -gen-opt-parser-defs --stable -DUNRELATED %s | diff - %t.before
include "llvm/Option/OptParser.td"

#ifdef UNRELATED
def;
#endif

def Quiet : OptionFlag;
def Expert : OptionVisibility;
def Output : OptionGroup<"output">, Flags<[Quiet]>, HelpText<"Where it \"goes\"">;

// A longer name comes before its beginning, and case only breaks ties.
// CHECK: OPTION({{.*}}-Fast{{.*}}, Fast, Flag
// CHECK: OPTION({{.*}}-fast{{.*}}, fast, Flag, Output, INVALID, nullptr, HelpHidden | Quiet,
// CHECK: OPTION({{.*}}-f{{.*}}, f, Joined
// CHECK: OPTION({{.*}}-g{{.*}}, f, "a\0b\0"
def f : Joined<["-"], "f">, MetaVarName<"<x>">, Values<"a,b">;
def fast : Flag<["-", "--"], "fast">, Group<Output>, Flags<[HelpHidden]>;
def Fast : Flag<["-"], "Fast">, Visibility<[Expert]>;
def : Flag<["-"], "g">, Alias<f>, AliasArgs<["a", "b"]>;
def pair : MultiArg<["/"], "pair", 2>, ValuesCode<[{ const char *VALUES_CODE = "x"; }]>;
// These two tie.
def tie1 : Flag<["-"], "tie">;
def tie2 : Flag<["-", "/"], "tie">;
#ifdef SINCE_19
def help : Flag<["-"], "help">, HelpText<"Help">, HelpTextForVariants<[Expert, DefaultVis], "More">;
#endif
#ifdef SINCE_22
def Run : SubCommand<"run", "Runs it", "tool run">;
def Build : SubCommand<"build", "Builds it">;
def jobs : Separate<["-"], "jobs", [Run, Build]>;
#endif

class Field<string name> : KeyPathAndMacro<"Opts.", name, "TOOL_">;
#ifdef MARSHAL
// MARSHAL: TOOL_OPTION_WITH_MARSHALLING({{.*}}Opts.Mode, Modes::Slow,
// MARSHAL: TOOL_OPTION_WITH_MARSHALLING({{.*}}Opts.Check
// MARSHAL: {"slow",static_cast<unsigned>(Modes::Slow)},{"quick",static_cast<unsigned>(Modes::Quick)},};
// DUMP: error: -gen-opt-parser-defs needs to know whether 'check' or 'mode' was defined first
def mode : Joined<["-"], "mode=">, Values<"slow,,quick">, NormalizedValuesScope<"Modes">,
           NormalizedValues<["Slow", "Quick"]>, MarshallingInfoEnum<Field<"Mode">, "Slow">;
def check : Flag<["-"], "check">, MarshallingInfoFlag<Field<"Check">>, ImpliedByAnyOf<["Opts.Mode"]>;
#endif
#ifdef TWICE
// TWICE: error: the options {{.*}} have the same spelling and kind
def again : Joined<["-"], "f">;
#endif
#ifdef SHORT
// SHORT: :[[@LINE+1]]:{{.*}} error: 'level' has no entry in NormalizedValues for "high"
def level : Joined<["-"], "level=">, Values<"low,high">, NormalizedValues<["Low"]>,
            MarshallingInfoEnum<Field<"Level">, "Low">;
#endif
