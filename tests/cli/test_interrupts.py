import subprocess
import sys

import pytest

# In a process of its own, as the fault is a crash.
INTERRUPTED_OFTEN = """
import signal, zeolit
from zeolit.cli.interrupts import defer_interrupts
from zeolit.descriptors.topology import Topology

signal.signal(signal.SIGINT, signal.default_int_handler)
defer_interrupts()
signal.signal(signal.SIGALRM, signal.getsignal(signal.SIGINT))
Topology.of(framework := zeolit.read("MFI"))
caught = 0
for trial in range(200):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001 + trial * 1e-4)
        for _ in range(1000):
            Topology.of(framework)
    except KeyboardInterrupt:
        caught += 1
print(caught)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_an_interrupt_during_a_kernel_is_a_plain_keyboard_interrupt():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_OFTEN], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 150  # Python drops one that comes during a finaliser.
