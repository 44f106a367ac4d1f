//! A call's result and arguments, moved between memory and the places where the CPU passes them.
//!
//! The values of one call lie in one buffer, the result first. Each starts on a 16-byte boundary
//! and is padded to the next, so a whole register can be read or written at any of its words.

use crate::abi::Imp;
use crate::encoding::convention::{Passage, Place, Plan};
use crate::sys::frame::Frame;
use crate::sys::word;
use std::ops::Range;

/// The position of the result. The arguments follow it.
pub const RESULT: usize = 0;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Chunk([u8; 16]);

const ZERO: Chunk = Chunk([0; 16]);
const SMALL: usize = 8;

/// Most calls are small enough to need no allocation.
#[derive(Clone)]
enum Buffer {
    Small([Chunk; SMALL]),
    Large(Box<[Chunk]>),
}

/// How a call's values travel, and where each lies in the buffer.
pub struct Layout {
    pub plan: Plan,
    ranges: Box<[Range<usize>]>,
    chunks: usize,
}

impl Layout {
    pub fn new(plan: Plan) -> Self {
        let mut chunks = 0;
        let place = |passage: &Passage| {
            let start = chunks * size_of::<Chunk>();
            chunks += passage.size.div_ceil(size_of::<Chunk>()).max(1);
            start..start + passage.size
        };
        let ranges = std::iter::once(&plan.result).chain(&plan.arguments).map(place).collect();
        Self { plan, ranges, chunks }
    }

    /// How each argument travels, and where it starts in the buffer.
    fn arguments(&self) -> impl Iterator<Item = (&Passage, usize)> {
        self.plan.arguments.iter().zip(&self.ranges[1..]).map(|(it, range)| (it, range.start))
    }
}

#[derive(Clone)]
pub struct Values<'a> {
    layout: &'a Layout,
    buffer: Buffer,
}

fn read_word(bytes: &[u8]) -> usize {
    usize::from_ne_bytes(*bytes.first_chunk().expect("a value is padded"))
}

fn write_word(bytes: &mut [u8], value: usize) {
    bytes[..word::BYTES].copy_from_slice(&value.to_ne_bytes());
}

impl<'a> Values<'a> {
    pub fn zeroed(layout: &'a Layout) -> Self {
        let buffer = match layout.chunks {
            ..=SMALL => Buffer::Small([ZERO; SMALL]),
            chunks => Buffer::Large(vec![ZERO; chunks].into()),
        };
        Self { layout, buffer }
    }

    /// Changes how the values travel. The new layout is for the same types.
    pub fn set_layout(&mut self, layout: &'a Layout) {
        self.layout = layout;
    }

    fn bytes(&mut self) -> &mut [u8] {
        let chunks = match &mut self.buffer {
            Buffer::Small(chunks) => &mut chunks[..],
            Buffer::Large(chunks) => chunks,
        };
        // SAFETY: a chunk is nothing but bytes.
        unsafe { std::slice::from_raw_parts_mut(chunks.as_mut_ptr().cast(), size_of_val(chunks)) }
    }

    /// The bytes of one value.
    pub fn value(&mut self, position: usize) -> &mut [u8] {
        let range = self.layout.ranges[position].clone();
        &mut self.bytes()[range]
    }

    /// A value as a pointer or an integer. A narrower value is in the low bits.
    pub fn word(&mut self, position: usize) -> usize {
        let start = self.layout.ranges[position].start;
        read_word(&self.bytes()[start..])
    }

    pub fn set_word(&mut self, position: usize, value: usize) {
        let start = self.layout.ranges[position].start;
        write_word(&mut self.bytes()[start..], value);
    }

    /// Copies in the arguments of a call that was intercepted.
    ///
    /// # Safety
    /// The frame holds a call of the planned signature.
    pub unsafe fn take_arguments(&mut self, frame: &Frame) {
        let (layout, bytes) = (self.layout, self.bytes());
        for (passage, start) in layout.arguments() {
            // SAFETY: the caller's promise.
            unsafe { take(frame, passage, &mut bytes[start..]) };
        }
    }

    /// Leaves the result where the caller of an intercepted call will find it.
    ///
    /// # Safety
    /// The frame holds a call of the planned signature.
    pub unsafe fn give_result(&mut self, frame: &mut Frame) {
        let (result, bytes) = (&self.layout.plan.result, self.bytes());
        match result.by_address {
            // SAFETY: that caller passed the address of room for the result.
            Some(place) => unsafe {
                address_at(frame, place).copy_from(bytes.as_ptr(), result.size)
            },
            None => give(frame, &mut [], result, bytes),
        }
    }

    /// Calls `code` with the arguments, and stores its result. It may change an argument that
    /// travels by address.
    ///
    /// # Safety
    /// `code` has the planned signature, and the arguments are valid for it.
    pub unsafe fn call(&mut self, code: Imp) {
        let (layout @ Layout { plan, .. }, bytes) = (self.layout, self.bytes());
        let (mut frame, mut stack) = (Frame::default(), vec![0; plan.stack_size]);
        let is_result_in_registers = plan.result.by_address.is_none();
        if !is_result_in_registers {
            give(&mut frame, &mut stack, &plan.result, bytes);
        }
        for (passage, start) in layout.arguments() {
            give(&mut frame, &mut stack, passage, &mut bytes[start..]);
        }
        // SAFETY: the caller's promise, which also says how the result comes back.
        unsafe {
            frame.call(code.0, &stack, plan.x87_results);
            if is_result_in_registers {
                take(&frame, &plan.result, bytes);
            }
        }
    }
}

/// # Safety
/// The frame holds an address at `place`.
unsafe fn address_at(frame: &Frame, place: Place) -> *mut u8 {
    let mut address = [0; word::BYTES];
    // SAFETY: the caller's promise.
    unsafe { read_piece(frame, place, &mut address, word::BYTES) };
    read_word(&address) as *mut u8
}

/// Reads one value from the frame into the start of `bytes`.
///
/// # Safety
/// The frame holds a value that travelled as `passage` says.
#[inline(always)]
unsafe fn take(frame: &Frame, passage: &Passage, bytes: &mut [u8]) {
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(place) = passage.by_address {
            address_at(frame, place).copy_to(bytes[..passage.size].as_mut_ptr(), passage.size);
        }
        for (range, place) in &passage.pieces {
            read_piece(frame, *place, &mut bytes[range.start..], range.len());
        }
    }
}

/// Puts the value at the start of `bytes` into the frame. If it travels by address, it must stay
/// where it is until the call has returned.
#[inline(always)]
fn give(frame: &mut Frame, stack: &mut [u8], passage: &Passage, bytes: &mut [u8]) {
    if let Some(place) = passage.by_address {
        let address = bytes.as_mut_ptr().expose_provenance().to_ne_bytes();
        write_piece(frame, stack, place, &address, word::BYTES, false);
    }
    for (range, place) in &passage.pieces {
        write_piece(
            frame,
            stack,
            *place,
            &bytes[range.start..],
            range.len(),
            passage.sign_extended,
        );
    }
}

/// # Safety
/// If `place` is on the stack, the frame's stack arguments reach `length` bytes beyond it.
#[inline(always)]
unsafe fn read_piece(frame: &Frame, place: Place, bytes: &mut [u8], length: usize) {
    match place {
        Place::Integer(index) => write_word(bytes, frame.integers[index]),
        Place::Vector(index) => bytes[..length].copy_from_slice(&frame.vectors[index][..length]),
        // SAFETY: the caller's promise.
        Place::Stack(offset) => unsafe {
            frame.stack.add(offset).copy_to(bytes[..length].as_mut_ptr(), length)
        },
    }
}

#[inline(always)]
fn write_piece(
    frame: &mut Frame,
    stack: &mut [u8],
    place: Place,
    bytes: &[u8],
    length: usize,
    is_signed: bool,
) {
    // clang expects to find a narrow integer widened to a word.
    let widened = || {
        let unused_bits = (word::BYTES - length) * 8;
        let top = read_word(bytes) << unused_bits;
        if is_signed { (top as isize >> unused_bits) as usize } else { top >> unused_bits }
    };
    match place {
        Place::Integer(index) => frame.integers[index] = widened(),
        Place::Vector(index) => frame.vectors[index][..length].copy_from_slice(&bytes[..length]),
        Place::Stack(offset) if is_signed => write_word(&mut stack[offset..], widened()),
        Place::Stack(offset) => stack[offset..][..length].copy_from_slice(&bytes[..length]),
    }
}
