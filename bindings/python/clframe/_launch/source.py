"""The source text of launch methods that are written for the classes of their arguments.

Such a method tests those classes, packs one clf_launch and makes one call. It encodes exactly as
the general launch does, to which it leaves whatever does not match or pack.
"""

from __future__ import annotations

from .._ids import Identified
from .arguments import NULL, OBJECT, Slot

# Python fills named parameters much faster than it builds *arguments and looks up keyword-only
# defaults. `extra` keeps a surplus argument from passing for local_size. Python itself refuses
# more than the parameters can hold: a `*rest` for them would slow every launch by 4%.
_METHOD = """
def {name}(self, queue, size, {parameters} extra=ABSENT, /,
           local_size=None, offset=None, wait_for=None):
    try:
        if extra is not ABSENT or not ({tests}):
            raise TypeError
        {steps}
        record = pack(self._clf_id, queue._clf_id, middle, {values})
        stack = take()
    except MISMATCH:
        pass
    else:
{call}
    return mismatch(self, queue, size, [{names} extra], local_size, offset, wait_for, {wants_event})
"""
_CALL = """
        if status := launch_record(stack.frame, record):
            return finish(stack, status, record, None)
        return give_back(stack)"""
# The runtime writes the id straight into its owner, so an interrupt can't lose the event.
_CALL_WITH_EVENT = """
        event = Event()
        event._owner = owner = EventOwner()
        if status := launch_async_record(stack.frame, record, byref(owner)):
            return finish(stack, status, record, owner)
        give_back(stack)
        return event"""


class Source:
    """Builds the text of one method. Add the parts of a launch in the order of clf_launch."""

    def __init__(self) -> None:
        self.format = "NN16s"
        """The format of clf_launch. "16s" is the shape, the count and the types' address."""
        self.classes: dict[str, type] = {}
        """The classes that the text tests for, by the names that it gives them."""
        self._names: list[str] = []
        self._tests: list[str] = []
        self._steps: list[str] = []
        self._values: list[str] = []

    def _test_class(self, name: str, value: object) -> None:
        self.classes[f"class_of_{name}"] = type(value)
        self._tests.append(
            f"{name} is None" if value is None else f"type({name}) is class_of_{name}"
        )

    def add_range(self, name: str, value: object) -> None:
        # A single size needs no test of its class, because only an integer can be packed.
        parts = [] if value is None else [name]
        if value is None or isinstance(value, tuple):
            self._test_class(name, value)
        if isinstance(value, tuple):
            parts = [f"{name}{axis}" for axis in range(len(value))]
            self._steps.append(f"[{', '.join(parts)}] = {name}")
        self._values += parts
        self.format += f"{len(parts)}N{24 - 8 * len(parts)}x"

    def add_wait_list(self, value: object) -> None:
        self._test_class("wait_for", value)
        if value is None:
            self.format += "16x"
            return
        # The tuple keeps the events alive if another thread changes the list.
        self._steps.append(f"events = ({'' if isinstance(value, Identified) else '*'}wait_for,)")
        self._steps.append("waits = array('Q', [event._clf_id for event in events])")
        self._values.append("*waits.buffer_info()")
        self.format += "NN"

    def add_argument(self, value: object, slot: Slot) -> None:
        name = f"a{len(self._names)}"
        self._names.append(name)
        if slot is not OBJECT:  # Reading `_clf_id` is test enough for an object.
            self._test_class(name, value)
        if slot is not NULL:
            self._values.append(f"{name}.{slot.attribute}" if slot.attribute else name)
        self.format += "8x" if slot is NULL else slot.format

    def method(self, name: str, wants_event: bool) -> str:
        return _METHOD.format(
            name=name,
            names="".join(f"{argument}, " for argument in self._names),
            parameters="".join(f"{argument}=ABSENT, " for argument in self._names),
            tests=" and ".join(self._tests),
            steps="; ".join(self._steps),
            values=", ".join(self._values),
            wants_event=wants_event,
            call=_CALL_WITH_EVENT if wants_event else _CALL,
        )
