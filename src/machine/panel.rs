//! A touch panel as a machine.

use std::sync::Arc;
use std::time::Duration;

use super::{
    Alarm, Caller, Clock, Inspect, Machine, Output, Pause, Point, Position, Settings, Value,
};
use crate::listing::{Diagnostic, Place, SavedFile};
use crate::panel::{Panel, SCAN};
use crate::shim::{Event, Frame};

#[derive(Clone)]
struct PanelMachine {
    panel: Panel,
    now: Duration,
    /// A typed line is done, and the host has yet to hear of it.
    has_run_a_line: bool,
}

pub fn load(files: &[SavedFile], settings: &Settings) -> Result<Box<dyn Machine>, Vec<Diagnostic>> {
    Ok(Box::new(PanelMachine {
        panel: Panel::load(files, settings.encoding)?,
        now: Duration::ZERO,
        has_run_a_line: false,
    }))
}

impl Machine for PanelMachine {
    fn run_until_alarm(&mut self, mut deadline: Duration, alarm: Alarm) -> Pause {
        if std::mem::take(&mut self.has_run_a_line) {
            return Pause::Ended;
        }
        while self.panel.failure.is_none() && self.panel.next_scan() <= deadline {
            if alarm.is_due() {
                deadline = self.panel.next_scan();
            }
            self.panel.scan();
        }
        self.now = self.now.max(deadline);
        self.panel
            .failure
            .clone()
            .map_or(Pause::Deadline, Pause::Failed)
    }

    fn clock(&self) -> Clock {
        Clock {
            now: self.now,
            paced: self.now,
            polling: self.now,
        }
    }

    fn frame_length(&self) -> Duration {
        SCAN * 2
    }

    fn input(&mut self, event: Event) {
        self.panel.input(event);
    }

    fn has_pointer(&self) -> bool {
        true
    }

    fn take_output(&mut self) -> Vec<Output> {
        Vec::new()
    }

    fn needs_display(&self) -> bool {
        true
    }

    fn picture(&mut self) -> Option<Arc<Frame>> {
        Some(self.panel.picture())
    }

    fn text(&self) -> String {
        self.panel.captions()
    }

    fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic> {
        let word = self.panel.evaluate(expression)?;
        Ok(Value {
            text: word.to_string(),
            holds: word != 0,
        })
    }

    fn execute(&mut self, statement: &str) -> Result<(), Diagnostic> {
        self.panel.execute(statement)
    }

    fn snapshot(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

/// A list of functions runs whole, so a step is a scan.
impl Inspect for PanelMachine {
    fn step(&mut self, deadline: Duration) -> Option<Pause> {
        let scan = self.panel.next_scan();
        Some(self.run(deadline.min(scan)))
            .filter(|pause| *pause != Pause::Deadline || deadline < scan)
    }

    fn position(&self) -> Position {
        Position {
            point: Some(Point(0)),
            depth: 0,
        }
    }

    fn points(&self, _: &str) -> Result<Vec<Point>, Diagnostic> {
        Err(
            Diagnostic::error("breakpoints are not supported on a panel")
                .hint(":watch stops when a register changes".to_owned()),
        )
    }

    fn place(&self) -> Option<Place> {
        None
    }

    fn nearest_place(&self) -> Option<Place> {
        Some(self.panel.last_place())
    }

    fn variables(&self) -> Vec<(String, String)> {
        self.panel.variables()
    }

    fn callers(&self) -> Vec<Caller> {
        Vec::new()
    }

    fn footprint(&self) -> usize {
        self.panel.footprint()
    }

    fn enter(&mut self, lines: &str) -> Result<(), Vec<Diagnostic>> {
        lines
            .lines()
            .try_for_each(|line| self.execute(line))
            .map_err(|error| vec![error])?;
        self.has_run_a_line = true;
        Ok(())
    }

    fn proceed(&mut self) -> Result<(), Diagnostic> {
        self.panel.failure = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::shim::{Button, MouseButton};

    const SQUARES: [(i32, i32); 9] = [
        (48, 48),
        (136, 48),
        (224, 48),
        (48, 136),
        (136, 136),
        (224, 136),
        (48, 224),
        (136, 224),
        (224, 224),
    ];

    /// The squares of the player to move, and of the other, a bit each.
    type Taken = [u16; 2];
    /// Games drawn, won by X and won by O.
    type Results = [u32; 3];

    /// Counts the games that go on from here. Each position is played once.
    fn play_on(
        machine: &dyn Machine,
        taken: Taken,
        known: &mut HashMap<Taken, Results>,
    ) -> Results {
        if let Some(&results) = known.get(&taken) {
            return results;
        }
        let (touch, [own, other]) = (Button::Mouse(MouseButton::Left), taken);
        let mut results = [0; 3];
        for square in (0..SQUARES.len()).filter(|square| (own | other) >> square & 1 == 0) {
            let (x, y) = SQUARES[square];
            let mut next = machine.snapshot();
            next.input(Event::Pointer { x, y });
            next.input(Event::Press(touch));
            next.input(Event::Release(touch));
            let counter: usize = next.evaluate("PSW269").unwrap().text.parse().unwrap();
            match counter.checked_sub(9) {
                Some(result) => results[result] += 1,
                None => {
                    let later = play_on(&*next, [other, own | 1 << square], known);
                    (0..3).for_each(|result| results[result] += later[result]);
                }
            }
        }
        known.insert(taken, results);
        results
    }

    #[test]
    fn tic_tac_toe_has_its_known_number_of_games() {
        let file = SavedFile::new(
            "tictactoe.panel",
            include_str!("../../programs/tictactoe.panel"),
        );
        let machine = load(&[file], &Settings::default()).unwrap();
        let results = play_on(&*machine, [0, 0], &mut HashMap::new());
        assert_eq!(results, [46_080, 131_184, 77_904]);
    }
}
