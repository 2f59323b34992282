"""The source text of launch methods that are written for the classes of their arguments.

Such a method tests those classes, packs one clf_launch and makes one call. It encodes exactly as
the general launch does, to which it leaves whatever does not match or pack.
"""

from __future__ import annotations

from .arguments import NULL, OBJECT, Slot

# Python fills named parameters much faster than it builds *arguments and looks up keyword-only
# defaults. `extra` keeps a surplus argument from passing for local_size. Python itself refuses
# more than the parameters can hold: a `*rest` for them would slow every launch by 4%.
_METHOD = """
def {name}(self, queue, size, {parameters} extra=ABSENT, /,
           local_size=None, offset=None, wait_for=None, round_up=False):
    try:
        if extra is not ABSENT or not ({tests}):
            raise TypeError
        {steps}
        if wait_for is None:
            record = pack(self._clf_id, queue._clf_id, middle, {ranges} {values})
        else:
            # `events` keeps the events alive if another thread changes the list.
            if type(wait_for) is list or type(wait_for) is tuple:
                events = tuple(wait_for)
            else:
                events = (wait_for,)
            if len(events) == 1:
                waits = addressof(events[0]._owner)
            else:
                ids = array("Q", map(id_of, events))
                waits = ids.buffer_info()[0]
            record = pack_waiting(
                self._clf_id, queue._clf_id, middle_waiting, {ranges} waits, len(events), {values})
    except MISMATCH:
        pass
    else:
{call}
    return mismatch(
        self, queue, size, [{names} extra], local_size, offset, wait_for, round_up, {wants_event})
"""
_CALL = """
        return recover(record, False) if launch_record(record) else None"""
_CALL_WITH_EVENT = """
        event = new(Event)
        event._owner = owner = launch_async_record(record)
        event._clf_id = number = owner.value
        return recover(record, True) if number == FAILED else event"""


class Source:
    """Builds the text of one method. Add the parts of a launch in the order of clf_launch."""

    def __init__(self, round_up: bool) -> None:
        self.classes: dict[str, type] = {}
        """The classes that the text tests for, by the names that it gives them."""
        self._names: list[str] = []
        self._tests = ["round_up" if round_up else "not round_up"]
        self._steps: list[str] = []
        self._ranges: list[str] = []
        self._values: list[str] = []
        self._format_of_ranges = self._format_of_values = ""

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
        self._ranges += parts
        self._format_of_ranges += f"{len(parts)}N{24 - 8 * len(parts)}x"

    def add_argument(self, value: object, slot: Slot) -> None:
        name = f"a{len(self._names)}"
        self._names.append(name)
        if slot is not OBJECT:  # Reading `_clf_id` is test enough for an object.
            self._test_class(name, value)
        if slot is not NULL:
            self._values.append(f"{name}.{slot.attribute}" if slot.attribute else name)
        self._format_of_values += "8x" if slot is NULL else slot.format

    def format(self, *, waits: bool) -> str:
        """The format of clf_launch. "16s" is the shape, the count and the types' address."""
        return f"NN16s{self._format_of_ranges}{'NN' if waits else '16x'}{self._format_of_values}"

    def method(self, name: str, wants_event: bool) -> str:
        return _METHOD.format(
            name=name,
            names="".join(f"{argument}, " for argument in self._names),
            parameters="".join(f"{argument}=ABSENT, " for argument in self._names),
            tests=" and ".join(self._tests),
            steps="; ".join(self._steps),
            ranges="".join(f"{part}, " for part in self._ranges),
            values=", ".join(self._values),
            wants_event=wants_event,
            call=_CALL_WITH_EVENT if wants_event else _CALL,
        )
