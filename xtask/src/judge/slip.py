"""Puts one slip of convention into a sound program.

    slip.py probe SLIP COMMAND...
    slip.py stream SLIP COMMAND... MATERIAL --board WxH     for three different men
"""

import subprocess
import sys
from itertools import product


def probe(slip: str, command: list[str]) -> None:
    sound = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert sound.stdin and sound.stdout
    for fen in sys.stdin:
        print(fen, end="", file=sound.stdin, flush=True)
        result, *distance = sound.stdout.readline().split()
        if slip == "whites-point-of-view" and " b " in fen:
            result = {"win": "loss", "draw": "draw", "loss": "win"}[result]
        print(result, *(miscounted(slip, int(plies)) for plies in distance), flush=True)


def stream(slip: str, command: list[str]) -> None:
    right = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    width, height = map(int, command[-1].split("x"))
    area = width * height
    wrong = bytearray()
    for side, first, second, third in product(range(2), *[range(area)] * 3):
        if slip == "sides-in-another-order":
            side = 1 - side
        if slip == "men-in-another-order":
            second, third = third, second
        code = right[((side * area + first) * area + second) * area + third]
        wrong.append(2 + miscounted(slip, code - 2) if code > 1 else max(code, slip == "invalid-as-draw"))
    sys.stdout.buffer.write(wrong)


def miscounted(slip: str, plies: int) -> int:
    return {"moves-for-plies": (plies + 1) // 2, "off-by-one": plies + 1}.get(slip, plies)


{"probe": probe, "stream": stream}[sys.argv[1]](sys.argv[2], sys.argv[3:])
