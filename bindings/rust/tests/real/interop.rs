//! The three layers, on the same objects.

use crate::support::*;
use abi::{Frame, Object};
use std::ptr::{null, null_mut};

#[test]
fn a_buffer_made_in_the_raw_layer_is_adopted_and_lent_back() -> Result<()> {
    let rig = Rig::new()?;
    let (context, queue) = (rig.context.native_handle()?.cast(), rig.queue.native_handle()?.cast());
    let mut host = [0.0f32; 4];
    unsafe {
        let native =
            raw::clCreateBuffer(context, raw::CL_MEM_READ_WRITE, 16, null_mut(), null_mut())?;
        let buffer = Buffer::adopt_native(native.cast())?;
        assert_eq!((buffer.reference_count()?, buffer.context()?), (1, rig.context));
        rig.queue.write_buffer(&buffer, &ramp(4))?;
        let into = host.as_mut_ptr().cast();
        let status = raw::clEnqueueReadBuffer(
            queue,
            native,
            raw::CL_TRUE,
            0,
            16,
            into,
            0,
            null(),
            null_mut(),
        )?;
        assert_eq!(status, raw::CL_SUCCESS);
    }
    assert_eq!(host, ramp(4)[..]);
    Ok(())
}

#[test]
fn a_buffer_made_in_the_flat_layer_becomes_an_object() -> Result<()> {
    let rig = Rig::new()?;
    let frame = Frame::open()?;
    let (host, mut id) = (frame.copy(&[4u32, 5])?.as_ptr().cast(), 0);
    let buffer = unsafe {
        let context = rig.context.as_id();
        frame.check(abi::clf_context_buffer_from(
            frame.as_ptr(),
            context,
            host,
            8,
            0,
            abi::CLF_WHOLE,
            &mut id,
        ))?;
        Buffer::from_id(id)
    };
    assert_eq!(rig.read::<u32>(&buffer)?, [4, 5]);
    Ok(())
}
