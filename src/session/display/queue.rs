//! Live input on its way to a machine.

use std::collections::{HashMap, VecDeque};

use super::joystick::Joystick;
use super::typist::Typist;
use crate::shim::{Button, Event, Key, KeyboardState};

const MODIFIERS: [Button; 3] = [
    Button::Key(Key::Shift),
    Button::Key(Key::Control),
    Button::Key(Key::Alt),
];

/// Hands out events in order, but keeps each button down long enough for a polling program.
#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<Waiting>,
    frame: u64,
    pressed_in: HashMap<Button, u64>,
    /// The last key to come up, and its frame.
    released: Option<(Button, u64)>,
    joystick: Joystick,
}

enum Waiting {
    Event(Event),
    Text(Typist),
}

impl InputQueue {
    const SHORTEST_PRESS_FRAMES: u64 = 3;
    /// Enough for a whole scan of the keyboard, wherever it begins.
    const SHORTEST_GAP_FRAMES: u64 = 2;

    pub fn push(&mut self, event: Event, has_joystick: bool) {
        if let Event::Press(button @ (Button::Key(Key::Escape) | Button::Mouse(_))) = event
            && self.stop_typing()
            && button == Button::Key(Key::Escape)
        {
            return;
        }
        let twins = has_joystick.then(|| self.joystick.follow(&event));
        for event in [event].into_iter().chain(twins.into_iter().flatten()) {
            // Only presses wait for a text, which may take long.
            let mut place = self.waiting.len();
            while !matches!(event, Event::Press(_))
                && place > 0
                && matches!(self.waiting[place - 1], Waiting::Text(_))
            {
                place -= 1;
            }
            self.waiting.insert(place, Waiting::Event(event));
        }
    }

    /// The keys that asked for a paste are still down, and must not change what it types.
    pub fn push_text(&mut self, text: &str) {
        let releases = MODIFIERS.map(Event::Release).map(Waiting::Event);
        self.waiting.extend(releases);
        self.waiting.push_back(Waiting::Text(Typist::new(text)));
    }

    /// Says whether there was any text to type.
    fn stop_typing(&mut self) -> bool {
        let mut was_typing = false;
        for waiting in &mut self.waiting {
            if let Waiting::Text(typist) = waiting {
                typist.stop();
                was_typing = true;
            }
        }
        was_typing
    }

    pub fn next_frame(&mut self, mut keyboard: KeyboardState) -> Vec<Event> {
        self.frame += 1;
        // A program that never reads a text must still get the keys that come after it.
        keyboard.is_busy &= !self.has_press_after_text();
        let mut events = Vec::new();
        while let Some(waiting) = self.waiting.front_mut() {
            // A scan that is under way may still have seen this key down.
            let just_released = (self.released)
                .filter(|(_, then)| {
                    keyboard.is_scanned && self.frame - then < Self::SHORTEST_GAP_FRAMES
                })
                .map(|(button, _)| button);
            match waiting {
                Waiting::Text(_) if just_released.is_some_and(|it| MODIFIERS.contains(&it)) => {
                    break;
                }
                Waiting::Text(typist) => {
                    typist.next_frame(keyboard, &mut events);
                    if !typist.is_done() {
                        break;
                    }
                }
                Waiting::Event(Event::Press(button)) => {
                    if just_released == Some(*button) {
                        break;
                    }
                    if !(keyboard.is_scanned && self.pressed_in.contains_key(button)) {
                        events.push(Event::Press(*button));
                    }
                    self.pressed_in.entry(*button).or_insert(self.frame);
                }
                Waiting::Event(Event::Release(button)) => match self.pressed_in.get(button) {
                    Some(then) if self.frame - then < Self::SHORTEST_PRESS_FRAMES => break,
                    Some(_) => {
                        self.pressed_in.remove(button);
                        if matches!(button, Button::Key(_)) {
                            self.released = Some((*button, self.frame));
                        }
                        events.push(Event::Release(*button));
                    }
                    None => {}
                },
                Waiting::Event(event) => events.push(event.clone()),
            }
            self.waiting.pop_front();
        }
        events
    }

    fn has_press_after_text(&self) -> bool {
        let waiting = self.waiting.iter();
        let mut after = waiting.skip_while(|waiting| !matches!(waiting, Waiting::Text(_)));
        after.any(|waiting| {
            matches!(waiting, Waiting::Event(Event::Press(button)) if !MODIFIERS.contains(button))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::SavedFile;
    use crate::machine::{Pause, Settings, load};
    use crate::shim::{Port, Stick};

    const SCANNED: KeyboardState = KeyboardState {
        is_scanned: true,
        is_reading_line: false,
        is_busy: false,
    };
    const BUSY: KeyboardState = KeyboardState {
        is_scanned: false,
        is_reading_line: false,
        is_busy: true,
    };
    const SPACE: Button = Button::Key(Key::Char(' '));
    const FIRE: Button = Button::Joystick(Port::Two, Stick::Fire);

    #[test]
    fn a_tap_within_one_frame_lasts_three_and_works_the_joystick() {
        let mut queue = InputQueue::default();
        queue.push(Event::Press(SPACE), true);
        queue.push(Event::Release(SPACE), true);
        assert_eq!(queue.next_frame(SCANNED), [SPACE, FIRE].map(Event::Press));
        assert_eq!(queue.next_frame(SCANNED), []);
        assert_eq!(queue.next_frame(SCANNED), []);
        assert_eq!(queue.next_frame(SCANNED), [SPACE, FIRE].map(Event::Release));
    }

    #[test]
    fn auto_repeat_reaches_neither_a_joystick_nor_a_scanned_keyboard() {
        for (keyboard, pressed) in [(SCANNED, &[SPACE, FIRE][..]), (BUSY, &[SPACE, FIRE, SPACE])] {
            let mut queue = InputQueue::default();
            queue.push(Event::Press(SPACE), true);
            queue.push(Event::Press(SPACE), true);
            let pressed = Vec::from_iter(pressed.iter().copied().map(Event::Press));
            assert_eq!(queue.next_frame(keyboard), pressed);
        }
    }

    #[test]
    fn a_text_that_is_never_read_holds_nothing_up() {
        let (mut queue, pointer) = (InputQueue::default(), Event::Pointer { x: 1, y: 2 });
        queue.push_text("a");
        queue.push(pointer.clone(), false);
        assert_eq!(queue.next_frame(BUSY), [pointer]);
        queue.push(Event::Press(SPACE), false);
        let a = Button::Key(Key::Char('a'));
        assert_eq!(queue.next_frame(BUSY), [Event::Press(a)]);
        assert_eq!(
            queue.next_frame(BUSY),
            [Event::Release(a), Event::Press(SPACE)]
        );
    }

    #[test]
    fn escape_stops_a_text_and_goes_no_further() {
        let mut queue = InputQueue::default();
        queue.push_text("  ");
        assert_eq!(queue.next_frame(SCANNED), [Event::Press(SPACE)]);
        queue.push(Event::Press(Button::Key(Key::Escape)), false);
        let rest = Vec::from_iter((0..20).flat_map(|_| queue.next_frame(SCANNED)));
        assert_eq!(rest, [Event::Release(SPACE)]);
    }

    #[test]
    fn a_text_waits_a_whole_scan_after_shift_comes_up() {
        let (mut queue, shift) = (InputQueue::default(), Button::Key(Key::Shift));
        queue.push(Event::Press(shift), false);
        queue.push_text("h");
        let frames = Vec::from_iter((0..6).map(|_| queue.next_frame(SCANNED)));
        assert_eq!(frames[3], [Event::Release(shift)]);
        assert_eq!(frames[4], []);
        assert!(matches!(frames[5][..], [Event::Press(_), ..]));
    }

    /// Each program is slow to begin, and then prints the keys up to Enter.
    #[test]
    fn a_pasted_text_arrives_whole() {
        const TEXT: &str = "HELLO, 1100!";
        const FULL: &str = "WAIT DELAY 1\nLINE INPUT k$\nEND";
        const GW: &str = "10 FOR I=1 TO 300:NEXT\n20 K$=INKEY$:PRINT K$;:IF K$<>CHR$(13) THEN 20";
        const C64: &str = "*=$c000\n- lda $a2\n cmp #70\n bcc -\n- jsr $ffe4\n beq -\n jsr $ffd2\n cmp #13\n bne -\n rts";
        for (name, listing) in [("a.bas", FULL), ("a.bas", GW), ("a.asm", C64)] {
            let files = [SavedFile::new(name, listing)];
            let machine = &mut *load(&files, &Settings::default()).unwrap();
            let mut queue = InputQueue::default();
            queue.push(Event::Press(Button::Key(Key::Control)), true);
            queue.push_text(&format!("{TEXT}\x07\r\n"));
            for frame in 1..200 {
                if matches!(machine.run(machine.frame_length() * frame), Pause::Ended) {
                    break;
                }
                for event in queue.next_frame(machine.keyboard()) {
                    machine.input(event);
                }
            }
            let shown = machine.text();
            assert!(shown.contains(TEXT), "{listing}\n{shown}");
        }
    }
}
