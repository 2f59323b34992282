//! Times contenders against each other, and prints the figures.

use std::time::Instant;

/// Measures the seconds that each contender takes in each round, after one round of warming up. The
/// contenders take turns to go first.
pub fn race(contenders: usize, rounds: usize, mut run: impl FnMut(usize)) -> Vec<Vec<f64>> {
    let mut times = vec![Vec::new(); contenders];
    (0..contenders).for_each(&mut run);
    for round in 0..rounds {
        for which in (0..contenders).map(|turn| (turn + round) % contenders) {
            times[which].push(seconds(|| run(which)));
        }
    }
    times
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Prints the quartiles of the samples as a line of JSON.
pub fn report(work: &str, contender: &str, unit: &str, samples: impl IntoIterator<Item = f64>) {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| samples[samples.len() * quarter / 4]);
    println!(
        r#"{{"name": "rust.{work}.{contender}", "unit": "{unit}", "median": {median:.3}, "low": {low:.3}, "high": {high:.3}}}"#
    );
}
