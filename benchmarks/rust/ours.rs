//! The table's rows, as clframe makes them.

use crate::table::{Entries, Entry, Rig, BYTES, COUNT, MARK, PIPELINE, SOLVER, SOURCE};
use clframe::{Buffer, CommandQueue, Context, Kernel, Range, Result};
use std::hint::black_box;
use std::mem::take;

pub struct Work {
    context: Context,
    queues: [CommandQueue; 2],
    kernel: Kernel,
    a: Buffer,
    b: Buffer,
    out: Buffer,
}

impl Work {
    pub fn new(context: &Context) -> Result<Self> {
        let buffer = || context.buffer_from(&[MARK; COUNT]);
        Ok(Self {
            context: context.clone(),
            queues: [context.create_command_queue()?, context.create_command_queue()?],
            kernel: context.build(SOURCE)?.create_kernel("work")?,
            a: buffer()?,
            b: buffer()?,
            out: buffer()?,
        })
    }

    fn queue(&self) -> &CommandQueue {
        &self.queues[0]
    }

    fn arguments(&self, step: i32) -> (&Buffer, &Buffer, &Buffer, i32, f32, i32) {
        (&self.a, &self.b, &self.out, COUNT as i32, 2.0, step)
    }

    #[inline]
    pub fn launch(&self, step: i32) -> Result<()> {
        unsafe { self.kernel.launch(self.queue(), COUNT, self.arguments(step)) }
    }
}

impl Rig for Work {
    fn finish(&self) {
        self.queues.iter().for_each(|queue| queue.finish().unwrap());
    }

    fn stored(&self) -> i32 {
        let mut first = [0];
        self.queue().read_buffer(&self.out, &mut first).unwrap();
        first[0]
    }
}

pub fn entries(context: &Context) -> Result<Vec<Entry>> {
    let mut rows = Entries::new("clframe", Work::new(context)?);
    launches(&mut rows)?;
    transfers(&mut rows);
    objects(&mut rows)?;
    let (solver, pipeline) = (solver(&rows.rig)?, pipeline(&rows.rig)?);
    rows.query("conjugate gradient", move |w, _| solver(w.queue()).unwrap());
    rows.query("image pipeline", move |w, _| pipeline(w.queue()).unwrap());

    rows.contender = "buffers";
    rows.command("launch with arrays", |w, step| w.launch(step).unwrap());
    rows.contender = "wait";
    rows.query("async read, awaited", waited_read());
    Ok(rows.list)
}

fn launches(rows: &mut Entries<Work>) -> Result<()> {
    rows.command("launch", |w, step| w.launch(step).unwrap());
    let (kernel, queue) =
        (rows.rig.context.build(SOURCE)?.create_kernel("work")?, rows.rig.queue());
    let [a, b, out] =
        [&rows.rig.a, &rows.rig.b, &rows.rig.out].map(|each| each.as_array::<i32>(queue).unwrap());
    rows.command("launch with arrays", move |w, step| unsafe {
        kernel.launch(w.queue(), COUNT, (&a, &b, &out, COUNT as i32, 2.0f32, step)).unwrap();
    });
    rows.command("launch with an event", |w, step| unsafe {
        w.kernel.launch_async(w.queue(), COUNT, w.arguments(step)).unwrap();
    });
    let ended = rows.rig.queue().marker_async()?;
    ended.wait()?;
    rows.command("launch with a wait list", move |w, step| unsafe {
        let arguments = w.arguments(step);
        w.kernel.launch_with(w.queue(), COUNT, arguments, |o| o.wait_for(&[&ended])).unwrap();
    });
    rows.command("launch, waited for", |w, step| {
        w.launch(step).unwrap();
        w.queue().finish().unwrap();
    });
    rows.command("launch with other buffers", |w, step| unsafe {
        let (a, b) = if step % 2 == 0 { (&w.a, &w.b) } else { (&w.b, &w.a) };
        w.kernel.launch(w.queue(), COUNT, (a, b, &w.out, COUNT as i32, 2.0f32, step)).unwrap();
    });
    rows.command("launch on two queues", |w, step| unsafe {
        w.kernel.launch(&w.queues[step as usize % 2], COUNT, w.arguments(step)).unwrap();
    });
    Ok(())
}

fn waited_read() -> impl FnMut(&Work, i32) -> i32 {
    let mut host = vec![0; COUNT];
    move |w, _| {
        host = w.queue().read_buffer_async(&w.a, take(&mut host)).unwrap().wait().unwrap();
        take(&mut host[0])
    }
}

fn transfers(rows: &mut Entries<Work>) {
    let mut host = vec![0; COUNT];
    rows.query("read 4 KiB", move |w, _| {
        w.queue().read_buffer(&w.a, &mut host).unwrap();
        take(&mut host[0])
    });
    let mut host = vec![0; COUNT];
    rows.command("write 4 KiB", move |w, step| {
        host[0] = step;
        w.queue().write_buffer(&w.out, &host).unwrap();
    });
    rows.query("async read, waited for", waited_read());
    rows.batch("async read, awaited", |w, steps| {
        pollster::block_on(async {
            let (mut host, mut first) = (vec![0; COUNT], 0);
            for _ in steps {
                host = w.queue().read_buffer_async(&w.a, host).unwrap().await.unwrap();
                first = take(&mut host[0]);
            }
            first.into()
        })
    });
    rows.command("copy", |w, _| w.queue().copy_buffer(&w.a, &w.out).unwrap());
    rows.command("fill", |w, step| w.queue().fill_buffer(&w.out, &[step]).unwrap());
    rows.command("map and unmap", |w, step| {
        let mut mapping = w.queue().map_buffer(&w.out).unwrap();
        unsafe { mapping.as_mut_slice().unwrap()[0] = step };
        mapping.unmap().unwrap();
    });
}

fn objects(rows: &mut Entries<Work>) -> Result<()> {
    rows.command("create and release", |w, _| drop(w.context.create_buffer(BYTES).unwrap()));
    let host = vec![MARK; COUNT];
    rows.command("buffer from an array", move |w, _| drop(w.context.buffer_from(&host).unwrap()));
    rows.query("size", |w, _| black_box(&w.a).size().unwrap() as u32);
    let ended = rows.rig.queue().marker_async()?;
    ended.wait()?;
    rows.query("event status", move |_, _| ended.command_execution_status().unwrap().0);
    rows.command("marker", |w, _| drop(w.queue().marker_async().unwrap()));
    Ok(())
}

fn solver(work: &Work) -> Result<impl Fn(&CommandQueue) -> Result<f32>> {
    const SIZE: usize = 4096;
    let program = work.context.build(SOLVER)?;
    let [start, multiply, dot_product, advance, turn] =
        ["start", "multiply", "dot_product", "advance", "turn"]
            .map(|name| program.create_kernel(name).unwrap());
    let [x, r, p, q, scalar] =
        [SIZE, SIZE, SIZE, SIZE, 1].map(|count| work.context.create_buffer(4 * count).unwrap());
    Ok(move |queue: &CommandQueue| unsafe {
        let dot = |a: &Buffer, b: &Buffer| {
            let mut value = [0.0f32];
            dot_product.launch(queue, Range::new(256).local_size(256), (a, b, &scalar))?;
            queue.read_buffer(&scalar, &mut value).map(|()| value[0])
        };
        start.launch(queue, SIZE, (&x, &r, &p))?;
        let mut residual = SIZE as f32;
        for _ in 0..40 {
            multiply.launch(queue, SIZE, (&p, &q))?;
            advance.launch(queue, SIZE, (&x, &r, &p, &q, residual / dot(&p, &q)?))?;
            let next = dot(&r, &r)?;
            turn.launch(queue, SIZE, (&p, &r, next / residual))?;
            residual = next;
        }
        dot(&x, &x)
    })
}

fn pipeline(work: &Work) -> Result<impl Fn(&CommandQueue) -> Result<u32>> {
    const SIDE: usize = 512;
    let program = work.context.build(PIPELINE)?;
    let [draw, blur, find_edges, add_columns] = ["draw", "blur", "find_edges", "add_columns"]
        .map(|name| program.create_kernel(name).unwrap());
    let (pool, totals) =
        (work.context.create_buffer_pool()?, work.context.create_buffer(4 * SIDE)?);
    Ok(move |queue: &CommandQueue| unsafe {
        queue.fill_buffer(&totals, &[0u32])?;
        for frame in 0..20u32 {
            let temporary = || pool.take(SIDE * SIDE);
            let (a, b, c) = (temporary()?, temporary()?, temporary()?);
            draw.launch(queue, [SIDE, SIDE], (&a, frame))?;
            blur.launch(queue, [SIDE, SIDE], (&a, &b))?;
            find_edges.launch(queue, [SIDE, SIDE], (&b, &c))?;
            add_columns.launch(queue, SIDE, (&c, &totals))?;
        }
        let mut host = [0u32; SIDE];
        queue.read_buffer(&totals, &mut host)?;
        Ok(host.iter().sum())
    })
}
