//! Keeps a run as a play script.

use std::path::{Component, Path, PathBuf};

use super::output_file::OutputFile;
use super::{ProgramSetup, ensure_writable, folder_of, piped, save};
use crate::listing::names::is_script;
use crate::session::script::{program_line, replay_commands, script_text};
use crate::session::{Session, Stop};

pub struct Recording {
    path: PathBuf,
    settings: Vec<String>,
}

impl Recording {
    /// Fails at once if the script could not be saved, so that no game is played in vain.
    pub fn begin(path: &Path, program: &ProgramSetup, session: &mut Session) -> Result<Self, Stop> {
        let unusable = |why: &dyn std::fmt::Display| Stop::cannot("record to", path, why);
        if !is_script(path) {
            return Err(unusable(&"a script's name ends in `.play`"));
        }
        if program
            .files
            .iter()
            .any(|file| piped::is_standard_input(file))
        {
            return Err(unusable(
                &"a script must name its listing: save that in a file first",
            ));
        }
        let recording = Self {
            path: path.to_owned(),
            settings: settings(program, folder_of(path)).map_err(|why| unusable(&why))?,
        };
        session.keep_journal();
        ensure_writable(path).map(|()| recording)
    }

    /// The script ends by checking the last picture, which is saved beside it.
    pub fn finish(&self, session: &mut Session) -> Result<(), Stop> {
        let mut commands = replay_commands(session);
        let machine = session.machine();
        let Some(picture) = machine.needs_display().then(|| machine.picture()).flatten() else {
            return save(
                &self.path,
                script_text(&self.settings, &commands).as_bytes(),
            );
        };
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.replace([' ', '\t', '"', ':', '\\'], "-") + ".end.png";
        commands.push(format!("screenshot {name}"));
        // Both are written before either replaces its older one, since they belong together.
        let picture_path = self.path.with_file_name(name);
        let unwritable = |why| Stop::cannot("write", &picture_path, why);
        let picture = OutputFile::holding(&picture_path, &picture.to_png()).map_err(unwritable);
        if picture.is_ok() || !self.path.exists() {
            save(
                &self.path,
                script_text(&self.settings, &commands).as_bytes(),
            )?;
        }
        picture?.commit().map_err(unwritable)
    }
}

fn settings(program: &ProgramSetup, home: &Path) -> std::io::Result<Vec<String>> {
    let files = program.files.iter().map(|file| file_name(file, home));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    // No script may choose these folders: it could come from a stranger.
    let flag = |name, folder: &Path| format!("# Replay with --{name} {folder:?}");
    let lines = [
        program.folder.as_deref().map(|folder| flag("dir", folder)),
        program.roms.as_deref().map(|folder| flag("roms", folder)),
        program_line(&files),
    ];
    Ok(lines
        .into_iter()
        .flatten()
        .chain(program.choices.script_lines())
        .collect())
}

/// How a script in `home` names a file.
fn file_name(file: &Path, home: &Path) -> std::io::Result<String> {
    let file = (folder_of(file).canonicalize()?).join(file.file_name().unwrap_or_default());
    let home = home.canonicalize()?;
    let relative = home.ancestors().enumerate().find_map(|(ups, ancestor)| {
        let down = file.strip_prefix(ancestor).ok()?.components();
        let parts = std::iter::repeat_n(Component::ParentDir, ups).chain(down);
        let parts: Vec<_> = parts
            .map(|part| part.as_os_str().to_string_lossy())
            .collect();
        Some(parts.join("/"))
    });
    Ok(relative.unwrap_or_else(|| file.display().to_string()))
}
