//! What the modules of `clframe-gen library` are built on. Later releases keep these names.

use crate::abi::{self, Frame, Object};
use crate::error::refusal;
use crate::glue::{self, FromFlat, Origin};
use crate::{Buffer, Complex, DeviceArray, Element, Event, Half, Result};
use std::panic::Location;
use std::sync::OnceLock;

/// What a `cl_mem` parameter that holds `T` takes: an array of `T`, or an unchecked [`Buffer`].
pub trait Memory<T>: Input {}
impl<T> Memory<T> for Buffer {}
impl<T: Element> Memory<T> for DeviceArray<T> {}

/// One of a library's own objects, such as a plan. Dropping its last clone destroys it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handle(glue::Handle);

/// One function of a library, which is opened at the first call.
#[derive(Debug)]
pub struct Function {
    library: &'static str,
    description: &'static str,
    number: OnceLock<u64>,
}

impl Function {
    /// Takes the runtime's descriptions of the library and of the function.
    pub const fn new(library: &'static str, description: &'static str) -> Self {
        Self { library, description, number: OnceLock::new() }
    }

    /// Calls the function.
    ///
    /// # Safety
    ///
    /// The descriptions must be true, the inputs must be what the function needs, and the outputs
    /// must be taken as the types that they have.
    #[track_caller]
    pub unsafe fn call(&self, inputs: &[&dyn Input]) -> Result<Outputs> {
        // SAFETY: the caller vouches for the call.
        unsafe { self.run(inputs, &[], false) }
    }

    /// Enqueues a command behind the events, and returns its own.
    ///
    /// # Safety
    ///
    /// As for [`call`](Self::call).
    #[track_caller]
    pub unsafe fn start(&self, inputs: &[&dyn Input], wait_for: &[&Event]) -> Result<Event> {
        // SAFETY: the caller vouches for the call.
        Ok(unsafe { self.run(inputs, wait_for, true) }?.take())
    }

    #[track_caller]
    unsafe fn run(
        &self,
        inputs: &[&dyn Input],
        wait_for: &[&Event],
        wants_event: bool,
    ) -> Result<Outputs> {
        let mut words = Vec::with_capacity(inputs.len());
        inputs.iter().for_each(|input| input.encode(&mut words));
        let events: Vec<_> = wait_for.iter().map(|event| event.as_id()).collect();
        let frame = Frame::open()?;
        // SAFETY: the lists have those lengths, and the caller vouches for the descriptions.
        let results: Vec<u64> = unsafe {
            let number = self.find(&frame)?;
            frame.receive(|result| {
                abi::clf_library_call(
                    frame.as_ptr(),
                    number,
                    words.as_ptr(),
                    words.len() as u64,
                    events.as_ptr(),
                    events.len() as u64,
                    wants_event.into(),
                    result,
                )
            })?
        };
        let description = self.description;
        Ok(Outputs { words: results.into_iter(), description, origin: Location::caller() })
    }

    unsafe fn find(&self, frame: &Frame<'_>) -> Result<u64> {
        if let Some(&number) = self.number.get() {
            return Ok(number);
        }
        // SAFETY: the texts have those sizes, and the caller vouches for what they say.
        let number = unsafe {
            frame.receive(|result| {
                abi::clf_library_find(
                    frame.as_ptr(),
                    self.library.as_ptr().cast(),
                    self.library.len() as u64,
                    self.description.as_ptr().cast(),
                    self.description.len() as u64,
                    result,
                )
            })?
        };
        Ok(*self.number.get_or_init(|| number))
    }
}

/// What a call gave.
#[derive(Debug)]
pub struct Outputs {
    words: std::vec::IntoIter<u64>,
    description: &'static str,
    origin: Origin,
}

impl Outputs {
    /// Takes the next output.
    pub fn take<T: Output>(&mut self) -> T {
        T::decode(self)
    }

    /// Takes the next output, as the member of an enumeration that has its value.
    pub fn member<T: Copy>(&mut self, members: &[T], value_of: fn(T) -> i64) -> Result<T> {
        let value = self.take();
        members.iter().copied().find(|&member| value_of(member) == value).ok_or_else(|| {
            let symbol = self.description.split([' ', ';']).next().unwrap_or_default();
            let name = std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
            refusal!(CLF_LIBRARY_FAILED, symbol, "the library gave {value}, which is no {name}")
        })
    }

    fn word(&mut self) -> u64 {
        self.words.next().unwrap_or_default()
    }
}

/// An argument of a library's function.
pub trait Input {
    /// Adds the words that stand for it.
    fn encode(&self, words: &mut Vec<u64>);
}

/// An output of a library's function.
pub trait Output {
    /// Takes the words that stand for it.
    fn decode(outputs: &mut Outputs) -> Self;
}

macro_rules! numbers {
    ($($($type:ty),*: |$value:ident| $encoded:expr, |$word:ident| $decoded:expr;)*) => {$($(
        impl Input for $type {
            #[allow(clippy::unnecessary_cast, clippy::useless_conversion)]
            fn encode(&self, words: &mut Vec<u64>) {
                let $value = *self;
                words.push($encoded);
            }
        }

        impl Output for $type {
            #[allow(clippy::unnecessary_cast)]
            fn decode(outputs: &mut Outputs) -> Self {
                let $word = outputs.word();
                $decoded
            }
        }
    )*)*};
}

numbers! {
    i8, u8, i16, u16, i32, u32, i64, u64, usize: |value| value as u64, |word| word as Self;
    f32, f64: |value| f64::from(value).to_bits(), |word| f64::from_bits(word) as Self;
    Half: |value| f64::from(value).to_bits(), |word| Self::from_f32(f64::from_bits(word) as f32);
}

macro_rules! objects {
    ($($class:ident),*) => {$(
        impl Input for crate::$class {
            fn encode(&self, words: &mut Vec<u64>) {
                words.push(self.as_id());
            }
        }

        impl Output for crate::$class {
            fn decode(outputs: &mut Outputs) -> Self {
                // SAFETY: whoever made the call vouched for the output's type, and it is taken once.
                unsafe { Self::from_flat(outputs.word(), outputs.origin) }
            }
        }
    )*};
}

objects!(Platform, Device, Context, CommandQueue, Buffer, Sampler, Program, Kernel, Event);

impl<T: Element> Input for DeviceArray<T> {
    fn encode(&self, words: &mut Vec<u64>) {
        words.push(self.as_id());
    }
}

impl Input for Handle {
    fn encode(&self, words: &mut Vec<u64>) {
        words.push(self.0.id());
    }
}

impl Output for Handle {
    fn decode(outputs: &mut Outputs) -> Self {
        Self(glue::Handle::new(outputs.word(), outputs.origin))
    }
}

impl<T: Input> Input for Complex<T> {
    fn encode(&self, words: &mut Vec<u64>) {
        self.re.encode(words);
        self.im.encode(words);
    }
}

impl<T: Output> Output for Complex<T> {
    fn decode(outputs: &mut Outputs) -> Self {
        Self::new(outputs.take(), outputs.take())
    }
}

impl Input for str {
    fn encode(&self, words: &mut Vec<u64>) {
        words.push(self.len() as u64);
        let start = words.len();
        words.resize(start + self.len().div_ceil(8), 0);
        bytemuck::cast_slice_mut(&mut words[start..])[..self.len()]
            .copy_from_slice(self.as_bytes());
    }
}

impl Output for String {
    fn decode(outputs: &mut Outputs) -> Self {
        let size: usize = outputs.take();
        let words = outputs.words.by_ref().take(size.div_ceil(8));
        let bytes: Vec<u8> = words.flat_map(u64::to_ne_bytes).take(size).collect();
        Self::from_utf8_lossy(&bytes).into_owned()
    }
}

impl<T: Input> Input for [T] {
    fn encode(&self, words: &mut Vec<u64>) {
        words.push(self.len() as u64);
        self.iter().for_each(|item| item.encode(words));
    }
}

impl<T: Output> Output for Vec<T> {
    fn decode(outputs: &mut Outputs) -> Self {
        (0..outputs.word()).map(|_| outputs.take()).collect()
    }
}

impl<T: Input> Input for Option<T> {
    fn encode(&self, words: &mut Vec<u64>) {
        match self {
            Some(value) => value.encode(words),
            None => words.push(0),
        }
    }
}

impl<T: Input + ?Sized> Input for &T {
    fn encode(&self, words: &mut Vec<u64>) {
        (**self).encode(words);
    }
}
