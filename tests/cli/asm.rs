//! `typein asm`. Expected bytes and file layouts are those of ACME 0.97.

use std::fs;

use crate::sandbox::{Outcome, Sandbox};

fn built(source: &str, flags: &str) -> Vec<u8> {
    let sandbox = Sandbox::with(&[("a.asm", source), ("Lib/Two.a", "!byte 2")]);
    let mut command = sandbox.command(&format!("asm -o out --setpc $1000 {flags} a.asm"));
    Outcome::of(command.env("ACME", "Lib").spawn().unwrap()).status(0);
    fs::read(sandbox.path("out")).unwrap()
}

#[test]
fn flags_shape_the_output() {
    assert_eq!(built("rts", ""), [0x60]);
    assert_eq!(
        built("rts", "-f cbm -v3 -Wno-label-indent"),
        [0, 0x10, 0x60]
    );
    assert_eq!(built("rts", "--format apple"), [0, 0x10, 1, 0, 0x60]);
    assert_eq!(built("!byte N : !skip 1", "-DN=$12 --initmem 7"), [0x12, 7]);
    assert_eq!(built("lax $0002", "--cpu 6510 --ignore-zeroes"), [0xa7, 2]);
    assert_eq!(built(r#"!text "\", 2^3^2"#, "--dialect 0.86"), [b'\\', 64]);
}

#[test]
fn acmes_other_spellings_are_taken() {
    assert_eq!(built(r#"!text "\n""#, "-Wno-old-for -v"), *br"\n");
    assert_eq!(built(r#"!text "\n""#, "-vv --dialect future"), *b"\n");
    let sandbox = Sandbox::with(&[("a.asm", "* = 0\n lda #256")]);
    assert!(sandbox.call("asm -V").status(0).stdout.contains("0.97"));
    sandbox.call("asm --use-stdout a.asm").status(1).prints(
        "Error - File a.asm, line 2 (Zone <untitled>): 256 does not fit in 8 bits (-128 to 255)\n",
    );
}

/// Shift-JIS has no way back from the first character, and another from the second.
#[test]
fn a_string_has_the_bytes_that_were_saved() {
    let sandbox = Sandbox::with(&[]);
    let source = b"; \x82\xa0\r\n!raw \"\xf6\x41\\n\x87\x90\"\r\n";
    fs::write(sandbox.path("a.asm"), source).unwrap();
    for encoding in ["shift-jis", "utf-8", "cp437"] {
        let call = format!("asm -o out --setpc 0 --encoding {encoding} a.asm");
        sandbox.call(&call).status(0);
        assert_eq!(
            fs::read(sandbox.path("out")).unwrap(),
            b"\xf6\x41\n\x87\x90"
        );
    }
}

#[test]
fn a_run_finds_includes_within_its_folder() {
    let main = "!basic\n!src \"near.a\"\n!src \"../common/far.a\"\nrts";
    let sandbox = Sandbox::with(&[
        ("game/main.asm", main),
        ("game/near.a", "lda #'A'"),
        ("common/far.a", "!src \"print.a\""),
        ("common/print.a", "jsr $ffd2"),
    ]);
    let call = |folder: &str, arguments: &str| {
        let mut command = sandbox.command(arguments);
        Outcome::of(command.current_dir(sandbox.path(folder)).spawn().unwrap())
    };
    for (folder, listing, allowed) in [
        ("game", "main.asm", ".."),
        ("", "game/main.asm", "."),
        ("common", "../game/main.asm", ".."),
    ] {
        let advice = format!("run --dir {allowed} {listing}");
        call(folder, listing).status(1).says(&[&advice]);
        assert_eq!(call(folder, &advice).status(0).stdout.trim(), "A");
    }
}

#[test]
fn a_run_starts_after_its_stub_or_at_a_label() {
    let source = "* = $c000\n!basic\nlda #'A'\njsr $ffd2\nlater lda #'B'\njmp $ffd2";
    let sandbox = Sandbox::with(&[("a.asm", source)]);
    let printed = |arguments| sandbox.call(arguments).status(0).stdout;
    assert_eq!(printed("a.asm").trim(), "AB");
    assert_eq!(printed("a.asm --start later").trim(), "B");
    let outcome = sandbox.call("a.asm --start latre");
    outcome.status(1).says(&["no label `latre`", "`later`"]);
}

#[test]
fn a_damaged_project_is_named() {
    let sandbox = Sandbox::with(&[("a.asm", "* = 0\n!media \"a.charscreen\", char")]);
    let whole = include_bytes!("../c64/studio/screen.charscreen");
    fs::write(sandbox.path("a.charscreen"), &whole[..whole.len() - 1]).unwrap();
    let parts = ["a.asm:2:1", "a.charscreen is damaged", "cut short"];
    sandbox.call("check a.asm").status(1).says(&parts);
}

#[test]
fn includes_are_found() {
    assert_eq!(built(r#"!src "Two.a""#, "-ILib"), [2]);
    assert_eq!(built("!src <Two.a>", ""), [2]);
    assert_eq!(built(r#"!src "LIB\two.A""#, ""), [2]);
}

#[test]
fn reports_and_symbols_are_written() {
    let sandbox = Sandbox::with(&[("a.asm", "* = $1000\nn = 9\ngo !fill n\n")]);
    sandbox
        .call("asm -o out -r report -l list --vicelabels vice a.asm")
        .status(0);
    let text = |name| fs::read_to_string(sandbox.path(name)).unwrap();
    assert!(text("report").ends_with("     3  1000 0000000000000000...go !fill n\n"));
    assert_eq!(text("list"), "\tn\t= $9\n\tgo\t= $1000\t; unused\n");
    assert_eq!(text("vice"), "\nal C:0009 .n\n\nal C:1000 .go\n");
}

#[test]
fn an_error_leaves_the_older_output() {
    let sandbox = Sandbox::with(&[("a.asm", "* = 0\n lda #256"), ("out", "older")]);
    let outcome = sandbox.call("asm --msvc -o out -l list a.asm");
    outcome.status(1).says(&["a.asm(2) : Error: 256"]);
    assert_eq!(fs::read(sandbox.path("out")).unwrap(), b"older");
    assert!(!sandbox.path("list").exists());
}

#[test]
fn a_source_writes_only_inside_the_working_folder() {
    let sandbox = Sandbox::with(&[]);
    let assemble = |line: &str| {
        sandbox.write("in/a.asm", &format!("{line}\n* = $1000\n rts"));
        let mut command = sandbox.command("asm a.asm");
        Outcome::of(command.current_dir(sandbox.path("in")).spawn().unwrap())
    };
    assemble(r#"!to "..\out""#)
        .status(1)
        .says(&["outside", "-o"]);
    assemble(r#"!sl "../out""#)
        .status(1)
        .says(&["outside", "-l"]);
    assemble(r#"!to ".hidden""#)
        .status(1)
        .says(&["it is hidden"]);
    assemble(r#"!to "a.asm""#)
        .status(1)
        .says(&["one of the sources"]);
    assert!(!sandbox.path("out").exists());
    assemble(r#"!to "out""#).status(0);
    assert_eq!(fs::read(sandbox.path("in/out")).unwrap(), [0, 0x10, 0x60]);
}

#[test]
fn a_utf_16_source_has_utf_8_strings() {
    let sandbox = Sandbox::with(&[]);
    let units = "\u{feff}!warn \"héllo!\"\n!raw \"é\"\n".encode_utf16();
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    fs::write(sandbox.path("a.asm"), bytes).unwrap();
    let outcome = sandbox.call("asm -o out --setpc $1000 a.asm").status(0);
    assert_eq!(outcome.stderr.matches("héllo!").count(), 2, "{outcome:#?}");
    assert_eq!(fs::read(sandbox.path("out")).unwrap(), "é".as_bytes());
}
