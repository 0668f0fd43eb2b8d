//! `--display terminal`, on a pseudo-terminal of 100 by 50 cells.
//!
//! The terminal's reports follow xterm's "Control Sequences" and kitty's two protocols.

use base64::prelude::{BASE64_STANDARD, Engine};
use rexpect::process::Signal;
use vt100::{Color, Screen};

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

const CLOSE: &str = "\x11";
const BLACK: Color = Color::Idx(16);
const WHITE: Color = Color::Idx(231);

const ASKER: &str = "
PLOT AREA: 0,0; 1,0; 1,1
INPUT PROMPT \"side? \": n
PRINT \"area\"; n * n
PRINT 1 / (n - 12)
END
";

/// Shows the keys typed so far.
const TYPIST: &str = "10 CLS: LOCATE 9,9: PRINT \"keys:\";\n20 PRINT INKEY$;: GOTO 20\n";

const C64_TYPIST: &str = "*=$c000\n lda $d020\n- jsr $ffe4\n beq -\n jsr $ffd2\n jmp -\n";

/// Red above a white foot, 501 pixels square. It says where it is clicked.
const TARGET: &str = "
SET WINDOW 0, 500, 500, 0
SET AREA COLOR 4
PLOT AREA: 0,0; 500,0; 500,400; 0,400
GET POINT: x, y
PRINT \"at\"; ROUND(x); ROUND(y)
END
";

const ATTRIBUTES: &str = "\x1b[?62c";
const SIXEL_ATTRIBUTES: &str = "\x1b[?62;4c";
const KITTY_GRAPHICS: &str = "\x1b_Gi=1;OK\x1b\\";
/// 11 by 12 pixels, so that the target is at its own size, from column 27 and row 3.
const CELL_SIZE: &str = "\x1b[6;12;11t";

/// With no desktop, the terminal is the default.
fn play(name: &str, listing: &str) -> (Terminal, Sandbox) {
    play_with("", name, listing)
}

fn play_with(flags: &str, name: &str, listing: &str) -> (Terminal, Sandbox) {
    let sandbox = Sandbox::with(&[(name, listing)]);
    (
        Terminal::start(&sandbox, &format!("{name} --seed 0 {flags}")),
        sandbox,
    )
}

fn click(column: u16, row: u16) -> String {
    let (x, y) = (column + 1, row + 1);
    format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
}

fn has(colour: Color, column: u16, row: u16) -> impl Fn(&Screen) -> bool {
    move |screen| screen.cell(row, column).unwrap().bgcolor() == colour
}

fn is_restored(screen: &Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.bracketed_paste()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

#[test]
fn othello_answers_a_click() {
    let (mut terminal, _folder) = play("othello.bas", include_str!("../../programs/othello.bas"));
    terminal
        .shows("You are black")
        .until("the board", has(WHITE, 45, 17))
        .press(&click(35, 17))
        .until("the new stone", has(BLACK, 33, 17))
        .shows("Black 3  White 3     Your move")
        .press(CLOSE)
        .status(0)
        .until("the shell's screen", is_restored);
}

#[test]
fn the_snake_turns_at_an_arrow_key() {
    let (mut terminal, _folder) = play("snake.bas", include_str!("../../programs/snake.bas"));
    let is_upright = |screen: &Screen| screen.contents().contains('║');
    terminal
        .shows("Space to play")
        .press(" ")
        .shows("Length 1")
        .press("\x1b[D")
        .until("the snake going up", is_upright)
        .press(CLOSE)
        .status(0);
}

#[test]
fn the_puzzle_follows_a_joystick_that_is_never_released() {
    let (mut terminal, _folder) = play("puzzle.asm", include_str!("../../programs/puzzle.asm"));
    terminal.shows("TO SHUFFLE").press(" ").shows("MOVES 0");
    // Wherever the gap is, a tile can come from above it or from below.
    terminal
        .press("\x1b[A\x1b[B")
        .until("a move", |screen| {
            ["MOVES 1", "MOVES 2"]
                .iter()
                .any(|text| screen.contents().contains(text))
        })
        .press(CLOSE)
        .status(0);
}

#[test]
fn tic_tac_toe_takes_a_touch() {
    let listing = include_str!("../../programs/tictactoe.panel");
    let (mut terminal, _folder) = play("tictactoe.panel", listing);
    terminal
        .shows("X to move")
        .until("an empty centre", has(WHITE, 28, 24))
        .press(&click(28, 24))
        .shows("O to move")
        .until("a red cross", has(Color::Idx(167), 28, 23))
        .press(CLOSE)
        .status(0);
}

#[test]
fn text_shows_under_the_picture_and_stays_after_it() {
    let (mut terminal, _folder) = play("ask.bas", ASKER);
    terminal
        .shows("side?")
        .press("13\x7f2")
        .shows("side? 12")
        .press("\r")
        .shows("area 144")
        .shows("failed; Esc closes | error:")
        .until("the picture", |screen| screen.alternate_screen())
        .press("\x1b")
        .status(1)
        .until("the shell's screen", is_restored)
        .shows("side? 12\narea 144")
        .shows("ask.bas:5");
}

#[test]
fn ctrl_c_interrupts_and_restores() {
    let (mut terminal, _folder) = play("ask.bas", ASKER);
    terminal
        .shows("side?")
        .press("\x03")
        .status(130)
        .until("the shell's screen", is_restored);
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let (mut terminal, _folder) = play("ask.bas", ASKER);
        terminal
            .shows("side?")
            .signal(signal)
            .until("the shell's screen", is_restored);
    }
}

#[test]
fn keys_pause_hurry_take_a_screenshot_and_restart() {
    let (mut terminal, folder) = play("a.bas", TYPIST);
    terminal.shows("keys:").press("a").shows("keys:a");
    // Ctrl and a letter, after the Escape that stands for Alt.
    let chord = |letter: u8| format!("\x1b{}", char::from(letter & 0x1f));
    terminal.press(&chord(b'H')).shows("P pause");
    terminal.press(&chord(b'P')).shows("paused").press("b");
    terminal.press(&chord(b'S')).shows("saved typein-1.png");
    assert!(folder.path("typein-1.png").is_file());
    terminal.press(&chord(b'P')).press("c").shows("keys:ac");
    terminal.press(&chord(b'F')).shows("full speed");
    terminal
        .press(&chord(b'R'))
        .until("a fresh screen", |screen| {
            !screen.contents().contains("keys:a")
        })
        .press("d")
        .shows("keys:d");
}

#[test]
fn a_key_comes_up_by_itself_until_the_terminal_reports_releases() {
    let listing = "
        DO
          DO
          LOOP UNTIL GETKEYSTATE(65) < 0
          LET n = n + 1
          WAIT DELAY 0.5
          PRINT n; SGN(GETKEYSTATE(65))
          DO
          LOOP WHILE GETKEYSTATE(65) < 0
          PRINT n; \"up\"
        LOOP
        END";
    let (mut terminal, _folder) = play("a.bas", listing);
    terminal.shows("Ctrl+Q").press("a").shows("1 up");
    // The kitty protocol's report that A has come up.
    let release = "\x1b[97;1:3u";
    terminal.press(release).press("\x1b[97u").shows("2 -1");
    terminal.press(release).shows("2 up");
}

#[test]
fn a_paste_keeps_its_double_letters_with_brackets_or_without() {
    let (mut terminal, _folder) = play("a.asm", C64_TYPIST);
    terminal.until("bracketed paste", |screen| screen.bracketed_paste());
    terminal.press("\x1b[200~hello\x11\x1b[201~").shows("HELLO");
    terminal.press(" moon").shows("HELLO MOON");
    terminal.press("ee").shows("HELLO MOONEE");
}

#[test]
fn a_paste_leaves_no_key_down_under_the_kitty_protocol() {
    let listing = "CLEAR\nLINE INPUT a$\nWAIT DELAY 0.3\nPRINT a$; MIN(0, GETKEYSTATE(65))\nEND";
    let (mut terminal, _folder) = play("a.bas", listing);
    terminal.answer("\x1b[?31u", ATTRIBUTES);
    terminal.press("\x1b[200~banana\r\x1b[201~");
    terminal.shows("banana 0");
}

#[test]
fn shortcuts_and_games_work_on_the_russian_layout() {
    // The letter, the key's place on the US layout, and one more than the modifiers.
    let key = |letter: char, place: char, modifiers: u8| {
        let [letter, place] = [letter, place].map(u32::from);
        format!("\x1b[{letter}::{place};{modifiers}u\x1b[{letter}::{place};{modifiers}:3u")
    };
    for (last, status) in [(key('й', 'q', 5), 0), (key('с', 'c', 5), 130)] {
        let (mut terminal, _folder) = play("a.bas", TYPIST);
        terminal.sends("\x1b[>31u");
        terminal.shows("keys:").press(&key('ц', 'w', 1));
        terminal.shows("keys:w").press("ф").shows("keys:wa");
        terminal.press(&key('з', 'p', 7)).shows("paused");
        terminal.press(&last).status(status).sends("\x1b[<1u");
    }
}

#[test]
fn backspace_may_come_as_ctrl_h() {
    let (mut terminal, _folder) = play("ask.bas", ASKER);
    terminal.shows("side?").press("34\x08\r").shows("area 9");
}

#[test]
fn kitty_gets_the_picture_s_own_pixels_and_clicks_on_one() {
    let (mut terminal, _folder) = play("a.bas", TARGET);
    terminal.answer(&[KITTY_GRAPHICS, CELL_SIZE].concat(), ATTRIBUTES);
    terminal.sends("\x1b[?1016$p");
    terminal.press("\x1b[?1016;2$y");

    assert!(terminal.sends("\x1b_Ga=T,f=100,").ends_with("\x1b[4;28H"));
    terminal.sends("m=0;");
    let file = BASE64_STANDARD.decode(terminal.sends("\x1b\\")).unwrap();
    let mut strip = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    assert_eq!(
        strip.next_row().unwrap().unwrap().data(),
        [255, 0, 0].repeat(501)
    );

    terminal.press("\x1b[?1016;1$y");
    terminal.press(&click(27 * 11 + 123, 3 * 12 + 45));
    terminal.shows("at 123  45");
    terminal.press(CLOSE).sends("\x1b_Ga=d,d=A");
    terminal.sends("\x1b[?1016l");
}

#[test]
fn a_sixel_terminal_gets_sixels_unless_blocks_are_chosen() {
    let (mut terminal, folder) = play("a.bas", TARGET);
    terminal.answer(CELL_SIZE, SIXEL_ATTRIBUTES);
    terminal.sends("\x1b[4;28H\x1bP0;1q\"1;1;501;");
    assert!(terminal.sends("$").ends_with("#0;2;100;0;0#0!501~"));

    let chosen = |name| Terminal::start_with(&folder, "a.bas", &[("TYPEIN_GRAPHICS", name)]);
    let mut terminal = chosen("blocks");
    terminal.answer(CELL_SIZE, SIXEL_ATTRIBUTES);
    terminal.press(&click(50, 20)).shows("at ");
    terminal.until("red blocks", has(Color::Idx(196), 50, 20));
    chosen("ascii").shows("must be kitty, sixel or blocks");
}

#[test]
fn a_caption_has_no_words_that_the_picture_hides() {
    let (mut terminal, _folder) = play("raster.asm", include_str!("../../programs/raster.asm"));
    terminal.shows("Ctrl+Q");
    terminal.until("nothing but blocks", |screen| {
        let mut rows = screen.rows(0, 100).take(49);
        screen.contents().contains('▀') && rows.all(|row| !row.contains(char::is_alphabetic))
    });
}

#[test]
fn a_recorded_game_replays_to_the_same_picture() {
    let (mut terminal, folder) = play_with("--record a.play", "a.bas", TYPIST);
    terminal.shows("keys:").press("aB ?").shows("keys:aB ?");
    terminal.signal(Signal::SIGTERM).status(130);
    folder.call("test").status(0);
    folder.write("a.bas", &TYPIST.replace("keys", "KEYS"));
    folder
        .call("test")
        .status(1)
        .says(&["differs from a.end.png"]);
}

#[test]
fn a_watched_listing_shows_its_errors_and_then_runs_again() {
    let (mut terminal, folder) = play_with("--watch", "a.bas", ASKER);
    terminal.shows("side?");
    folder.write("a.bas", "FOR i = 1 TO 2\nEND\n");
    terminal.shows("error:");
    folder.write("a.bas", TYPIST);
    terminal.shows("keys:").press(CLOSE).status(0);
}

#[test]
fn a_pipe_is_no_terminal() {
    Sandbox::with(&[("ask.bas", ASKER)])
        .call("ask.bas --display terminal")
        .status(2)
        .says(&["not a terminal"]);
}
