"""CLFRAME_TRACE, on programs that know nothing of it."""

import itertools
import json

from support import EXAMPLES, interpreter, output_of

PROGRAM = """
from support import Rig, fails
rig = Rig()
kernel = rig.kernel("kernel void grow(global int* a) { *a += 1; }")
data = rig.context.buffer_from(b"0000")
for _ in range(20):
    kernel.launch(rig.queue, 1, data)
with fails("CLF_OUT_OF_BOUNDS"):
    rig.queue.read_buffer(data, bytearray(8))
assert rig.read(data, "u1")[0] == ord("0") + 20
print(rig.device.name)
"""


def slices(events, category, name=None):
    found = (e for e in events if e.get("cat") == category and name in (None, e["name"]))
    return sorted(found, key=lambda event: event["ts"])


def test_host_calls_and_device_times_share_a_timeline(tmp_path):
    device = output_of("-c", PROGRAM, CLFRAME_TRACE=tmp_path / "my trace.json").strip()
    events = json.loads((tmp_path / "my trace.json").read_text())
    calls, runs = slices(events, "host", "clf_kernel_launch"), slices(events, "device", "grow")
    assert len(calls) == len(runs) == 20
    failed, read = slices(events, "host", "clf_command_queue_read_buffer")
    assert (failed["args"], "args" in read) == ({"status": "CLF_OUT_OF_BOUNDS"}, False)
    for call, run in zip(calls, runs, strict=True):
        assert call["ts"] <= run["ts"] <= run["ts"] + run["dur"] <= read["ts"] + read["dur"] + 1000

    # Perfetto drops a slice that partly overlaps another of its row.
    for earlier, later in itertools.pairwise(slices(events, "device")):
        assert earlier["ts"] + earlier["dur"] <= later["ts"] + 0.0005
    rows = {(e["pid"], e["tid"]): e["args"]["name"] for e in events if e["name"] == "thread_name"}
    # A staged `buffer_from` has a queue of its own, which may take the first number.
    assert rows[runs[0]["pid"], runs[0]["tid"]] in (f"queue 1: {device}", f"queue 2: {device}")


def test_each_process_can_have_a_file_of_its_own(tmp_path):
    output_of(EXAMPLES / "vector_add.py", CLFRAME_TRACE=tmp_path / "%p.json")
    (file,) = tmp_path.iterdir()
    assert file.stem.isdigit()
    assert len(slices(json.loads(file.read_text()), "device", "add")) == 1


def test_a_file_that_cannot_be_written_is_named_and_the_program_runs(tmp_path):
    child = interpreter(EXAMPLES / "vector_add.py", CLFRAME_TRACE=tmp_path / "no/trace.json")
    assert child.returncode == 0
    assert f"can't write {tmp_path}/no/trace.json" in child.stderr
