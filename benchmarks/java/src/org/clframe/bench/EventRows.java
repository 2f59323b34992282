package org.clframe.bench;

import static org.clframe.bench.Work.check;

import java.nio.IntBuffer;
import java.util.List;
import org.clframe.Event;
import org.clframe.bench.Row.Check;
import org.lwjgl.BufferUtils;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;

/** The status of a completed event, and a marker whose event is closed at once. */
final class EventRows {
  private final Bench bench;
  private final IntBuffer answer = BufferUtils.createIntBuffer(1);
  private int status;

  EventRows(Bench bench) {
    this.bench = bench;
  }

  List<Row> all() {
    Event ended = bench.queue.markerAsync();
    long peerEnded = peerMarker();
    bench.finish();
    Check completes =
        call -> {
          status = CL10.CL_QUEUED;
          call.run();
          return status == CL10.CL_COMPLETE;
        };
    // A failed marker throws, and there is no other result.
    Check runs =
        call -> {
          call.run();
          return true;
        };
    return List.of(
        new Row("event status")
            .add("clframe", completes, () -> status = ended.commandExecutionStatus().value())
            .add("lwjgl", completes, () -> status = peerStatus(peerEnded)),
        new Row("marker")
            .add("clframe", runs, () -> bench.queue.markerAsync().close())
            .add("lwjgl", runs, () -> check(CL10.clReleaseEvent(peerMarker()))));
  }

  private long peerMarker() {
    check(CL12.clEnqueueMarkerWithWaitList(bench.peerQueue, null, bench.event));
    return bench.event.get(0);
  }

  private int peerStatus(long event) {
    check(CL10.clGetEventInfo(event, CL10.CL_EVENT_COMMAND_EXECUTION_STATUS, answer, null));
    return answer.get(0);
  }
}
