//! The chips' registers by name, for a debugger.

use super::CYCLES_PER_SECOND;
use super::board::Board;
use super::cia::Cia;
use crate::hardware::computer::Chip;

const VIC: u16 = 0xd000;
const COLOURS: [&str; 16] = [
    "black",
    "white",
    "red",
    "cyan",
    "purple",
    "green",
    "blue",
    "yellow",
    "orange",
    "brown",
    "light red",
    "dark grey",
    "grey",
    "light green",
    "light blue",
    "light grey",
];
const VIC_INTERRUPTS: [&str; 4] = [
    "raster",
    "sprite on background",
    "sprite on sprite",
    "light pen",
];
const CIA_INTERRUPTS: [&str; 5] = ["timer A", "timer B", "alarm", "serial", "flag"];

pub fn describe(chip: Chip, board: &Board) -> String {
    let lines = match chip {
        Chip::Vic => vic(board),
        Chip::Sprites => (0..8).map(|number| sprite(board, number)).collect(),
        Chip::Cias => (1..)
            .zip(board.cias())
            .flat_map(|(number, it)| cia(number, it))
            .collect(),
        Chip::Sid => sid(&board.sid.written),
    };
    lines.join("\n") + "\n"
}

fn row(address: u16, name: &str, value: impl std::fmt::Display) -> String {
    format!("${address:04x}  {name:20}{value}")
}

fn colour(number: u8) -> String {
    format!("{} ({})", number & 15, COLOURS[usize::from(number & 15)])
}

/// The names of the bits that are set, from the lowest.
fn bits(value: u8, names: &[&str]) -> String {
    let set = (0..).zip(names).filter(|(bit, _)| value >> bit & 1 == 1);
    match set.map(|(_, name)| *name).collect::<Vec<_>>() {
        none if none.is_empty() => "none".to_owned(),
        names => names.join(", "),
    }
}

fn vic(board: &Board) -> Vec<String> {
    let (at, registers) = (
        |register| board.vic().peek(register),
        board.vic().registers(),
    );
    let (y, x, bank) = (at(0x11), at(0x16), board.memory.video_bank());
    let screen = if registers.display_enabled() {
        "on"
    } else {
        "off"
    };
    let (shapes, base) = match registers.bitmap() {
        true => ("bitmap", registers.bitmap_base()),
        false => ("characters", registers.character_base()),
    };
    let line = u16::from_le_bytes([at(0x12), y >> 7]);
    vec![
        row(
            VIC + 0x11,
            "mode",
            format!("{}, screen {screen}", registers.mode()),
        ),
        row(
            VIC + 0x11,
            "rows",
            format!("{}, scrolled by {}", 24 + (y >> 3 & 1), y & 7),
        ),
        row(
            VIC + 0x16,
            "columns",
            format!("{}, scrolled by {}", 38 + (x >> 2 & 2), x & 7),
        ),
        row(
            VIC + 0x12,
            "raster line",
            format!("{line}; compared with {}", registers.raster_compare()),
        ),
        row(0xdd00, "bank", format!("${bank:04x}")),
        row(
            VIC + 0x18,
            "screen",
            format!("${:04x}", bank + registers.screen_base()),
        ),
        row(VIC + 0x18, shapes, format!("${:04x}", bank + base)),
        row(
            VIC + 0x19,
            "interrupts due",
            bits(at(0x19), &VIC_INTERRUPTS),
        ),
        row(
            VIC + 0x1a,
            "interrupts enabled",
            bits(at(0x1a), &VIC_INTERRUPTS),
        ),
        row(VIC + 0x20, "border", colour(at(0x20))),
        row(VIC + 0x21, "background", colour(at(0x21))),
        row(
            VIC + 0x22,
            "other backgrounds",
            [0x22, 0x23, 0x24].map(|it| colour(at(it))).join(", "),
        ),
        row(
            VIC + 0x25,
            "sprites' shared",
            [0x25, 0x26].map(|it| colour(at(it))).join(", "),
        ),
    ]
}

fn sprite(board: &Board, number: u8) -> String {
    const POINTERS: u16 = 0x3f8;
    const FLAGS: [(u8, &str); 6] = [
        (0x1c, "multicolour"),
        (0x1d, "wide"),
        (0x17, "tall"),
        (0x1b, "behind"),
        (0x1e, "has hit a sprite"),
        (0x1f, "has hit the background"),
    ];
    let (vic, registers) = (board.vic(), board.vic().registers());
    let has = |register| vic.peek(register) >> number & 1 == 1;
    let pointer = board
        .memory
        .video(registers.screen_base() + POINTERS + u16::from(number));
    let flags = FLAGS.iter().filter(|(register, _)| has(*register));
    format!(
        "sprite {number}  {:3}  x {:3}  y {:3}  shape {pointer:3} at ${:04x}  colour {}{}",
        if has(0x15) { "on" } else { "off" },
        registers.sprite_x(number),
        registers.sprite_y(number),
        board.memory.video_bank() + 64 * u16::from(pointer),
        colour(registers.sprite_colour(number)),
        flags.flat_map(|(_, name)| [", ", name]).collect::<String>()
    )
}

fn cia(number: u16, cia: &Cia) -> Vec<String> {
    let (base, (latches, mask)) = (0xdb00 + 0x100 * number, cia.written());
    let at = |register: u8| cia.peek(register, |outputs| outputs);
    let port = |port: u8| format!("%{:08b}, outputs %{:08b}", at(port), at(port + 2));
    let timer = |timer: u8| {
        let (count, control) = (
            u16::from_le_bytes([at(4 + 2 * timer), at(5 + 2 * timer)]),
            at(0xe + timer),
        );
        let state = match (control & 1, control & 8) {
            (0, _) => "stopped",
            (_, 0) => "repeating",
            _ => "running once",
        };
        format!("{count} of {}, {state}", latches[usize::from(timer)])
    };
    let clock = format!(
        "{:x}:{:02x}:{:02x}.{:x}",
        at(0xb) & 0x1f,
        at(0xa),
        at(9),
        at(8)
    );
    vec![
        format!("CIA {number}"),
        row(base, "port A", port(0)),
        row(base + 1, "port B", port(1)),
        row(base + 4, "timer A", timer(0)),
        row(base + 6, "timer B", timer(1)),
        row(base + 8, "time of day", clock),
        row(base + 0xd, "interrupts due", bits(at(0xd), &CIA_INTERRUPTS)),
        row(
            base + 0xd,
            "interrupts enabled",
            bits(mask, &CIA_INTERRUPTS),
        ),
    ]
}

fn sid(written: &[u8; 32]) -> Vec<String> {
    const SID: u16 = 0xd400;
    const CONTROLS: [&str; 8] = [
        "gate", "sync", "ring", "test", "triangle", "sawtooth", "pulse", "noise",
    ];
    let mut lines = Vec::new();
    for (voice, &[f0, f1, p0, p1, control, ad, sr]) in (0..3).zip(written.as_chunks().0) {
        let (base, frequency) = (SID + 7 * voice, u16::from_le_bytes([f0, f1]));
        let hertz = f64::from(frequency) * CYCLES_PER_SECOND as f64 / f64::from(1 << 24);
        let envelope = format!(
            "attack {}, decay {}, sustain {}, release {}",
            ad >> 4,
            ad & 15,
            sr >> 4,
            sr & 15
        );
        lines.extend([
            format!("voice {}", voice + 1),
            row(base, "frequency", format!("{frequency} ({hertz:.1} Hz)")),
            row(
                base + 2,
                "pulse width",
                format!("{} of 4096", u16::from_le_bytes([p0, p1 & 15])),
            ),
            row(base + 4, "control", bits(control, &CONTROLS)),
            row(base + 5, "envelope", envelope),
        ]);
    }
    let [low, high, routing, mode] = [0x15, 0x16, 0x17, 0x18].map(|register| written[register]);
    lines.extend([
        "all voices".to_owned(),
        row(
            SID + 0x15,
            "cutoff",
            format!(
                "{}, resonance {}",
                u16::from(high) << 3 | u16::from(low & 7),
                routing >> 4
            ),
        ),
        row(
            SID + 0x17,
            "filtered",
            bits(routing, &["voice 1", "voice 2", "voice 3"]),
        ),
        row(
            SID + 0x18,
            "filter",
            bits(
                mode >> 4,
                &["low pass", "band pass", "high pass", "voice 3 off"],
            ),
        ),
        row(SID + 0x18, "volume", mode & 15),
    ]);
    lines
}
