//! When to compile.

use std::sync::OnceLock;

use super::profile::LONGEST_PART;

/// Counted in interpreted statements.
const FIRST_WAIT: u64 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Off,
    Hot,
    /// For tests: all the code is compiled at once, and again after the shortest of waits.
    Always,
}

impl Policy {
    pub fn chosen() -> Self {
        static CHOICE: OnceLock<Policy> = OnceLock::new();
        #[cfg(any(test, fuzzing))]
        if let Some(policy) = super::trial::forced_policy() {
            return policy;
        }
        *CHOICE.get_or_init(|| match std::env::var("TYPEIN_JIT").as_deref() {
            Ok("off") => Self::Off,
            Ok("always") => Self::Always,
            _ => Self::Hot,
        })
    }

    /// How many statements to interpret before the next profile, after so many of them.
    pub fn wait(self, profiles: u32) -> u64 {
        let longer = |wait: u64, doublings: u32| wait << doublings.min(32);
        match self {
            Self::Off => u64::MAX,
            Self::Hot => longer(FIRST_WAIT, profiles / 2),
            Self::Always => longer(1, 3 * profiles) - 1,
        }
    }

    /// Whether the interpreter has worked for about as long as the compiler would.
    pub fn is_worth(self, instructions: usize, interpreted: u64) -> bool {
        /// Compiling an instruction takes so many statements' time for each other one in its part.
        const STATEMENTS_PER_PAIR: usize = 40;
        self == Self::Always
            || interpreted
                >= (STATEMENTS_PER_PAIR * instructions * instructions.min(LONGEST_PART)) as u64
    }

    /// How many instructions a profile watches.
    pub fn profile_length(self, profiles: u32) -> u32 {
        match self {
            Self::Off | Self::Hot => 4_000,
            Self::Always => (4 << (3 * profiles).min(12)) - 4,
        }
    }
}
