//! The algorithms' results and their types. Few element types occur, the same as in Java's tests,
//! since each takes kernels of its own.

use crate::support::*;

kernel_struct! {
    struct Span { low: i32, high: i32 }
}

/// Numbers of the whole range, in no order.
fn scattered() -> Vec<u32> {
    (1..778u32).map(|i| i.wrapping_mul(2_654_435_761)).collect()
}

#[test]
fn integer_sums_widen() -> Result<()> {
    let (queue, host) = (Rig::new()?.queue, scattered());
    let x = queue.array_from(&host)?;
    let mut total = 0;
    let running = host.iter().map(|&each| {
        total += u64::from(each);
        total
    });
    let running: Vec<u64> = running.collect();
    assert_eq!(x.sum()?, total);
    assert_eq!(x.cumsum()?.read()?, running);
    let out = queue.zeros::<u64>(host.len())?;
    x.cumsum_with(|o| o.out(&out))?;
    assert_eq!(out.read()?, running);
    assert_eq!(queue.array_from(&[i64::MAX as u64; 2])?.sum()?, u64::MAX - 1);
    Ok(())
}

#[test]
fn extremes_keep_their_type() -> Result<()> {
    let (queue, host) = (Rig::new()?.queue, scattered());
    let x = queue.array_from(&host)?;
    let (at, &greatest) = host.iter().enumerate().max_by_key(|each| each.1).unwrap();
    assert_eq!((x.max()?, x.argmax()?), (greatest, at));
    assert_eq!(x.max_on_device()?.read()?, [greatest]);
    assert_eq!(x.argmax_on_device()?.read()?, [at as i64]);
    refused(x.slice(..0)?.max(), ErrorCode::INVALID_ARGUMENT, &["empty"]);
    Ok(())
}

#[test]
fn a_result_on_the_device_is_not_waited_for() -> Result<()> {
    let rig = Rig::new()?;
    let x = rig.queue.array_from(&ramp(100))?;
    let gate = rig.gate()?;
    let (sum, dot) = (x.sum_on_device()?, x.dot_on_device(&x)?);
    gate.set_status(0)?;
    assert_eq!((sum.shape()?, sum.read()?), (vec![], vec![4950.0]));
    assert_eq!(dot.read()?, [(99 * 100 * 199 / 6) as f32]);
    assert_eq!(x.sum()?, 4950.0);
    Ok(())
}

#[test]
fn values_move_with_their_keys() -> Result<()> {
    let (queue, host) = (Rig::new()?.queue, scattered());
    let mut order: Vec<i64> = (0..host.len() as i64).collect();
    let (keys, indices) = (queue.array_from(&host)?, queue.array_from(&order)?);
    order.sort_by_key(|&i| host[i as usize]);
    let sorted: Vec<u32> = order.iter().map(|&i| host[i as usize]).collect();
    assert_eq!(keys.sorted()?.read()?, sorted);
    assert_eq!(keys.argsort()?.read()?, order);
    let (keys, indices) = keys.sorted_pairs(&indices)?;
    assert_eq!((keys.read()?, indices.read()?), (sorted, order));
    Ok(())
}

#[test]
fn structs_take_the_users_operator() -> Result<()> {
    let span = |low, high| Span { low, high, ..Default::default() };
    let spans = Rig::new()?.queue.array_from(&[span(3, 4), span(-1, 2), span(0, 9)])?;
    let (join, declared) = ("(Span){min(a.low, b.low), max(a.high, b.high)}", Span::declaration());
    assert_eq!(unsafe { spans.reduce_with(join, |o| o.preamble(&declared))? }, span(-1, 9));
    unsafe { spans.scan_with(join, |o| o.preamble(&declared).out(&spans))? };
    assert_eq!(spans.read()?, [span(3, 4), span(-1, 4), span(-1, 9)]);
    Ok(())
}

#[test]
fn expressions_take_named_operands() -> Result<()> {
    let queue = Rig::new()?.queue;
    let (x, y) = (queue.array_from(&[1f32, -2.0, 3.0])?, queue.array_from(&[10f32, 20.0, 30.0])?);
    let operands: [(&str, &dyn Argument); 3] = [("a", &2f32), ("x", &x), ("y", &y)];
    let sums = unsafe { queue.elementwise::<f32>("a * x + y", &operands)? };
    assert_eq!(sums.read()?, [12.0, 16.0, 36.0]);
    unsafe { queue.elementwise::<f32>("y += a * x", &operands)? };
    assert_eq!(y.read()?, [12.0, 16.0, 36.0]);
    assert_eq!(unsafe { x.select("x > limit", &[("limit", &0f32)])? }.read()?, [1.0, 3.0]);
    assert_eq!(x.astype::<i64>()?.read()?, [1, -2, 3]);

    let mistyped = unsafe { queue.elementwise::<i32>("y += a * x", &operands) };
    refused(mistyped, ErrorCode::INVALID_ARGUMENT, &["assigns to y, an array of float"]);
    assert_eq!(y.read()?, [12.0, 16.0, 36.0]);
    let typo = unsafe { queue.elementwise::<f32>("x + typo", &[("x", &x)]) };
    refused(typo, ErrorCode::BUILD_PROGRAM_FAILURE, &["typo"]);
    Ok(())
}

fn draw<T: Element>(queue: &CommandQueue, normal: bool, numbers: &[u64]) -> Result<Vec<u32>> {
    let drawn = queue.random_with::<T>(numbers.len() - 3, numbers[0], |o| {
        o.normal(normal).stream(numbers[1]).counter(numbers[2])
    })?;
    drawn.view()?.read()
}

#[test]
fn a_seed_gives_the_bits_that_it_gives_in_every_language() -> Result<()> {
    let queue = Rig::new()?.queue;
    let lines = include_str!("../../../../tests/conformance/random.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let words: Vec<_> = line.split_whitespace().collect();
        let numbers: Vec<_> =
            words[2..].iter().map(|word| u64::from_str_radix(word, 16).unwrap()).collect();
        let draw = if words[0] == "float" { draw::<f32> } else { draw::<u32> };
        let expected: Vec<_> = numbers[3..].iter().map(|&bits| bits as u32).collect();
        assert_eq!(draw(&queue, words[1] == "normal", &numbers)?, expected, "{line}");
    }
    Ok(())
}
