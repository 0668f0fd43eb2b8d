//! The browser's host. The page, in `page/`, asks and draws; all else happens here.
//!
//! `page/protocol.ts` has the same requests and replies, as TypeScript types.

mod devices;
mod editor;
mod exports;
mod input;
mod message;
mod open;
mod project;
mod replay;
mod report;
mod run;

use serde::{Deserialize, Serialize};

use self::input::Input;
use self::project::{File, Project};
use self::run::{Run, Start};
use crate::examples::EXAMPLES;
use crate::listing::LanguageName;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Catalogue {},
    Open {
        files: Vec<File>,
        /// If there are none, they are looked for among the files.
        sources: Vec<String>,
        selection: Option<String>,
    },
    Check(Project),
    Colour {
        #[serde(deserialize_with = "project::parsed")]
        language: LanguageName,
        lines: Vec<String>,
    },
    Help {
        #[serde(deserialize_with = "project::parsed")]
        language: LanguageName,
        word: String,
    },
    Words {
        #[serde(deserialize_with = "project::parsed")]
        language: LanguageName,
        text: String,
    },
    Replay {
        project: Project,
        script: String,
    },
    Start(Start),
    Advance(Vec<Input>),
}

#[derive(Serialize)]
struct Catalogue {
    languages: &'static [&'static str],
    examples: Vec<[&'static str; 3]>,
}

#[derive(Default)]
struct Host {
    run: Option<Run>,
}

impl Host {
    /// Both are MessagePack.
    fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let request = match rmp_serde::from_slice(request) {
            Ok(request) => request,
            Err(why) => return refusal(&why.to_string()),
        };
        match request {
            Request::Catalogue {} => reply(Catalogue {
                languages: <LanguageName as strum::VariantNames>::VARIANTS,
                examples: Vec::from_iter(EXAMPLES.iter().map(|it| [it.file, it.about, it.source])),
            }),
            Request::Open {
                files,
                sources,
                selection,
            } => reply(open::open(files, sources, selection)),
            Request::Check(project) => reply(editor::check(&project)),
            Request::Colour { language, lines } => reply(editor::colour(language, &lines)),
            Request::Help { language, word } => reply(editor::help(language, &word)),
            Request::Words { language, text } => reply(editor::words(language, &text)),
            Request::Replay { project, script } => reply(replay::replay(&project, &script)),
            Request::Start(start) => reply(self.run.insert(Run::start(start)).advance(Vec::new())),
            Request::Advance(inputs) => match &mut self.run {
                Some(run) => reply(run.advance(inputs)),
                None => refusal("no program has been started"),
            },
        }
    }
}

fn reply(value: impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(&Ok::<_, ()>(value)).unwrap_or_else(|why| refusal(&why.to_string()))
}

fn refusal(why: &str) -> Vec<u8> {
    rmp_serde::to_vec_named(&Err::<(), _>(why)).unwrap_or_default()
}
