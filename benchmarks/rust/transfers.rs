//! Transfers of 256 MiB, from ordinary and from pinned memory, beside plain OpenCL calls.

use crate::calls::{Calls, Plain};
use crate::timing::{race, report};
use clframe::{Buffer, CommandQueue, Context, HostMemory, Result};

const LARGE: usize = 256 << 20;

fn rates(work: &str, times: Vec<Vec<f64>>) {
    for (name, times) in ["clframe", "plain"].into_iter().zip(times) {
        report(work, name, "GB/s", times.iter().map(|seconds| LARGE as f64 / seconds / 1e9));
    }
}

fn transfers(
    queue: &CommandQueue,
    buffer: &Buffer,
    host: &mut [u32],
    works: [&str; 2],
) -> Result<()> {
    let (plain, plain_queue, plain_buffer) =
        (Plain::new(), queue.native_handle()?, buffer.native_handle()?);
    // A blocking write may return once the driver has a copy, so each is followed by a finish.
    let upload = |which, host: &[u32]| {
        match which {
            0 => queue.write_buffer(buffer, host).unwrap(),
            _ => unsafe { plain.write(plain_queue, plain_buffer, host) },
        }
        queue.finish().unwrap();
    };
    let download = |which, host: &mut [u32]| match which {
        0 => queue.read_buffer(buffer, host).unwrap(),
        _ => unsafe { plain.read(plain_queue, plain_buffer, host) },
    };
    // Check that clframe and the plain calls each read back what the other has written.
    for which in 0..2 {
        let numbers = (which as u32..).take(host.len());
        host.iter_mut().zip(numbers.clone()).for_each(|(slot, number)| *slot = number);
        upload(which, host);
        host.fill(0);
        download(1 - which, host);
        assert!(host.iter().copied().eq(numbers));
    }
    rates(works[0], race(2, 15, |which| upload(which, host)));
    rates(works[1], race(2, 15, |which| download(which, host)));
    Ok(())
}

pub fn time(context: &Context) -> Result<()> {
    let (queue, buffer) = (context.create_command_queue()?, context.create_buffer(LARGE)?);
    transfers(&queue, &buffer, &mut vec![0; LARGE / 4], ["upload_256MiB", "download_256MiB"])?;
    let mut pinned = HostMemory::allocate_pinned(context, LARGE)?;
    transfers(&queue, &buffer, pinned.as_mut_slice()?, ["pinned_upload", "pinned_download"])
}
