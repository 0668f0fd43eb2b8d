//! The library, as another program uses it. Each result follows from reading its listing.

use std::time::Duration;

use typein::{Language, Machine, State};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_seed_decides_the_random_numbers() {
    let output = |seed| {
        let builder = Machine::builder("a.bas", "RANDOMIZE\nPRINT RND\nEND");
        let mut machine = builder.seed(seed).load().unwrap();
        machine.run(SECOND).unwrap();
        machine.take_output()
    };
    assert_eq!(output(1), output(1));
    assert_ne!(output(1), output(2));
}

#[test]
fn files_are_read_renamed_and_removed_and_a_clone_has_its_own() {
    let listing = r#"10 NAME "DATA\OLD" AS "NEW": KILL "GONE""#;
    let builder = Machine::builder("a.bas", listing).language(Language::GwBasic);
    let mut machine = builder
        .file("DATA/OLD", "x")
        .file("GONE", "")
        .load()
        .unwrap();
    let before = machine.clone();
    assert_eq!(machine.run(SECOND).unwrap(), State::Ended);
    assert_eq!(machine.file_names(), ["NEW"]);
    assert_eq!(machine.file("NEW").unwrap(), b"x");
    assert_eq!(before.file_names(), ["DATA/OLD", "GONE"]);
}

#[test]
fn an_assembler_source_includes_a_given_file() {
    let builder = Machine::builder("a.asm", "*=$c000\n!source \"lib/n.a\"\nrts");
    let machine = builder.file("lib/n.a", "n = 5").load().unwrap();
    assert_eq!(machine.evaluate("n").unwrap(), "5");
}

#[test]
fn a_file_outside_the_folder_is_refused() {
    let error = Machine::builder("a.bas", "END")
        .file("../x", "")
        .load()
        .unwrap_err();
    assert!(error.message().contains("`../x`") && error.line().is_none());
}

#[test]
fn a_script_goes_on_from_where_the_machine_is() {
    let mut machine = Machine::load("a.bas", "INPUT n\nDRAW disk\nPRINT n+1\nEND").unwrap();
    assert_eq!(machine.run(SECOND).unwrap(), State::WantsLine);
    machine
        .play("reply \"4\"\nwait until ended\nprint n\nscreenshot a.png")
        .unwrap();
    assert_eq!(machine.take_output(), "? 4\n 5 \n4\n");
    assert!(machine.file("a.png").unwrap().starts_with(b"\x89PNG"));
    machine.play("expect ended").unwrap();
    assert!(
        machine
            .play("seed 3")
            .unwrap_err()
            .message()
            .contains("settings")
    );
}

#[test]
fn an_error_in_a_run_has_its_place() {
    let mut machine = Machine::load("a.bas", "PRINT 1\n  PRINT 1/0\nEND").unwrap();
    let error = machine.run(SECOND).unwrap_err();
    assert_eq!(
        (error.file(), error.line(), error.column()),
        (Some("a.bas"), Some(2), Some(3))
    );
}
