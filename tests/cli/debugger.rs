//! The debugger, with its commands piped in.

use crate::sandbox::{FIRE_COUNTER, Outcome, Sandbox};

const SQUARES: &str = "\
DECLARE EXTERNAL FUNCTION square
LET total = 0
FOR i = 1 TO 4
   LET total = total + square(i)
NEXT i
PRINT total
END
EXTERNAL FUNCTION square(n)
LET m = n * n
LET square = m
END FUNCTION
";

const GOSUBS: &str = "\
10 FOR I=1 TO 4
20 GOSUB 100
30 NEXT
40 PRINT T
50 END
100 T=T+I*I
110 RETURN
";

const DOUBLINGS: &str = "\
* = $c000
        ldx #3
again   jsr double
        dex
        bne again
done    rts
double  asl value
        rts
value   !byte 1
";

/// The commands are parted by `|`.
fn debug(name: &str, listing: &str, commands: &str) -> Outcome {
    let sandbox = Sandbox::with(&[(name, listing)]);
    debug_in(&sandbox, name, commands)
}

fn debug_in(sandbox: &Sandbox, arguments: &str, commands: &str) -> Outcome {
    let input = commands.replace('|', "\n") + "\n";
    sandbox.call_with_input(&format!("debug {arguments}"), &input)
}

fn full(listing: &str, commands: &str) -> Outcome {
    debug("a.bas", listing, commands)
}

fn gw(listing: &str, commands: &str) -> Outcome {
    let sandbox = Sandbox::with(&[("a.bas", listing)]);
    debug_in(&sandbox, "a.bas --lang gw-basic", commands)
}

#[test]
fn a_breakpoint_stops_before_its_line_when_its_condition_holds() {
    full(
        SQUARES,
        ":break 4 if i = 3|:continue|:print total|:continue",
    )
    .prints("5\n 30 \n")
    .says(&["breakpoint 1 at a.bas:4:", "total + square(i)"]);
    gw(GOSUBS, ":break 100 if I=3|:continue|:print T|:continue")
        .prints("5\n 30 \n")
        .says(&["breakpoint 1 at a.bas:6:"]);
    debug(
        "a.asm",
        DOUBLINGS,
        ":break double if x = 1|:continue|:print peek(value)",
    )
    .prints("4\n")
    .says(&["breakpoint 1 at a.asm:7:"]);
}

#[test]
fn a_breakpoint_stays_out_of_a_file_whose_name_ends_alike() {
    let sandbox = Sandbox::with(&[
        ("a.asm", "* = $c000\n nop\n!source \"data.asm\"\n"),
        ("data.asm", " nop\n nop\n nop\n nop\n rts\n"),
    ]);
    let typed = ":break 5\n:break data.asm:4\n:continue\n";
    let outcome = sandbox.call_with_input("debug a.asm", typed);
    outcome.says(&["no code at line 5", "breakpoint 2 at data.asm:4:"]);
}

#[test]
fn next_runs_a_call_whole_and_step_goes_in() {
    full(SQUARES, ":break 4|:c|:delete|:next|:print total").prints("1\n");
    full(SQUARES, ":break square|:c|:c|:step|:print m|:stack").prints(
        "4\nat a.bas:10:1: LET square = m\n\
         in FUNCTION square, called at a.bas:4:4: LET total = total + square(i)\n",
    );
    gw(GOSUBS, ":step|:next|:vars").prints("I = 1\nT = 1\n");
    gw(GOSUBS, ":step 2|:print T|:finish|:print T")
        .prints("0\n1\n")
        .says(&["a.bas:6:", "a.bas:3:"]);
    debug("a.asm", DOUBLINGS, ":next 3|:print x|:print peek(value)").prints("2\n2\n");
}

#[test]
fn a_watch_stops_after_a_change() {
    full(SQUARES, ":step|:watch total|:c|:c|:print i")
        .prints("2\n")
        .says(&["total went from 1 to 5"]);
    gw(GOSUBS, ":watch T|:c|:c|:delete 1|:c")
        .prints(" 30 \n")
        .says(&["T went from 1 to 5"]);
    debug("a.asm", DOUBLINGS, ":watch peek(value)|:c|:c|:print x").prints("2\n");
}

#[test]
fn back_goes_from_the_end_to_the_start_and_prints_nothing_again() {
    gw(
        GOSUBS,
        ":c|:back 4|:print T|:back|:print T|:back 99|:print I|:c",
    )
    .prints(" 30 \n30\n14\n0\n 30 \n");
    full(
        SQUARES,
        ":c|:back 3|:print i|:back 3|:print total|:back 99|:back|:c",
    )
    .prints(" 30 \n4\n14\n 30 \n")
    .says(&["no earlier step"]);
    for board in ["c64", "bare"] {
        let sandbox = Sandbox::with(&[("a.asm", DOUBLINGS)]);
        let commands = ":break done|:c|:back 3|:print peek(value)|:back|:print peek(value)";
        debug_in(&sandbox, &format!("a.asm --machine {board}"), commands).prints("8\n4\n");
    }
}

#[test]
fn running_off_the_last_line_is_no_step() {
    let listing = "10 LET a=1\n20 LET a=2\n";
    for debug in [full, gw] {
        debug(listing, ":c|:back|:print a|:back|:print a").prints("1\n0\n");
    }
}

#[test]
fn back_crosses_input_and_typed_lines() {
    let listing = "10 INPUT a\n20 LET b = a * 2\n30 LET c = 1\n40 END\n";
    let commands = ":step|4|let a = 5|:step 2|:back 2|:print a|:back|:print a|:step 2|7|:print b";
    full(listing, commands).prints("? 4\n5\n0\n? 7\n14\n");
    gw(listing, commands).prints("? 4\n5\n0\n? 7\n14\n");
}

#[test]
fn back_finds_its_way_in_a_long_run() {
    let listing = "FOR i = 1 TO 300000\nLET x = RND\nNEXT i\nEND\n";
    let outcome = full(listing, ":c|:print x|:back 200001|:print i|:c|:print x");
    let printed: Vec<&str> = outcome.stdout.lines().collect();
    assert_eq!(printed[1..], ["200001", printed[0]], "{outcome:#?}");
}

#[test]
fn back_undraws_and_writes_no_file_again() {
    gw(
        "10 SCREEN 1\n20 PSET(3,4),2\n30 END\n",
        ":step 2|:print POINT(3,4)|:back|:print POINT(3,4)",
    )
    .prints("2\n0\n");
    let listing = "10 OPEN \"A\",1,\"LOG\"\n20 PRINT#1,\"once\"\n30 CLOSE\n40 A=1\n50 END\n";
    let sandbox = Sandbox::with(&[("a.bas", listing)]);
    debug_in(&sandbox, "a.bas", ":c|:back|:back|:c");
    let log = std::fs::read_to_string(sandbox.path("LOG")).unwrap();
    assert_eq!(log.matches("once").count(), 1);
}

#[test]
fn a_failure_leaves_the_machine_to_be_looked_at() {
    let listing = "10 LET a = 2\n20 LET a = 0\n30 PRINT LOG(a)\n40 END\n";
    let commands = ":c|:print a|:back 2|:print a";
    full(listing, commands).prints("0\n2\n").says(&["a.bas:3:"]);
    gw(listing, commands)
        .prints("Illegal function call in 30\n0\n2\n")
        .says(&["a.bas:3:"]);
}

#[test]
fn a_panel_is_watched_and_stepped_back() {
    let panel = "panel 480 272\nfield every 100ms\n  PSW256 = PSW256 + 1\nend\n";
    let commands = ":watch PSW256|:c|:c|:print PSW256|:back|:print PSW256";
    debug("a.panel", panel, commands).prints("2\n1\n");
}

#[test]
fn a_failed_check_drops_into_the_debugger() {
    let script = "key joy-fire\ndo poke $fb, 9\nkey joy-fire\nexpect peek(presses) = 3\n";
    let sandbox = Sandbox::with(&[("a.asm", FIRE_COUNTER), ("a.play", script)]);
    let commands =
        ":back 5|:print peek(presses)|:print peek($fb)|:back 9999999|:print peek(presses)";
    debug_in(&sandbox, "a.asm --script a.play", commands)
        .prints("2\n9\n0\n")
        .says(&["a.play:4:"]);
}

#[test]
fn basic_shows_the_code_of_a_statement_or_a_line() {
    let sources = |outcome: Outcome| -> Vec<String> {
        let lines = outcome
            .stdout
            .lines()
            .filter_map(|line| line.split_once(" | "));
        lines.map(|(_, source)| source.to_owned()).collect()
    };
    let outcome = full(SQUARES, ":dis|:dis square, 2|:dis 1, x").says(&["`x` is not a number"]);
    assert_eq!(
        sources(outcome),
        ["LET total = 0", "LET m = n * n", "LET square = m"]
    );
    let outcome = gw("10 A=1:B=2\n20 C=3:D=4\n30 END\n", ":dis|:dis 20");
    assert_eq!(sources(outcome), ["A=1", "C=3", "D=4"]);
}

#[test]
fn looking_at_values_changes_nothing() {
    let listing = "DEF f(n) = n + RND\nLET x = 1\nLET x = 2\nPRINT RND\nEND\n";
    let plain = full(listing, ":continue").stdout;
    let looks = ":step|:print x = 1|:print RND < 1|:print f(1) < 9|:step|:print x = 1|:continue";
    full(listing, looks).prints(&format!("1\n1\n1\n0\n{plain}"));

    let listing = "10 X=1\n20 X=2\n30 PRINT RND:DIM A(20)\n";
    let plain = gw(listing, ":continue").stdout;
    let looks = ":step|:print X=1|:print RND<1|:print A(1)|:step|:print X=1|:continue";
    gw(listing, looks).prints(&format!("-1\n-1\n0\n0\n{plain}"));
}

#[test]
fn a_statement_with_an_error_declares_nothing() {
    let commands = "LET x = 1|DIM a(2), a(2)|DIM a(5)|PRINT SIZE(a) + x";
    full(SQUARES, commands).prints(" 6 \n");
}

#[test]
fn memory_and_code_are_listed_with_symbols() {
    let outcome = debug(
        "a.asm",
        DOUBLINGS,
        ":mem value - 1 2|:dis again, 1|:step|:regs",
    );
    outcome.prints_parts(&["$c00c  60 01\n", "jsr double", "x=$03"]);
}

#[test]
fn commodore_basic_shows_the_code_that_it_has_poked() {
    let listing =
        "10 FOR I=0 TO 3:READ B:POKE 828+I,B:NEXT\n20 POKE 53280,0\n30 DATA 238,32,208,96\n";
    let outcome = debug(
        "a.bas",
        listing,
        ":break 20|:continue|:mem 828 4|:dis $33c 2|:regs",
    );
    outcome
        .prints_parts(&["$033c  ee 20 d0 60\n", "inc $d020", "rts"])
        .says(&["does not run on the 6502"]);
}

#[test]
fn a_wrong_command_says_why_and_changes_nothing() {
    gw(
        GOSUBS,
        ":stpe|:step x|:print|:break 20 when I|:delete 7|:regs|:break 77|:c",
    )
    .prints(" 30 \n")
    .says(&[
        "no command :stpe",
        "x is not a whole number",
        ":print EXPRESSION",
        "`if CONDITION`",
        "the number 7",
        "no processor",
        "no line 77",
    ]);
}

#[test]
fn a_step_back_follows_the_run_that_a_script_has_steered() {
    // The run pauses at the first GOTO, so G is 100 after one round, and 103 after three more.
    let sandbox = Sandbox::with(&[
        ("a.bas", "10 A=A+1:B=B+1:C=C+1:G=G+1:GOTO 10\n"),
        ("a.play", "wait 1ms\ndo G=100\nwait 25ms\n"),
    ]);
    let arguments = "a.bas --lang gw-basic --script a.play";
    debug_in(
        &sandbox,
        arguments,
        ":print G|:back|:print G|:back|:print G",
    )
    .prints("103\n103\n102\n");
}

#[test]
fn an_array_is_printed_as_a_table() {
    let table = "A(0 TO 1, 0 TO 2)\n      0  1   2\n  0:  0  0   0\n  1:  0  0  15\n";
    let listing = "10 DIM A(1,2)\n20 LET A(1,2)=15\n30 END\n";
    for language in ["gw-basic", "commodore-basic"] {
        let sandbox = Sandbox::with(&[("a.bas", listing)]);
        debug_in(
            &sandbox,
            &format!("a.bas --lang {language}"),
            ":step 2|:print A",
        )
        .prints(table);
    }
    let listing = "DIM n$(2), big(60,1,1)\nLET n$(2)=\"b\"\nEND\n";
    let shown = full(listing, ":continue|:print n$|:print big()").stdout;
    assert!(
        shown.starts_with("n$(1 TO 2)\n  1:   \"\"\n  2:  \"b\"\nbig("),
        "{shown}"
    );
    assert!(
        shown.contains("come first") && shown.ends_with("  50,1:  0\n"),
        "{shown}"
    );
}

#[test]
fn the_source_is_listed_around_the_present_line() {
    full(SQUARES, ":break 9|:continue|:list 1").prints(
        "    8 | EXTERNAL FUNCTION square(n)\n>   9 | LET m = n * n\n   10 | LET square = m\n",
    );
    debug("a.asm", DOUBLINGS, ":list 1")
        .prints("    1 | * = $c000\n>   2 |         ldx #3\n    3 | again   jsr double\n");
    debug(
        "a.panel",
        "panel 9 9\nfield on start\n  set PSB256\nend\n",
        ":list 1",
    )
    .prints("    2 | field on start\n>   3 |   set PSB256\n    4 | end\n");
}

#[test]
fn a_screenshot_is_saved() {
    let sandbox = Sandbox::with(&[("a.bas", "DRAW disk\nEND\n")]);
    let commands = ":continue|:screenshot|:screenshot mine.png|:screenshot a.bas";
    debug_in(&sandbox, "a.bas", commands).says(&["saved typein-1.png", "must end in `.png`"]);
    assert!(sandbox.path("mine.png").is_file());
}

/// The Programmer's Reference Guide gives the registers; 7493 is A at 440 Hz on a PAL machine.
#[test]
fn the_chips_are_shown_by_name() {
    let listing = "10 POKE 53280,2: POKE 53269,4: POKE 53252,44: POKE 53264,4: POKE 2042,13\n\
                   20 POKE 54279,69: POKE 54280,29: POKE 54283,33: POKE 53277,4\n";
    let shown = debug("a.bas", listing, ":continue|:vic|:sprites|:sid|:cia").stdout;
    for part in [
        "$d020  border              2 (red)",
        "$d018  screen              $0400",
        "sprite 2  on   x 300  y   0  shape  13 at $0340",
        ", wide\n",
        "$d407  frequency           7493 (440.0 Hz)",
        "$d40b  control             gate, sawtooth",
        "$dc0d  interrupts enabled  timer A",
    ] {
        assert!(shown.contains(part), "no {part:?} in:\n{shown}");
    }
    full(SQUARES, ":vic").says(&["only a C64"]);
}

#[test]
fn help_finds_the_built_in_pictures() {
    assert!(full(SQUARES, "help circle").stdout.contains("DRAW p"));
}
