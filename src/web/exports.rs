//! All that the module exports and imports: bytes in, bytes out, and a clock.

#![allow(
    unsafe_code,
    reason = "the names are unique in the module, and no pointer is read here"
)]

use std::cell::RefCell;
use std::time::Duration;

use super::Host;

thread_local! {
    static HOST: RefCell<Host> = RefCell::default();
    /// The request, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// Since some fixed moment.
pub fn real_time() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Resizes the buffer, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn typein_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn typein_answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = HOST.with_borrow_mut(|host| host.answer(buffer));
        buffer.len()
    })
}
