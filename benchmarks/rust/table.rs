//! The table of everyday calls: what its rows are made of, and how they are checked and timed.

use crate::calls::{Opencl3, Plain};
use crate::timing::{race, report, seconds};
use crate::{ours, peers};
use clframe::Context;
use std::error::Error;
use std::ops::Range;
use std::rc::Rc;

/// The launch of the table has three buffers and three scalars, one of which changes every time.
pub const SOURCE: &str = "
kernel void work(global const int* a, global const int* b, global int* out, int count, float scale,
                 int step) {
    if (get_global_id(0) == 0) out[0] = step;
}";
pub const SOLVER: &str = include_str!("../kernels/conjugate_gradient.cl");
pub const PIPELINE: &str = include_str!("../kernels/image_pipeline.cl");
/// The elements of each buffer, and the work-items of each launch.
pub const COUNT: usize = 1024;
pub const BYTES: usize = 4 * COUNT;
/// The value of each element of the buffer that is read and copied.
pub const MARK: i32 = 77;

const ROUNDS: usize = 61;
const BATCH_SECONDS: f64 = 0.002;

/// What shows that a row has done its work.
#[derive(Clone, Copy)]
pub enum Proof {
    /// The first element of the output buffer is the last step, if the driver runs kernels.
    KernelStoredStep,
    /// The first element of the output buffer is the last step.
    StoredStep,
    /// The first element of the output buffer is `MARK`.
    StoredMark,
    /// The last step returned this value, give or take this much.
    Returned(f64, f64),
    /// No call failed.
    Succeeded,
}

/// One contender's form of one row.
pub struct Entry {
    work: &'static str,
    contender: &'static str,
    /// Runs the steps, and waits for their commands. Gives what the last step returned.
    batch: Box<dyn FnMut(Range<i32>) -> f64>,
    rig: Rc<dyn Rig>,
}

/// A contender's objects.
pub trait Rig {
    /// Waits for the commands of all queues.
    fn finish(&self);
    /// Reads the first element of the output buffer.
    fn stored(&self) -> i32;
}

/// The entries of one contender.
pub struct Entries<R> {
    pub contender: &'static str,
    pub rig: Rc<R>,
    pub list: Vec<Entry>,
}

impl<R: Rig + 'static> Entries<R> {
    pub fn new(contender: &'static str, rig: R) -> Self {
        Self { contender, rig: Rc::new(rig), list: Vec::new() }
    }

    /// Adds a row whose steps return nothing.
    pub fn command(&mut self, work: &'static str, mut step: impl FnMut(&R, i32) + 'static) {
        self.query(work, move |rig, number| {
            step(rig, number);
            0
        });
    }

    pub fn query<T: Into<f64>>(
        &mut self,
        work: &'static str,
        mut step: impl FnMut(&R, i32) -> T + 'static,
    ) {
        self.batch(work, move |rig, steps| steps.fold(0.0, |_, number| step(rig, number).into()));
    }

    pub fn batch(
        &mut self,
        work: &'static str,
        mut run: impl FnMut(&R, Range<i32>) -> f64 + 'static,
    ) {
        let rig = self.rig.clone();
        let batch = Box::new(move |steps| {
            let last = run(&rig, steps);
            rig.finish();
            last
        });
        self.list.push(Entry { work, contender: self.contender, batch, rig: self.rig.clone() });
    }
}

const READ: Proof = Proof::Returned(MARK as f64, 0.0);
const CALLS: &[(&str, Proof)] = &[
    ("launch", Proof::KernelStoredStep),
    ("launch with arrays", Proof::KernelStoredStep),
    ("launch with an event", Proof::KernelStoredStep),
    ("launch with a wait list", Proof::KernelStoredStep),
    ("launch, waited for", Proof::KernelStoredStep),
    ("launch with other buffers", Proof::KernelStoredStep),
    ("launch on two queues", Proof::KernelStoredStep),
    ("read 4 KiB", READ),
    ("write 4 KiB", Proof::StoredStep),
    ("async read, waited for", READ),
    ("async read, awaited", READ),
    ("copy", Proof::StoredMark),
    ("fill", Proof::StoredStep),
    ("create and release", Proof::Succeeded),
    ("buffer from an array", Proof::Succeeded),
    ("map and unmap", Proof::StoredStep),
    ("size", Proof::Returned(BYTES as f64, 0.0)),
    ("event status", Proof::Returned(0.0, 0.0)),
    ("marker", Proof::Succeeded),
];
/// The results are those that the kernels' files state.
const PROGRAMS: &[(&str, Proof)] = &[
    ("conjugate gradient", Proof::Returned(204_688.29, 204.0)),
    ("image pipeline", Proof::Returned(67_352_732.0, 0.0)),
];

impl Entry {
    /// Runs one step alone, so that commands on two queues can't race, and checks its result.
    fn check(&mut self, proof: Proof, step: i32, runs_kernels: bool) -> Result<(), String> {
        let returned = (self.batch)(step..step + 1);
        let (got, expected, tolerance) = match proof {
            Proof::Succeeded => return Ok(()),
            Proof::KernelStoredStep if !runs_kernels => return Ok(()),
            Proof::KernelStoredStep | Proof::StoredStep => {
                (self.rig.stored().into(), step.into(), 0.0)
            }
            Proof::StoredMark => (self.rig.stored().into(), MARK.into(), 0.0),
            Proof::Returned(value, tolerance) => (returned, value, tolerance),
        };
        if (got - expected).abs() <= tolerance {
            return Ok(());
        }
        Err(format!("{}, by {}: got {got}, but expected {expected}", self.work, self.contender))
    }
}

/// The rows that the user has named, or all of them.
fn chosen(with_programs: bool, works: &[String]) -> Result<Vec<(&'static str, Proof)>, String> {
    let all = || CALLS.iter().chain(PROGRAMS.iter().filter(|_| with_programs)).copied();
    if works.is_empty() {
        return Ok(all().collect());
    }
    let find = |work| all().find(|row| row.0 == work).ok_or(format!("no row is named {work:?}"));
    works.iter().map(find).collect()
}

pub fn time(context: &Context, runs_kernels: bool, works: &[String]) -> Result<(), Box<dyn Error>> {
    let mut all = ours::entries(context)?;
    all.extend(peers::entries("c", Plain::new(), context)?);
    all.extend(peers::entries("opencl3_tuned", Opencl3, context)?);
    all.extend(peers::untuned_launches(context)?);
    let mut mark = 1000;
    for (work, proof) in chosen(runs_kernels, works)? {
        let mut entries: Vec<_> = all.iter_mut().filter(|entry| entry.work == work).collect();
        let mut steps = 1;
        (entries[0].batch)(0..1);
        while (0..3).any(|_| seconds(|| _ = (entries[0].batch)(0..steps)) < BATCH_SECONDS / 2.0) {
            steps *= 2;
        }
        let times = race(entries.len(), ROUNDS, |which| _ = (entries[which].batch)(0..steps));
        for (entry, times) in entries.iter_mut().zip(times) {
            for _ in 0..2 {
                mark += 1;
                entry.check(proof, mark, runs_kernels)?;
            }
            let each = times.iter().map(|batch| batch * 1e9 / f64::from(steps));
            report(work, entry.contender, "ns", each);
        }
    }
    Ok(())
}

fn resident_kib() -> Result<i64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    Ok(line.ok_or("no VmRSS")?.trim_end_matches("kB").trim().parse()?)
}

/// Fails if a million calls of any row grow the process by two bytes a call or more.
pub fn check_memory(context: &Context, works: &[String]) -> Result<(), Box<dyn Error>> {
    const MOST_GROWTH_KIB: i64 = 2000;
    let rows = chosen(false, works)?;
    for mut entry in ours::entries(context)? {
        if entry.contender != "clframe" || rows.iter().all(|row| row.0 != entry.work) {
            continue;
        }
        (entry.batch)(0..100_000);
        let before = resident_kib()?;
        (entry.batch)(0..1_000_000);
        let growth = resident_kib()? - before;
        eprintln!("{}: grew by {growth} KiB in a million calls", entry.work);
        if growth >= MOST_GROWTH_KIB {
            return Err(format!("memory does not stay flat in the row {:?}", entry.work).into());
        }
    }
    Ok(())
}
