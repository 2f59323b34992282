"""A launch through the module of work.cl beside Kernel.launch, in each form."""

import json
from typing import Any

from work import Work

import clframe as cl
from report import compare, timed

STEPS = 2000
ARGUMENTS = "a, b, out, 2.0, 1024, step"
FORMS = {
    "": f"(queue, 1024, {ARGUMENTS})",
    ", with an event": f"_async(queue, 1024, {ARGUMENTS})",
    ", with a wait list": f"(queue, 1024, {ARGUMENTS}, wait_for=events)",
    ", in two dimensions": f"(queue, (32, 32), {ARGUMENTS}, local_size=(8, 8))",
}
LOOP = """
def loop(steps, module=module, kernel=kernel, queue=queue, a=a, b=b, out=out, events=events):
    for step in steps:
        {}
    queue.finish()
"""


def main() -> None:
    device = cl.Device.preferred()
    print(json.dumps({"device": device.name}))
    queue = cl.Context(device).create_command_queue()
    module, events = Work(queue.context), [queue.marker_async()]
    events[0].wait()
    a, b, out = (queue.zeros(1024, dtype) for dtype in ("float32", "float32", "int32"))
    for name, call in FORMS.items():
        measures = {}
        for contender, method in (("clframe", "module.work"), ("kernel", "kernel.launch")):
            scope: dict[str, Any] = {"a": a, "b": b, "out": out, "queue": queue, "events": events}
            scope |= {"module": module, "kernel": module.program.create_kernel("work")}
            exec(LOOP.format(method + call), scope)
            measures[f"launch through a module{name}.{contender}"] = timed(scope["loop"], STEPS)
        compare(150, measures)


if __name__ == "__main__":
    main()
