//! The error type of every call in this crate.

use crate::abi::{clf_error, clf_span};
use crate::glue::text_of;
use crate::{ErrorCode, ExecutionStatus};
use std::fmt;

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. Printing it gives all that is known, a compiler's log included.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    code: i32,
    command_status: i32,
    name: String,
    call: String,
    message: String,
    log: String,
}

/// Makes an error that this crate finds itself, and not the runtime: `refusal!(CLF_CODE, call,
/// format, arguments...)`.
macro_rules! refusal {
    ($code:ident, $call:expr, $($reason:tt)+) => {
        $crate::Error::new($crate::abi::$code, stringify!($code), $call, format_args!($($reason)+))
    };
}
pub(crate) use refusal;

impl Error {
    #[cold]
    pub(crate) fn new(code: i32, name: &str, call: &str, reason: fmt::Arguments<'_>) -> Self {
        Self(Box::new(Details {
            code,
            command_status: 0,
            name: name.to_owned(),
            call: call.to_owned(),
            message: format!("{call}: {reason} ({name})"),
            log: String::new(),
        }))
    }

    /// Makes an error from a bare status, such as that of a plain OpenCL call, or of a runtime that
    /// had no memory left for a description.
    #[cold]
    pub(crate) fn from_status(status: i32, call: &str) -> Self {
        let name = ErrorCode(status).c_name().unwrap_or("unknown error");
        Self::new(status, name, call, format_args!("failed with {status}"))
    }

    /// # Safety
    ///
    /// The frame that holds the error's text must be open.
    #[cold]
    pub(crate) unsafe fn from_flat(error: &clf_error) -> Self {
        // SAFETY: the caller keeps the frame open.
        let text = |span: clf_span| unsafe { text_of(span) };
        Self(Box::new(Details {
            code: error.code,
            command_status: error.command_status,
            name: text(error.name),
            call: text(error.call),
            message: text(error.message),
            log: text(error.log),
        }))
    }

    /// OpenCL's error code, or one of clframe's.
    pub fn code(&self) -> ErrorCode {
        ErrorCode(self.0.code)
    }

    /// The C name of the code, such as `CL_INVALID_VALUE`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The function that failed.
    pub fn call(&self) -> &str {
        &self.0.call
    }

    /// What went wrong, and what to change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The compiler's output, if a build failed. Otherwise it is empty.
    pub fn log(&self) -> &str {
        &self.0.log
    }

    /// The status of the command that failed, if that is the cause.
    pub fn command_status(&self) -> Option<ExecutionStatus> {
        (self.0.command_status != 0).then_some(ExecutionStatus(self.0.command_status))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

// `unwrap` and a failed `main` print this form, where a build log must keep its line breaks.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
