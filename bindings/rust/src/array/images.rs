//! Images whose format and sides are those of an array of pixels.

use super::transfers::room_for;
use crate::abi::{self, clf_span, Frame};
use crate::error::{refusal, Result};
use crate::glue::{bytes_of, Object};
use crate::options::ContextImageFromArray;
use crate::{CommandQueue, Context, Element, Image, Shape};
use std::convert::identity;
use std::mem::size_of;

impl Context {
    /// Makes an image that holds a copy of the pixels, in the format that `T` and the shape give.
    ///
    /// The shape is `width`, `[height, width]`, `[height, width, channels]` or
    /// `[depth, height, width, channels]`, with 1, 2 or 4 channels. The lanes of a vector are the
    /// channels, and the shape then leaves that axis out.
    ///
    /// ```
    /// # use clframe::{Context, Device};
    /// # let context = Context::new(&[Device::preferred()?])?;
    /// # let queue = context.create_command_queue()?;
    /// let image = context.image_from_array(&[0u8; 2 * 3 * 4], [2, 3, 4])?;
    /// assert_eq!((image.height()?, image.width()?), (2, 3));
    /// queue.fill_image_color(&image, &[255.0, 128.0, 0.0, 255.0])?;
    /// assert_eq!(queue.read_image_array::<u8>(&image)?[..4], [255, 128, 0, 255]);
    /// # Ok::<(), clframe::Error>(())
    /// ```
    #[track_caller]
    pub fn image_from_array<T: Element>(&self, pixels: &[T], shape: impl Shape) -> Result<Image> {
        self.image_from_array_with(pixels, shape, identity)
    }

    /// As [`image_from_array`](Self::image_from_array), with optional parameters.
    #[track_caller]
    pub fn image_from_array_with<T: Element>(
        &self,
        pixels: &[T],
        shape: impl Shape,
        configure: impl FnOnce(ContextImageFromArray) -> ContextImageFromArray,
    ) -> Result<Image> {
        // SAFETY: the pixels are borrowed for the call.
        unsafe {
            self.typed_image::<T>(bytes_of(pixels), shape.axes(), configure(Default::default()))
        }
    }

    /// As [`image_from_array`](Self::image_from_array), with pixels that may have any values.
    #[track_caller]
    pub fn create_image_of<T: Element>(&self, shape: impl Shape) -> Result<Image> {
        self.create_image_of_with::<T>(shape, identity)
    }

    /// As [`create_image_of`](Self::create_image_of), with optional parameters.
    #[track_caller]
    pub fn create_image_of_with<T: Element>(
        &self,
        shape: impl Shape,
        configure: impl FnOnce(ContextImageFromArray) -> ContextImageFromArray,
    ) -> Result<Image> {
        // SAFETY: the span is null.
        unsafe {
            self.typed_image::<T>(clf_span::default(), shape.axes(), configure(Default::default()))
        }
    }

    /// # Safety
    ///
    /// `pixels` must be null, or bytes that can be read.
    #[track_caller]
    unsafe fn typed_image<T: Element>(
        &self,
        pixels: clf_span,
        shape: &[usize],
        options: ContextImageFromArray,
    ) -> Result<Image> {
        let (element, frame) = (T::element_type(), Frame::open()?);
        // SAFETY: the caller vouches for the pixels, and the shape has the length that goes with it.
        unsafe {
            frame.receive(|result| {
                abi::clf_context_image_from_array(
                    frame.as_ptr(),
                    self.as_id(),
                    pixels.data,
                    pixels.count,
                    element,
                    shape.as_ptr().cast(),
                    shape.len() as u64,
                    options.flags.0,
                    options.normalized.into(),
                    result,
                )
            })
        }
    }
}

impl Image {
    /// Fails, with the cause, unless elements of `T` in this shape are exactly the image's pixels.
    fn check_array<T: Element>(&self, shape: &[usize]) -> Result<()> {
        let (element, frame) = (T::element_type(), Frame::open()?);
        let (axes, count) = (shape.as_ptr().cast(), shape.len() as u64);
        // SAFETY: the shape has the length that goes with it.
        frame.check(unsafe {
            abi::clf_image_check_array(frame.as_ptr(), self.as_id(), element, axes, count)
        })
    }
}

impl CommandQueue {
    /// Reads all the pixels of an image, in the order of its [`shape`](Image::shape). `T` is the
    /// type of the image's numbers, or a vector of them.
    pub fn read_image_array<T: Element>(&self, image: &Image) -> Result<Vec<T>> {
        let sides = [image.width()?, image.height()?, image.depth()?, image.array_size()?];
        let pixel_count: usize = sides.into_iter().filter(|&side| side != 0).product();
        let count = pixel_count * image.element_size()? / size_of::<T>();
        image.check_array::<T>(&[count])?;
        let mut pixels = room_for(count, "CommandQueue::read_image_array")?;
        self.read_image(image, &mut pixels)?;
        Ok(pixels)
    }

    /// Writes all the pixels of an image. Fails unless `T` and the shape are the image's.
    pub fn write_image_array<T: Element>(
        &self,
        image: &Image,
        pixels: &[T],
        shape: impl Shape,
    ) -> Result<()> {
        let (shape, given) = (shape.axes(), pixels.len());
        image.check_array::<T>(shape)?;
        let count: usize = shape.iter().product();
        if count != given {
            return Err(refusal!(
                CLF_OUT_OF_BOUNDS,
                "CommandQueue::write_image_array",
                "the shape {shape:?} has {count} elements, but the slice has {given}"
            ));
        }
        self.write_image(image, pixels)
    }
}
