//! Launches from one thread and from two, each with a kernel and a queue of its own.

use crate::ours::Work;
use crate::timing::{race, report};
use clframe::{Context, Result};
use std::thread;

const LAUNCHES: i32 = 2_000_000;

pub fn time(context: &Context) -> Result<()> {
    let works = [Work::new(context)?, Work::new(context)?];
    let times = race(2, 21, |which| {
        let share = LAUNCHES / (which as i32 + 1);
        thread::scope(|scope| {
            for work in &works[..=which] {
                scope.spawn(move || (0..share).for_each(|step| work.launch(step).unwrap()));
            }
        });
    });
    for (name, times) in ["one", "two"].into_iter().zip(times) {
        report("threads", name, "ns", times.iter().map(|all| all * 1e9 / f64::from(LAUNCHES)));
    }
    Ok(())
}
