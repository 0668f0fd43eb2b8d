//! `cargo bench --bench peers`: the command's speed beside LuaJIT, C, Lua 5.4, PC-BASIC and a real C64.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const PROGRAMS: [&str; 5] = ["heat", "letters", "partitions", "primes", "sort"];
const RACES: [(&str, Peer); 3] = [
    ("native", Peer::LuaJit),
    ("native", Peer::C),
    ("decimal", Peer::Lua),
];
const ROUNDS: usize = 5;

#[derive(Clone, Copy, Debug)]
enum Peer {
    LuaJit,
    Lua,
    C,
}

impl Peer {
    /// The command that runs this peer's translation of a program.
    fn command(self, program: &Path) -> Command {
        let interpreted = |interpreter| {
            let mut command = Command::new(interpreter);
            command.arg(program.with_extension("lua"));
            command
        };
        match self {
            Self::LuaJit => interpreted("luajit"),
            Self::Lua => interpreted("lua5.4"),
            Self::C => {
                let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("twin");
                let mut compiler = Command::new("cc");
                compiler
                    .args(["-O2", "-ffp-contract=off", "-o"])
                    .arg(&binary);
                timed(compiler.arg(program.with_extension("c")).arg("-lm"));
                Command::new(binary)
            }
        }
    }
}

/// The time, and what it printed.
fn timed(command: &mut Command) -> (Duration, String) {
    let start = Instant::now();
    // PC-BASIC prints nothing unless its input is a pipe.
    let output = command
        .stdin(Stdio::piped())
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}");
    (
        start.elapsed(),
        String::from_utf8_lossy(&output.stdout).trim().to_owned(),
    )
}

fn best(command: &mut Command) -> (Duration, String) {
    (0..ROUNDS).map(|_| timed(command)).min().unwrap()
}

fn typein(listing: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_typein"));
    command.arg(listing).arg("--headless");
    command
}

/// PC-BASIC does the work once, less its start-up, and typein many times.
fn beside_pc_basic() -> f64 {
    const REPEATS: u32 = 1000;
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, listing: &str| {
        std::fs::write(folder.path().join(name), listing).unwrap();
        folder.path().join(name)
    };
    let pc_basic = |path| timed(Command::new("pcbasic").arg(path).args(["-n", "-q"]));
    let once = include_str!("coprimes.bas");
    let many = once.replace("ROUNDS% = 1", &format!("ROUNDS% = {REPEATS}"));
    let (start_up, _) = pc_basic(saved("NONE.BAS", "10 END\n"));
    let (their_time, theirs) = pc_basic(saved("ONCE.BAS", once));
    let (our_time, ours) = best(&mut typein(&saved("MANY.BAS", &many)));
    assert_eq!(ours, theirs);
    ((their_time - start_up) * REPEATS).div_duration_f64(our_time)
}

fn beside_real_time(listing: &Path) -> f64 {
    let (time, _) = best(typein(listing).args(["--for", "60s"]));
    Duration::from_secs(60).div_duration_f64(time)
}

fn ratio(program: &Path, arithmetic: &str, peer: Peer) -> f64 {
    let (mut ours, mut theirs) = (
        typein(&program.with_extension("bas")),
        peer.command(program),
    );
    ours.args(["--arithmetic", arithmetic]);
    let (mut our_best, mut their_best) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        let ((our_time, ours), (their_time, theirs)) = (timed(&mut ours), timed(&mut theirs));
        assert_eq!(ours, theirs, "{}", program.display());
        (our_best, their_best) = (our_best.min(our_time), their_best.min(their_time));
    }
    their_best.div_duration_f64(our_best)
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench");
    for (arithmetic, peer) in RACES {
        println!("{arithmetic}, beside {peer:?}");
        let mut product = 1.0;
        for program in PROGRAMS {
            let ratio = ratio(&folder.join(program), arithmetic, peer);
            println!("  {program:12}{ratio:.2}");
            product *= ratio;
        }
        println!(
            "  {:12}{:.2}",
            "mean",
            libm::pow(product, 1.0 / PROGRAMS.len() as f64)
        );
    }
    println!("GW-BASIC, beside PC-BASIC: {:.0}", beside_pc_basic());
    for listing in ["../../programs/raster.asm", "maze.bas"] {
        let ratio = beside_real_time(&folder.join(listing));
        println!("{listing}, beside a real C64: {ratio:.0}");
    }
}
