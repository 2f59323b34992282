//! Runs a test's body in a process of its own, by running this program again.

use super::{Result, PATIENCE};
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{env, thread};

const IN_CHILD: &str = "CLFRAME_TEST_CHILD";
const STARTED: &str = "the child has started";

/// The name that the test harness knows a function by.
macro_rules! test_name {
    ($name:ident) => {
        concat!(module_path!(), "::", stringify!($name)).split_once("::").unwrap().1
    };
}

/// Declares tests that each run in their own process, and may use `?`.
macro_rules! isolated {
    ($(fn $name:ident() $body:block)*) => {$(
        #[test]
        fn $name() {
            $crate::support::process::in_child(test_name!($name), &[], || {
                $body
                Ok(())
            });
        }
    )*};
}

/// Runs `body` in a child process with these environment variables, and asserts that it succeeds.
/// The parent gets the child's error output, and the child itself gets `None`. A test of the module
/// `fake` always gets the fake driver.
pub fn in_child(
    name: &str,
    variables: &[(&str, &str)],
    body: impl FnOnce() -> Result<()>,
) -> Option<String> {
    if env::var_os(IN_CHILD).is_some() {
        eprintln!("{STARTED}");
        body().unwrap();
        return None;
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([name, "--exact", "--nocapture"]).env(IN_CHILD, "1").env("RUST_BACKTRACE", "0");
    if name.starts_with("fake::") {
        command.env("OCL_ICD_VENDORS", super::fake::vendors()).env("CLFRAME_CACHE", "off");
        command.env_remove("CLFRAME_DEVICE");
    }
    command.envs(variables.iter().copied()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();

    let (sender, receiver) = mpsc::channel();
    let mut pipe = child.stderr.take().unwrap();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    let output = receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| {
        child.kill().unwrap();
        format!("{}\nand then it hung", receiver.recv().unwrap())
    });
    let status = child.wait().unwrap();
    assert!(status.success() && output.contains(STARTED), "{status}:\n{output}");
    Some(output)
}

/// The memory that this process has in use, in bytes.
pub fn resident() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() * 1024
}
