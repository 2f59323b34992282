"""CLFRAME_TRACE, with names that real drivers do not all allow."""

import json

from clframe import raw
from support import output_of

PROGRAM = """
from support import Rig, fake
rig = Rig()
kernel = rig.kernel("kernel void k() {{}}")
fake({command!r})
kernel.program.create_kernel("k").launch(rig.queue, 1)
rig.queue.finish()
"""


def test_a_kernels_name_stays_text(tmp_path):
    name = 'größe "}], \\u0041 <b>\t'
    program = PROGRAM.format(command=f"reply {raw.CL_KERNEL_FUNCTION_NAME} text {name}.")
    output_of("-c", program, CLFRAME_TRACE=tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text(encoding="utf-8"))
    assert [event["name"] for event in events if event.get("cat") == "device"] == [f"{name}."]
