//! Samples on their way to a device, whose clock is never quite the system's.
//!
//! Each piece is made a little shorter or longer, according to how much is still waiting. So the
//! queue neither runs dry nor grows, however long the run.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::shim::sound::{SAMPLE_RATE, periods_in};

/// Ten times what a quartz may be off, and under two cents of pitch.
const CORRECTION: f64 = 0.001;
/// What waits beyond the reserve and this is dropped, so that a stall leaves no lasting delay.
const LONGEST_BACKLOG: Duration = Duration::from_millis(30);

pub struct SampleQueue {
    rate: u32,
    /// How many samples should still wait when the next piece comes.
    reserve: usize,
    state: Mutex<QueueState>,
    changed: Condvar,
}

#[derive(Default)]
struct QueueState {
    samples: VecDeque<i16>,
    /// The last sample of the last piece, and how far after it the next is to be read.
    last: i16,
    position: f64,
    /// Why no more samples are taken.
    closed: Option<String>,
}

impl SampleQueue {
    pub fn new(rate: u32, reserve: Duration) -> Self {
        Self {
            rate,
            reserve: periods_in(reserve, rate) as usize,
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, piece: &[i16], speed: f64) -> Result<(), String> {
        let state = &mut *self.state();
        if let Some(why) = &state.closed {
            return Err(why.clone());
        }
        let most = self.reserve + periods_in(LONGEST_BACKLOG, self.rate) as usize;
        state
            .samples
            .drain(..state.samples.len().saturating_sub(most));
        let correction = match state.samples.len() > self.reserve {
            true => 1.0 + CORRECTION,
            false => 1.0 - CORRECTION,
        };
        let step = speed * correction * f64::from(SAMPLE_RATE) / f64::from(self.rate);
        for &next in piece {
            let (from, rise) = (
                f64::from(state.last),
                f64::from(next) - f64::from(state.last),
            );
            while state.position < 1.0 {
                state
                    .samples
                    .push_back((from + rise * state.position) as i16);
                state.position += step;
            }
            (state.last, state.position) = (next, state.position - 1.0);
        }
        self.changed.notify_all();
        Ok(())
    }

    /// Up to `most` samples, once there are any or the time is up. None once it is closed and empty.
    pub fn take(&self, most: usize, timeout: Duration) -> Option<Vec<i16>> {
        let is_idle = |state: &mut QueueState| state.samples.is_empty() && state.closed.is_none();
        let waited = self
            .changed
            .wait_timeout_while(self.state(), timeout, is_idle);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner).0;
        let count = most.min(state.samples.len());
        (count > 0 || state.closed.is_none()).then(|| state.samples.drain(..count).collect())
    }

    pub fn close(&self, why: &str) {
        self.state().closed.get_or_insert_with(|| why.to_owned());
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten minutes in pieces of 20 ms. The device's rate is low only to keep the test quick.
    #[test]
    fn a_device_with_a_clock_of_its_own_gets_no_gap_and_no_delay() {
        for true_rate in [999.5, 1000.5] {
            let queue = SampleQueue::new(1000, Duration::from_millis(30));
            let (mut taken, piece) = (0, [1; 20]);
            let push = || queue.push(&piece, 1000.0 / f64::from(SAMPLE_RATE)).unwrap();
            push();
            push();
            for frame in 1..30_000 {
                push();
                let due = (f64::from(frame) * true_rate / 50.0) as usize - taken;
                assert_eq!(queue.take(due, Duration::ZERO).unwrap().len(), due);
                assert!(queue.state().samples.len() <= 42);
                taken += due;
            }
        }
    }
}
