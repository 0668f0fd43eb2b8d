//! Carries values between the VM and the canvas, the mouse and the sliders.

use std::time::Duration;

use super::arrays::Matrix;
use super::devices::PendingInput;
use super::exception::{Extype, Served};
use super::graphics::{GraphicsValue, angle, perform};
use super::{Continuation, Executor};
use crate::basic::code::{Num, Operand};
use crate::basic::full::service::{Beam, Drawing, GetPoint, Mat, Slider, Term};
use crate::basic::number::{AngleUnit, Arithmetic, Binary, FullNumber, NumberResult, Unary};
use crate::hardware::canvas::graphics::Transform;
use crate::shim::{Button, MouseButton};

const MOUSE_POLL: Duration = Duration::from_millis(10);
const SLIDER_POLL: Duration = Duration::from_millis(50);

impl<N: FullNumber> Executor<'_, N> {
    fn graphics_value(&self, operand: Operand) -> Served<GraphicsValue> {
        Ok(match operand {
            Operand::Number(number) => GraphicsValue::Number(self.vm[number].to_f64()?),
            Operand::Text(text) => GraphicsValue::Text(self.string(text)),
            Operand::Array(array) => {
                let array = self.vm.heap.array(array);
                GraphicsValue::Array {
                    sizes: array.sizes(),
                    values: array
                        .numbers
                        .iter()
                        .take(array.size())
                        .map(N::to_f64)
                        .collect::<NumberResult<_>>()?,
                }
            }
        })
    }

    fn receive(&mut self, target: Operand, value: GraphicsValue) -> Served {
        match (target, value) {
            (Operand::Number(to), GraphicsValue::Number(number)) => {
                self.vm[to] = N::from_f64(number)?
            }
            (Operand::Text(to), GraphicsValue::Text(text)) => self.set_string(to, &text)?,
            (Operand::Array(to), GraphicsValue::Array { sizes, values }) => {
                self.fill(
                    to,
                    Matrix::of_numbers(
                        sizes,
                        values
                            .into_iter()
                            .map(N::from_f64)
                            .collect::<NumberResult<_>>()?,
                    ),
                )?;
            }
            _ => {}
        }
        Ok(())
    }

    fn inputs(&self, drawing: &Drawing) -> Served<Vec<GraphicsValue>> {
        // MAT PLOT of one complex vector.
        if N::arithmetic() == Arithmetic::Complex
            && let [limit @ Operand::Number(_), Operand::Array(array)] = drawing.inputs[..]
            && let array = self.vm.heap.array(array)
            && let [count] = array.sizes()[..]
        {
            let points = array.numbers.iter().take(count).map(parts);
            let points = GraphicsValue::Array {
                sizes: vec![count, 2],
                values: points.collect::<NumberResult<Vec<_>>>()?.concat(),
            };
            return Ok(vec![self.graphics_value(limit)?, points]);
        }
        let arrays_to_fill = drawing
            .outputs
            .iter()
            .filter(|output| matches!(output, Operand::Array(_)));
        let inputs = drawing.inputs.iter().chain(arrays_to_fill);
        inputs.map(|&input| self.graphics_value(input)).collect()
    }

    pub(super) fn draw(&mut self, drawing: &Drawing) -> Served {
        let inputs = self.inputs(drawing)?;
        if self.image.rules().shares_screen && drawing.outputs.is_empty() {
            // What was printed before lies under it, in the colour of that time.
            self.devices.canvas.graphics.open();
            self.devices.canvas.draw_printed();
        }
        let outcome = perform(
            drawing.command,
            &inputs,
            drawing.angle,
            &mut self.devices.canvas,
        );
        (self.devices).note_drawing(drawing, || self.image.place(self.vm.pc()));
        let work = self.devices.canvas.graphics.take_work();
        self.devices.canvas.time.work_on(work);
        if let Some(status) = drawing.status {
            self.vm[status] = N::from_int(
                outcome
                    .as_ref()
                    .err()
                    .map_or(0, |error| error.extype as i64),
            );
        }
        match outcome {
            Ok(outputs) => drawing
                .outputs
                .iter()
                .zip(outputs)
                .try_for_each(|(&target, value)| self.receive(target, value)),
            Err(_) if drawing.status.is_some() => Ok(()),
            Err(error) if error.fatal => Err(error.extype.with(error.message)),
            Err(error) => self.tolerate(error.extype.with(error.message)),
        }
    }

    pub(super) fn enter_picture(&mut self, transform: Option<&Mat>, beam: Beam) -> Served {
        let transform = transform.map_or(Ok(Transform::IDENTITY), |transform| {
            self.transform(transform)
        })?;
        self.devices.canvas.graphics.enter_picture(transform);
        self.treat_beam(beam);
        Ok(())
    }

    pub(super) fn leave_picture(&mut self, beam: Beam) {
        self.devices.canvas.graphics.leave_picture();
        self.treat_beam(beam);
    }

    fn treat_beam(&mut self, beam: Beam) {
        if beam == Beam::Lifted {
            self.devices.canvas.graphics.interrupt_beam();
        }
    }

    pub(super) fn transform(&mut self, value: &Mat) -> Served<Transform> {
        match value {
            Mat::Product(sides) => Ok(self.transform(&sides[0])?.then(self.transform(&sides[1])?)),
            Mat::Transform(term, arguments, unit) => self.term(*term, arguments, *unit),
            _ => {
                let matrix = self.matrix(value, None)?;
                let values: Vec<f64> = matrix
                    .numbers
                    .iter()
                    .map(N::to_f64)
                    .collect::<NumberResult<_>>()?;
                Ok(Transform::from_rows(
                    values
                        .try_into()
                        .ok()
                        .filter(|_| matrix.sizes == [4, 4])
                        .ok_or(Extype::NotATransform)?,
                ))
            }
        }
    }

    fn term(&self, term: Term, arguments: &[Num], unit: AngleUnit) -> Served<Transform> {
        let real = |number: &Num| self.vm[*number].to_f64();
        Ok(match (term, arguments) {
            (Term::Shift, [x, y]) => Transform::shift(real(x)?, real(y)?),
            (Term::Scale, [x, y]) => Transform::scale(real(x)?, real(y)?),
            (Term::Shift, [point]) => {
                parts(&self.vm[*point]).map(|[x, y]| Transform::shift(x, y))?
            }
            // Multiplying by a complex number turns as well as scales.
            (Term::Scale, [factor]) => {
                let [re, im] = parts(&self.vm[*factor])?;
                Transform::from_rows([
                    re, im, 0., 0., -im, re, 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.,
                ])
            }
            (Term::Rotate, [turn]) => Transform::rotate(angle(real(turn)?, unit)),
            (Term::Shear, [slant]) => Transform::shear(angle(real(slant)?, unit)),
            _ => self.devices.canvas.graphics.transform(),
        })
    }

    pub(super) fn poll_mouse(&mut self, targets: [Num; 4]) -> Served {
        let (controls, graphics) = (
            &self.devices.canvas.controls,
            &mut self.devices.canvas.graphics,
        );
        graphics.open();
        let (x, y) = graphics.locate(controls.pointer.0, controls.pointer.1, true);
        let [left, right] = [MouseButton::Left, MouseButton::Right]
            .map(|button| f64::from(controls.is_held(Button::Mouse(button))));
        for (target, value) in targets.into_iter().zip([x, y, left, right]) {
            self.vm[target] = N::from_f64(value)?;
        }
        self.devices.canvas.time.poll(MOUSE_POLL);
        Ok(())
    }

    /// The state is 2 for a new press, 1 while the button stays down, and 3 once it has come up.
    pub(super) fn get_mouse(&mut self, [x, y, state]: [Num; 3]) -> Served {
        let is_new = self.devices.canvas.controls.click.take().is_some();
        let controls = &self.devices.canvas.controls;
        let is_down = is_new || controls.is_held(Button::Mouse(MouseButton::Left));
        let was_down = std::mem::replace(&mut self.state.mouse_was_down, is_down);
        self.poll_mouse([x, y, state, state])?;
        self.vm[state] = N::from_int(match (is_new, is_down, was_down) {
            (true, ..) => 2,
            (false, true, _) => 1,
            (false, false, true) => 3,
            (false, false, false) => 0,
        });
        Ok(())
    }

    pub(super) fn poll_slider(&mut self, slider: Slider) -> Served {
        let real = |register: Num| self.vm[register].to_f64();
        let number = self.optional_integer(slider.number)?.unwrap_or(1);
        let ends = match slider.range {
            Some([first, last]) => Some([real(first)?, real(last)?]),
            None => None,
        };
        let start = slider.start.map(real).transpose()?;
        let value = self
            .devices
            .canvas
            .controls
            .sliders
            .read(number, ends, start)?;
        self.vm[slider.answer] = N::from_f64(value)?;
        self.devices.canvas.graphics.open();
        self.devices.canvas.time.poll(SLIDER_POLL);
        Ok(())
    }

    /// Waits for a click for each point wanted. The right button ends a list of any length.
    pub(super) fn get_point(&mut self, request: GetPoint) -> Served<Continuation> {
        let GetPoint {
            x,
            y,
            undo_transform,
            any_length,
            beam,
        } = request;
        self.devices.canvas.graphics.open();
        self.treat_beam(beam);
        let click = self
            .devices
            .canvas
            .controls
            .click
            .take()
            .filter(|_| self.devices.question.is_some());
        let mut question: PendingInput = self.devices.question.take().unwrap_or_default();
        let is_closed = any_length && click.is_some_and(|(button, _)| button == MouseButton::Right);
        question.points.extend(
            click
                .filter(|_| !is_closed)
                .map(|(_, (x, y))| self.devices.canvas.graphics.locate(x, y, undo_transform)),
        );
        let wanted = match x {
            Operand::Array(array) if any_length => {
                self.vm.heap.array(array).capacity() / if y.is_some() { 1 } else { 2 }
            }
            Operand::Array(array) => self
                .vm
                .heap
                .array(array)
                .sizes()
                .first()
                .copied()
                .unwrap_or(0),
            _ => 1,
        };
        if question.points.len() < wanted && !is_closed {
            self.devices.question = Some(question);
            return Ok(Continuation::Await(None));
        }
        self.deliver_points(x, y, &question.points)
            .map(|()| Continuation::Next)
    }

    fn deliver_points(&mut self, x: Operand, y: Option<Operand>, points: &[(f64, f64)]) -> Served {
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
        let column = |values: Vec<f64>| match x {
            Operand::Array(_) => GraphicsValue::Array {
                sizes: vec![values.len()],
                values,
            },
            _ => GraphicsValue::Number(values.first().copied().unwrap_or(0.0)),
        };
        match (x, y, points) {
            (_, Some(y), _) => self
                .receive(x, column(xs))
                .and_then(|()| self.receive(y, column(ys))),
            (Operand::Number(to), _, &[(re, im)]) if N::arithmetic() == Arithmetic::Complex => {
                self.vm[to] = N::from_f64(re)?.binary(
                    Binary::Complex,
                    &N::from_f64(im)?,
                    AngleUnit::Radians,
                )?;
                Ok(())
            }
            (Operand::Array(_), ..) => self.receive(
                x,
                GraphicsValue::Array {
                    sizes: vec![points.len(), 2],
                    values: points.iter().flat_map(|&(x, y)| [x, y]).collect(),
                },
            ),
            _ => Err(Extype::Shapes.with("a point needs two variables")),
        }
    }
}

/// The real part and the imaginary one.
fn parts<N: FullNumber>(number: &N) -> NumberResult<[f64; 2]> {
    let part = |which| number.unary(which, AngleUnit::Radians)?.to_f64();
    Ok([part(Unary::Re)?, part(Unary::Im)?])
}
