//! What lets an expression wait for machine code.
//!
//! A step that comes to USR is given up, and is done again once the code has returned. The second
//! time, each function that read the machine gives what it gave the first time.

use crate::hardware::c64::Accumulator;

#[derive(Clone, Copy)]
pub struct Reading {
    pub value: Accumulator,
    /// The text pointer after the function, which machine code may have moved on.
    pub text: u16,
}

/// The results of PEEK, RND and USR in the present step.
#[derive(Clone, Default)]
pub struct Readings {
    all: Vec<Reading>,
    used: usize,
}

impl Readings {
    pub fn clear(&mut self) {
        self.all.clear();
        self.used = 0;
    }

    pub fn rewind(&mut self) {
        self.used = 0;
    }

    pub fn add(&mut self, reading: Reading) {
        self.all.push(reading);
        self.used = self.all.len();
    }

    /// The next one, if the step has been here before.
    pub fn repeat(&mut self) -> Option<Reading> {
        let reading = *self.all.get(self.used)?;
        self.used += 1;
        Some(reading)
    }
}
