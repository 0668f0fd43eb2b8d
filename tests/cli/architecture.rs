//! Holds the source to what `docs/architecture.md` says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../../docs/architecture.md");
const SYSTEM_LAYERS: [&str; 4] = ["host", "repl", "cli", "web"];
/// None of these holds state of a machine, or changes a result: see the page's invariants.
const EXCEPTIONS: [(&str, &str); 3] = [
    ("number/mixed.rs", "thread_local!"),
    ("jit/policy.rs", "std::env"),
    ("jit/trial.rs", "thread_local!"),
];
const SYSTEM_CALLS: [&str; 14] = [
    "std::fs",
    "std::env",
    "std::process",
    "std::thread",
    "std::net",
    "Instant",
    "SystemTime",
    "thread_local!",
    "io::stdin",
    "io::stdout",
    "io::stderr",
    "println!",
    "Zoned::now",
    ".canonicalize(",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The rows of the map: a layer, and what it may import.
fn layers() -> Vec<(&'static str, BTreeSet<&'static str>)> {
    let module = |name: &'static str| name.trim_end_matches(".rs");
    let map = PAGE.split("\n## ").find(|part| part.starts_with("The map"));
    let rows = map.unwrap().lines().filter(|line| line.starts_with("| `"));
    rows.map(|row| {
        let cells: Vec<_> = row.split('|').collect();
        let name = quoted(cells[1]).next().unwrap();
        (module(name), quoted(cells[3]).map(module).collect())
    })
    .collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(_) if path.ends_with("node_modules") => Vec::new(),
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The code of a layer by file, without comments and tests.
fn code_of(layer: &str) -> BTreeMap<PathBuf, String> {
    let folder = root().join("src").join(layer);
    let files = match folder.is_dir() {
        true => files_under(&folder),
        false => vec![folder.with_extension("rs")],
    };
    let texts: Vec<_> = (files.into_iter())
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .map(|path| (fs::read_to_string(&path).unwrap(), path))
        .collect();
    let test_modules: Vec<_> = (texts.iter())
        .flat_map(|(text, path)| test_modules(text).map(|name| path.with_file_name(name)))
        .collect();
    let is_test = |path: &Path| {
        let module = path.with_extension("");
        test_modules.iter().any(|test| module.starts_with(test))
    };
    let code = |text: &str| {
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    (texts.iter())
        .filter(|(_, path)| !is_test(path))
        .map(|(text, path)| (path.clone(), code(text)))
        .collect()
}

fn test_modules(text: &str) -> impl Iterator<Item = &str> {
    text.split("#[cfg(test)]").skip(1).filter_map(|rest| {
        let (_, name) = rest.trim_start().lines().next()?.split_once("mod ")?;
        name.strip_suffix(';')
    })
}

fn imports(code: &str) -> impl Iterator<Item = &str> {
    assert!(!code.contains("crate::{"), "name one layer in each import");
    code.split("crate::").skip(1).map(|path| {
        let mut names = path.split(|c: char| !c.is_alphanumeric() && c != '_');
        names.next().unwrap()
    })
}

#[test]
fn the_map_has_every_layer() {
    let entries = fs::read_dir(root().join("src")).unwrap();
    let name = |path: PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let found: BTreeSet<_> = entries.map(|entry| name(entry.unwrap().path())).collect();
    let mapped = layers().into_iter().map(|(name, _)| name);
    let mapped = mapped.chain(["lib", "main", "fuzz"]).map(str::to_owned);
    assert_eq!(found, mapped.collect());
}

#[test]
fn a_layer_imports_what_the_map_says_and_only_from_above() {
    let mut above = BTreeSet::new();
    for (layer, mapped) in layers() {
        assert!(mapped.is_subset(&above), "`{layer}` imports from below");
        let code = code_of(layer);
        let found = code.values().flat_map(|code| imports(code));
        let found: BTreeSet<_> = found.filter(|name| *name != layer).collect();
        assert_eq!(found, mapped, "the imports of `{layer}`");
        above.insert(layer);
    }
}

fn assert_lacks(layer: &str, words: &[&str]) {
    for (path, code) in code_of(layer) {
        let is_allowed = |word: &str| {
            EXCEPTIONS
                .iter()
                .any(|&(file, it)| it == word && path.ends_with(file))
        };
        let found = (words.iter()).find(|word| code.contains(**word) && !is_allowed(word));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn only_the_outer_layers_call_the_system() {
    for (layer, _) in layers() {
        if !SYSTEM_LAYERS.contains(&layer) {
            assert_lacks(layer, &SYSTEM_CALLS);
        }
    }
}

#[test]
fn the_prompt_and_the_debugger_name_no_language() {
    for layer in ["repl", "session"] {
        assert_lacks(layer, &["LanguageName::", "basic::gw", "basic::full"]);
    }
}

#[test]
fn every_path_on_the_page_exists() {
    let is_path =
        |text: &&str| !text.contains(' ') && (text.contains('/') || text.ends_with(".rs"));
    let files = ["src", "tests", "docs", "grammar", "programs", ".ci"]
        .map(|folder| files_under(&root().join(folder)))
        .concat();
    let paths: Vec<_> = quoted(PAGE).filter(is_path).collect();
    assert!(paths.len() > 20);
    for path in paths {
        let exists = |file: &PathBuf| file.ancestors().any(|part| part.ends_with(path));
        assert!(files.iter().any(exists), "{path}");
    }
}
