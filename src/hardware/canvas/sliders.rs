//! Sliders. They are shown as text, and the arrow keys work them.

use std::collections::BTreeMap;

use crate::shim::Key;

const MOST: i64 = 20;
/// Presses of a key from one end to the other.
const STEPS: f64 = 50.0;

/// Says which value is out of range.
#[derive(Clone, Debug)]
pub struct SliderError(pub String);

#[derive(Clone, Copy, Debug)]
struct Slider {
    ends: [f64; 2],
    value: f64,
}

impl Slider {
    fn nearest(self, value: f64) -> f64 {
        let [first, last] = self.ends;
        value.max(first.min(last)).min(first.max(last))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sliders {
    by_number: BTreeMap<i64, Slider>,
    /// Which of them the keys move, counted from 0.
    chosen: usize,
}

impl Sliders {
    /// A slider keeps its range and its value from one reading to the next.
    pub fn read(
        &mut self,
        number: i64,
        ends: Option<[f64; 2]>,
        start: Option<f64>,
    ) -> Result<f64, SliderError> {
        if !(1..=MOST).contains(&number) {
            let detail = format!("sliders are numbered from 1 to {MOST}, not {number}");
            return Err(SliderError(detail));
        }
        let slider = self.by_number.entry(number).or_insert(Slider {
            ends: [0.0, 1.0],
            value: f64::INFINITY,
        });
        slider.ends = ends.unwrap_or(slider.ends);
        slider.value = match start {
            Some(start) if slider.nearest(start) == start => start,
            Some(start) => return Err(SliderError(format!("{start} is outside the RANGE"))),
            None if slider.nearest(slider.value) == slider.value => slider.value,
            None => slider.ends[0].midpoint(slider.ends[1]),
        };
        Ok(slider.value)
    }

    /// A line for each, the one that the keys move marked.
    pub fn lines(&self) -> String {
        const TRACK: usize = 25;
        let line = |(index, (number, slider)): (usize, (&i64, &Slider))| {
            let ([first, last], value) = (slider.ends, slider.value);
            let place =
                (((value - first) / (last - first) * TRACK as f64).round() as usize).min(TRACK);
            let [before, after] = [place, TRACK - place].map(|length| "-".repeat(length));
            let mark = if index == self.chosen { '>' } else { ' ' };
            format!("{mark}{number:2} [{before}O{after}] {}\n", value as f32)
        };
        self.by_number.iter().enumerate().map(line).collect()
    }

    pub fn press(&mut self, key: Key) {
        match key {
            Key::Up => self.chosen = self.chosen.saturating_sub(1),
            Key::Down if self.chosen + 1 < self.by_number.len() => self.chosen += 1,
            Key::Left => self.step(-1.0),
            Key::Right => self.step(1.0),
            _ => {}
        }
    }

    fn step(&mut self, direction: f64) {
        if let Some(slider) = self.by_number.values_mut().nth(self.chosen) {
            let [first, last] = slider.ends;
            slider.value = slider.nearest(slider.value + direction * (last - first) / STEPS);
        }
    }
}
