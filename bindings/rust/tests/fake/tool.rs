use crate::support::fake;
use std::process::Command;

/// The exit status and the output of the crate's program.
fn tool(arguments: &[&str], script: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clframe"));
    command.args(arguments).env("OCL_ICD_VENDORS", fake::vendors()).env("FAKE_OPENCL", script);
    let output = command.env_remove("CLFRAME_DEVICE").output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn doctor_names_the_step_that_fails() {
    let (status, report) = tool(&["doctor", "--timeout", "200"], "fail clBuildProgram always -11");
    assert_eq!(status, Some(1), "{report}");
    for part in ["ok      Rust on ", "fake.icd -> ", "clBuildProgram", "Update the driver of Fake"]
    {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn info_lists_the_devices_and_a_mistake_gets_the_usage() {
    let (status, report) = tool(&["info"], "platforms 2");
    assert!(status == Some(0) && report.contains("Device 1:0: Fake"), "{report}");
    let (status, usage) = tool(&["docter"], "");
    assert!(status == Some(2) && usage.starts_with("usage: clframe info"), "{usage}");
}
