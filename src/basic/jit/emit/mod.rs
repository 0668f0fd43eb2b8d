//! Turns a plan into machine code, through Cranelift.

mod arithmetic;
mod calls;
mod flow;
mod inlined;
mod interpreted;
mod loops;
mod memory;
mod registers;
mod shortcuts;
mod stacks;
mod temporaries;
mod texts;

use std::collections::BTreeSet;
use std::mem::{self, offset_of};
use std::sync::OnceLock;

use cranelift_codegen::Context;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value};
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Switch, Variable};
use rustc_hash::FxHashMap;

pub use self::flow::{Exit, ExitKind};
pub use self::interpreted::Refresh;
use self::memory::Pointer;
use self::stacks::StackName;
use self::temporaries::Deferred;
use super::executable::Frame;
use super::liveness::Live;
use super::loops::{Kept, Kind};
use super::plan::{Node, Plan, next};
use super::step::Step;
use crate::basic::code::{Address, Num, Ref};
use crate::basic::number::Representation;

const ACCESS: MemFlagsData = MemFlagsData::trusted();
const WORD: usize = size_of::<u64>();

pub struct MachineCode {
    pub bytes: Vec<u8>,
    pub exits: Vec<Exit>,
}

pub fn compile(plan: &Plan) -> Option<MachineCode> {
    let isa = processor()?;
    let (mut context, mut names) = (Context::new(), FunctionBuilderContext::new());
    context.func.signature = signature(isa, &[I64, I32], I32);
    let mut emitter = Emitter::new(
        FunctionBuilder::new(&mut context.func, &mut names),
        plan,
        isa,
    );
    emitter.load_tops();
    emitter.entries();
    emitter.body();
    let exits = emitter.finish(isa);
    let compiled = context.compile(isa, &mut Default::default());
    debug_assert!(
        compiled.is_ok(),
        "{:?}",
        compiled.err().map(|error| error.inner)
    );
    let compiled = compiled.ok().filter(|it| it.buffer.relocs().is_empty())?;
    Some(MachineCode {
        bytes: compiled.code_buffer().to_vec(),
        exits,
    })
}

fn processor() -> Option<&'static dyn TargetIsa> {
    static ISA: OnceLock<Option<OwnedTargetIsa>> = OnceLock::new();
    let find = || {
        let mut flags = settings::builder();
        // Cranelift's optimiser takes time, and gains nothing on this code.
        flags.set("opt_level", "none").ok()?;
        let verifies = cfg!(any(test, fuzzing));
        flags.set("enable_verifier", &verifies.to_string()).ok()?;
        cranelift_native::builder()
            .ok()?
            .finish(settings::Flags::new(flags))
            .ok()
    };
    ISA.get_or_init(find).as_deref()
}

fn signature(isa: &dyn TargetIsa, parameters: &[ir::Type], result: ir::Type) -> Signature {
    Signature {
        params: parameters.iter().copied().map(AbiParam::new).collect(),
        returns: vec![AbiParam::new(result)],
        call_conv: isa.default_call_conv(),
    }
}

/// What is known at a point of the code.
#[derive(Clone, Default)]
struct Position {
    /// The registers whose values are in variables.
    kept: Kept,
    /// The program's variables among them that memory may not have yet.
    stale: BTreeSet<Num>,
    /// The count of statements up to which `left` has been reduced.
    counted: u32,
    deferred: Deferred,
    /// The last reference that has been followed, and where it has led.
    referent: Option<(Ref, Pointer)>,
    /// Floats that have been checked as subscripts, each with its integer.
    subscripts: Vec<(Value, Value)>,
    /// Products of floats that have been computed, by their factors.
    products: Vec<([Value; 2], Value)>,
    /// Within an inlined call: where a failed check leads.
    real_call: Option<Block>,
}

struct Emitter<'a> {
    code: FunctionBuilder<'a>,
    plan: &'a Plan<'a>,
    representation: Representation,
    frame: Value,
    entry_number: Value,
    numbers: Value,
    interpret: ir::SigRef,
    compute: ir::SigRef,
    text_callback: ir::SigRef,
    /// Of the stacks that the code works on. The frame has them only while the interpreter runs.
    tops: Vec<(StackName, Variable)>,
    /// The ticks before the deadline.
    left: Variable,
    variables: FxHashMap<(Num, Kind), Variable>,
    joins: FxHashMap<Address, Block>,
    /// What all paths so far to a join have in variables.
    arriving: FxHashMap<Address, Kept>,
    /// Each with the registers that it must store.
    exits: Vec<(Exit, Kept, Block)>,
    exit_blocks: FxHashMap<(Exit, Kept), Block>,
    /// The instruction that the interpreter would run next.
    at: Address,
    here: Position,
}

impl<'a> Emitter<'a> {
    fn new(mut code: FunctionBuilder<'a>, plan: &'a Plan<'a>, isa: &dyn TargetIsa) -> Self {
        let start = code.create_block();
        code.append_block_params_for_function_params(start);
        code.switch_to_block(start);
        let (frame, entry_number) = (code.block_params(start)[0], code.block_params(start)[1]);
        let mut field = |offset: usize| code.ins().load(I64, ACCESS, frame, offset as i32);
        let (numbers, ticks) = (
            field(offset_of!(Frame, vm.spaces)),
            field(offset_of!(Frame, left)),
        );
        let left = code.declare_var(I64);
        code.def_var(left, ticks);
        Self {
            tops: StackName::used_by(plan)
                .map(|it| (it, code.declare_var(I64)))
                .collect(),
            compute: code.import_signature(signature(isa, &[I64, I32], I32)),
            text_callback: code.import_signature(signature(isa, &[I64, I32, I32, I64, I64], I64)),
            interpret: code.import_signature(signature(isa, &[I64, I32, I32, I32], I64)),
            joins: plan
                .joins
                .iter()
                .map(|&join| (join, code.create_block()))
                .collect(),
            code,
            plan,
            representation: plan.representation,
            frame,
            entry_number,
            numbers,
            left,
            variables: FxHashMap::default(),
            arriving: FxHashMap::default(),
            exits: Vec::new(),
            exit_blocks: FxHashMap::default(),
            at: Address::default(),
            here: Position::default(),
        }
    }

    fn entries(&mut self) {
        let (mut switch, mut blocks) = (Switch::new(), Vec::new());
        for (number, &entry) in (0..).zip(&self.plan.entries) {
            let block = self.code.create_block();
            switch.set_entry(number, block);
            blocks.push((entry, block));
        }
        let otherwise = self.exit(ExitKind::Interpreted);
        switch.emit(&mut self.code, self.entry_number, otherwise);
        for (entry, block) in blocks {
            self.code.switch_to_block(block);
            self.here = Position::default();
            self.arrive(entry);
        }
    }

    fn body(&mut self) {
        let plan = self.plan;
        // The instruction that the code so far runs on into.
        let mut following = None;
        for (&at, node) in &plan.nodes {
            match following {
                Some(following) if following > at => continue,
                Some(_) => {}
                None if self.begin_join(at) => {}
                None => continue,
            }
            self.at = at;
            following = self.node(node).and_then(|last| {
                let following = next(last);
                if plan.nodes.contains_key(&following) && !plan.joins.contains(&following) {
                    return Some(following);
                }
                self.commit(&plan.nodes[&last].live);
                self.fall_through(last);
                None
            });
        }
    }

    /// Gives the last instruction that it has covered, if the run can go on after that.
    fn node(&mut self, node: &Node) -> Option<Address> {
        let commits_itself = matches!(
            node.step,
            Step::Copy { .. }
                | Step::Arithmetic { .. }
                | Step::Function { .. }
                | Step::Branch { .. }
                | Step::Locate { .. }
                | Step::Text(_)
                | Step::TextBranch { .. }
                | Step::Call
        );
        match node.step {
            Step::Jump(_) | Step::Return => self.commit(&node.live),
            _ if node.is_interpreted || !commits_itself => self.commit(&Live::All),
            _ => {}
        }
        if node.is_computed() {
            self.store_stale();
        } else if node.step.follows_reference() {
            let referents = &self.plan.referents;
            self.store_stale_if(|register| referents.contains(&register));
        }
        match node.step {
            _ if node.is_computed() => self.computed(),
            _ if !node.seen.shortcuts.is_empty() => return self.shortcuts(node),
            Step::Other(_) => return Some(self.interpreted()),
            _ if node.is_interpreted => return Some(self.interpreted()),
            Step::Copy { .. } | Step::Arithmetic { .. } | Step::Function { .. } => {
                self.compute_step(node.step)
            }
            Step::Text(call) => self.text(call),
            Step::TextBranch { call, relation, to } => {
                let holds = self.text_comparison(call, relation);
                self.commit(&node.live);
                self.jump_if(holds, to);
            }
            Step::Branch {
                left,
                relation,
                right,
                to,
            } => {
                let holds = self.comparison(left, relation, right);
                self.commit(&node.live);
                self.jump_if(holds, to);
            }
            Step::Locate { to, element } => self.locate(to, element),
            Step::JumpIfBeyond { counter, to } => self.jump_if_beyond(counter, to),
            Step::Next { counter, to } => self.next(counter, to),
            Step::Jump(to) => {
                self.jump(to);
                return None;
            }
            Step::Call => {
                self.call();
                return None;
            }
            Step::Return => {
                self.return_to(&node.seen.targets);
                return None;
            }
            Step::Service(service) => {
                self.leave(ExitKind::Service(service));
                return None;
            }
        }
        Some(self.at)
    }

    fn compute_step(&mut self, step: Step) {
        match step {
            Step::Copy {
                to,
                from,
                is_stored,
            } => self.copy(to, from, is_stored),
            Step::Arithmetic {
                to,
                left,
                operator,
                right,
            } => self.arithmetic(to, left, operator, right),
            Step::Function { function, to, a, b } => self.function(function, to, a, b),
            _ => unreachable!("{step:?} does more than compute"),
        }
    }

    fn finish(mut self, isa: &dyn TargetIsa) -> Vec<Exit> {
        let end = self.code.create_block();
        let number = self.code.append_block_param(end, I32);
        let mut exits = Vec::new();
        for (index, (exit, stale, block)) in (0..).zip(mem::take(&mut self.exits)) {
            exits.push(exit);
            self.continue_in(block);
            self.here.stale = stale.iter().map(|&(register, _)| register).collect();
            self.here.kept = stale;
            self.store_stale();
            let number = self.code.ins().iconst(I32, index);
            self.code.ins().jump(end, &[number.into()]);
        }
        self.code.switch_to_block(end);
        let left = self.code.use_var(self.left);
        self.set_field(offset_of!(Frame, left), left);
        self.store_tops();
        self.code.ins().return_(&[number]);
        self.code.seal_all_blocks();
        self.code.finalize(isa.frontend_config());
        exits
    }

    fn present(&self) -> &'a Node {
        &self.plan.nodes[&self.at]
    }

    fn definition(&self, value: Value) -> Option<ir::InstructionData> {
        let flow = &self.code.func.dfg;
        flow.value_def(value).inst().map(|it| flow.insts[it])
    }

    fn integer(&mut self, value: i64) -> Value {
        self.code.ins().iconst(I64, value)
    }

    fn plus(&mut self, value: Value, addend: i64) -> Value {
        if addend == 0 {
            return value;
        }
        let addend = self.integer(addend);
        self.code.ins().iadd(value, addend)
    }

    fn test(&mut self, value: Value, condition: ir::condcodes::IntCC, constant: i64) -> Value {
        let constant = self.integer(constant);
        self.code.ins().icmp(condition, value, constant)
    }
}
