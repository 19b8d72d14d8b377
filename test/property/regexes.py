"""regexes.py SEED OPERATOR CTBLGEN... -- LLVM-TBLGEN...: random regular expressions, valid or not,
must mean the same to both tools. OPERATOR is instregex, or match, which also tries !instances."""

import random
import re
import subprocess
import sys

split = sys.argv.index("--")
ours, theirs = sys.argv[3:split], sys.argv[split + 1:]
random.seed(int(sys.argv[1]))

SETS = ["[ab]", "[^a]", "[a-c]", "[]a]", "[a-]", "[[:digit:]]", "[^[:alpha:]_]", "[[:punct:]b]",
        "[[.a.]-c]", "[[=b=]]", "[[.underscore.][.one.]]", "[\\w]"]
ATOMS = [*"aaabbbc1_ .", *SETS, "\\w", "\\.", "\\b", "{", "}", "]", "$", "()"]
REPEATS = ["*", "+", "?", "{2}", "{0,1}", "{1,}", "{0,}", "{2,3}", "{0,2}"]
WRONG = ["", "(|a)", "a||b", "a**", "a+?", "^*", "(", "a)", "[a", "[b-a]", "[a-c-e]", "[[:word:]]",
         "a\\", "a{256}", "a{2,1}", "a{1", "a{0}", "{1}", "\\1(a)", "(a\\1)", "[[.no.]]", "[[=-=]]"]


def expression(depth):
    def piece():
        if random.random() < 0.06:
            return "^"
        is_group = depth and random.random() < 0.3
        atom = f"({expression(depth - 1)})" if is_group else random.choice(ATOMS)
        # LLVM loses count of anchors that are written out several times; see docs/limits.md.
        repeats = REPEATS[:3] if re.search(r"[$]|(?<!\[)\^", atom) else REPEATS
        # A digit after a brace would begin a count.
        return atom + ("a" if atom == "{" else random.choice(repeats + [""] * 14))
    return "|".join("".join(piece() for _ in range(random.randint(1, 3)))
                    for _ in range(random.choice([1, 1, 1, 2, 3])))


def pattern():
    kind = random.random()
    if kind < 0.1:
        parts = [["", "^"], ["([ab])", "([ab]+)", "([ab]*)"], ["", "c?", ".*"], ["\\1", "\\1$"]]
        return "".join(map(random.choice, parts))
    if kind < 0.3:
        parts = [expression(1), random.choice(["[[:<:]]", "[[:>:]]"]), expression(1)]
        return "".join(parts[random.randint(0, 1):random.randint(2, 3)])
    return expression(2)


def quoted(text):
    return '"' + text.replace("\\", "\\\\") + '"'


def run(command, action, text):
    return subprocess.run([*command, action], input=text, capture_output=True, text=True)


def compare(action, text, is_valid):
    mine, wanted = run(ours, action, text), run(theirs, action, text)
    if mine.stdout != wanted.stdout or {mine.returncode, wanted.returncode} != {1 - is_valid}:
        pairs = zip(mine.stdout.splitlines(), wanted.stdout.splitlines())
        different = [pair for pair in pairs if pair[0] != pair[1]]
        sys.exit(f"{text[-300:]}\n{mine.stderr}{wanted.stderr}{different[:5]}")


def words(letters, count):
    return sorted({"".join(random.choices(letters, k=random.randint(0, 6))) for _ in range(count)})


def try_match():
    texts = words("aaabbbcw1_ .{]", 40)
    lines = ["class Name;", *(f"def {quoted('n' + text)} : Name;" for text in texts),
             f"defvar texts = [{', '.join(map(quoted, texts))}];"]
    for i in range(300):
        regex = quoted(pattern())
        results = f'!interleave(!foreach(text, texts, !match(text, {regex})), "")'
        lines.append(f"def t{i} {{ string S = {regex} # {results};"
                     f" list<Name> L = !instances<Name>({regex}); }}")
    compare("-print-records", "\n".join(lines), True)
    for wrong in random.sample(WRONG, 8):
        compare("-print-records", f'defvar x = !match("a", {quoted(wrong)});', False)


def try_instregex():
    names = ["I" + word for word in words("aabbc1_", 120)]
    head = ['include "Speck.td"', "def Write : SchedWrite;",
            *(f'def {name} : SpeckInst<"{name}">;' for name in names)]
    patterns = [random.choice(["I", "^I", "Ia", "Ib", "^Ia|^I"]) + pattern() for _ in range(60)]

    def description(chosen):
        return "\n".join(head + [
            f"def M{i} : SchedMachineModel {{ let CompleteModel = 0; }}"
            f' def : ProcessorModel<"p{i}", M{i}, []>;'
            f" let SchedModel = M{i} in {{ def : WriteRes<Write, []>;"
            f" def : InstRW<[Write], (instregex {quoted(regex)})>; }}"
            for i, regex in enumerate(chosen)])

    def first_error():
        log = run(ours, "-gen-subtarget", description(patterns)).stderr
        return re.search(r":(\d+):\d+: error: instregex", log)

    # A pattern that matches no name is an error. Those are found one by one with the faster tool.
    failing = []
    while error := first_error():
        failing.append(patterns.pop(int(error[1]) - len(head) - 1))
    assert len(patterns) > 10
    compare("-gen-subtarget", description(patterns), True)
    for regex in [*failing[:4], "Ia{1}"]:
        compare("-gen-subtarget", description([regex]), False)


try_match() if sys.argv[2] == "match" else try_instregex()
