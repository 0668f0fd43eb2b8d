//! What a beginner is told. The wording is our own; each case is a mistake, or its correct twin.

use crate::sandbox::{Outcome, Sandbox};

/// A `|` parts the lines.
fn run(name: &str, listing: &str) -> Outcome {
    let sandbox = Sandbox::with(&[(name, &listing.replace('|', "\n"))]);
    sandbox.call(&format!("{name} --headless --for 4s"))
}

fn with_raster_handler(handler: &str) -> String {
    let start = "*=$c000| sei| lda #<irq| sta $0314| lda #>irq| sta $0315| lda #$7f| sta $dc0d";
    format!("{start}| lda #$1b| sta $d011| lda #1| sta $d01a| cli| jmp *|irq {handler}")
}

#[test]
fn a_warning_comes_once_and_changes_no_status() {
    for (listing, said) in [
        ("LET total=1|PRINT totla;totla|END", "did you mean `total`?"),
        (
            "PRINT a$|END",
            "`a$` is never given a value, so it is always empty",
        ),
        (
            "LET n=1|CALL s|END|EXTERNAL SUB s|PRINT n|END SUB",
            "its own variables",
        ),
        ("10 CLS: LIVES=3|20 PRINT LVIES", "did you mean `LIVES`?"),
        (
            "10 POKE 53280,0: LIVES=3|20 PRINT LVIES",
            "did you mean `LIVES`?",
        ),
        (
            "SET WINDOW 0,5,0,5|DRAW disk WITH SHIFT(9,9)|END",
            "x goes from 0 to 5",
        ),
        (
            "DO|PLOT POINTS: 3,3|WAIT DELAY 0.1|LOOP|END",
            "outside the window",
        ),
        (
            "SET DRAW MODE HIDDEN|DO|DRAW disk|WAIT DELAY 1|LOOP|END",
            "stayed hidden",
        ),
        ("10 CLS|20 PRINT AT 3,4;\"HI\"", "ZX Spectrum BASIC"),
    ] {
        let outcome = run("a.bas", listing).status(0).says(&[said]);
        assert_eq!(outcome.stderr.matches("warning").count(), 1, "{listing}");
    }
}

#[test]
fn what_may_be_meant_gets_no_warning() {
    for listing in [
        "LET n=n+1|PRINT n|END",
        "CALL s(n)|PRINT n|END|EXTERNAL SUB s(x)|LET x=1|END SUB",
        "DEF f(x)=x+later|LET later=1|READ a|DATA 1|PRINT f(a)|END",
        "10 CLS: SCORE1=1: COUNTS=2|20 PRINT SCORE2; COUNT; RND(X)",
        "PLOT POINTS: 3,3|PLOT POINTS: 0.5,0.5|CLEAR|END",
        "PLOT LINES|SET COLOR 2|END",
        "DO|SET DRAW MODE HIDDEN|DRAW disk|WAIT DELAY 1|SET DRAW MODE EXPLICIT|LOOP|END",
    ] {
        assert_eq!(run("a.bas", listing).status(0).stderr, "", "{listing}");
    }
    let handler = "asl $d019| lda $02| beq +| jsr sub|+ jmp $ea31|sub rts";
    assert_eq!(
        run("a.asm", &with_raster_handler(handler)).status(0).stderr,
        ""
    );
}

#[test]
fn a_faulty_handler_of_interrupts_is_named() {
    let unacknowledged = with_raster_handler("lda #0| sta $d019| jmp $ea31");
    run("a.asm", &unacknowledged)
        .status(0)
        .says(&["$d019", "a.asm:15:"]);
    let returning = with_raster_handler("asl $d019| lda $02| beq +| inc $d020|+ rts");
    run("a.asm", &returning).says(&["RTS ends a handler", "a.asm:19:"]);
}

#[test]
fn an_error_points_the_right_way() {
    for (name, listing, said) in [
        ("a.bas", "CLS|END", "CLEAR"),
        ("a.bas", "CLS|LOCATE 3,4|END", "QBasic"),
        (
            "a.bas",
            "SUB hi(n)|END SUB|IF 1=1 THEN hi(2)|END",
            "CALL hi(...)",
        ),
        ("a.bas", "PICTURE house|END PICTURE|house|END", "DRAW house"),
        ("a.bas", "LET who=\"Bob\"|END", "`who$`"),
        ("a.bas", "10 CLS: WHO=\"Bob\"", "`WHO$`"),
        ("a.bas", "10 CLS: A%=1|20 LOCTE 1,1", "`LOCATE`"),
        ("a.bas", "10 CLS: A%=1|20 GOSUB *L|30 *L", "N88"),
        ("a.bas", "10 CLS: A%=1|20 PUT SPRITE 0,(1,1),2", "MSX"),
        ("a.bas", "10 CLS: A%=1|20 PRINT@64,\"A\"", "TRS-80"),
        ("a.bas", "10 HOME|20 HTAB 5: A%=1", "Applesoft"),
        ("a.bas", "10 MODE 7|20 VDU 23,1: A%=1", "BBC"),
        (
            "a.bas",
            "10 SCREEN 1|15 PSET (1,1)|20 LEN=140",
            "`LEN` is a reserved word",
        ),
        (
            "a.bas",
            "10 CLS: A%=1|15 LOCATE 1,1|20 DIM TO(3)",
            "`TO` is a reserved word",
        ),
        ("a.bas", "10 CLS: A%=1|20 IF A%==1 THEN 10", "one `=`"),
        ("a.bas", "10 CLS: A%=1|20 IF A%<9 10", "needs a THEN"),
        ("a.bas", "10 CLS: A%=1|20 K$=INKEY", "`INKEY$`"),
        ("a.bas", "10 CLS: A%=1|20 SCREEN 13", "no such mode"),
        (
            "a.bas",
            "10 SCREEN 1|15 LOCATE 1,1|20 CIRCLE 9,9,3",
            "`(x, y)`",
        ),
        ("a.bas", "10 CLS|20 LINE (0,0)-(9,9)", "SCREEN 1"),
        (
            "a.bas",
            "10 CLS: A%=1|20 LOCATE 1,1|30 END IF",
            "no block IF",
        ),
        ("a.bas", "10 DIM A(9)|20 A(0)=1|30 END", "--lang gw-basic"),
        ("a.asm", "*=$c000| sta d020", "`$d020`"),
        ("a.asm", " seg code| rts", "DASM"),
        ("a.asm", "*=$c000|msg .null \"hi\"", "Turbo Macro Pro"),
        ("a.asm", "*=$c000|msg .word 1", "`!word`"),
        ("a.asm", "*=$c000|msg db 1", "`!byte`"),
        ("a.asm", " org $c000| rts", "`* = address`"),
        ("a.asm", "*=$c000| nop| nop", "a.asm:3:2"),
        ("a.asm", "*=$c000| php| rts", "PLA or PLP"),
        ("a.asm", "*=$c000| jmp $5000", "has led to $5000"),
    ] {
        run(name, listing).status(1).says(&[said]);
    }
}

#[test]
fn another_dialect_is_offered_once_and_only_if_it_helps() {
    for (listing, notes) in [
        ("PRNT 1|PRNT 2|END", 0),
        ("10 PRNT 1|20 PRNT 2|30 END", 0),
        ("10 LET a=1: LET b=2|20 PLOT LINES: a,b|30 END", 1),
    ] {
        let said = run("a.bas", listing).status(1).stderr;
        assert_eq!(said.matches("--lang").count(), notes, "{said}");
    }
}

#[test]
fn check_shows_what_a_later_file_would_hide() {
    let (broken, whole) = ("10 PRINT 1+\n20 END\n", "10 PRINT 2\n20 END\n");
    let sandbox = Sandbox::with(&[
        ("in/a.bas", broken),
        ("in/b.bas", whole),
        ("in/c.bas", whole),
    ]);
    let merged = sandbox.call("check in/a.bas in/b.bas").status(0);
    merged.says(&["warning", "in/a.bas:1:", "in/b.bas replaces", "--each"]);
    assert_eq!(sandbox.call("check in/b.bas in/c.bas").status(0).stderr, "");
    for call in ["check in", "check --each in/a.bas in/b.bas in/c.bas"] {
        let said = ["in/a.bas:1:", "checked 3, and found errors in 1"];
        sandbox.call(call).status(1).says(&said);
    }
}

#[test]
fn an_expression_s_error_blames_no_line_of_the_program() {
    let sandbox = Sandbox::with(&[
        ("a.bas", "10 CLS: DIM A%(3)\n20 END\n"),
        ("a.play", "wait until ended\nprint A%(9)\n"),
    ]);
    let outcome = sandbox.call("a.play").status(1);
    outcome.says(&["error: Subscript out of range\n", "a.play:2"]);
}
