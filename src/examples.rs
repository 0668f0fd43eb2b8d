//! The programs that come inside the command and the page.

#[derive(Clone, Copy)]
pub struct Example {
    pub file: &'static str,
    pub about: &'static str,
    pub source: &'static str,
}

macro_rules! examples {
    ($($file:literal: $about:literal,)*) => {
        &[$(Example {
            file: $file,
            about: $about,
            source: include_str!(concat!("../programs/", $file)),
        }),*]
    };
}

pub const EXAMPLES: &[Example] = examples! {
    "othello.bas": "Othello against the computer, with the mouse (Full BASIC)",
    "puzzle.asm": "A sliding puzzle, with arrows and space as the joystick (6502)",
    "snake.bas": "Snake, with the Left and Right keys (GW-BASIC)",
    "lander.bas": "A moon landing, with arrows and space as the joystick (Commodore BASIC)",
    "tictactoe.panel": "Tic-tac-toe for two, with the mouse (operator panel)",
    "plot.bas": "Sines that add up to a square wave (Full BASIC)",
    "pi.bas": "1000 decimals of pi (Full BASIC)",
    "rocket.asm": "A sprite to fly with the arrows: the start of a game of your own (6502)",
    "raster.asm": "Colour bars that roll down the screen (6502)",
    "cga.bas": "String art in four colours (GW-BASIC)",
    "round.asm": "A round for the SID's three voices (6502)",
    "korobeiniki.bas": "A dance on the PC's speaker (GW-BASIC)",
    "sakura.bas": "A song in beeps (Full BASIC)",
    "tutorial.html": "A fern, straight from the page that teaches it (Full BASIC)",
};
