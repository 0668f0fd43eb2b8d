//! A scratch folder to call the binary in.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// Turns the border white when fire is pressed, and counts the presses in `presses`.
pub const FIRE_COUNTER: &str = "
* = $c000
        lda #0
        sta $d020
up      lda $dc00
        and #$10
        bne up
        inc presses
        lda #1
        sta $d020
down    lda $dc00
        and #$10
        beq down
        jmp up
presses !byte 0
";

pub const DOUBLER: &str = "INPUT PROMPT \"n? \": n\nPRINT 2 * n\nEND\n";

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        #[cfg(unix)]
        stop_ignoring_hang_ups();
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// With no desktop, and pipes for all three streams.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_typein"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "WAYLAND_SOCKET",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn call(&self, arguments: &str) -> Outcome {
        Outcome::of(self.start(arguments))
    }

    pub fn call_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let child = self.start(arguments);
        let mut stdin = child.stdin.as_ref().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        Outcome::of(child)
    }
}

/// Under `nohup`, children would ignore the SIGHUP that tests send. A handler is not inherited.
#[cfg(unix)]
fn stop_ignoring_hang_ups() {
    use signal_hook::{consts::SIGHUP, flag::register_conditional_default};
    use std::sync::{Arc, Once};

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        register_conditional_default(SIGHUP, Arc::new(true.into())).unwrap();
    });
}

#[derive(Debug)]
pub struct Outcome {
    status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, stdout: &str) -> Self {
        assert_eq!(self.stdout, stdout, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints_parts(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(self.stdout.contains(part), "no {part:?} in {self:#?}");
        }
        self
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.stderr.contains(part),
                "no {part:?} in:\n{}",
                self.stderr
            );
        }
        self
    }
}
