//! What can be known of a program from its text alone: its statements, and which belong together.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{GwCompiler, Start};
use crate::basic::gw::listing::{Keyword, Line, Token};
use crate::basic::gw::name::Stem;
use crate::basic::gw::service::StatementIndex;
use crate::basic::gw::syntax;
use crate::basic::gw::syntax::tree::{Definition, Statement, StatementKind as Kind, Variable};
use crate::basic::gw::{GwError, LocatedError, Name, StoredProgram, Variety};
use crate::listing::Span;

#[derive(Clone, Debug)]
pub enum Content {
    Parsed(Rc<Statement>),
    EndOfProgram,
    EndOfDirectLine,
}

#[derive(Clone, Debug)]
pub struct OutlineEntry {
    pub content: Content,
    pub line: u16,
    pub span: Span,
    pub starts_line: bool,
    pub is_attached: bool,
}

impl OutlineEntry {
    pub fn tree(&self) -> Option<&Rc<Statement>> {
        match &self.content {
            Content::Parsed(tree) => Some(tree),
            _ => None,
        }
    }

    pub fn kind(&self) -> &Kind {
        self.tree().map_or(&Kind::Empty, |tree| &tree.kind)
    }

    /// Of a DEF FN.
    pub fn definition(&self) -> Result<&Definition, GwError> {
        match self.kind() {
            Kind::DefFn {
                definition: Ok(definition),
                ..
            } => Ok(definition),
            _ => Err(GwError::SYNTAX),
        }
    }
}

/// The names that a statement brings into being.
fn for_each_assigned(kind: &Kind, mut note: impl FnMut(Name)) {
    let name = |variable: &Variable| variable.name;
    match kind {
        Kind::Let { target, .. } | Kind::Justify { target, .. } | Kind::Swap { a: target, .. } => {
            note(target.name)
        }
        Kind::Replace(replacement) => note(replacement.target.name),
        Kind::Dim(targets) | Kind::Read(targets) | Kind::Input { targets, .. } => {
            targets.iter().map(name).for_each(note)
        }
        Kind::Field { parts, .. } => parts
            .iter()
            .flat_map(|part| &part.target)
            .map(name)
            .for_each(note),
        Kind::For(head) => head.variable.into_iter().for_each(note),
        Kind::DefFn {
            definition: Ok(definition),
            ..
        } => definition.parameters.iter().copied().for_each(note),
        Kind::Common(names) => names.iter().map(|shared| shared.name).for_each(note),
        _ => {}
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub statements: Vec<OutlineEntry>,
    pub lines: FxHashMap<u16, StatementIndex>,
    /// The NEXT of each FOR, the WEND of each WHILE, and the other way round.
    pub partners: FxHashMap<StatementIndex, StatementIndex>,
    /// The DEF FN statements for each name.
    pub definitions: FxHashMap<Stem, Vec<StatementIndex>>,
    pub data: Vec<StatementIndex>,
    /// The names that can come to exist. Reading a variable does not make it.
    pub assigned: FxHashSet<Stem>,
    /// Whether it could find out where its variables are.
    pub sees_memory: bool,
}

impl Outline {
    pub fn new(listing: &StoredProgram) -> Self {
        let mut outline = Self::default();
        for line in listing.lines() {
            outline.lines.insert(line.number, outline.statements.len());
            outline.add_line(line, listing.variety);
        }
        outline.close(0, Content::EndOfProgram);
        let data = outline
            .declarations()
            .filter(|(_, kind)| matches!(kind, Kind::Data(_)));
        outline.data = data.map(|(index, _)| index).collect();
        outline
    }

    pub fn add_direct(&mut self, line: &Rc<Line>, variety: Variety) -> StatementIndex {
        let first = self.statements.len();
        self.add_line(line, variety);
        self.close(first, Content::EndOfDirectLine);
        first
    }

    /// The statements that the original sees when it searches. It misses those after THEN and ELSE.
    pub fn declarations(&self) -> impl Iterator<Item = (StatementIndex, &Kind)> {
        let found = self.statements.iter().enumerate();
        found
            .filter(|(_, statement)| !statement.is_attached)
            .map(|(index, statement)| (index, statement.kind()))
    }

    fn add_line(&mut self, line: &Line, variety: Variety) {
        self.sees_memory |= line.lexemes.iter().any(|lexeme| {
            matches!(
                lexeme.token,
                Token::Word(Keyword::Fre | Keyword::Varptr | Keyword::Peek)
            )
        });
        for (index, placed) in syntax::statements(line, variety).enumerate() {
            if let Kind::DefFn { name, .. } = placed.statement.kind {
                let definitions = self.definitions.entry(name.stem).or_default();
                definitions.push(self.statements.len());
            }
            for_each_assigned(&placed.statement.kind, |name| {
                _ = self.assigned.insert(name.stem)
            });
            self.statements.push(OutlineEntry {
                content: Content::Parsed(placed.statement.into()),
                line: line.number,
                span: placed.span,
                starts_line: index == 0,
                is_attached: placed.is_attached,
            });
        }
    }

    /// Ends a run of statements, and pairs its loops by counting, as the original does.
    fn close(&mut self, first: StatementIndex, end: Content) {
        let (line, span) = self
            .statements
            .last()
            .map_or((0, Span::default()), |last| (last.line, last.span));
        self.statements.push(OutlineEntry {
            content: end,
            line,
            span,
            starts_line: false,
            is_attached: false,
        });
        let (mut fors, mut whiles) = (Vec::new(), Vec::new());
        for (index, statement) in self.statements.iter().enumerate().skip(first) {
            let mut pair = |head: Option<StatementIndex>| {
                if let Some(head) = head {
                    self.partners.extend([(head, index), (index, head)]);
                }
            };
            match statement.kind() {
                Kind::For(_) => fors.push(index),
                Kind::While { .. } => whiles.push(index),
                Kind::Next { .. } => pair(fors.pop()),
                Kind::Wend => pair(whiles.pop()),
                _ => {}
            }
        }
    }

    fn rest_of_line(
        &self,
        index: StatementIndex,
    ) -> impl Iterator<Item = (StatementIndex, &OutlineEntry)> {
        let rest = self.statements.iter().enumerate().skip(index + 1);
        rest.take_while(|(_, statement)| {
            !statement.starts_line
                && !matches!(
                    statement.content,
                    Content::EndOfProgram | Content::EndOfDirectLine
                )
        })
    }

    pub fn next_line(&self, index: StatementIndex) -> StatementIndex {
        index + 1 + self.rest_of_line(index).count()
    }

    /// Where an IF goes when its condition is false.
    pub fn otherwise(&self, index: StatementIndex) -> StatementIndex {
        let mut open = 0;
        for (later, statement) in self.rest_of_line(index) {
            match statement.kind() {
                Kind::If { .. } => open += 1,
                Kind::Else if open == 0 => return later + 1,
                Kind::Else => open -= 1,
                _ => {}
            }
        }
        self.next_line(index)
    }
}

impl GwCompiler {
    pub fn start_of(&self, index: StatementIndex) -> Start {
        let OutlineEntry { line, span, .. } = self.outline.statements[index];
        Start { index, line, span }
    }

    pub fn function_count(&self) -> usize {
        self.outline.definitions.values().map(Vec::len).sum()
    }

    pub fn line_start(&self, line: u16) -> Result<StatementIndex, GwError> {
        self.outline
            .lines
            .get(&line)
            .copied()
            .ok_or(GwError::UNDEFINED_LINE)
    }

    /// Where RESUME goes: the statements after THEN count as part of their IF.
    pub fn retry_point(&self, mut index: StatementIndex) -> StatementIndex {
        while self.outline.statements[index].is_attached
            && matches!(self.outline.statements[index - 1].kind(), Kind::If { .. })
        {
            index -= 1;
        }
        index
    }

    /// Where RESUME NEXT goes.
    pub fn point_after(&self, index: StatementIndex) -> StatementIndex {
        let attached = self.outline.statements[index + 1..]
            .iter()
            .take_while(|statement| statement.is_attached);
        (index + 1 + attached.count()).min(self.outline.statements.len() - 1)
    }

    /// The text of the program's DATA statement of this index.
    pub fn data(&self, index: usize) -> Option<(Start, &[u8])> {
        let statement = *self.outline.data.get(index)?;
        match self.outline.statements[statement].kind() {
            Kind::Data(text) => Some((self.start_of(statement), text)),
            _ => None,
        }
    }

    /// The errors that can be seen without running the program: the first of each statement.
    pub fn flaws(&self) -> Vec<LocatedError> {
        let flaw = |statement: &OutlineEntry| {
            let (error, span) = statement
                .tree()?
                .flaw(|line| self.line_start(line).is_ok())?;
            Some(LocatedError {
                error,
                line: statement.line,
                span,
            })
        };
        self.outline.statements.iter().filter_map(flaw).collect()
    }
}
