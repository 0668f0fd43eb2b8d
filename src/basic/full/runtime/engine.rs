//! The VM and its state. This is the part of the runtime that depends on the arithmetic.

use std::time::Duration;

use super::devices::{ChainArgument, Devices};
use super::exception::{Extype, Served};
use super::items;
use super::program::CompiledExpression;
use super::serve::{Executor, ServiceState};
use crate::basic::code::{Address, Arr, Operand};
use crate::basic::driver;
use crate::basic::full::image::{Image, Literal, ProgramParameter};
use crate::basic::full::{FullBasic, Variable};
use crate::basic::jit::Jit;
use crate::basic::number::{
    Arithmetic, Complex, Decimal, FullNumber, High, Mixed, Native, Rational,
};
use crate::basic::vm::{Activation, Array, Dimension, Text, ValueKind, Vm};
use crate::run::{Alarm, Pace, Pause, Value, abridged};

pub trait Engine {
    /// Makes room for what has been added to the image, and loads its constants.
    fn fit(&mut self, image: &Image);
    fn run(
        &mut self,
        image: &Image,
        devices: &mut Devices,
        deadline: Duration,
        pace: Pace,
        alarm: Alarm,
    ) -> Option<Pause>;
    /// Gives the PROGRAM line's parameters their values.
    fn pass(&mut self, parameters: &[ProgramParameter], arguments: &[ChainArgument]) -> Served;
    fn try_compute(&mut self, image: &Image, expression: &CompiledExpression) -> bool;
    /// Goes to code that runs on top of the unfinished calls. An exception leaves those alone.
    fn jump_above_calls(&mut self, to: Address);
    /// Abandons the calls that such code has made.
    fn return_to(&mut self, image: &Image, pc: Address);
    fn jump(&mut self, to: Address);
    fn pc(&self) -> Address;
    fn calls(&self) -> &[Activation];
    /// An array has none.
    fn value(&self, operand: Operand) -> Option<Value>;
    fn show(&self, variable: Variable) -> String;
    fn dimensions(&self, array: Arr) -> Vec<Dimension>;
    fn footprint(&self) -> usize;
    fn copy(&self) -> Box<dyn Engine>;
}

impl Clone for Box<dyn Engine> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

pub fn new(image: &Image) -> Box<dyn Engine> {
    let mut engine: Box<dyn Engine> = match image.arithmetic {
        _ if image.is_mixed() => Box::<TypedEngine<Mixed>>::default(),
        Arithmetic::Decimal => Box::<TypedEngine<Decimal>>::default(),
        Arithmetic::DecimalHigh => Box::<TypedEngine<High>>::default(),
        Arithmetic::Native => Box::<TypedEngine<Native>>::default(),
        Arithmetic::Complex => Box::<TypedEngine<Complex>>::default(),
        Arithmetic::Rational => Box::<TypedEngine<Rational>>::default(),
    };
    engine.fit(image);
    engine.jump(image.start);
    engine
}

#[derive(Clone, Default)]
struct TypedEngine<N> {
    vm: Vm<N>,
    jit: Jit,
    dialect: FullBasic,
    state: ServiceState,
    literals_loaded: usize,
}

impl<N: FullNumber> Engine for TypedEngine<N> {
    fn fit(&mut self, image: &Image) {
        N::put_in_force(image.arithmetic);
        self.vm.fit(image.program());
        for literal in &image.literals[self.literals_loaded..] {
            match literal {
                Literal::Number(register, text, arithmetic) => {
                    N::put_in_force(*arithmetic);
                    self.vm[*register] = N::parse(text).unwrap_or_default()
                }
                Literal::Named(register, which, arithmetic) => {
                    N::put_in_force(*arithmetic);
                    self.vm[*register] = N::constant(*which)
                }
                Literal::Text(register, text) => {
                    *self.vm.heap.text_mut(*register) = text.chars().collect()
                }
            }
        }
        self.literals_loaded = image.literals.len();
    }

    fn run(
        &mut self,
        image: &Image,
        devices: &mut Devices,
        deadline: Duration,
        pace: Pace,
        alarm: Alarm,
    ) -> Option<Pause> {
        let mut executor = Executor {
            image,
            vm: &mut self.vm,
            jit: &mut self.jit,
            dialect: &mut self.dialect,
            state: &mut self.state,
            devices,
        };
        driver::run_until(&mut executor, deadline, pace, alarm)
    }

    fn pass(&mut self, parameters: &[ProgramParameter], arguments: &[ChainArgument]) -> Served {
        let fits = |(parameter, argument): (&ProgramParameter, &ChainArgument)| {
            parameter.rank == argument.dimensions.len()
        };
        if parameters.len() != arguments.len() || !parameters.iter().zip(arguments).all(fits) {
            return Err(Extype::ChainArguments.into());
        }
        let number = |item: &String| {
            items::number(item)
                .and_then(Result::ok)
                .ok_or(Extype::ChainArguments)
        };
        let text = |item: &String| item.chars().collect();
        for (&ProgramParameter { operand, kind, .. }, ChainArgument { dimensions, items }) in
            parameters.iter().zip(arguments)
        {
            match operand {
                Operand::Number(to) => self.vm[to] = number(&items[0])?,
                Operand::Text(to) => *self.vm.heap.text_mut(to) = text(&items[0]),
                Operand::Array(to) => {
                    let mut array = Array {
                        dimensions: dimensions.clone(),
                        kind,
                        ..Array::default()
                    };
                    match kind {
                        ValueKind::Number => {
                            array.numbers = items.iter().map(number).collect::<Result<_, _>>()?
                        }
                        ValueKind::Text => array.texts = items.iter().map(text).collect(),
                    }
                    self.vm.heap.install(to, array)?;
                }
            }
        }
        Ok(())
    }

    fn try_compute(&mut self, image: &Image, expression: &CompiledExpression) -> bool {
        N::put_in_force(image.arithmetic_at(expression.code.start));
        self.vm
            .try_compute(image.program(), &mut self.dialect, expression.code.clone())
    }

    fn jump_above_calls(&mut self, to: Address) {
        self.state.floor = self.calls().len();
        self.vm.jump(to);
    }

    fn return_to(&mut self, image: &Image, pc: Address) {
        while self.calls().len() > self.state.floor {
            self.vm.unwind(image.program());
        }
        self.state.floor = 0;
        self.vm.jump(pc);
    }

    fn jump(&mut self, to: Address) {
        self.vm.jump(to);
    }

    fn pc(&self) -> Address {
        self.vm.pc()
    }

    fn calls(&self) -> &[Activation] {
        self.vm.heap.calls()
    }

    fn value(&self, operand: Operand) -> Option<Value> {
        match operand {
            Operand::Number(number) => Some(Value {
                text: self.vm[number].text(),
                holds: !self.vm[number].equals(&N::default()),
            }),
            Operand::Text(text) => Some(Value {
                text: self.vm.heap.text(text).iter().collect(),
                holds: !self.vm.heap.text(text).is_empty(),
            }),
            Operand::Array(_) => None,
        }
    }

    fn show(&self, variable: Variable) -> String {
        let quoted = |text: &Text| format!("\"{}\"", text.iter().collect::<String>());
        match variable {
            Variable::Number(number) => self.vm[number].text(),
            Variable::NumberThrough(reference) => self.vm.number_through(reference).text(),
            Variable::Text { text, .. } => quoted(self.vm.heap.text(text)),
            Variable::Array(variable) => {
                let array = self.vm.heap.array(variable.array);
                let numbers = array.numbers.iter().map(N::text);
                abridged(array.size(), numbers.chain(array.texts.iter().map(quoted)))
            }
        }
    }

    fn dimensions(&self, array: Arr) -> Vec<Dimension> {
        self.vm.heap.array(array).dimensions.clone()
    }

    fn footprint(&self) -> usize {
        self.vm.footprint()
    }

    fn copy(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }
}
