//! Bodies of code and the names that each can see.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::declare::PlannedArray;
use super::exceptions::NamedHandler;
use crate::basic::code::{Arr, Label, Num, Operand, Ref, RoutineId, Str};
use crate::basic::full::image::BodyKind;
use crate::basic::full::service::{Beam, Counting};
use crate::basic::full::syntax::{Checked, Name, SpanDiagnostic};
use crate::basic::number::{AngleUnit, Arithmetic};
use crate::basic::vm::ValueKind;
use crate::listing::{Missing, Span, did_you_mean};

pub const MAIN: RoutineId = RoutineId::FIRST;

/// With NOT, ELSE, PRINT and REM, which the grammar keeps out, these are all the reserved words.
const RESERVED: [&str; 14] = [
    "pi",
    "rnd",
    "maxnum",
    "time",
    "date",
    "extype",
    "exline",
    "zer",
    "con",
    "idn",
    "transform",
    "date$",
    "time$",
    "nul$",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Number(Num),
    NumberThrough(Ref),
    Text { text: Str, max_length: Option<Num> },
    Array(ArrayVariable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayVariable {
    pub array: Arr,
    pub rank: usize,
    pub max_length: Option<Num>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Simple(ValueKind),
    /// A number that goes by value although its routine is no function.
    Copied(Num),
    Array(ValueKind, usize),
    Channel,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub base: Option<i64>,
    pub angle: AngleUnit,
    pub arithmetic: Option<Arithmetic>,
    pub counting: Counting,
}

/// The main program, a module's head, or a routine. All but internal routines are program units.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub kind: BodyKind,
    pub unit: RoutineId,
    pub module: Option<RoutineId>,
    /// For code given in direct mode: the routine in which the program is paused.
    pub paused_in: Option<RoutineId>,
    /// An expression that is only evaluated makes no variables.
    pub is_read_only: bool,
    pub start: Label,
    pub exit: Label,
    /// What follows a module's head.
    pub after_head: Label,

    pub parameters: Vec<Parameter>,
    pub result: Option<(String, Operand)>,
    pub result_max_length: Option<Num>,
    /// The positions of the parameters whose declared lengths the caller passes.
    pub bounded_parameters: Vec<usize>,
    pub beam: Beam,
    /// Array parameters that a function works on a copy of: the copy, and the caller's.
    pub copies: Vec<(Arr, Arr)>,
    pub variables: FxHashMap<String, Variable>,
    /// PUBLIC and SHARE variables, with whether each is PUBLIC.
    pub shared: FxHashMap<String, (Variable, bool)>,
    pub routines: FxHashMap<String, RoutineId>,
    /// What DECLARE EXTERNAL brings in: the qualified name for each short one.
    pub imports: FxHashMap<String, String>,
    /// What DECLARE PUBLIC brings in, from whichever module has it.
    pub public_names: FxHashSet<String>,
    pub planned_arrays: Vec<PlannedArray>,
    /// Arrays with no DIM that nothing has written to yet. They may be mistyped functions.
    pub suspected_typos: FxHashMap<String, SpanDiagnostic>,
    /// Simple variables that have been read, but that nothing has written to yet.
    pub unset: FxHashMap<String, Span>,
    pub has_implied_arrays: bool,

    pub base_option: Option<Span>,
    /// The first declared array whose lower bound OPTION BASE decides.
    pub first_array: Option<Span>,
    pub options: Options,
    pub module_options: Options,
    pub handlers: FxHashMap<String, NamedHandler>,
    pub images: FxHashMap<u32, String>,
    /// For each line number, how much DATA comes before it.
    pub data_before: FxHashMap<u32, usize>,
    pub data_pointer: Option<Num>,
    pub channel_parameters: FxHashMap<i64, Num>,
    pub shared_channels: FxHashSet<i64>,
    pub opens_channels: bool,
    pub traces: bool,
}

impl Body {
    pub fn is_routine(&self) -> bool {
        !matches!(self.kind, BodyKind::Program | BodyKind::Module)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, BodyKind::Function | BodyKind::Def)
    }
}

/// All bodies, indexed as the program's routines are. Names are looked up from `current`.
#[derive(Clone, Debug, Default)]
pub struct Scopes {
    bodies: Vec<Body>,
    pub externals: FxHashMap<String, RoutineId>,
    pub modules: FxHashMap<String, RoutineId>,
    /// The body being compiled.
    pub current: RoutineId,
}

impl Index<RoutineId> for Scopes {
    type Output = Body;

    fn index(&self, id: RoutineId) -> &Body {
        &self.bodies[id.index()]
    }
}

impl IndexMut<RoutineId> for Scopes {
    fn index_mut(&mut self, id: RoutineId) -> &mut Body {
        &mut self.bodies[id.index()]
    }
}

impl Scopes {
    /// Without a `unit`, the body is a program unit of its own.
    pub fn add(
        &mut self,
        kind: BodyKind,
        unit: Option<RoutineId>,
        [start, exit, after_head]: [Label; 3],
    ) -> RoutineId {
        let id = RoutineId::new(self.bodies.len());
        self.bodies.push(Body {
            kind,
            unit: unit.unwrap_or(id),
            start,
            exit,
            after_head,
            ..Body::default()
        });
        id
    }

    pub fn all(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter()
    }

    /// Whether any body has a line with this number.
    pub fn has_line(&self, number: u32) -> bool {
        self.all()
            .any(|body| body.data_before.contains_key(&number))
    }

    pub fn body(&self) -> &Body {
        &self[self.current]
    }

    pub fn body_mut(&mut self) -> &mut Body {
        &mut self.bodies[self.current.index()]
    }

    pub fn unit(&self) -> &Body {
        &self[self.body().unit]
    }

    pub fn unit_mut(&mut self) -> &mut Body {
        let unit = self.body().unit;
        &mut self[unit]
    }

    /// The bodies whose own names are in view, the nearest first.
    fn in_view(&self) -> impl Iterator<Item = &Body> {
        let with_unit = |id: RoutineId| [id, self[id].unit];
        let ids = self
            .body()
            .paused_in
            .into_iter()
            .chain([self.current])
            .flat_map(with_unit);
        ids.map(|id| &self[id])
    }

    /// The modules whose shared names need no qualifying. The main program's PUBLIC counts as one.
    fn open_modules(&self) -> impl Iterator<Item = &Body> {
        let own = self.in_view().filter_map(|body| body.module);
        let all = self
            .body()
            .paused_in
            .into_iter()
            .flat_map(|_| self.modules.values().copied());
        own.chain([MAIN]).chain(all).map(|id| &self[id])
    }

    fn imported(&self, key: &str) -> Option<&str> {
        self.in_view()
            .find_map(|body| body.imports.get(key))
            .map(String::as_str)
    }

    fn qualified<'k>(&self, key: &'k str) -> Option<(&Body, &'k str)> {
        let (module, name) = key.split_once('.')?;
        Some((&self[*self.modules.get(module)?], name))
    }

    pub fn find_variable(&self, key: &str) -> Option<Variable> {
        if key.contains('.') {
            let (module, name) = self.qualified(key)?;
            let inside = self.body().paused_in.is_some() || self.unit().module == Some(module.unit);
            return module
                .shared
                .get(name)
                .filter(|(_, public)| *public || inside)
                .map(|(variable, _)| *variable);
        }
        let own = self
            .in_view()
            .find_map(|body| body.variables.get(key).copied());
        own.or_else(|| self.find_variable(self.imported(key)?))
            .or_else(|| self.declared_public(key))
            .or_else(|| {
                self.open_modules()
                    .find_map(|module| module.shared.get(key))
                    .map(|(variable, _)| *variable)
            })
    }

    fn declared_public(&self, key: &str) -> Option<Variable> {
        self.in_view()
            .find(|body| body.public_names.contains(key))?;
        let mut shared = self.all().filter_map(|body| body.shared.get(key));
        shared.find_map(|&(variable, is_public)| is_public.then_some(variable))
    }

    pub fn find_routine(&self, key: &str) -> Option<RoutineId> {
        if key.contains('.') {
            let (module, name) = self.qualified(key)?;
            return module.routines.get(name).copied();
        }
        self.find_internal_routine(key)
            .or_else(|| self.find_routine(self.imported(key)?))
            .or_else(|| {
                self.open_modules()
                    .filter(|module| module.kind == BodyKind::Module)
                    .find_map(|module| module.routines.get(key).copied())
            })
            .or_else(|| self.externals.get(key).copied())
    }

    pub fn find_internal_routine(&self, key: &str) -> Option<RoutineId> {
        self.in_view()
            .find_map(|body| body.routines.get(key).copied())
    }

    pub fn find_function(&self, key: &str) -> Option<RoutineId> {
        self.find_routine(key).filter(|id| self[*id].is_function())
    }

    /// Whether an array or a function of the program has the name of a built-in function.
    pub fn hides(&self, key: &str) -> bool {
        matches!(self.find_variable(key), Some(Variable::Array(_)))
            || self.find_function(key).is_some()
    }

    /// The result of the function being compiled, which is set by assigning to its name.
    pub fn own_result(&self, key: &str) -> Option<Variable> {
        self.in_view().find_map(|body| {
            match body.result.as_ref().filter(|(name, _)| name == key)?.1 {
                Operand::Number(number) => Some(Variable::Number(number)),
                Operand::Text(text) => Some(Variable::Text {
                    text,
                    max_length: body.result_max_length,
                }),
                Operand::Array(_) => None,
            }
        })
    }

    pub fn check_new_name(&self, name: &Name) -> Checked {
        if RESERVED.contains(&name.key.as_str()) {
            return Err(name
                .error("is a reserved word")
                .hint("choose another name".to_owned()));
        }
        match (name.key.split_once('.'), self.qualified(&name.key)) {
            (None, _) => Ok(()),
            (Some((module, _)), None) => Err(SpanDiagnostic::new(
                name.span,
                format!("there is no module `{module}`"),
            )
            .for_lack_of(Missing::Name(module.to_owned()))
            .hint(did_you_mean(module, self.modules.keys()))),
            (_, Some((module, short))) => Err(name
                .error("is not PUBLIC in its module")
                .hint(did_you_mean(short, module.shared.keys()))),
        }
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &String> {
        let shared = self.open_modules().flat_map(|module| module.shared.keys());
        self.in_view()
            .flat_map(|body| body.variables.keys())
            .chain(shared)
    }

    pub fn routine_names(&self) -> impl Iterator<Item = String> {
        let internal = self
            .in_view()
            .chain(self.open_modules())
            .flat_map(|body| body.routines.keys().chain(body.imports.keys()));
        let qualified = self.modules.iter().flat_map(|(module, id)| {
            self[*id]
                .routines
                .keys()
                .map(move |name| format!("{module}.{name}"))
        });
        internal
            .chain(self.externals.keys())
            .cloned()
            .chain(qualified)
    }
}

pub fn kind_of(name: &Name) -> ValueKind {
    if name.is_text() {
        ValueKind::Text
    } else {
        ValueKind::Number
    }
}
