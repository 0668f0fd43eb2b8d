//! One of a CIA's two timers, with the delays of Wolfgang Lorenz's model of the chip.

const START: u8 = 0x01;
const ON_PORT_B: u8 = 0x02;
const TOGGLES: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;

#[derive(Clone)]
pub struct Timer {
    counter: u16,
    latch: u16,
    control: u8,
    /// A count takes two cycles to reach the counter: it is first coming, then due.
    count_coming: bool,
    count_due: bool,
    load_due: bool,
    /// For the rest of that cycle, a write to the latch reaches the counter too.
    has_loaded: bool,
    was_one_shot: bool,
    underflowed: bool,
    toggle: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            counter: u16::MAX,
            latch: u16::MAX,
            control: 0,
            count_coming: false,
            count_due: false,
            load_due: false,
            has_loaded: false,
            was_one_shot: false,
            underflowed: false,
            toggle: false,
        }
    }
}

impl Timer {
    pub fn counter(&self) -> [u8; 2] {
        self.counter.to_le_bytes()
    }

    pub fn latch(&self) -> u16 {
        self.latch
    }

    pub fn control(&self) -> u8 {
        self.control & !FORCE_LOAD
    }

    /// The level that the timer puts on its line of port B, if it has taken that over.
    pub fn output(&self) -> Option<bool> {
        (self.control & ON_PORT_B != 0).then_some(match self.control & TOGGLES {
            0 => self.underflowed,
            _ => self.toggle,
        })
    }

    pub fn set_latch_low(&mut self, value: u8) {
        self.set_latch(self.latch & 0xff00 | u16::from(value));
    }

    pub fn set_latch_high(&mut self, value: u8) {
        self.set_latch(self.latch & 0x00ff | u16::from(value) << 8);
        if self.control & START == 0 {
            self.control |= FORCE_LOAD;
        }
    }

    fn set_latch(&mut self, latch: u16) {
        self.latch = latch;
        if self.has_loaded {
            self.counter = latch;
        }
    }

    pub fn set_control(&mut self, value: u8) {
        self.toggle |= value & !self.control & START != 0;
        self.control = value | self.control & FORCE_LOAD;
    }

    /// For how many cycles [`Self::skip`] does all that [`Self::tick`] would, given a steady input.
    pub fn quiet_cycles(&self, input: bool) -> u64 {
        let counts = input && self.control & START != 0;
        let is_steady = self.count_coming == counts
            && self.count_due == counts
            && self.was_one_shot == (self.control & ONE_SHOT != 0)
            && !(self.load_due || self.has_loaded || self.control & FORCE_LOAD != 0);
        match (is_steady, counts) {
            (false, _) => 0,
            (true, false) => u64::MAX,
            (true, true) => self.counter.saturating_sub(1).into(),
        }
    }

    pub fn skip(&mut self, cycles: u64) {
        if self.count_due {
            self.counter -= cycles as u16;
        }
    }

    /// Runs a cycle, in which the input may ask for a count. True if the timer underflows.
    pub fn tick(&mut self, input: bool) -> bool {
        if self.count_due {
            self.counter = self.counter.saturating_sub(1);
        }
        let is_one_shot = self.control & ONE_SHOT != 0;
        self.underflowed = self.counter == 0 && self.count_coming;
        if self.underflowed {
            self.toggle = !self.toggle;
            if is_one_shot || self.was_one_shot {
                self.control &= !START;
            }
        }
        self.has_loaded = self.underflowed || self.load_due;
        if self.has_loaded {
            self.counter = self.latch;
        }
        self.count_due = self.count_coming && !self.has_loaded;
        self.count_coming = input && self.control & START != 0;
        self.load_due = self.control & FORCE_LOAD != 0;
        self.control &= !FORCE_LOAD;
        self.was_one_shot = is_one_shot;
        self.underflowed
    }
}
