//! Controls the fake driver, whose commands are in tests/fake_driver/README.md.

use super::eventually;
use std::ffi::{c_char, c_int, c_void, CStr, CString};
use std::path::PathBuf;
use std::sync::OnceLock;

type Control = unsafe extern "C" fn(*const c_char) -> *const c_char;

extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

pub fn vendors() -> PathBuf {
    let drivers = std::env::var_os("CLFRAME_TEST_DRIVERS");
    PathBuf::from(drivers.expect("source scripts/lib/env.sh first")).join("fake")
}

#[track_caller]
pub fn say(command: &str) -> String {
    static CONTROL: OnceLock<Control> = OnceLock::new();
    let control = CONTROL.get_or_init(|| unsafe {
        const RTLD_NOW: c_int = 2;
        let path = std::fs::read_to_string(vendors().join("fake.icd")).unwrap();
        let path = CString::new(path.trim()).unwrap();
        let library = dlopen(path.as_ptr(), RTLD_NOW);
        assert!(!library.is_null(), "the fake driver is not built");
        std::mem::transmute::<*mut c_void, Control>(dlsym(library, c"fake_opencl_control".as_ptr()))
    });
    let command = CString::new(command).unwrap();
    let reply = unsafe { CStr::from_ptr(control(command.as_ptr())) }.to_string_lossy().into_owned();
    assert!(!reply.starts_with("error: "), "{reply}");
    reply
}

#[track_caller]
pub fn number(command: &str) -> u64 {
    say(command).parse().unwrap()
}

/// Asserts that every object has been released, exactly once.
#[track_caller]
pub fn assert_clean() {
    eventually("every object was released", || number("live") == 0);
    assert_eq!(say("problems"), "");
}
