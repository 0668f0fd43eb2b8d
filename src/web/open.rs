//! From the files that the reader has pasted, dropped or chosen to a project.

use std::path::Path;

use serde::Serialize;

use super::project::{File, Listings, Project};
use crate::language;
use crate::listing::names::{is_commodore_file, is_listing, is_page, is_script};
use crate::listing::{LanguageName, SavedFile};
use crate::machine;
use crate::session::Stop;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    project: Project,
    /// As `typein tidy --list` has it.
    table: Vec<[String; 4]>,
    /// Whether several of its rows can be typed in together.
    is_page: bool,
}

/// If the files give no listing, the project says why when it is run.
pub fn open(mut files: Vec<File>, mut sources: Vec<String>, selection: Option<String>) -> Opened {
    for file in &mut files {
        // No path of a program's can hold one.
        file.name = file.name.replace(':', "-");
    }
    if sources.is_empty() {
        sources = sources_among(&files);
    }
    let mut project = Project {
        name: sources.first().cloned().unwrap_or_default(),
        text: String::new(),
        is_editable: false,
        sources,
        selection,
        language: None,
        files,
    };
    let is_page = !(project.sources.iter()).any(|name| is_commodore_file(name.as_ref()));
    let mut table = Vec::new();
    if let Ok(listings) = Listings::read(&project.sources, &project.folder(), &project.choices()) {
        table = listings.opener().table().unwrap_or_default();
        if type_in(&mut project, &listings).is_err() && table.is_empty() {
            take_as_it_is(&mut project, &listings.files);
        }
    }
    Opened {
        project,
        table,
        is_page,
    }
}

/// The listings that no other file names, as it would one that it includes.
fn sources_among(files: &[File]) -> Vec<String> {
    let kinds: [fn(&Path) -> bool; 3] = [is_listing, is_page, |path| !is_script(path)];
    let of_kind = |is_kind: fn(&Path) -> bool| {
        Vec::from_iter(files.iter().filter(|file| is_kind(file.name.as_ref())))
    };
    let mut kinds = kinds.into_iter().map(of_kind);
    let listings = kinds.find(|found| !found.is_empty()).unwrap_or_default();
    let is_named = |file: &File| {
        let quoted = format!("\"{}\"", file.name);
        let names_it = |other: &File| {
            (other.bytes.windows(quoted.len())).any(|it| it.eq_ignore_ascii_case(quoted.as_bytes()))
        };
        (listings.iter()).any(|other| other.name != file.name && names_it(other))
    };
    let unnamed = listings.iter().filter(|file| !is_named(file));
    match Vec::from_iter(unnamed.map(|file| file.name.clone())) {
        names if names.is_empty() => Vec::from_iter(listings.first().map(|it| it.name.clone())),
        names => names,
    }
}

fn type_in(project: &mut Project, listings: &Listings) -> Result<(), Stop> {
    let (found, _) = listings.opener().listings()?;
    let language = machine::language(&found, &listings.settings);
    let is_built = |file: &SavedFile| is_commodore_file(&file.path) || machine::is_built(file);
    let has_text = !listings.files.iter().any(is_built);
    let is_as_saved = found.iter().all(|file| file.excerpt.is_none());
    if !(has_text && is_as_saved && take_as_it_is(project, &found)) {
        project.text = language::named(language).tidy(&found, None);
        project.is_editable = has_text;
    }
    if !has_text {
        return Ok(());
    }
    if !project.sources.is_empty() || !is_listing(project.name.as_ref()) {
        project.name = free_name(project, language);
    }
    let typed = [SavedFile::new(&project.name, project.text.clone())];
    if machine::language(&typed, &listings.settings) != language {
        project.language = Some(language.to_string());
    }
    Ok(())
}

/// Says whether it is one file in UTF-8, which is then the editor's text.
fn take_as_it_is(project: &mut Project, files: &[SavedFile]) -> bool {
    let [file] = files else { return false };
    match str::from_utf8(&file.bytes) {
        Ok(text) if !text.contains('\0') => {
            project.text = text.trim_start_matches('\u{feff}').to_owned();
            project.is_editable = true;
            project.files.retain(|file| file.name != project.name);
            project.sources.clear();
            true
        }
        _ => false,
    }
}

/// The files that a listing was taken from stay, under their own names.
fn free_name(project: &Project, language: LanguageName) -> String {
    let stem = Path::new(&project.name).file_stem().unwrap_or_default();
    let (mut stem, extension) = (stem.display().to_string(), extension(language));
    loop {
        let name = format!("{stem}.{extension}");
        if !(project.files.iter()).any(|file| file.name.eq_ignore_ascii_case(&name)) {
            return name;
        }
        stem += "-tidy";
    }
}

fn extension(language: LanguageName) -> &'static str {
    match language {
        LanguageName::Acme => "asm",
        LanguageName::Panel => "panel",
        LanguageName::TrueBasic => "tru",
        _ => "bas",
    }
}
