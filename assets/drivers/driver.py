"""Runs solution.py on each dungeon from stdin. src/check/run/driver.rs has the protocol."""

import builtins
import io
import numbers
import os
import sys
import threading
import traceback
import types

import dungeon_loader as loader

# Later names win, so `Counter` is the class from collections and `pow` is the builtin.
SUPPLIED = """typing string re array datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json builtins""".split()

mode, original, *methods = sys.argv[1:]
keeps_prints = "DUNGEON_PRINTS" in os.environ
requests, replies, errors = os.fdopen(os.dup(0)), sys.stdout, sys.stderr
if mode == "traced":
    import dungeon_tracer as tracer
# A `solution.py` that the file imports is the one beside it, and not our copy.
sys.path[:1] = []
sys.path.append(os.path.dirname(original))


def reply(text):
    errors.flush()
    replies.write("\n@@dungeon " + text + "\n")
    replies.flush()


def print_errors_only(*values, file=None, **options):
    """Formatting a whole table for each room would make a right solution look slow."""
    if file not in (None, sys.stdout):
        builtins.print(*values, file=file, **options)


def explain(error):
    """Prints the traceback without the driver's frames."""
    frames = traceback.extract_tb(error.__traceback__, limit=-6)
    ours = (__file__, loader.__file__, loader.ast.__file__)
    errors.writelines(traceback.format_list([f for f in frames if f.filename not in ours]))
    errors.writelines(traceback.format_exception_only(type(error), error))
    errors.flush()


def open_but_input(file, *more, **options):
    return sys.stdin if file in (0, "/dev/stdin") else open(file, *more, **options)


def load(path):
    """Gives the solution, what shows that it is Python 2 if anything does, and the notes."""
    module = sys.modules["dungeon_solution"] = types.ModuleType("dungeon_solution")
    names = vars(module)
    for form in "from {} import *", "import {}":
        for name in SUPPLIED:
            exec(form.format(name), names)
    names.update(open=open_but_input, __file__=original)
    if not keeps_prints:
        names["print"] = print_errors_only
    with open(path, encoding="utf-8") as file:
        tree = loader.parse(file.read())
    old = loader.python_2_name(tree)
    notes = []
    if old:
        names["xrange"], sys.maxint = range, sys.maxsize
        notes.append("This is Python 2, as " + old + " shows. It was run by Python 3.")
    elif loader.divides_as_python_2(tree):
        old = "a / that must round down"
    if mode == "traced":
        tracer.rewrite(tree, names)
    passed_over = loader.run(tree, names, methods)
    solve, choice = loader.find(tree, names, methods)
    notes += [it.note for it in passed_over[:1]] + choice
    return loader.minding_what_is_missing(solve, passed_over), old, notes


def answer_of_edit(solve, dungeon):
    """Most edits fail, so a failure has to be cheap."""
    try:
        got = solve(dungeon)
    except BaseException:
        return "raised"
    return "answer " + (str(got) if isinstance(got, numbers.Integral) else ascii(got))


def load_edit():
    """Gives the solution in edit.py, or None."""
    sys.setrecursionlimit(3000)
    try:
        return load("edit.py")[0]
    except BaseException:
        return None


def answer(solve, old, dungeon):
    python_2 = "unfit is Python 2 (it has {}), and fails under Python 3 with {}"
    try:
        got = solve(dungeon)
    except loader.Unfit as cause:
        return "unfit " + str(cause)
    except BaseException as error:
        if old and isinstance(error, (NameError, AttributeError, TypeError)):
            return python_2.format(old, ascii(error))
        if loader.was_a_list_in_python_2(error):
            return "unfit takes for a list what is one only in Python 2: " + ascii(error)
        explain(error)
        return "raised"
    if old and isinstance(got, float) and abs(got) != float("inf"):
        return python_2.format(old, "the answer " + ascii(got))
    if isinstance(got, float) and abs(got) != float("inf"):
        print("That is a float. If / made it, use //: only Python 2 rounds / down.", file=errors)
    return "answer " + (str(got) if isinstance(got, numbers.Integral) else ascii(got))


def serve():
    reply("started")
    try:
        solve, old, notes = load(loader.FILE)
    except loader.Unfit as cause:
        return reply("unfit " + str(cause))
    except BaseException as error:
        explain(error)
        os._exit(1)
    for note in notes:
        reply("note " + note)
    reply("ready")
    edit = 0
    for size in requests:
        rows, second = map(int, size.split())
        if rows == 0:
            if second != edit:
                edit, solve = second, load_edit()
            continue
        dungeon = [list(map(int, requests.readline().split())) for _ in range(rows)]
        if mode == "traced":
            tracer.RECORDER.begin()
        reply(answer_of_edit(solve, dungeon) if edit else answer(solve, old, dungeon))


sys.stdin = io.TextIOWrapper(io.BufferedReader(loader.NoInput()))
if keeps_prints:
    sys.stdout.reconfigure(line_buffering=True)
else:
    sys.stdout = open(os.devnull, "w", encoding="utf-8")
sys.setrecursionlimit(100_000)
threading.stack_size(255 << 20)
thread = threading.Thread(target=serve)
thread.start()
thread.join()
