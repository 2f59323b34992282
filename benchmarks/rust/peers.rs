//! The table's rows, as a careful user of plain C or of opencl3 makes them: only the arguments that
//! have changed are set. clframe makes their queues and kernels, and leaves those to them.

use crate::calls::{as_kernel, as_queue, Calls, Handle, Launch, Opencl3, Plain};
use crate::table::{Entries, Entry, Rig, BYTES, COUNT, MARK, PIPELINE, SOLVER, SOURCE};
use clframe::{Context, Program, Result};
use opencl3::kernel::ExecuteKernel;
use std::ffi::c_void;
use std::hint::black_box;
use std::mem::{take, ManuallyDrop};
use std::ptr::{from_ref, null};
use std::sync::mpsc::{self, SyncSender};

struct Peer<C> {
    calls: C,
    context: ManuallyDrop<opencl3::context::Context>,
    queues: [Handle; 2],
    kernel: Handle,
    a: Handle,
    b: Handle,
    out: Handle,
}

fn kernel_of(program: &Program, name: &str) -> Handle {
    ManuallyDrop::new(program.create_kernel(name).unwrap()).native_handle().unwrap()
}

impl<C: Calls> Peer<C> {
    fn new(calls: C, ours: &Context) -> Result<Self> {
        let context = ManuallyDrop::new(opencl3::context::Context::new(ours.native_handle()?, &[]));
        let queue = || ManuallyDrop::new(ours.create_command_queue()?).native_handle();
        let [a, b, out] = [(); 3]
            .map(|()| unsafe { calls.create(&context, BYTES, [MARK; COUNT].as_ptr().cast()) });
        let kernel = kernel_of(&ours.build(SOURCE)?, "work");
        let peer = Self { calls, context, queues: [queue()?, queue()?], kernel, a, b, out };
        unsafe { peer.set_all(0) };
        Ok(peer)
    }

    unsafe fn set_buffers(&self, kernel: Handle, buffers: &[Handle]) {
        (0..).zip(buffers).for_each(|(index, buffer)| self.calls.set(kernel, index, buffer));
    }

    #[inline(always)]
    unsafe fn set_all(&self, step: i32) -> Launch<'static> {
        self.set_buffers(self.kernel, &[self.a, self.b, self.out]);
        self.calls.set(self.kernel, 3, &(COUNT as i32));
        self.calls.set(self.kernel, 4, &2.0f32);
        self.set_step(step)
    }

    #[inline(always)]
    unsafe fn set_step(&self, step: i32) -> Launch<'static> {
        self.calls.set(self.kernel, 5, &step);
        self.launch_of(self.kernel, &[COUNT])
    }

    fn launch_of<'a>(&self, kernel: Handle, global: &'a [usize]) -> Launch<'a> {
        Launch { queue: self.queues[0], kernel, global, local: None, wait_for: &[] }
    }

    unsafe fn ended_event(&self) -> Handle {
        let event = self.calls.marker(self.queues[0]);
        self.calls.wait(event);
        event
    }
}

impl<C: Calls> Rig for Peer<C> {
    fn finish(&self) {
        self.queues.iter().for_each(|&queue| unsafe { self.calls.finish(queue) });
    }

    fn stored(&self) -> i32 {
        let mut first = [0];
        unsafe { self.calls.read(self.queues[0], self.out, &mut first) };
        first[0]
    }
}

pub fn entries(name: &'static str, calls: impl Calls, context: &Context) -> Result<Vec<Entry>> {
    let mut rows = Entries::new(name, Peer::new(calls, context)?);
    unsafe {
        launches(&mut rows);
        transfers(&mut rows);
        objects(&mut rows);
        solver(&mut rows, &context.build(SOLVER)?);
        pipeline(&mut rows, &context.build(PIPELINE)?);
    }
    Ok(rows.list)
}

/// The launches that tutorials teach, which set every argument each time.
pub fn untuned_launches(context: &Context) -> Result<Vec<Entry>> {
    let mut plain = Entries::new("c_all_arguments", Peer::new(Plain::new(), context)?);
    plain.command("launch", |p, step| unsafe { p.calls.launch(p.set_all(step)) });
    let mut builder = Entries::new("opencl3", Peer::new(Opencl3, context)?);
    builder.command("launch", |p, step| unsafe {
        let kernel = as_kernel(p.kernel);
        let mut launch = ExecuteKernel::new(&kernel);
        launch.set_arg(&p.a).set_arg(&p.b).set_arg(&p.out);
        launch.set_arg(&(COUNT as i32)).set_arg(&2.0f32).set_arg(&step);
        launch.set_global_work_size(COUNT).enqueue_nd_range(&as_queue(p.queues[0])).unwrap();
    });
    plain.list.append(&mut builder.list);
    Ok(plain.list)
}

unsafe fn launches<C: Calls>(rows: &mut Entries<Peer<C>>) {
    rows.command("launch", |p, step| p.calls.launch(p.set_step(step)));
    rows.command("launch with an event", |p, step| {
        p.calls.release_event(p.calls.launch_async(p.set_step(step)));
    });
    let ended = [rows.rig.ended_event()];
    rows.command("launch with a wait list", move |p, step| {
        p.calls.launch(Launch { wait_for: &ended, ..p.set_step(step) });
    });
    rows.command("launch, waited for", |p, step| {
        p.calls.launch(p.set_step(step));
        p.calls.finish(p.queues[0]);
    });
    rows.command("launch with other buffers", |p, step| {
        p.set_buffers(p.kernel, &if step % 2 == 0 { [p.a, p.b] } else { [p.b, p.a] });
        p.calls.launch(p.set_step(step));
    });
    rows.command("launch on two queues", |p, step| {
        p.calls.launch(Launch { queue: p.queues[step as usize % 2], ..p.set_step(step) });
    });
}

extern "C" fn send_status(_event: Handle, status: i32, sender: *mut c_void) {
    unsafe { &*sender.cast::<SyncSender<i32>>() }.send(status).unwrap();
}

unsafe fn transfers<C: Calls>(rows: &mut Entries<Peer<C>>) {
    let mut host = vec![0; COUNT];
    rows.query("read 4 KiB", move |p, _| {
        p.calls.read(p.queues[0], p.a, &mut host);
        take(&mut host[0])
    });
    let mut host = vec![0; COUNT];
    rows.command("write 4 KiB", move |p, step| {
        host[0] = step;
        p.calls.write(p.queues[0], p.out, &host);
    });
    let mut host = vec![0; COUNT];
    rows.query("async read, waited for", move |p, _| {
        let event = p.calls.read_async(p.queues[0], p.a, &mut host);
        p.calls.wait(event);
        p.calls.release_event(event);
        take(&mut host[0])
    });
    // Neither peer has futures. The nearest form is the callback that a future would be built on.
    let (mut host, (sender, receiver)) = (vec![0; COUNT], mpsc::sync_channel::<i32>(1));
    let sender = from_ref(Box::leak(Box::new(sender))).cast_mut().cast();
    rows.query("async read, awaited", move |p, _| {
        let event = p.calls.read_async(p.queues[0], p.a, &mut host);
        p.calls.on_end(event, send_status, sender);
        p.calls.flush(p.queues[0]);
        assert_eq!(receiver.recv(), Ok(0));
        p.calls.release_event(event);
        take(&mut host[0])
    });
    rows.command("copy", |p, _| p.calls.copy(p.queues[0], p.a, p.out, BYTES));
    rows.command("fill", |p, step| p.calls.fill(p.queues[0], p.out, step, BYTES));
    rows.command("map and unmap", |p, step| {
        let address = p.calls.map(p.queues[0], p.out, BYTES);
        address.cast::<i32>().write(step);
        p.calls.unmap(p.queues[0], p.out, address);
    });
}

unsafe fn objects<C: Calls>(rows: &mut Entries<Peer<C>>) {
    rows.command("create and release", |p, _| {
        p.calls.release_buffer(p.calls.create(&p.context, BYTES, null()));
    });
    let host = vec![MARK; COUNT];
    rows.command("buffer from an array", move |p, _| {
        p.calls.release_buffer(p.calls.create(&p.context, BYTES, host.as_ptr().cast()));
    });
    rows.query("size", |p, _| p.calls.size(black_box(p.a)) as u32);
    let ended = rows.rig.ended_event();
    rows.query("event status", move |p, _| p.calls.status(ended));
    rows.command("marker", |p, _| p.calls.release_event(p.calls.marker(p.queues[0])));
}

unsafe fn solver<C: Calls>(rows: &mut Entries<Peer<C>>, program: &Program) {
    const SIZE: usize = 4096;
    let peer = &rows.rig;
    let [x, r, p, q, scalar] = [SIZE, SIZE, SIZE, SIZE, 1]
        .map(|count| peer.calls.create(&peer.context, 4 * count, null()));
    let prepared = |name, buffers: &[Handle]| {
        let kernel = kernel_of(program, name);
        peer.set_buffers(kernel, buffers);
        peer.launch_of(kernel, &[SIZE])
    };
    let (start, multiply) = (prepared("start", &[x, r, p]), prepared("multiply", &[p, q]));
    let (advance, turn) = (prepared("advance", &[x, r, p, q]), prepared("turn", &[p, r]));
    let [p_dot_q, r_dot_r, x_dot_x] = [(p, q), (r, r), (x, x)].map(|(a, b)| Launch {
        global: &[256],
        local: Some(&256),
        ..prepared("dot_product", &[a, b, scalar])
    });
    rows.query("conjugate gradient", move |peer, _| {
        let calls = peer.calls;
        let dot = |launch: Launch| {
            let mut value = [0.0f32];
            calls.launch(launch);
            calls.read(launch.queue, scalar, &mut value);
            value[0]
        };
        calls.launch(start);
        let mut residual = SIZE as f32;
        for _ in 0..40 {
            calls.launch(multiply);
            calls.set(advance.kernel, 4, &(residual / dot(p_dot_q)));
            calls.launch(advance);
            let next = dot(r_dot_r);
            calls.set(turn.kernel, 2, &(next / residual));
            calls.launch(turn);
            residual = next;
        }
        dot(x_dot_x)
    });
}

/// Neither peer has a pool, so they make and release their temporaries.
unsafe fn pipeline<C: Calls>(rows: &mut Entries<Peer<C>>, program: &Program) {
    const SIDE: usize = 512;
    let [draw, blur, find_edges, add_columns] =
        ["draw", "blur", "find_edges", "add_columns"].map(|name| kernel_of(program, name));
    let totals = rows.rig.calls.create(&rows.rig.context, 4 * SIDE, null());
    rows.rig.calls.set(add_columns, 1, &totals);
    rows.query("image pipeline", move |p, _| {
        let run = |kernel, global: &[usize], buffers: &[Handle]| {
            p.set_buffers(kernel, buffers);
            p.calls.launch(p.launch_of(kernel, global));
        };
        p.calls.fill(p.queues[0], totals, 0, 4 * SIDE);
        for frame in 0..20u32 {
            let [a, b, c] = [(); 3].map(|()| p.calls.create(&p.context, SIDE * SIDE, null()));
            p.calls.set(draw, 1, &frame);
            run(draw, &[SIDE, SIDE], &[a]);
            run(blur, &[SIDE, SIDE], &[a, b]);
            run(find_edges, &[SIDE, SIDE], &[b, c]);
            run(add_columns, &[SIDE], &[c]);
            [a, b, c].into_iter().for_each(|buffer| p.calls.release_buffer(buffer));
        }
        let mut host = [0u32; SIDE];
        p.calls.read(p.queues[0], totals, &mut host);
        host.iter().sum::<u32>()
    });
}
