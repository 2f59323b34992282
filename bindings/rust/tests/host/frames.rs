use crate::support::*;
use abi::Frame;
use fastrand::Rng;
use std::alloc::Layout;
use std::cell::RefCell;

fn cursor(frame: &Frame<'_>) -> u64 {
    unsafe { (*frame.as_ptr()).cursor }
}

/// Fills blocks with their own marks around nested frames, and then checks that all are intact.
fn exercise(frame: &Frame<'_>, random: &mut Rng, depth: u32) -> Result<()> {
    let mut blocks = Vec::new();
    for _ in 0..random.usize(..12) {
        if depth < 5 && random.u8(..4) == 0 {
            let before = cursor(frame);
            exercise(&frame.nested()?, random, depth + 1)?;
            assert_eq!(cursor(frame), before);
            continue;
        }
        let largest = [1, 64, 5000, 300_000][random.usize(..4)];
        let (size, alignment) = (random.usize(..largest), 1 << random.u32(..=12));
        let start = frame.allocate(Layout::from_size_align(size, alignment).unwrap())?.as_ptr();
        assert_eq!(start as usize % alignment, 0);
        let mark = random.u8(..);
        unsafe { start.write_bytes(mark, size) };
        blocks.push((start, size, mark));
    }
    for (start, size, mark) in blocks {
        assert!(unsafe { std::slice::from_raw_parts(start, size) } == vec![mark; size]);
    }
    Ok(())
}

#[test]
fn random_nested_allocations_are_aligned_and_keep_their_contents() -> Result<()> {
    (0..200).try_for_each(|seed| exercise(&Frame::open()?, &mut Rng::with_seed(seed), 0))
}

#[test]
fn closing_gives_the_memory_to_the_next_frame_which_zeroes_it() -> Result<()> {
    let first = Frame::open()?.copy(&[7u64; 4])?.as_ptr();
    let frame = Frame::open()?;
    let second = frame.zeroed::<u64>(4)?;
    assert_eq!((second.as_ptr(), &*second), (first, &[0; 4][..]));
    Ok(())
}

#[test]
fn an_outer_frame_is_refused_while_an_inner_one_is_open() -> Result<()> {
    let outer = Frame::open()?;
    let inner = outer.nested()?;
    refused(outer.zeroed::<u8>(1), ErrorCode::FRAME_ORDER, &["still open"]);
    refused(outer.nested(), ErrorCode::FRAME_ORDER, &["still open"]);
    drop(inner);
    assert_eq!(outer.copy(&[1, 2])?, [1, 2]);
    Ok(())
}

#[test]
fn independent_frames_close_in_any_order() -> Result<()> {
    let (first, second) = (Frame::open()?, Frame::open()?);
    first.copy(&[1u8; 100])?;
    let kept = second.copy(&[2u8; 100])?;
    drop(first);
    Frame::open()?.copy(&[3u8; 1000])?;
    assert_eq!(kept, [2; 100]);
    Ok(())
}

#[test]
fn forgetting_an_inner_frame_costs_nothing_once_the_outer_closes() -> Result<()> {
    let outer = Frame::open()?;
    let start = cursor(&outer);
    let inner = outer.nested()?;
    inner.zeroed::<u8>(1 << 22)?;
    std::mem::forget(inner);
    drop(outer);
    assert_eq!(cursor(&Frame::open()?), start);
    Ok(())
}

#[test]
fn impossible_sizes_are_errors_and_leave_the_frame_usable() -> Result<()> {
    let frame = Frame::open()?;
    refused(frame.zeroed::<u64>(usize::MAX / 4), ErrorCode::INVALID_ARGUMENT, &["too many"]);
    assert!(frame.zeroed::<u8>(isize::MAX as usize).is_err());
    assert!(frame.allocate(Layout::from_size_align(1, 1 << 62).unwrap()).is_err());
    assert_eq!(frame.copy(&[5u16])?, [5]);
    Ok(())
}

#[test]
fn a_frame_works_while_its_thread_is_torn_down() {
    struct Late(std::sync::mpsc::Sender<Vec<u8>>);
    impl Drop for Late {
        fn drop(&mut self) {
            self.0.send(Frame::open().unwrap().copy(&[9]).unwrap().to_vec()).unwrap();
        }
    }
    thread_local!(static LATE: RefCell<Option<Late>> = const { RefCell::new(None) });

    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        LATE.set(Some(Late(sender)));
        Frame::open().map(drop)
    });
    assert_eq!(receiver.recv_timeout(PATIENCE).unwrap(), [9]);
}

#[test]
fn a_flat_call_reports_its_error_through_the_frame() -> Result<()> {
    let frame = Frame::open()?;
    let mut size = 0;
    let status = unsafe { abi::clf_host_memory_size(frame.as_ptr(), 12345, &mut size) };
    let error = frame.check(status).unwrap_err();
    assert_eq!((error.code().0, error.call()), (status, "clf_host_memory_size"));
    assert_eq!(error.code().c_name(), Some(error.name()));
    Ok(())
}
