//! Writes a program, one instruction after another. More can be added after each link.

use rustc_hash::FxHashMap;

use super::{
    Address, Arr, Block, Bytecode, Call, CallId, Instruction, Label, Linkage, Num, Op, Ref,
    RoutineId, RoutineRegisters, ServiceId, StatementInfo, Str, Subscripts, TextCall, Usage,
};
use crate::listing::Span;

#[derive(Clone, Debug)]
pub struct Builder<X> {
    pub program: Bytecode<X>,
    unlinked: Vec<(Address, Label)>,
    last_placed: Address,
    last_numbers: FxHashMap<Option<RoutineId>, Num>,
    /// A statement counts only once it has code.
    pending: Option<(Span, Option<u32>)>,
}

impl<X> Default for Builder<X> {
    fn default() -> Self {
        Self {
            program: Bytecode::default(),
            unlinked: Vec::new(),
            last_placed: Address::default(),
            last_numbers: FxHashMap::default(),
            pending: None,
        }
    }
}

fn allot(count: &mut usize) -> usize {
    *count += 1;
    *count - 1
}

impl<X> Builder<X> {
    pub fn block(&mut self) -> Block {
        self.block_for(Usage::Variable)
    }

    fn block_for(&mut self, usage: Usage) -> Block {
        self.program.usages.extend([usage; Block::SIZE]);
        Block::new(allot(&mut self.program.banks.blocks))
    }

    /// A register that no call saves.
    pub fn number(&mut self) -> Num {
        self.number_of(None)
    }

    /// As [`Self::number`], for what is not a variable.
    pub fn number_for(&mut self, usage: Usage) -> Num {
        let number = self.number();
        self.set_usage(number, usage);
        number
    }

    pub fn set_usage(&mut self, number: Num, usage: Usage) {
        self.program.usages[number.index()] = usage;
    }

    /// A register that each call of the routine has afresh.
    pub fn own_number(&mut self, routine: RoutineId) -> Num {
        self.number_of(Some(routine))
    }

    fn number_of(&mut self, owner: Option<RoutineId>) -> Num {
        let last = self.last_numbers.get(&owner);
        let number = last
            .and_then(|last| last.next_in_block())
            .unwrap_or_else(|| {
                let block = self.block_for(Usage::Unused);
                if let Some(routine) = owner {
                    self.registers(routine).numbers.push(block);
                }
                block.first()
            });
        self.last_numbers.insert(owner, number);
        self.set_usage(number, Usage::Variable);
        number
    }

    pub fn registers(&mut self, routine: RoutineId) -> &mut RoutineRegisters {
        &mut self.program.routines[routine.index()].registers
    }

    pub fn own_text(&mut self, routine: RoutineId) -> Str {
        let text = self.text();
        self.registers(routine).texts.push(text);
        text
    }

    pub fn own_reference(&mut self, routine: RoutineId) -> Ref {
        let reference = self.reference();
        self.registers(routine).references.push(reference);
        reference
    }

    pub fn text(&mut self) -> Str {
        Str::register(allot(&mut self.program.banks.texts))
    }

    pub fn array(&mut self) -> Arr {
        Arr::new(allot(&mut self.program.banks.arrays))
    }

    pub fn reference(&mut self) -> Ref {
        Ref::new(allot(&mut self.program.banks.references))
    }

    pub fn here(&self) -> Address {
        Address::new(self.program.code.len())
    }

    pub fn begin_statement(&mut self, span: Span, line: Option<u32>) {
        self.pending = Some((span, line));
    }

    pub fn emit(&mut self, op: Op<X>) {
        let start = self.here();
        let statements = &mut self.program.statements;
        let before = statements.len() as u32;
        statements.extend(self.pending.take().map(|(span, line)| StatementInfo {
            start,
            span,
            line,
        }));
        self.program.code.push(Instruction {
            op,
            before,
            after: statements.len() as u32,
        });
    }

    /// The last instruction, if it is the only way here and is part of the present statement.
    pub fn last(&self) -> Option<&Op<X>> {
        let is_only_way = self.pending.is_none() && self.last_placed != self.here();
        let last = self.program.code.last().filter(|_| is_only_way)?;
        Some(&last.op)
    }

    /// Takes back the [`Self::last`] instruction, for the next one to do its work too.
    pub fn retract(&mut self) {
        if let Some(last) = self.program.code.pop()
            && last.before != last.after
        {
            let statement = self.program.statements.pop();
            self.pending = statement.map(|statement| (statement.span, statement.line));
        }
    }

    pub fn end_statement(&mut self) {
        self.pending = None;
    }

    /// A jump that belongs to the statement before the one just begun, as the jump at an ELSE does.
    pub fn jump_from_previous(&mut self, label: Label) {
        let pending = self.pending.take();
        self.jump(label);
        self.pending = pending;
    }

    pub fn label(&mut self) -> Label {
        self.program.labels.push(Address::default());
        Label::new(self.program.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.last_placed = self.here();
        self.program.labels[label.index()] = self.here();
    }

    pub fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub fn jump(&mut self, label: Label) {
        self.branch(label, |to| Op::Jump { to });
    }

    pub fn branch(&mut self, label: Label, op: impl FnOnce(Address) -> Op<X>) {
        self.unlinked.push((self.here(), label));
        self.emit(op(Address::default()));
    }

    pub fn call(&mut self, call: Call) {
        self.program.calls.push(call);
        self.emit(Op::Call(CallId::new(self.program.calls.len() - 1)));
    }

    /// Services must come in the order of their numbers.
    pub fn add_text_call(&mut self, service: ServiceId, call: TextCall) {
        self.program.text_calls.resize(service.index(), None);
        self.program.text_calls.push(Some(call));
    }

    pub fn locate(&mut self, to: Ref, array: Arr, subscripts: Vec<Num>) {
        self.program.subscripts.push(subscripts);
        let subscripts = Subscripts::new(self.program.subscripts.len() - 1);
        self.emit(Op::Locate {
            to,
            array,
            subscripts,
        });
    }

    /// Gives each jump so far the address of its label, and each call its linkage.
    pub fn link(&mut self) {
        let Bytecode {
            calls,
            linkages,
            routines,
            ..
        } = &mut self.program;
        for call in &calls[linkages.len()..] {
            linkages.push(Linkage::new(call, &routines[call.routine.index()]));
        }
        for (at, label) in self.unlinked.drain(..) {
            let address = self.program.address(label);
            let returns = matches!(
                self.program.code.get(address.index()),
                Some(Instruction { op: Op::Return, .. })
            );
            match &mut self.program.code[at.index()].op {
                op @ Op::Jump { .. } if returns => *op = Op::Return,
                op => op
                    .target_mut()
                    .into_iter()
                    .for_each(|target| *target = address),
            }
        }
    }
}
