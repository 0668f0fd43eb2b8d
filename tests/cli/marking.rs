//! One script, played on a whole class. The counts follow from reading each listing.

use std::fs;

use crate::sandbox::Sandbox;

const MARK: &str =
    "reply \"12\"\nwait until ended\nexpect line \"144\"\nexpect not text \"oops\"\n";

fn class() -> Sandbox {
    Sandbox::with(&[
        ("mark.play", MARK),
        ("class/ada.bas", "INPUT n\nPRINT n*n\nEND\n"),
        ("class/bob.bas", "INPUT n\nPRINT n*n*10\nEND\n"),
        (
            "class/cy/square.bas",
            "10 CLS: INPUT N: PRINT N*N: PRINT \"oops\"\n",
        ),
        ("class/dee.bas", "INPUT n\nPRINT n*n\nPRINT 1/0\nEND\n"),
        ("class/dee.err", "error\n"),
        ("class/eve.bas", "INPT n\nEND\n"),
        ("class/notes.txt", "No listing."),
    ])
}

#[test]
fn each_check_is_counted() {
    let sandbox = class();
    let call = "test class --script mark.play --keep-going --junit marks.xml";
    sandbox.call(call).status(1).prints(
        "ok    class/ada.bas: 3 of 3 checks\n\
         FAIL  class/bob.bas: 2 of 3 checks\n\
         FAIL  class/cy/square.bas: 2 of 3 checks\n\
         FAIL  class/dee.bas: 2 of 3 checks\n\
         FAIL  class/eve.bas: 0 of 3 checks\n\
         1 passed, 4 failed\n",
    );
    let report = fs::read_to_string(sandbox.path("marks.xml")).unwrap();
    assert_eq!(report.matches(r#"name="passed" value="2""#).count(), 3);
}

#[test]
fn without_keep_going_the_first_failure_ends_a_test() {
    let outcome = class().call("test class/bob.bas class/cy --script mark.play");
    (outcome
        .status(1)
        .prints("FAIL  class/bob.bas\nFAIL  class/cy/square.bas\n0 passed, 2 failed\n"))
    .says(&[
        "expected the line \"144\"",
        "did not expect the text \"oops\"",
    ]);
}

#[test]
fn goldens_come_from_one_listing_and_each_pupil_keeps_a_picture() {
    let sandbox = Sandbox::with(&[
        ("mark.play", "wait until ended\nscreenshot right.png\n"),
        ("right.bas", "DRAW disk\nEND\n"),
        ("class/a.bas", "DRAW circle\nEND\n"),
        ("class/b.bas", "CLEAR\nEND\n"),
    ]);
    sandbox
        .call("test class --script mark.play --update")
        .status(2);
    sandbox
        .call("test right.bas --script mark.play --update")
        .status(0);
    sandbox.call("test class --script mark.play").status(1);
    for name in ["right.class-a-bas.actual.png", "right.class-b-bas.diff.png"] {
        assert!(sandbox.path(name).is_file(), "{name}");
    }
}

#[test]
fn not_before_an_expression_is_still_the_language_s_own() {
    let script =
        "wait until ended\nexpect not n = 2\nexpect not tone 440\nexpect not pixel 0 0 #123456\n";
    let sandbox = Sandbox::with(&[("a.play", script), ("a.bas", "LET n=1\nCLEAR\nEND\n")]);
    sandbox.call("a.play").status(0);
}

#[test]
fn the_right_output_is_kept_and_no_pupil_is_left_out_in_silence() {
    let sandbox = Sandbox::with(&[
        ("mark.play", "wait until ended\n"),
        ("right.bas", "PRINT 55\nEND\n"),
        ("class/bob.bas", "PRINT 45\nEND\n"),
        ("class/gus.bas.txt", "PRINT 55\nEND\n"),
    ]);
    sandbox
        .call("test right.bas --script mark.play --update")
        .status(0);
    let outcome = sandbox.call("test class --script mark.play").status(1);
    outcome.says(&["not marked", "gus.bas.txt"]);
}
