//! Random operations on arrays, beside the same operations on Rust's slices.

use crate::support::*;
use bytemuck::{cast_slice, cast_slice_mut, pod_collect_to_vec};
use fastrand::Rng;
use std::mem::size_of;
use std::ops::{Bound, Range};
use vector::{Float4, Short2};

kernel_struct! {
    struct Odd { bytes: [u8; 3] }
    struct Padded { flag: u8, weight: f64, index: i16 }
}

/// An array, with the shape that it should have and its place among the model's elements.
struct Part<T: Element> {
    array: DeviceArray<T>,
    shape: Vec<usize>,
    place: Range<usize>,
}

fn bytes<T: Pod>(elements: &[T]) -> &[u8] {
    cast_slice(elements)
}

/// Bytes below 0x7C make no NaN, whose bits a conversion need not keep.
fn random<T: Pod>(rng: &mut Rng, count: usize) -> Vec<T> {
    let mut elements = vec![T::zeroed(); count];
    cast_slice_mut(&mut elements).fill_with(|| rng.u8(..0x7C));
    elements
}

fn random_shape(rng: &mut Rng) -> Vec<usize> {
    (0..rng.usize(..4)).map(|_| if rng.u8(..12) == 0 { 0 } else { rng.usize(1..7) }).collect()
}

fn random_bound(rng: &mut Rng, length: usize) -> Bound<usize> {
    let index = if rng.u8(..20) == 0 { usize::MAX >> rng.u8(..2) } else { rng.usize(..length + 2) };
    [Bound::Included(index), Bound::Excluded(index), Bound::Unbounded][rng.usize(..3)]
}

/// Takes a slice, a row or another shape of a part. What Rust's slices refuse must be refused.
fn derive<T: Element>(rng: &mut Rng, from: &Part<T>) -> Option<Part<T>> {
    let (rows, inner) = match from.shape.split_first() {
        Some((&length, inner)) => (Some(Vec::from_iter(0..length)), inner),
        None => (None, &[][..]),
    };
    let (length, row) = (rows.as_ref().map_or(0, Vec::len), inner.iter().product::<usize>());
    let (made, expected) = match rng.u8(..4) {
        0 | 1 => {
            let range = (random_bound(rng, length), random_bound(rng, length));
            let taken = rows.as_ref().and_then(|rows| rows.get(range));
            let expected = taken.map(|taken| {
                (taken.first().map_or(0, |first| first * row), [&[taken.len()], inner].concat())
            });
            (from.array.slice(range), expected)
        }
        2 => {
            let index = rng.usize(..=length);
            (from.array.at(index), (index < length).then(|| (index * row, inner.to_vec())))
        }
        _ => {
            let mut shape = if rng.bool() { random_shape(rng) } else { from.shape.clone() };
            rng.shuffle(&mut shape);
            let fits = shape.iter().product::<usize>() == from.place.len();
            (from.array.reshape(&shape), fits.then_some((0, shape)))
        }
    };
    assert_eq!(made.is_ok(), expected.is_some(), "{:?} gave {made:?}", from.array);
    let (skipped, shape) = expected?;
    let start = from.place.start + skipped;
    Some(Part { array: made.ok()?, place: start..start + shape.iter().product::<usize>(), shape })
}

fn check_view<T: Element, U: Element>(part: &Part<T>, model: &[T]) -> Result<()> {
    let mut shape = part.shape.clone();
    let fits = match shape.last_mut() {
        Some(last) => {
            let row = *last * size_of::<T>();
            *last = row / size_of::<U>();
            row % size_of::<U>() == 0
        }
        None => size_of::<T>() == size_of::<U>(),
    };
    let view = part.array.view::<U>();
    assert_eq!(view.is_ok(), fits, "{:?} gave {view:?}", part.array);
    if let Ok(view) = view {
        assert_eq!(view.shape()?, shape);
        assert_eq!(bytes(&view.read()?), bytes(&pod_collect_to_vec::<T, U>(model)));
    }
    Ok(())
}

fn change<T: Element>(
    rng: &mut Rng,
    parts: &[Part<T>],
    part: &Part<T>,
    model: &mut [T],
) -> Result<()> {
    let (place, fresh) = (part.place.clone(), random::<T>(rng, part.place.len() + 1));
    let (value, host) = (fresh[0], &fresh[1..]);
    match rng.u8(..5) {
        0 => {
            part.array.fill(value)?;
            model[place].fill(value);
        }
        1 => {
            refused(part.array.write(&fresh), ErrorCode::OUT_OF_BOUNDS, &["shape"]);
            part.array.write(host)?;
            model[place].copy_from_slice(host);
        }
        2 => {
            part.array.write_async(host.to_vec())?;
            model[place].copy_from_slice(host);
        }
        3 => {
            let mut mapping = part.array.map()?;
            assert_eq!(mapping.shape(), part.shape);
            assert_eq!(bytes(&mapping.to_vec()?), bytes(&model[place.clone()]));
            let last: Vec<_> = part.shape.iter().map(|length| length.saturating_sub(1)).collect();
            assert_eq!(mapping.set(last, value).is_ok(), !place.is_empty());
            model[place].iter_mut().rev().take(1).for_each(|last| *last = value);
        }
        _ => {
            let source = &parts[rng.usize(..parts.len())];
            let copied = part.array.copy_from(&source.array);
            assert_eq!(copied.is_ok(), source.shape == part.shape, "{copied:?}");
            if copied.is_ok() {
                model.copy_within(source.place.clone(), place.start);
            }
        }
    }
    Ok(())
}

fn follows_the_model<T: Element>(queue: &CommandQueue, seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let shape = random_shape(rng);
    let mut model = random::<T>(rng, shape.iter().product());
    let array = queue.array_from_with(&model, |o| o.shape(&shape))?;
    let mut parts = vec![Part { array, shape, place: 0..model.len() }];
    for _ in 0..12 {
        let chosen = rng.usize(..parts.len());
        parts.extend(derive(rng, &parts[chosen]));
        let part = &parts[rng.usize(..parts.len())];
        change(rng, &parts, part, &mut model)?;
        let expected = &model[part.place.clone()];
        assert_eq!((part.array.shape()?, part.array.size()?), (part.shape.clone(), expected.len()));
        match rng.u8(..5) {
            0 => check_view::<T, u8>(part, expected)?,
            1 => check_view::<T, Short2>(part, expected)?,
            2 => check_view::<T, Odd>(part, expected)?,
            3 => assert_eq!(bytes(&part.array.copy()?.read()?), bytes(expected), "seed {seed}"),
            _ => {
                assert_eq!(bytes(&part.array.read_async()?.wait()?), bytes(expected), "seed {seed}")
            }
        }
        assert_eq!(bytes(&parts[0].array.read()?), bytes(&model), "seed {seed}");
    }
    Ok(())
}

#[test]
fn shapes_slices_views_and_changes_agree_with_plain_slices() -> Result<()> {
    let queue = Rig::new()?.queue;
    for seed in 0..20 {
        follows_the_model::<u8>(&queue, seed)?;
        follows_the_model::<Half>(&queue, seed + 100)?;
        follows_the_model::<i32>(&queue, seed + 200)?;
        follows_the_model::<Float4>(&queue, seed + 300)?;
        follows_the_model::<Complex<f64>>(&queue, seed + 400)?;
        follows_the_model::<Odd>(&queue, seed + 500)?;
        follows_the_model::<Padded>(&queue, seed + 600)?;
    }
    Ok(())
}
