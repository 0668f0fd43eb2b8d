//! The reference pages, as HELP reads them.

/// A page of the docs, whose table rows each begin with forms in backquotes.
pub struct Manual(pub &'static str);

impl Manual {
    pub const PROMPT: Self = Self(include_str!("../../docs/repl.md"));

    /// Each form of a topic, with its meaning. It is empty if the page has none.
    pub fn entries(&self, topic: &str) -> String {
        let entry = |(forms, meaning): (&str, &str)| {
            format!("{}\n    {meaning}\n", forms.replace("`, `", "\n")).replace('`', "")
        };
        self.about(topic).into_iter().map(entry).collect()
    }

    /// A line for each of these topics.
    pub fn summary(&self, names: impl Iterator<Item = &'static str>) -> String {
        let rows: Vec<_> = (names.filter_map(|name| self.about(name).first().copied())).collect();
        let width = rows.iter().map(|(forms, _)| forms.len()).max().unwrap_or(0);
        let line = |(forms, meaning)| format!("  {forms:width$}  {meaning}\n").replace('`', "");
        rows.into_iter().map(line).collect()
    }

    /// The forms and the meaning of each row with a form that starts with `topic`, or else holds
    /// it, or else of each row whose meaning does.
    fn about(&self, topic: &str) -> Vec<(&'static str, &'static str)> {
        let wanted: Vec<String> = words(topic).map(str::to_ascii_uppercase).collect();
        let is_wanted = |word: &str, wanted: &str| {
            word.eq_ignore_ascii_case(wanted)
                || word.trim_end_matches('$').eq_ignore_ascii_case(wanted)
        };
        let starts = |form: &str| {
            let pairs = words(form).zip(&wanted);
            form.starts_with(':') == topic.starts_with(':')
                && pairs
                    .filter(|(word, wanted)| is_wanted(word, wanted))
                    .count()
                    == wanted.len()
        };
        let holds = |form: &str| (wanted.iter()).all(|one| words(form).any(|word| word == one));
        let mentions =
            |text: &str| (wanted.iter()).all(|one| words(text).any(|word| is_wanted(word, one)));
        let rows = |fits: &dyn Fn(&str, &str) -> bool| -> Vec<_> {
            self.rows()
                .filter(|(forms, meaning)| !wanted.is_empty() && fits(forms, meaning))
                .map(|(forms, meaning)| (forms, meaning.trim_end_matches([' ', '|'])))
                .collect()
        };
        let searches = [
            rows(&|forms, _| forms_in(forms).any(starts)),
            rows(&|forms, _| forms_in(forms).any(holds)),
            rows(&|_, meaning| !topic.starts_with(':') && mentions(meaning)),
        ];
        searches
            .into_iter()
            .find(|rows| !rows.is_empty())
            .unwrap_or_default()
    }

    /// The cells of each row that describes a form.
    fn rows(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0
            .lines()
            .filter(|line| line.starts_with("| `"))
            .filter_map(|line| line[2..].split_once(" | "))
    }

    /// The words that the forms write in capitals.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        let forms = self.rows().flat_map(|(forms, _)| forms_in(forms));
        forms
            .flat_map(words)
            .filter(|word| word.starts_with(|c: char| c.is_ascii_uppercase()))
    }
}

fn forms_in(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '$'))
        .filter(|word| !word.is_empty())
}
