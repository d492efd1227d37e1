"""Runs solution.py on each dungeon from standard input. docs/check.md has the protocol."""

import builtins
import io
import numbers
import os
import sys
import threading
import traceback
import types

# Later names win, so `Counter` is the class from collections and `pow` is the builtin.
SUPPLIED = """typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json builtins""".split()

requests, replies, errors = sys.stdin, sys.stdout, sys.stderr


def reply(text):
    errors.flush()
    replies.write("\n@@dungeon " + text + "\n")
    replies.flush()


def print_errors_only(*values, file=None, **options):
    """Formatting a whole table for each room would make a right solution look slow."""
    if file not in (None, sys.stdout):
        builtins.print(*values, file=file, **options)


def explain(error):
    """Prints the traceback without this file's frames."""
    frames = traceback.extract_tb(error.__traceback__, limit=-6)
    errors.writelines(traceback.format_list([f for f in frames if f.filename != __file__]))
    errors.writelines(traceback.format_exception_only(type(error), error))
    errors.flush()


def load():
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    for form in "from {} import *", "import {}":
        for name in SUPPLIED:
            exec(form.format(name), names)
    names["print"] = print_errors_only
    with open("solution.py", encoding="utf-8") as file:
        exec(compile(file.read(), "solution.py", "exec"), names)
    if not hasattr(names.get("Solution"), "calculateMinimumHP"):
        raise SystemExit("there is no class Solution with a method calculateMinimumHP")
    return module.Solution


def serve():
    try:
        solution = load()
    except BaseException as error:
        explain(error)
        os._exit(1)
    reply("ready")
    for size in requests:
        rows = int(size.split()[0])
        dungeon = [list(map(int, requests.readline().split())) for _ in range(rows)]
        try:
            answer = solution().calculateMinimumHP(dungeon)
            shown = str(answer) if isinstance(answer, numbers.Integral) else ascii(answer)
        except BaseException as error:
            explain(error)
            reply("raised")
        else:
            reply("answer " + shown)


sys.stdin, sys.stdout = io.StringIO(), open(os.devnull, "w", encoding="utf-8")
sys.setrecursionlimit(100_000)
threading.stack_size(255 << 20)
thread = threading.Thread(target=serve)
thread.start()
thread.join()
