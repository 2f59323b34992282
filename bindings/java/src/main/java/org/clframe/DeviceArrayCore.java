package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_sorted_pairs;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/**
 * The hand-written part of {@link DeviceArray}, which is all that names an element type.
 *
 * @param <A> the Java type that holds the elements on the host
 */
abstract class DeviceArrayCore<A> extends OpenCLObject {
  private final ElementType<A> type;

  DeviceArrayCore(long id, ElementType<A> type) {
    super(id);
    this.type = type;
  }

  /** The type of the elements. */
  public ElementType<A> elementType() {
    return type;
  }

  /** The same bytes as elements of another type. The last axis grows or shrinks, as in NumPy. */
  public <B> DeviceArray<B> view(ElementType<B> other) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(Long.BYTES);
      long code = Checks.given(other, "type").code;
      call.check(Abi.clf_device_array_view(call.frame(), call.id(this), code, result));
      return new DeviceArray<>(Memory.getLong(result.address()), other);
    }
  }

  /**
   * Returns this array under its own element type, for a result such as that of {@code cumsum},
   * whose type the compiler can't know. Nothing is converted or copied.
   *
   * @throws OpenCLException if the elements have another type
   */
  @SuppressWarnings("unchecked")
  public <B> DeviceArray<B> ofType(ElementType<B> expected) {
    if (!type.isHeldLike(Checks.given(expected, "type"))) {
      throw Errors.invalidArgument(
          "the array holds %s, not %s; convert it with astype, or use view"
              .formatted(type.describe(), expected));
    }
    return (DeviceArray<B>) this;
  }

  /**
   * As {@link DeviceArray#sorted()}, and moves values with their keys.
   *
   * @param values an array of this one's shape, and of any element type
   */
  public <V> SortedPairs<A, V> sorted(DeviceArray<V> values) {
    Checks.given(values, "values");
    return Call.allocating(
        call -> {
          MemorySegment pairs = call.allocate(clf_sorted_pairs.SIZE);
          call.checkAndSettle(
              Abi.clf_device_array_sorted_with(
                  call.frame(), call.id(this), call.id(values), pairs));
          return new SortedPairs<>(
              ofSameType(clf_sorted_pairs.keys_(pairs)),
              values.ofSameType(clf_sorted_pairs.values(pairs)));
        });
  }

  /** Reads all elements into a new Java array, in C order. */
  public A read(Event... waitFor) {
    A host = type.create(self().byteSize());
    read(host, waitFor);
    return host;
  }

  /** Reads all elements into host memory of exactly their size. */
  public void read(A host, Event... waitFor) {
    transfer(HostElements.target(type, host), true, waitFor);
  }

  /** As {@link #read(Object, Event...)}, for bytes that move as they are. */
  public void read(MemorySegment host, Event... waitFor) {
    transfer(HostElements.of(host), true, waitFor);
  }

  /** As {@link #read(Object, Event...)}, for bytes that move as they are. */
  public void read(HostView host, Event... waitFor) {
    read(host.segment(), waitFor);
  }

  /** As {@link #read(Object, Event...)}, from a buffer's position to its limit, in its order. */
  public void read(java.nio.Buffer host, Event... waitFor) {
    transfer(HostElements.of(type, host), true, waitFor);
  }

  /** Starts to read all elements into host memory of exactly their size. */
  public Event readAsync(A host, Event... waitFor) {
    return start(HostElements.target(type, host), true, waitFor);
  }

  /** As {@link #readAsync(Object, Event...)}, for bytes that move as they are. */
  public Event readAsync(MemorySegment host, Event... waitFor) {
    return start(HostElements.of(host), true, waitFor);
  }

  /** As {@link #readAsync(Object, Event...)}, for bytes that move as they are. */
  public Event readAsync(HostView host, Event... waitFor) {
    return readAsync(host.segment(), waitFor);
  }

  /**
   * As {@link #readAsync(Object, Event...)}, from a buffer's position to its limit, in its order.
   */
  public Event readAsync(java.nio.Buffer host, Event... waitFor) {
    return start(HostElements.of(type, host), true, waitFor);
  }

  /** Writes all elements from host memory of exactly their size. */
  public void write(A host, Event... waitFor) {
    transfer(HostElements.source(type, host), false, waitFor);
  }

  /** As {@link #write(Object, Event...)}, for bytes that move as they are. */
  public void write(MemorySegment host, Event... waitFor) {
    transfer(HostElements.of(host), false, waitFor);
  }

  /** As {@link #write(Object, Event...)}, for bytes that move as they are. */
  public void write(HostView host, Event... waitFor) {
    write(host.segment(), waitFor);
  }

  /** As {@link #write(Object, Event...)}, from a buffer's position to its limit, in its order. */
  public void write(java.nio.Buffer host, Event... waitFor) {
    transfer(HostElements.of(type, host), false, waitFor);
  }

  /** Starts to write all elements from host memory of exactly their size. */
  public Event writeAsync(A host, Event... waitFor) {
    return start(HostElements.source(type, host), false, waitFor);
  }

  /** As {@link #writeAsync(Object, Event...)}, for bytes that move as they are. */
  public Event writeAsync(MemorySegment host, Event... waitFor) {
    return start(HostElements.of(host), false, waitFor);
  }

  /** As {@link #writeAsync(Object, Event...)}, for bytes that move as they are. */
  public Event writeAsync(HostView host, Event... waitFor) {
    return writeAsync(host.segment(), waitFor);
  }

  /**
   * As {@link #writeAsync(Object, Event...)}, from a buffer's position to its limit, in its order.
   */
  public Event writeAsync(java.nio.Buffer host, Event... waitFor) {
    return start(HostElements.of(type, host), false, waitFor);
  }

  private void transfer(HostElements host, boolean reads, Event[] waitFor) {
    ArrayTransfers.run(self(), host, reads, waitFor);
  }

  private Event start(HostElements host, boolean reads, Event[] waitFor) {
    return ArrayTransfers.start(self(), host, reads, waitFor);
  }

  /**
   * Sets every element to a value, which is converted like a kernel argument.
   *
   * @param value a number, which sets all lanes of a vector or the real part of a complex number; a
   *     {@link KernelValue}; or a {@link Struct}
   */
  public void fill(Object value, Event... waitFor) {
    try (Call call = Call.open()) {
      FillValue fill = FillValue.of(call, type, value);
      MemorySegment events = call.ids(waitFor);
      call.checkAndSettle(
          Abi.clf_device_array_fill(
              call.frame(), call.id(this), fill.type(), fill.value(), events, Call.count(events)));
    }
  }

  /** As {@link #fill}, with an event. */
  public Event fillAsync(Object value, Event... waitFor) {
    try (Call call = Call.open()) {
      FillValue fill = FillValue.of(call, type, value);
      MemorySegment events = call.ids(waitFor);
      MemorySegment result = call.allocate(Long.BYTES);
      call.check(
          Abi.clf_device_array_fill_async(
              call.frame(),
              call.id(this),
              fill.type(),
              fill.value(),
              events,
              Call.count(events),
              result));
      return Event.ofId(Memory.getLong(result.address()));
    }
  }

  /** Maps the elements for reading and writing, until the mapping is closed. */
  public ArrayMapping<A> map(Event... waitFor) {
    return mapping(false, null, waitFor);
  }

  /** Maps the elements until the mapping is closed. No flags mean reading and writing. */
  public ArrayMapping<A> map(MapFlags flags, Event... waitFor) {
    return mapping(false, flags, waitFor);
  }

  /** Starts to map the elements. The mapping waits until they are ready when it is first used. */
  public ArrayMapping<A> mapAsync(MapFlags flags, Event... waitFor) {
    return mapping(true, flags, waitFor);
  }

  private ArrayMapping<A> mapping(boolean async, MapFlags flags, Event[] waitFor) {
    long[] shape = self().shape();
    try (Call call = Call.open()) {
      long array = call.id(this);
      long bits = flags == null ? 0 : flags.value();
      MemorySegment events = call.ids(waitFor);
      long count = Call.count(events);
      MemorySegment result = call.allocate(Long.BYTES);
      call.checkAndSettle(
          async
              ? Abi.clf_device_array_map_async(call.frame(), array, bits, events, count, result)
              : Abi.clf_device_array_map(call.frame(), array, bits, events, count, result));
      return new ArrayMapping<>(Mapping.ofId(Memory.getLong(result.address())), type, shape);
    }
  }

  /** Takes over the id of an array that has this one's element type. */
  final DeviceArray<A> ofSameType(long id) {
    return new DeviceArray<>(id, type);
  }

  private DeviceArray<A> self() {
    return (DeviceArray<A>) this;
  }
}
