//! Symbols and their scopes. They keep their values from one pass to the next.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::assembly::Global;
use super::output::Relocation;
use super::syntax::Name;
use super::value::{Amount, AsmNumber, AsmValue, Sizing};
use crate::listing::Span;

/// Scopes are numbered in the order in which a pass opens them, so each pass finds them again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope(u32);

impl Scope {
    /// Counts on, and gives the new scope.
    pub fn open(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// What tells one symbol from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SymbolKey {
    Global(Name),
    /// `.name` in a zone, or `@name` between two global labels.
    Scoped(Name, Scope),
    /// `-`, `--` and so on.
    Backward {
        signs: u32,
        zone: Scope,
    },
    /// `+`, `++` and so on; each definition is a symbol of its own.
    Forward {
        signs: u32,
        zone: Scope,
        serial: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolId(u32);

#[derive(Debug)]
pub struct Symbol {
    pub key: SymbolKey,
    pub value: AsmValue,
    pub definition: Option<Definition>,
    /// The last pass that noted a use of it without a value.
    pub missed_in_pass: u32,
    pub is_used: bool,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub span: Span,
    pub pass: u32,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub enum Role {
    /// With the `!pseudopc` block that it stands in.
    Label(Option<Rc<Relocation>>),
    Constant,
    /// It may be given one value after another.
    Variable,
}

impl Symbol {
    /// Its value. To be read too early leaves a lasting mark.
    pub fn read(&mut self) -> AsmValue {
        self.is_used = true;
        if let AsmValue::Number(number) = &mut self.value {
            number.sizing.once_unknown |= !number.is_known();
        }
        self.value.clone()
    }

    pub fn define(&mut self, mut value: AsmValue, definition: Definition) {
        let may_change = matches!(definition.role, Role::Variable);
        if let (AsmValue::Number(old), AsmValue::Number(new)) = (&self.value, &mut value) {
            let mut sizing = old.sizing;
            sizing.fits_byte &= !may_change;
            new.sizing = sizing.assigned(new.sizing);
            if !may_change && !new.is_known() {
                new.amount = old.amount;
            }
        }
        self.value = value;
        self.definition = Some(definition);
    }

    pub fn defined_at(&self) -> Option<Span> {
        self.definition.as_ref().map(|definition| definition.span)
    }
}

#[derive(Debug, Default)]
pub struct SymbolTable {
    symbols: Vec<Symbol>,
    /// By the index of their names.
    globals: Vec<Option<SymbolId>>,
    others: ScopedSymbols,
}

/// Most scopes have few symbols, and a pass meets the scopes in order. So the first symbols of each
/// are in a linked list, which stays in the processor's cache where one large hash table would not.
#[derive(Debug, Default)]
struct ScopedSymbols {
    /// By scope, the index of its last link.
    lists: Vec<Option<u32>>,
    links: Vec<Link>,
    overflow: FxHashMap<SymbolKey, SymbolId>,
}

#[derive(Debug)]
struct Link {
    key: SymbolKey,
    id: SymbolId,
    previous: Option<u32>,
}

impl ScopedSymbols {
    const LONGEST_LIST: usize = 6;
    const MOST_LISTS: usize = 1 << 20;

    fn list(&self, scope: Scope) -> impl Iterator<Item = usize> {
        let last = self.lists.get(scope.0 as usize).copied().flatten();
        std::iter::successors(last, |&at| self.links[at as usize].previous).map(|at| at as usize)
    }

    fn find(&self, key: SymbolKey, scope: Scope) -> Option<SymbolId> {
        match self.list(scope).find(|&at| self.links[at].key == key) {
            Some(at) => Some(self.links[at].id),
            None => self.overflow.get(&key).copied(),
        }
    }

    fn bind(&mut self, key: SymbolKey, scope: Scope, id: SymbolId) {
        let index = scope.0 as usize;
        let known = self.list(scope).find(|&at| self.links[at].key == key);
        if let Some(at) = known {
            self.links[at].id = id;
        } else if index >= Self::MOST_LISTS || self.list(scope).count() == Self::LONGEST_LIST {
            self.overflow.insert(key, id);
        } else {
            if self.lists.len() <= index {
                self.lists.resize(index + 1, None);
            }
            let previous = self.lists[index].replace(self.links.len() as u32);
            self.links.push(Link { key, id, previous });
        }
    }

    fn len(&self) -> usize {
        self.links.len() + self.overflow.len()
    }
}

impl SymbolTable {
    pub fn find(&self, key: SymbolKey) -> Option<SymbolId> {
        match key {
            SymbolKey::Global(name) => *self.globals.get(name.index())?,
            SymbolKey::Scoped(_, scope)
            | SymbolKey::Backward { zone: scope, .. }
            | SymbolKey::Forward { zone: scope, .. } => self.others.find(key, scope),
        }
    }

    /// Adds a symbol that has no value yet.
    pub fn add(&mut self, key: SymbolKey) -> SymbolId {
        let id = SymbolId(self.symbols.len() as u32);
        self.symbols.push(Symbol {
            key,
            value: AsmValue::Number(AsmNumber {
                amount: Amount::Unknown,
                sizing: Sizing::PLAIN,
            }),
            definition: None,
            missed_in_pass: 0,
            is_used: false,
        });
        self.bind(key, id);
        id
    }

    /// Makes `key` a name of the symbol.
    pub fn bind(&mut self, key: SymbolKey, id: SymbolId) {
        match key {
            SymbolKey::Global(name) => {
                if self.globals.len() <= name.index() {
                    self.globals.resize(name.index() + 1, None);
                }
                self.globals[name.index()] = Some(id);
            }
            SymbolKey::Scoped(_, scope)
            | SymbolKey::Backward { zone: scope, .. }
            | SymbolKey::Forward { zone: scope, .. } => self.others.bind(key, scope, id),
        }
    }

    /// A scoped symbol counts once for each of its names.
    pub fn count(&self) -> usize {
        self.symbols.len().max(self.others.len())
    }

    pub fn defined(&self) -> impl Iterator<Item = &Symbol> + Clone {
        (self.symbols.iter()).filter(|symbol| symbol.definition.is_some())
    }

    /// In the order of their names.
    pub fn globals(&self) -> Vec<Global> {
        let global = |(index, id): (usize, &Option<SymbolId>)| {
            let symbol = &self[(*id)?];
            let is_label = matches!(symbol.definition.as_ref()?.role, Role::Label(_));
            let value = symbol.value.clone();
            match symbol.key {
                SymbolKey::Global(name) if name.index() == index && value.is_known() => {
                    Some(Global {
                        name,
                        value,
                        is_label,
                        is_used: symbol.is_used,
                    })
                }
                _ => None,
            }
        };
        self.globals.iter().enumerate().filter_map(global).collect()
    }
}

impl std::ops::Index<SymbolId> for SymbolTable {
    type Output = Symbol;

    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id.0 as usize]
    }
}

impl std::ops::IndexMut<SymbolId> for SymbolTable {
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id.0 as usize]
    }
}
