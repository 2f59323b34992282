//! Builds programs from text and from files, with macros and headers.

use crate::abi::{self, clf_frame, clf_id, clf_span, Frame};
use crate::glue::{span_of, Object};
use crate::{Context, Program, Result};
use std::convert::identity;
use std::ffi::c_char;
use std::path::Path;

/// The value of a macro in [`ContextBuild::define`]: a number, a `bool`, or OpenCL C as text.
pub trait DefineValue {
    /// Gives the value as one line of OpenCL C.
    fn to_opencl_c(&self) -> String;
}

macro_rules! define_values {
    ($($($type:ty),+ = |$value:ident| $text:expr;)*) => {$($(
        impl DefineValue for $type {
            fn to_opencl_c(&self) -> String {
                let $value = self;
                $text
            }
        }
    )+)*};
}

define_values! {
    str, String = |text| text.to_string();
    bool = |truth| u8::from(*truth).to_string();
    i8, u8, i16, u16, i32, u32, i64, u64, isize, usize = |number| integer_literal(*number as i128);
    f32 = |number| float_literal(format!("{number:?}f"), (*number).into());
    f64 = |number| float_literal(format!("{number:?}"), *number);
}

impl<V: DefineValue + ?Sized> DefineValue for &V {
    fn to_opencl_c(&self) -> String {
        (**self).to_opencl_c()
    }
}

/// Most integers get no suffix, so that a macro can paste them into a name such as `float4`.
fn integer_literal(number: i128) -> String {
    if number > i64::MAX.into() {
        format!("{number}UL")
    } else if number == i64::MIN.into() {
        format!("({}L - 1)", number + 1)
    } else {
        number.to_string()
    }
}

fn float_literal(finite: String, number: f64) -> String {
    if number.is_finite() {
        finite
    } else if number.is_nan() {
        "NAN".to_owned()
    } else {
        if number < 0.0 { "-INFINITY" } else { "INFINITY" }.to_owned()
    }
}

/// The optional parameters of [`Context::build_with`] and [`Context::build_file_with`].
#[derive(Default)]
#[must_use]
pub struct ContextBuild {
    options: String,
    defines: Vec<(String, String)>,
    headers: Vec<(String, String)>,
}

fn insert(pairs: &mut Vec<(String, String)>, name: &str, text: String) {
    pairs.retain(|(other, _)| other != name);
    pairs.push((name.to_owned(), text));
}

impl ContextBuild {
    /// Options for the compiler, such as "-cl-std=CL2.0". By default there are none.
    pub fn options(mut self, options: &str) -> Self {
        self.options = options.to_owned();
        self
    }

    /// Defines a macro, in place of any earlier one of that name. An `f32` becomes a `float` and an
    /// `f64` a `double`, each with exactly its value.
    pub fn define(mut self, name: &str, value: impl DefineValue) -> Self {
        insert(&mut self.defines, name, value.to_opencl_c());
        self
    }

    /// Adds a header that the source can include by this name, in place of any earlier one.
    pub fn header(mut self, name: &str, text: &str) -> Self {
        insert(&mut self.headers, name, text.to_owned());
        self
    }
}

type Text = *const c_char;
type Texts = *const clf_span;
#[rustfmt::skip]
type Build = unsafe extern "C" fn(
    *mut clf_frame, clf_id, Text, u64, Text, u64, Texts, u64, Texts, u64, Texts, u64, Texts, u64,
    *mut clf_id,
) -> i32;

impl Context {
    /// Builds OpenCL C source for every device of the context. A failure carries the compiler's
    /// log.
    #[doc(alias = "clCreateProgramWithSource")]
    #[track_caller]
    pub fn build(&self, source: &str) -> Result<Program> {
        self.build_with(source, identity)
    }

    /// As [`build`](Self::build), with options, macros and headers.
    ///
    /// ```
    /// # let context = clframe::Context::new(&[clframe::Device::preferred()?])?;
    /// let source = "#include \"real.h\"\nkernel void scale(global real* x) { *x *= FACTOR; }";
    /// context.build_with(source, |o| o.define("FACTOR", 0.5f32).header("real.h", "typedef float real;"))?;
    /// # Ok::<(), clframe::Error>(())
    /// ```
    #[track_caller]
    pub fn build_with(
        &self,
        source: &str,
        configure: impl FnOnce(ContextBuild) -> ContextBuild,
    ) -> Result<Program> {
        let given = configure(Default::default());
        if !given.defines.is_empty() || !given.headers.is_empty() {
            return self.build_by(abi::clf_context_build_text, source.as_bytes(), &given);
        }
        let frame = Frame::open()?;
        let [source, options] = [source, &given.options].map(|text| span_of(text.as_bytes()));
        // SAFETY: both texts have the sizes that go with them.
        unsafe {
            frame.receive(|result| {
                abi::clf_context_build(
                    frame.as_ptr(),
                    self.as_id(),
                    source.data.cast(),
                    source.count,
                    options.data.cast(),
                    options.count,
                    result,
                )
            })
        }
    }

    /// As [`build`](Self::build), for the source in a file. Its includes are found beside it, and
    /// the log names the files and their own lines.
    #[track_caller]
    pub fn build_file(&self, path: impl AsRef<Path>) -> Result<Program> {
        self.build_file_with(path, identity)
    }

    /// As [`build_file`](Self::build_file), with options, macros and headers.
    #[track_caller]
    pub fn build_file_with(
        &self,
        path: impl AsRef<Path>,
        configure: impl FnOnce(ContextBuild) -> ContextBuild,
    ) -> Result<Program> {
        let path = path.as_ref().as_os_str().as_encoded_bytes();
        self.build_by(abi::clf_context_build_file, path, &configure(Default::default()))
    }

    #[track_caller]
    fn build_by(&self, build: Build, source: &[u8], given: &ContextBuild) -> Result<Program> {
        let frame = Frame::open()?;
        let columns = |pairs: &[(String, String)]| -> Result<[clf_span; 2]> {
            Ok([
                frame.list(pairs, |(name, _)| Ok(span_of(name.as_bytes())))?,
                frame.list(pairs, |(_, text)| Ok(span_of(text.as_bytes())))?,
            ])
        };
        let ([macros, values], [headers, texts]) =
            (columns(&given.defines)?, columns(&given.headers)?);
        let (source, options) = (span_of(source), span_of(given.options.as_bytes()));
        // SAFETY: each text and list has the size that goes with it, and both functions give a program.
        unsafe {
            frame.receive(|result| {
                build(
                    frame.as_ptr(),
                    self.as_id(),
                    source.data.cast(),
                    source.count,
                    options.data.cast(),
                    options.count,
                    macros.data.cast(),
                    macros.count,
                    values.data.cast(),
                    values.count,
                    headers.data.cast(),
                    headers.count,
                    texts.data.cast(),
                    texts.count,
                    result,
                )
            })
        }
    }
}
