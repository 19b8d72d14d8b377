"""language.py SEED RELEASE: prints a random, well-typed description that mixes classes,
multiclasses, loops, lets and operators, so that the order of evaluation shows in the records."""

import random
import sys

rng = random.Random(int(sys.argv[1]))
recent = int(sys.argv[2]) >= 22
TYPES = ["int", "int", "bit", "string", "bits<4>", "list<int>", "list<string>", "dag", "Node",
         "list<Node>"]
classes = {}  # name: (parameters, fields), each a list of (name, type) or (name, type, has default)
multiclasses = {}
nodes = ["n0", "n1", "n2"]
counter = 0


def fresh(prefix):
    global counter
    counter += 1
    return f"{prefix}{counter}"


def arguments(parameters, scope, depth):
    given, named = [], False
    for name, kind, optional in parameters:
        if optional and rng.random() < 0.5:
            named = True
        else:
            given.append((f"{name} = " if named else "") + value(kind, scope, depth))
    return "<" + ", ".join(given) + ">"


def literal(kind):
    return rng.choice({
        "int": ["0", "1", "2", "7", "-1", "0x1f"],
        "bit": ["!eq(0, 0)", "!ne(0, 0)"],
        "string": ['"a"', '"bc"', '""', '"n1"', "[{code}]"],
        "bits<4>": ["0b0101", "0b1110", "{1, 0, 0, 1}"],
        "list<int>": ["[1, 2, 3]", "[0]", "[]<int>"],
        "list<string>": ['["x", "y"]', "[]<string>"],
        "dag": ["(n0)", "(n0 1:$a, n1)", "(n0 $b, (n2 3))"],
        "Node": [f"!cast<Node>({name})" for name in nodes],
        "list<Node>": ["[n0, n1]<Node>", "[]<Node>"],
    }[kind])


def value(kind, scope, depth):
    known = [name for name, other in scope if other == kind]
    if depth <= 0 or rng.random() < 0.15:
        return rng.choice(known) if known and rng.random() < 0.85 else literal(kind)

    def sub(other, *extra):
        return value(other, scope + list(extra), depth - 1)

    x, y = fresh("x"), fresh("y")
    holders = [(name, field) for name, (_, fields) in classes.items()
               for field, other in fields if other == kind]

    def through_instance():
        name, field = rng.choice(holders)
        return f"{name}{arguments(classes[name][0], scope, depth - 1)}.{field}"

    choices = [
        lambda: f"!if({sub('bit')}, {sub(kind)}, {sub(kind)})",
        lambda: f"!cond({sub('bit')}: {sub(kind)}, true: {sub(kind)})",
    ] + [through_instance] * (3 if holders else 0) + {
        "int": [
            lambda: f"!{rng.choice(['add', 'mul', 'and', 'or', 'xor'])}"
                    f"({sub('int')}, {sub('bit')}, {sub('bits<4>')})",
            lambda: f"!sub({sub('int')}, {sub('int')})",
            lambda: f"!{rng.choice(['shl', 'sra', 'srl'])}({sub('int')}, 2)",
            lambda: f"!size({sub(rng.choice(['string', 'list<int>', 'dag']))})",
            lambda: f"!foldl({sub('int')}, {sub('list<int>')}, {x}, {y}, "
                    f"!add({x}, {sub('int', (x, 'int'), (y, 'int'))}))",
            lambda: f"!find({sub('string')}, \"c\")",
            lambda: f"!head([{sub('int')}] # {sub('list<int>')})",
            lambda: f"!cast<int>([{sub('int')}, {sub('int')}][{rng.randrange(2)}])",
            lambda: f"!isa<Leaf>({sub('Node')})",
            lambda: f"!exists<Node>({sub('string')})",
            lambda: f"{sub('Node')}.weight",
        ],
        "bit": [
            lambda: f"!{rng.choice(['eq', 'ne', 'lt', 'ge'])}({sub('int')}, {sub('int')})",
            lambda: f"!{rng.choice(['eq', 'le', 'gt'])}({sub('string')}, {sub('string')})",
            lambda: f"!eq({sub('Node')}, {sub('Node')})",
            lambda: f"!cast<bit>(!empty({sub('list<Node>')}))",
        ],
        "string": [
            lambda: f"!strconcat({sub('string')}, {sub('string')}, {sub('string')})",
            lambda: f"{sub('string')} # {sub('int')}",
            lambda: f"!cast<string>({sub('Node')})",
            lambda: f"!subst(\"a\", {sub('string')}, !strconcat(\"a\", {sub('string')}))",
            lambda: f"!interleave({sub(rng.choice(['list<int>', 'list<string>']))}, \"-\")",
            lambda: f"!toupper(!substr({sub('string')} # \"zz\", 1, 3))",
            lambda: f"!repr({sub(rng.choice(['dag', 'bits<4>', 'list<Node>']))})",
        ],
        "bits<4>": [
            lambda: f"{{{sub('bit')}, {sub('bits<4>')}{{0, 3}}, {sub('bit')}}}",
            lambda: f"{sub('bits<4>')}{{0-3}}",
            lambda: f"!cast<bits<4>>(!and({sub('int')}, 15))",
        ],
        "list<int>": [
            lambda: f"[{sub('int')}, {sub('int')}]",
            lambda: f"!listconcat({sub(kind)}, {sub(kind)})",
            lambda: f"!foreach({x}, {sub('list<Node>')}, {sub('int', (x, 'Node'))})",
            lambda: f"!filter({x}, {sub(kind)}, {sub('bit', (x, 'int'))})",
            lambda: f"!range(!and({sub('int')}, 3))",
            lambda: f"!listremove({sub(kind)}, {sub(kind)})",
            lambda: f"!listsplat({sub('int')}, 2)",
            lambda: f"!listconcat([5, 6, 7], {sub(kind)})[2...1, 0]",
        ] + [lambda: f"!listflatten([{sub(kind)}, {sub(kind)}])"] * recent,
        "list<string>": [
            lambda: f"!foreach({x}, {sub('list<int>')}, {sub('string', (x, 'int'))})",
            lambda: f"!tail([{sub('string')}] # {sub(kind)})",
        ],
        "dag": [
            lambda: f"(n0 ?, {sub(rng.choice(TYPES))}:$v, {sub(rng.choice(TYPES))})",
            lambda: f"!con({sub(kind)}, (n0:$top {sub('int')}))",
            lambda: f"!dag(n0, [{sub('Node')}], [{sub('string')}])",
            lambda: f"!setdagarg((n0 1, 2), 1, {sub('string')})",
        ],
        "Node": [
            lambda: f"!cast<Node>(Leaf<{sub('int')}>)",
            lambda: f"!cast<Node>(\"n\" # !and({sub('int')}, 1))",
        ],
        "list<Node>": [
            lambda: f"[{sub('Node')}]<Node>",
            lambda: f"!foreach({x}, {sub('list<int>')}, !cast<Node>(Leaf<{x}>))",
        ],
    }[kind]
    return rng.choice(choices)()


def declare_parameters(scope):
    parameters, words, optional = [], [], False
    for _ in range(rng.randint(1, 3)):
        name, kind = fresh("p"), rng.choice(TYPES)
        optional |= rng.random() < 0.3
        preset = value(kind, scope, 1)
        # These operators never count as a default.
        has_default = optional and not any(op in preset for op in ("!foldl", "!isa", "!exists"))
        words.append(f"{kind} {name}" + (f" = {preset}" if has_default else ""))
        parameters.append((name, kind, has_default))
        scope.append((name, kind))
    return parameters, "<" + ", ".join(words) + ">"


def contents(scope, most_fields):
    """The base and body of a class or def, and its fields."""
    text, fields = "", []
    if classes and rng.random() < 0.8:
        base = rng.choice(list(classes))
        text, fields = f" : {base}{arguments(classes[base][0], scope, 2)}", list(classes[base][1])
    body = []
    if fields and rng.random() < 0.5:
        # A field sees only earlier ones, so that none leads back to itself.
        index = rng.randrange(len(fields))
        name, kind = fields[index]
        new = value(kind, scope + fields[:index], 2)
        body.append(f"let {name}{'{3-0}' if kind == 'bits<4>' else ''} = {new};")
    for _ in range(rng.randint(0, most_fields)):
        name, kind = fresh("f"), rng.choice(TYPES)
        body.append(f"{kind} {name} = {value(kind, scope + fields, 3)};")
        fields.append((name, kind))
    return text + " {\n" + "".join(f"  {line}\n" for line in body) + "}", fields


def statement(scope, suffix, depth):
    pick = rng.randrange(7 if depth else 3)
    name = f'"{fresh("d")}"{suffix}' if rng.random() < 0.7 else ""
    if pick == 2 and multiclasses:
        chosen = rng.choice(list(multiclasses))
        return f"defm {name} : {chosen}{arguments(multiclasses[chosen], scope, 2)};"
    if pick == 3:
        i = fresh("i")
        items = rng.choice(["0-1", f"!range(!size({value('list<int>', scope, 1)}))"])
        inner = statement(scope + [(i, "int")], f'{suffix} # "_" # {i}', depth - 1)
        return f"foreach {i} = {items} in {{\n{inner}\n}}"
    if pick == 4:
        first, second = (statement(scope, suffix, depth - 1) for _ in range(2))
        return f"if {value('bit', scope, 1)} then {{\n{first}\n}} else {{\n{second}\n}}"
    if pick == 5:
        variable, kind = fresh("v"), rng.choice(TYPES)
        first = f"defvar {variable} = {value(kind, scope, 2)};"
        return first + "\n" + statement(scope + [(variable, kind)], suffix, depth - 1)
    if pick == 6:
        return f"let weight = {value('int', scope, 2)} in def {name} : Node;"
    return f"def {name}{contents(scope, 1)[0]}"


print("class Node { int weight = 1; }\nclass Leaf<int n> : Node { let weight = n; }")
print("def n0 : Node;\ndef n1 : Leaf<4>;\ndef n2 : Node;")
for _ in range(4):
    name, scope = fresh("C"), []
    parameters, head = declare_parameters(scope)
    text, fields = contents(scope, 3)
    print(f"class {name}{head}{text}")
    classes[name] = (parameters, fields)
for _ in range(3):
    name, scope = fresh("M"), []
    parameters, head = declare_parameters(scope)
    print(f"multiclass {name}{head} {{")
    print("\n".join(statement(scope, "", 2) for _ in range(2)) + "\n}")
    multiclasses[name] = parameters
for _ in range(6):
    print(statement([], "", 2))
