//! The dispatch loop.

use std::hint::cold_path;

use super::calls::Activation;
use super::heap::Reference;
use super::text::CHARACTERS_PER_TICK;
use super::{Flow, Vm, VmDialect, VmError, VmExit, clamped};
use crate::basic::code::{Address, Bytecode, Counter, Op, Relation};
use crate::basic::number::{Number, NumberResult};
use crate::run::Alarm;

impl<N: Number> Vm<N> {
    /// Runs until something needs the machine, or until the first jump after `deadline` ticks.
    /// An instruction whose real time depends on its operands brings that forward if the alarm is due.
    pub fn run<D: VmDialect<N>>(
        &mut self,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        deadline: u64,
        alarm: Alarm,
    ) -> VmExit {
        self.run_before(
            Address::new(program.code.len()),
            program,
            dialect,
            deadline,
            alarm,
        )
    }

    /// As [`Self::run`], but pauses at the first jump, and before the next statement.
    pub fn step<D: VmDialect<N>>(&mut self, program: &Bytecode<D::Op>, dialect: &mut D) -> VmExit {
        let next = program.statement_at(self.pc).map_or(0, |index| index + 1);
        let end = program
            .statements
            .get(next)
            .map_or(Address::new(program.code.len()), |statement| {
                statement.start
            });
        self.run_before(end, program, dialect, self.ticks, Alarm::never())
    }

    /// As [`Self::run`], but also pauses at any instruction from `end` on.
    #[inline(never)]
    pub fn run_before<D: VmDialect<N>>(
        &mut self,
        end: Address,
        program: &Bytecode<D::Op>,
        dialect: &mut D,
        deadline: u64,
        alarm: Alarm,
    ) -> VmExit {
        let code = &program.code[..end.index()];
        self.has_fallen_through = false;
        let (numbers, heap) = (&mut self.numbers[..], &mut self.heap);
        let statements_before = |pc: usize| {
            program
                .code
                .get(pc)
                .map_or(program.statements.len() as i64, |at| i64::from(at.before))
        };
        // The ticks left before the deadline are always `fuel - statements_before(pc)`.
        let mut deadline = deadline.min(i64::MAX as u64 / 2) as i64;
        let mut fuel = deadline - self.ticks as i64 + statements_before(self.pc.index());
        let Some(mut rest) = code.get(self.pc.index()..).map(<[_]>::iter) else {
            return VmExit::Paused;
        };

        let (stop, pc) = loop {
            let Some(instruction) = rest.next() else {
                cold_path();
                self.has_fallen_through = true;
                break (VmExit::Paused, end);
            };
            macro_rules! here {
                () => {
                    Address::new(code.len() - rest.len() - 1)
                };
            }
            macro_rules! n {
                ($register:expr) => {
                    numbers[$register.index()]
                };
            }
            macro_rules! ok {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => {
                            cold_path();
                            break (VmExit::Error(fault.into()), here!());
                        }
                    }
                };
            }
            macro_rules! stored {
                ($value:expr) => {
                    ok!(heap.stored(&$value, numbers))
                };
            }
            macro_rules! product {
                ($a:expr, $b:expr) => {
                    ok!(n!($a).mul(&n!($b)))
                };
            }
            macro_rules! check_alarm {
                () => {
                    if alarm.is_due() {
                        cold_path();
                        deadline -= fuel;
                        fuel = 0;
                    }
                };
            }
            macro_rules! jump {
                ($to:expr) => {{
                    let to: Address = $to;
                    if N::CAN_BE_LONG {
                        check_alarm!();
                    }
                    fuel -= i64::from(instruction.after);
                    let Some(target) = code.get(to.index()).filter(|_| fuel > 0) else {
                        cold_path();
                        fuel += statements_before(to.index());
                        break (VmExit::Paused, to);
                    };
                    fuel += i64::from(target.before);
                    rest = code[to.index()..].iter();
                }};
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        jump!($to)
                    }
                };
            }
            macro_rules! next {
                ($counter:expr, $to:expr, $rises:expr) => {{
                    let Counter { value, limit, step } = $counter;
                    if $rises && let Some(risen) = n!(value).risen_within(&n!(step), &n!(limit)) {
                        n!(value) = risen;
                        jump!($to)
                    } else {
                        let sum = ok!(ok!(n!(value).add(&n!(step))).stored());
                        let beyond = ok!(is_beyond(&sum, &n!(limit), &n!(step)));
                        n!(value) = sum;
                        jump_if!(!beyond, $to)
                    }
                }};
            }
            macro_rules! moved {
                ($characters:expr) => {
                    fuel -= (ok!($characters) / CHARACTERS_PER_TICK) as i64
                };
            }
            match instruction.op {
                Op::Move { to, from } => n!(to) = n!(from).clone(),
                Op::Store { to, from } => n!(to) = stored!(n!(from)),
                Op::Negate { to, from } => n!(to) = n!(from).negated(),
                Op::Add { to, a, b } => n!(to) = ok!(n!(a).add(&n!(b))),
                Op::Sub { to, a, b } => n!(to) = ok!(n!(a).sub(&n!(b))),
                Op::Mul { to, a, b } => n!(to) = product!(a, b),
                Op::Div { to, a, b } => n!(to) = ok!(n!(a).div(&n!(b))),
                Op::AddStore { to, a, b } => n!(to) = stored!(ok!(n!(a).add(&n!(b)))),
                Op::SubStore { to, a, b } => n!(to) = stored!(ok!(n!(a).sub(&n!(b)))),
                Op::AddProduct { to, c, a, b } => n!(to) = ok!(n!(c).add(&product!(a, b))),
                Op::SubProduct { to, c, a, b } => n!(to) = ok!(n!(c).sub(&product!(a, b))),
                Op::AddProducts { to, c, d, a, b } => {
                    n!(to) = ok!(product!(c, d).add(&product!(a, b)))
                }
                Op::SubProducts { to, c, d, a, b } => {
                    n!(to) = ok!(product!(c, d).sub(&product!(a, b)))
                }

                Op::Jump { to } => jump!(to),
                Op::JumpIfLess { a, b, to } => jump_if!(ok!(n!(a).less(&n!(b))), to),
                Op::JumpUnlessLess { a, b, to } => jump_if!(!ok!(n!(a).less(&n!(b))), to),
                Op::JumpIfEqual { a, b, to } => jump_if!(n!(a).equals(&n!(b)), to),
                Op::JumpUnlessEqual { a, b, to } => jump_if!(!n!(a).equals(&n!(b)), to),
                Op::JumpIfElement {
                    relation,
                    array,
                    index,
                    b,
                    to,
                } => {
                    let element = ok!(heap.array_mut(array).vector_element(&n!(index)));
                    jump_if!(ok!(are_related(element, relation, &n!(b))), to)
                }
                Op::JumpIfText { relation, a, b, to } => {
                    let order = match (&heap.text(a)[..], &heap.text(b)[..]) {
                        ([a], [b]) => a.cmp(b),
                        (a, b) => {
                            check_alarm!();
                            a.cmp(b)
                        }
                    };
                    jump_if!(relation.holds(order), to)
                }
                Op::JumpIfBeyond { counter, to } => {
                    jump_if!(
                        ok!(is_beyond(
                            &n!(counter.value),
                            &n!(counter.limit),
                            &n!(counter.step)
                        )),
                        to
                    );
                }
                Op::Next { counter, to } => {
                    next!(
                        counter,
                        to,
                        matches!(N::default().less(&n!(counter.step)), Ok(true))
                    )
                }
                Op::NextUp { counter, to } => next!(counter, to, true),

                Op::LoadVector { to, array, index } => {
                    n!(to) = ok!(heap.array_mut(array).vector_element(&n!(index))).clone()
                }
                Op::StoreVector { from, array, index } => {
                    *ok!(heap.array_mut(array).vector_element(&n!(index))) = stored!(n!(from))
                }
                Op::LoadMatrix {
                    to,
                    array,
                    row,
                    column,
                } => {
                    n!(to) =
                        ok!(heap.array_mut(array).matrix_element(&n!(row), &n!(column))).clone()
                }
                Op::StoreMatrix {
                    from,
                    array,
                    row,
                    column,
                } => {
                    *ok!(heap.array_mut(array).matrix_element(&n!(row), &n!(column))) =
                        stored!(n!(from))
                }
                Op::Locate {
                    to,
                    array,
                    subscripts,
                } => {
                    let subscripts = program.subscripts[subscripts.index()].iter();
                    let offset = ok!(heap
                        .array(array)
                        .offset(subscripts.map(|subscript| &n!(subscript))))
                        as u32;
                    let array = heap.handles.registers[array.index()];
                    heap.references.registers[to.index()] =
                        Reference::Element { array, offset }.into();
                }
                Op::LoadThrough { to, from } => n!(to) = heap.number_through(numbers, from).clone(),
                Op::StoreThrough { to, from } => {
                    *heap.number_through(numbers, to) = stored!(n!(from))
                }

                Op::CopyText { to, from } => {
                    moved!(heap.copy_part(to, from, 0..heap.text(from).len()))
                }
                Op::Append { to, from } => moved!(heap.append(to, from, D::LONGEST_TEXT)),
                Op::Slice {
                    to,
                    from,
                    first,
                    last,
                } => {
                    let part = clamped(
                        heap.text(from).len(),
                        ok!(n!(first).to_int()),
                        ok!(n!(last).to_int()),
                    );
                    moved!(heap.copy_part(to, from, part));
                }
                Op::Length { to, of } => n!(to) = N::from_int(heap.text(of).len() as i64),

                Op::Call(call) => {
                    let activation = Activation {
                        call,
                        address: here!(),
                    };
                    // String arguments are copied.
                    check_alarm!();
                    jump!(ok!(heap.enter(numbers, program, activation)));
                }
                Op::Return => {
                    let call = ok!(heap.leave(numbers, program).ok_or(VmError::TooDeep));
                    jump!(Address::new(call.index() + 1));
                }
                Op::Service(service) => {
                    let has_time = fuel > i64::from(instruction.before) && !N::CAN_BE_LONG;
                    let call = program.text_call(service).filter(|_| has_time);
                    let Some(ticks) = call.and_then(|call| heap.try_service(call, numbers)) else {
                        break (VmExit::Service(service), here!());
                    };
                    fuel += i64::from(instruction.after - instruction.before) - ticks as i64;
                    jump!(Address::new(here!().index() + 1));
                }
                Op::Dialect(ref op) => {
                    match ok!(dialect.execute(op, here!(), numbers, heap, program)) {
                        Flow::Next => {}
                        Flow::NextAfterSlowWork => check_alarm!(),
                        Flow::Jump(to) => jump!(to),
                    }
                }
            }
        };
        self.pc = pc;
        self.ticks = (deadline - fuel + statements_before(pc.index())) as u64;
        stop
    }
}

#[inline(always)]
fn are_related<N: Number>(a: &N, relation: Relation, b: &N) -> NumberResult<bool> {
    use Relation::{AtLeast, Equal, Greater, Less, Unequal};
    Ok(if matches!(relation, Equal | Unequal) {
        a.equals(b) == (relation == Equal)
    } else {
        let (low, high) = if matches!(relation, Less | AtLeast) {
            (a, b)
        } else {
            (b, a)
        };
        low.less(high)? == matches!(relation, Less | Greater)
    })
}

#[inline(always)]
fn is_beyond<N: Number>(value: &N, limit: &N, step: &N) -> NumberResult<bool> {
    let zero = N::default();
    if zero.less(step)? {
        limit.less(value)
    } else {
        Ok(step.less(&zero)? && value.less(limit)?)
    }
}
