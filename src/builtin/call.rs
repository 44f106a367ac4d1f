//! A call's result and arguments, moved between memory and the places where the CPU passes them.
//!
//! The values of one call lie in one buffer, the result first. Each starts on a 16-byte boundary
//! and is padded to the next, so even a narrow value can be read as a word.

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

/// One step in moving values between the buffer and a frame.
enum Move {
    /// A whole word, to or from an integer register. Most values need nothing else.
    Word { start: usize, register: usize },
    /// Any other piece of a value.
    Piece { range: Range<usize>, place: Place, is_signed: bool },
    /// A value that stays in memory, and whose address travels.
    Address { range: Range<usize>, place: Place },
}

fn moves(passage: &Passage, value: &Range<usize>) -> Vec<Move> {
    let piece = |(within, place): &(Range<usize>, Place)| {
        let range = value.start + within.start..value.start + within.end;
        match *place {
            Place::Integer(register) if range.len() == word::BYTES => {
                Move::Word { start: range.start, register }
            }
            place => Move::Piece { range, place, is_signed: passage.sign_extended },
        }
    };
    let address = passage.by_address.map(|place| Move::Address { range: value.clone(), place });
    passage.pieces.iter().map(piece).chain(address).collect()
}

/// Where each value of a call lies in the buffer, and how it travels.
pub struct Layout {
    pub plan: Plan,
    ranges: Vec<Range<usize>>,
    chunks: usize,
    result_moves: Vec<Move>,
    argument_moves: Vec<Move>,
}

impl Layout {
    pub fn new(plan: Plan) -> Self {
        let mut chunks = 0;
        let mut next_range = |passage: &Passage| {
            let start = chunks * size_of::<Chunk>();
            chunks += passage.size.div_ceil(size_of::<Chunk>()).max(1);
            start..start + passage.size
        };
        let mut ranges = vec![next_range(&plan.result)];
        let result_moves = moves(&plan.result, &ranges[RESULT]);
        let mut argument_moves = Vec::new();
        for passage in &plan.arguments {
            let range = next_range(passage);
            argument_moves.extend(moves(passage, &range));
            ranges.push(range);
        }
        Self { plan, ranges, chunks, result_moves, argument_moves }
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
        // SAFETY: the caller's promise.
        unsafe { take(frame, &self.layout.argument_moves, self.bytes()) };
    }

    /// Leaves the result where the caller of an intercepted call will find it.
    ///
    /// # Safety
    /// The frame holds a call of the planned signature.
    pub unsafe fn give_result(&mut self, frame: &mut Frame) {
        let (Layout { plan: Plan { result, .. }, result_moves, .. }, bytes) =
            (self.layout, self.bytes());
        match result.by_address {
            // SAFETY: that caller passed the address of room for the result.
            Some(place) => unsafe {
                address_at(frame, place).copy_from(bytes.as_ptr(), result.size)
            },
            None => give(frame, &mut [], result_moves, bytes),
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
            give(&mut frame, &mut stack, &layout.result_moves, bytes);
        }
        give(&mut frame, &mut stack, &layout.argument_moves, bytes);
        // SAFETY: the caller's promise, which also says how the result comes back.
        unsafe {
            frame.call(code.0, &stack, plan.x87_results);
            if is_result_in_registers {
                take(&frame, &layout.result_moves, bytes);
            }
        }
    }
}

/// # Safety
/// The frame holds an address at `place`.
unsafe fn address_at(frame: &Frame, place: Place) -> *mut u8 {
    let mut address = [0; word::BYTES];
    // SAFETY: the caller's promise.
    unsafe { read_piece(frame, place, &mut address) };
    read_word(&address) as *mut u8
}

/// Copies values from the frame into the buffer.
///
/// # Safety
/// The frame holds values that travelled as `moves` say.
#[inline(always)]
unsafe fn take(frame: &Frame, moves: &[Move], bytes: &mut [u8]) {
    for step in moves {
        match step {
            &Move::Word { start, register } => {
                write_word(&mut bytes[start..], frame.integers[register])
            }
            // SAFETY: the caller's promise.
            Move::Piece { range, place, .. } => unsafe {
                read_piece(frame, *place, &mut bytes[range.clone()])
            },
            // SAFETY: the caller's promise.
            Move::Address { range, place } => unsafe {
                address_at(frame, *place).copy_to(bytes[range.clone()].as_mut_ptr(), range.len())
            },
        }
    }
}

/// Copies values from the buffer into the frame. The buffer must stay where it is until the call
/// has returned, as the frame may point into it.
#[inline(always)]
fn give(frame: &mut Frame, stack: &mut [u8], moves: &[Move], bytes: &mut [u8]) {
    for step in moves {
        match step {
            &Move::Word { start, register } => {
                frame.integers[register] = read_word(&bytes[start..])
            }
            Move::Piece { range, place, is_signed } => {
                write_piece(frame, stack, *place, &bytes[range.clone()], *is_signed);
            }
            Move::Address { range, place } => {
                let address = bytes[range.clone()].as_mut_ptr().expose_provenance();
                write_piece(frame, stack, *place, &address.to_ne_bytes(), false);
            }
        }
    }
}

/// # Safety
/// If `place` is on the stack, the frame's stack arguments reach that far.
unsafe fn read_piece(frame: &Frame, place: Place, bytes: &mut [u8]) {
    let length = bytes.len();
    match place {
        Place::Integer(index) => {
            bytes.copy_from_slice(&frame.integers[index].to_ne_bytes()[..length])
        }
        Place::Vector(index) => bytes.copy_from_slice(&frame.vectors[index][..length]),
        // SAFETY: the caller's promise.
        Place::Stack(offset) => unsafe {
            frame.stack.add(offset).copy_to(bytes.as_mut_ptr(), length)
        },
    }
}

fn write_piece(frame: &mut Frame, stack: &mut [u8], place: Place, bytes: &[u8], is_signed: bool) {
    // A callee may expect to find a narrow integer widened to a word.
    let widened = || {
        let is_negative = is_signed && bytes.last().is_some_and(|&top| top >= 0x80);
        let mut word = [if is_negative { 0xff } else { 0 }; word::BYTES];
        word[..bytes.len()].copy_from_slice(bytes);
        usize::from_ne_bytes(word)
    };
    match place {
        Place::Integer(index) => frame.integers[index] = widened(),
        Place::Vector(index) => frame.vectors[index][..bytes.len()].copy_from_slice(bytes),
        Place::Stack(offset) if is_signed => write_word(&mut stack[offset..], widened()),
        Place::Stack(offset) => stack[offset..][..bytes.len()].copy_from_slice(bytes),
    }
}
