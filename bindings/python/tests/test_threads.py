"""A long call lets other threads run, and stops at Ctrl-C."""

import signal
import subprocess
import sys

import pytest

from project import LATE

# Each call would take hours. The thread can speak only if the call has let go of the GIL, since
# the interpreter is told not to take it away.
PROGRAM = """
import signal, sys, threading, time
import tavern_engine as te

matchup, hours = te.Matchup.parse(sys.argv[1]), 10**12
field, board, battle = te.Field([matchup.second]), matchup.first, matchup.battle()

def speak():
    began = time.process_time()
    while time.process_time() < began + 0.2:
        time.sleep(0.01)
    print("running", flush=True)

# A shell's background jobs begin with the signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.setswitchinterval(1000)
threading.Thread(target=speak).start()
try:
    {call}
except KeyboardInterrupt:
    # The work must stop too, and not only the wait for it.
    busy = True
    while busy:
        began = time.process_time()
        time.sleep(0.2)
        busy = time.process_time() > began + 0.005
    print("stopped", te.odds("* 2/2\\nvs").win)
"""


@pytest.mark.parametrize(
    "call",
    [
        "te.odds(matchup, battles=hours)",
        "matchup.optimize(battles=hours)",
        "field.odds(board, battles=hours)",
        "field.optimize(board, battles=hours)",
        "battle.odds(battles=hours)",
        "te.batch([matchup] * 1000, battles=hours)",
        "te.batch([te.Matchup([], []), matchup], precision=1e-6)",
        "te.balance(deals=10**9)",
        "te.balance(precision=1e-6)",
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_long_call(call: str) -> None:
    command = [sys.executable, "-c", PROGRAM.format(call=call), LATE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout
            assert program.stdout.readline() == "running\n"
            program.send_signal(signal.SIGINT)
            assert program.stdout.read() == "stopped 1.0\n"
        finally:
            program.kill()
