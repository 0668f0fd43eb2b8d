//! Machine time: a fixed cost for work, and the program's waits.

use std::time::Duration;

use jiff::civil::DateTime;

use crate::shim::{Calendar, Clock};

#[derive(Clone, Debug, Default)]
pub struct CanvasClock {
    clock: Clock,
    /// What is left of a wait.
    sleep: Duration,
    /// Whether the program has looked at a key or the mouse since its last long wait.
    has_polled: bool,
    sleep_is_polling: bool,
    calendar: Calendar,
    /// Once the host tells the real time, work no longer moves the calendar: it is not paced.
    is_real: bool,
}

impl CanvasClock {
    pub fn clock(&self) -> Clock {
        self.clock
    }

    #[inline]
    pub fn work(&mut self, time: Duration) {
        self.clock.now += time;
    }

    /// A pixel drawn or a character printed takes a nanosecond.
    #[inline]
    pub fn work_on(&mut self, pieces: impl TryInto<u64>) {
        self.work(Duration::from_nanos(pieces.try_into().unwrap_or(u64::MAX)));
    }

    /// A wait between polls is part of the polling.
    pub fn sleep(&mut self, time: Duration) {
        (self.sleep, self.sleep_is_polling) = (time, std::mem::take(&mut self.has_polled));
    }

    pub fn poll(&mut self, time: Duration) {
        (self.sleep, self.sleep_is_polling, self.has_polled) = (time, true, true);
    }

    pub fn replace_sleep(&mut self, sleep: Duration) -> Duration {
        std::mem::replace(&mut self.sleep, sleep)
    }

    /// Sleeps on, but not beyond the deadline.
    pub fn pass_sleep(&mut self, deadline: Duration) {
        if !self.sleep.is_zero() {
            let time = self.sleep.min(deadline.saturating_sub(self.clock.now));
            self.sleep -= time;
            self.pass(time, self.sleep_is_polling);
        }
    }

    pub fn await_input(&mut self, until: Duration) {
        self.pass(until.saturating_sub(self.clock.now), true);
    }

    fn pass(&mut self, time: Duration, is_polling: bool) {
        self.clock.now += time;
        self.clock.paced += time;
        if is_polling {
            self.clock.polling += time;
        }
    }

    pub fn set_real(&mut self, real: DateTime) {
        self.calendar.set(real, self.clock.paced);
        self.is_real = true;
    }

    pub fn milliseconds_today(&self) -> i64 {
        let midnight = jiff::civil::Time::midnight();
        self.date_time().time().duration_since(midnight).as_millis() as i64
    }

    pub fn date_time(&self) -> DateTime {
        self.calendar.read(if self.is_real {
            self.clock.paced
        } else {
            self.clock.now
        })
    }
}
