//! A call's values, moved between memory and the places where the CPU passes them.

use crate::abi::Imp;
use crate::encoding::convention::{Passage, Place, Plan};
use crate::sys::frame::Frame;

/// The bytes of one value, aligned for any type that can be passed.
#[derive(Clone)]
pub struct Value(Vec<u128>, usize);

impl Value {
    pub fn zeroed(size: usize) -> Self {
        Self(vec![0; size.div_ceil(size_of::<u128>()).max(1)], size)
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the words have room for that many bytes, and any bytes are valid.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), self.1) }
    }

    /// The value as a pointer or an integer.
    pub fn word(&self) -> usize {
        self.0[0] as usize
    }

    pub fn set_word(&mut self, word: usize) {
        self.0[0] = word as u128;
    }

    /// # Safety
    /// `source` holds as many bytes as the value.
    pub unsafe fn read_from(&mut self, source: *const u8) {
        // SAFETY: the caller's promise.
        unsafe { source.copy_to(self.bytes().as_mut_ptr(), self.1) };
    }

    /// # Safety
    /// `target` has room for the value.
    pub unsafe fn write_to(&mut self, target: *mut u8) {
        // SAFETY: the caller's promise.
        unsafe { target.copy_from(self.bytes().as_ptr(), self.1) };
    }
}

/// # Safety
/// If `place` is on the stack, the frame's stack arguments reach that far.
unsafe fn get(frame: &Frame, place: Place, bytes: &mut [u8]) {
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

fn put(frame: &mut Frame, stack: &mut [u8], place: Place, bytes: &[u8], sign_extended: bool) {
    match place {
        Place::Integer(index) => {
            let is_negative = sign_extended && bytes.last().is_some_and(|&top| top >= 0x80);
            let mut word = [if is_negative { 0xff } else { 0 }; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            frame.integers[index] = usize::from_ne_bytes(word);
        }
        Place::Vector(index) => frame.vectors[index][..bytes.len()].copy_from_slice(bytes),
        Place::Stack(offset) => stack[offset..][..bytes.len()].copy_from_slice(bytes),
    }
}

/// # Safety
/// The frame holds a value that travelled so.
unsafe fn address_at(frame: &Frame, place: Place) -> *mut u8 {
    let mut address = [0; 8];
    // SAFETY: the caller's promise.
    unsafe { get(frame, place, &mut address) };
    usize::from_ne_bytes(address) as *mut u8
}

/// # Safety
/// The frame holds a value that travelled so.
pub unsafe fn take(frame: &Frame, passage: &Passage) -> Value {
    let mut value = Value::zeroed(passage.size);
    // SAFETY: the caller's promise.
    unsafe {
        passage.by_address.inspect(|&place| value.read_from(address_at(frame, place)));
        for (range, place) in &passage.pieces {
            get(frame, *place, &mut value.bytes()[range.clone()]);
        }
    }
    value
}

/// A value that travels by address must stay where it is until the call has returned.
fn give(frame: &mut Frame, stack: &mut [u8], passage: &Passage, value: &mut Value) {
    if let Some(place) = passage.by_address {
        put(
            frame,
            stack,
            place,
            &value.bytes().as_mut_ptr().expose_provenance().to_ne_bytes(),
            false,
        );
    }
    for (range, place) in &passage.pieces {
        put(frame, stack, *place, &value.bytes()[range.clone()], passage.sign_extended);
    }
}

/// Leaves a result for the caller whose arguments the frame holds.
///
/// # Safety
/// That caller expects a result that travels so.
pub unsafe fn answer(frame: &mut Frame, passage: &Passage, mut result: Value) {
    match passage.by_address {
        // SAFETY: the caller's promise.
        Some(place) => unsafe { result.write_to(address_at(frame, place)) },
        None => give(frame, &mut [], passage, &mut result),
    }
}

/// # Safety
/// `code` has the planned signature, and the arguments are valid for it.
pub unsafe fn call(plan: &Plan, code: Imp, mut arguments: Vec<Value>) -> Value {
    let (mut frame, mut stack) = (Frame::default(), vec![0; plan.stack_size]);
    let mut buffer = Value::zeroed(plan.result.size);
    if plan.result.by_address.is_some() {
        give(&mut frame, &mut stack, &plan.result, &mut buffer);
    }
    for (passage, value) in plan.arguments.iter().zip(&mut arguments) {
        give(&mut frame, &mut stack, passage, value);
    }
    // SAFETY: the caller's promise, which also says how the result comes back.
    unsafe {
        frame.call(code.0, &stack, plan.x87_results);
        if plan.result.by_address.is_some() { buffer } else { take(&frame, &plan.result) }
    }
}
