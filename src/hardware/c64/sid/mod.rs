//! The 6581 SID, after its data sheet. `docs/sound.md` says what is modelled.
//!
//! The chip that a program reads only jumps from one access to the next. Sound comes from a
//! listener's copy, which gets the same writes. Recordings depend on what `$D41B` and `$D41C`
//! give, so the first keeps two simplifications: only voice 3 is synced, and its envelope's
//! counter starts anew with each stage.

mod chip;
mod envelope;
mod filter;
mod listener;
mod oscillator;
#[cfg(test)]
mod tests;

use self::chip::{Chip, VOICE_3, VOICES};
use self::envelope::COUNTER_RANGE;
use self::listener::Listener;
use self::oscillator::{NOISE, SYNC};
use super::CYCLES_PER_SECOND;
use crate::shim::sound::{ENDLESS_TONE, Listening, Samples, Tone, periods_in};

const PADDLE_X: u8 = 0x19;
const PADDLE_Y: u8 = 0x1a;
const OSCILLATOR_3: u8 = 0x1b;
const ENVELOPE_3: u8 = 0x1c;
/// For how many cycles a written byte can be read back from the chip's bus.
const BUS_MEMORY: u64 = 0x2000;

/// All times are in cycles since power-on.
#[derive(Clone, Default)]
pub struct Sid {
    chip: Chip,
    /// The last byte written, and when.
    bus: (u8, u64),
    /// For a debugger: the last value of each register.
    pub written: [u8; 32],
    listener: Listening<Listener>,
}

impl Sid {
    pub fn run_to(&mut self, time: u64) {
        self.chip.run_to(time, &[VOICE_3]);
    }

    pub fn read(&self, register: u8) -> u8 {
        match register {
            PADDLE_X | PADDLE_Y => 0xff,
            OSCILLATOR_3 => self.chip.wave(VOICE_3).unwrap_or(0).to_be_bytes()[0],
            ENVELOPE_3 => self.chip.voices[VOICE_3].envelope.level(),
            _ if self.chip.time - self.bus.1 < BUS_MEMORY => self.bus.0,
            _ => 0,
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let before = self.chip.voices[VOICE_3].envelope;
        self.chip.write(register, value);
        let envelope = &mut self.chip.voices[VOICE_3].envelope;
        if before.holds() || before.is_gated() != envelope.is_gated() {
            envelope.restart_counter();
        }
        self.bus = (value, self.chip.time);
        self.written[usize::from(register) % 32] = value;
        if let Some(listener) = &mut self.listener.0 {
            listener.write(self.chip.time, register, value);
        }
    }

    /// Samples are counted from `origin`.
    pub fn listen(&mut self, is_on: bool, origin: u64, now: u64) {
        self.run_to(now);
        let start = || Listener::new(self.chip.clone(), origin);
        self.listener.switch(is_on, start);
    }

    pub fn take_samples(&mut self, until: u64) -> Samples {
        match &mut self.listener.0 {
            Some(listener) => listener.take_samples(until),
            None => Samples::default(),
        }
    }

    pub fn tones(&self, at: u64) -> Vec<Tone> {
        let chip = self.chip_at(at);
        let tone = |voice: usize| {
            let (own, previous) = (&chip.voices[voice].oscillator, chip.previous(voice));
            let periods = match previous.periods_per_cycle() {
                syncs if syncs > 0.0 && own.has(SYNC) => syncs,
                _ => own.periods_per_cycle(),
            };
            match own.has(NOISE) {
                true => Tone::Noise,
                false => Tone::Hertz(periods * CYCLES_PER_SECOND as f64),
            }
        };
        audible_voices(&chip).map(tone).collect()
    }

    /// How many cycles after `now` the last voice ends, if nothing more is written.
    pub fn cycles_to_quiet(&self, now: u64) -> u64 {
        let chip = self.chip_at(now);
        let to_end = |voice: usize| match chip.voices[voice].envelope.cycles_to_end() {
            // The listener's envelope may be late by a round of its counter.
            Some(cycles) => cycles + COUNTER_RANGE,
            None => periods_in(ENDLESS_TONE, CYCLES_PER_SECOND as u32),
        };
        audible_voices(&chip).map(to_end).max().unwrap_or(0)
    }

    fn chip_at(&self, time: u64) -> Chip {
        let mut sid = self.clone();
        sid.run_to(time);
        sid.chip
    }
}

fn audible_voices(chip: &Chip) -> impl Iterator<Item = usize> {
    VOICES.into_iter().filter(|&voice| chip.is_audible(voice))
}
