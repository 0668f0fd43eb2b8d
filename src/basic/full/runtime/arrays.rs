//! DIM and the MAT statements.

use super::Executor;
use super::exception::{Exception, Extype, Served, overflow_as};
use super::strings::count_of;
use crate::basic::code::{Arr, Num};
use crate::basic::full::service::{Bounds, Fill, Mat};
use crate::basic::limits;
use crate::basic::number::{
    AngleUnit, FullNumber, NumberResult, Unary, collect_within_limit, matrix,
};
use crate::basic::vm::{Array, Dimension, Text, ValueKind, VmError, clamped, element_count};

/// Each step of a MAT statement costs as much as this many pixels drawn.
const STEP_WORK: usize = 20;

/// A value in a MAT statement: numbers or strings in row order.
#[derive(Clone, Default)]
pub(super) struct Matrix<N> {
    pub sizes: Vec<usize>,
    pub numbers: Vec<N>,
    pub texts: Vec<Text>,
}

impl<N: FullNumber> Matrix<N> {
    pub fn of_numbers(sizes: Vec<usize>, numbers: Vec<N>) -> Self {
        Self {
            sizes,
            numbers,
            texts: Vec::new(),
        }
    }

    pub fn of_texts(sizes: Vec<usize>, texts: Vec<Text>) -> Self {
        Self {
            sizes,
            numbers: Vec::new(),
            texts,
        }
    }

    fn identity(side: usize) -> Self {
        let element = |index: usize| N::from_int(index.is_multiple_of(side + 1).into());
        Self::of_numbers(vec![side; 2], (0..side * side).map(element).collect())
    }

    fn of(array: &Array<N>) -> Self {
        let size = array.size();
        Self {
            sizes: array.sizes(),
            numbers: array.numbers.iter().take(size).cloned().collect(),
            texts: array.texts.iter().take(size).cloned().collect(),
        }
    }

    /// One string for every element.
    fn filled_with(mut self, text: &[Text]) -> Self {
        self.texts = text
            .iter()
            .cycle()
            .take(self.texts.len())
            .cloned()
            .collect();
        self
    }

    fn side(&self, if_not_square: Extype) -> Served<usize> {
        match self.sizes[..] {
            [rows, columns] if rows == columns => Ok(rows),
            _ => Err(if_not_square.with(shape(&self.sizes))),
        }
    }

    fn rows_and_columns(&self) -> Served<(usize, usize)> {
        match self.sizes[..] {
            [rows, columns] if self.texts.is_empty() => Ok((rows, columns)),
            _ => Err(Extype::Shapes.with("a matrix of numbers is needed")),
        }
    }

    fn map(self, change: impl Fn(&N) -> NumberResult<N>) -> Served<Self> {
        let numbers = collect_within_limit(self.numbers.iter().map(change))
            .map_err(overflow_as(Extype::MatOverflow))?;
        Ok(Self { numbers, ..self })
    }

    fn zip(self, other: &Self, combine: fn(&N, &N) -> NumberResult<N>) -> Served<Self> {
        self.require(self.sizes == other.sizes, other)?;
        let numbers = self
            .numbers
            .iter()
            .zip(&other.numbers)
            .map(|(a, b)| combine(a, b));
        Ok(Self {
            numbers: collect_within_limit(numbers).map_err(overflow_as(Extype::MatOverflow))?,
            ..self
        })
    }

    pub fn require(&self, fits: bool, other: &Self) -> Served {
        if fits {
            Ok(())
        } else {
            Err(Extype::Shapes.with(format!(
                "{} and {}",
                shape(&self.sizes),
                shape(&other.sizes)
            )))
        }
    }

    fn pick(&self, sizes: Vec<usize>, offset: impl Fn(usize) -> usize) -> Self {
        let numbers = (0..sizes.iter().product())
            .map(|index| self.numbers[offset(index)].clone())
            .collect();
        Self::of_numbers(sizes, numbers)
    }

    fn cross(&self, other: &Self) -> Served<Self> {
        self.require(self.sizes == [3] && other.sizes == [3], other)?;
        let (a, b) = (&self.numbers, &other.numbers);
        let part = |(i, j): (usize, usize)| a[i].mul(&b[j])?.sub(&a[j].mul(&b[i])?);
        let numbers = [(1, 2), (2, 0), (0, 1)]
            .into_iter()
            .map(part)
            .collect::<NumberResult<_>>();
        Ok(Self::of_numbers(
            vec![3],
            numbers.map_err(overflow_as(Extype::MatOverflow))?,
        ))
    }

    pub fn require_like_texts(&self, other: &Self) -> Served {
        let fits = self.sizes == other.sizes || self.sizes.is_empty() || other.sizes.is_empty();
        let as_texts = |exception| Exception {
            extype: Extype::TextShapes as i32,
            ..exception
        };
        self.require(fits, other).map_err(as_texts)
    }

    /// A single string stands for every element.
    fn joined(self, other: Self) -> Served<Self> {
        self.require_like_texts(&other)?;
        let count = self.texts.len().max(other.texts.len());
        let pairs = self
            .texts
            .iter()
            .cycle()
            .zip(other.texts.iter().cycle())
            .take(count);
        if pairs.clone().map(|(a, b)| a.len() + b.len()).sum::<usize>() > limits::CHARACTERS {
            return Err(VmError::TooManyCharacters.into());
        }
        let texts = pairs.map(|(a, b)| [&a[..], b].concat()).collect();
        let sizes = if self.sizes.is_empty() {
            other.sizes
        } else {
            self.sizes
        };
        Ok(Self::of_texts(sizes, texts))
    }
}

fn shape(sizes: &[usize]) -> String {
    sizes
        .iter()
        .map(usize::to_string)
        .collect::<Vec<_>>()
        .join(" by ")
}

impl<N: FullNumber> Executor<'_, N> {
    /// `like` has the lower bounds to use where none is given.
    fn dimensions(&self, bounds: &[Bounds], like: &[Dimension]) -> Served<Vec<Dimension>> {
        let dimension = |(index, bound): (usize, &Bounds)| {
            let kept = like.get(index).map_or(1, |dimension| dimension.lower);
            let (lower, upper) = (
                bound.lower.map_or(Ok(kept), |lower| self.integer(lower))?,
                self.integer(bound.upper)?,
            );
            let size = upper.saturating_sub(lower).saturating_add(1);
            match (i32::try_from(lower), count_of(size)) {
                (Ok(_), Some(size)) => Ok(Dimension { lower, size }),
                _ => Err(Extype::Bounds.with(format!("{lower} TO {upper}"))),
            }
        };
        let dimensions = bounds.iter().enumerate().map(dimension);
        let dimensions = dimensions.collect::<Served<Vec<Dimension>>>()?;
        // An array with no columns still has its rows gone through.
        let sizes = dimensions.iter().map(|dimension| dimension.size.max(1));
        if sizes.fold(1, usize::saturating_mul) > limits::ELEMENTS {
            return Err(VmError::TooManyElements.into());
        }
        Ok(dimensions)
    }

    pub(super) fn dimension(&mut self, array: Arr, kind: ValueKind, bounds: &[Bounds]) -> Served {
        let dimensions = self.dimensions(bounds, &[])?;
        if !self.vm.heap.array(array).dimensions.is_empty() {
            return self.set_shape(array, dimensions);
        }
        self.vm.heap.dimension(array, kind, dimensions)?;
        self.devices
            .canvas
            .time
            .work_on(self.vm.heap.array(array).capacity());
        Ok(())
    }

    pub(super) fn copy_array(&mut self, to: Arr, from: Arr) -> Served {
        let original = self.vm.heap.array(from).clone();
        self.devices.canvas.time.work_on(original.capacity());
        Ok(self.vm.heap.install(to, original)?)
    }

    pub(super) fn reshape(&mut self, array: Arr, bounds: &[Bounds]) -> Served {
        let dimensions = self.dimensions(bounds, &self.vm.heap.array(array).dimensions)?;
        self.set_shape(array, dimensions)
    }

    fn set_shape(&mut self, array: Arr, dimensions: Vec<Dimension>) -> Served {
        let (before, after) = (self.vm.heap.array(array).size(), element_count(&dimensions));
        if self.image.rules().arrays_grow && after > before {
            self.vm.heap.grow(array, after)?;
            self.vm.heap.array_mut(array).blank(before..after);
            self.devices.canvas.time.work_on(after - before);
        }
        let array = self.vm.heap.array_mut(array);
        check_room(array, &dimensions)?;
        array.dimensions = dimensions;
        Ok(())
    }

    /// Gives an array new contents and sizes. It keeps its lower bounds.
    pub(super) fn fill(&mut self, target: Arr, value: Matrix<N>) -> Served {
        let mut value = value.map(N::stored)?;
        let present = &self.vm.heap.array(target).dimensions;
        // A vector is as good as a matrix of one row.
        match (present.len(), &value.sizes[..]) {
            (2, [_]) => value.sizes.insert(0, 1),
            (1, [1, _]) => drop(value.sizes.remove(0)),
            _ => {}
        }
        if present.len() != value.sizes.len() && !present.is_empty() {
            return Err(
                Extype::Shapes.with(format!("the result has {} dimension(s)", value.sizes.len()))
            );
        }
        let lowers = present
            .iter()
            .map(|dimension| dimension.lower)
            .chain(std::iter::repeat(1));
        self.set_shape(
            target,
            lowers
                .zip(value.sizes)
                .map(|(lower, size)| Dimension { lower, size })
                .collect(),
        )?;
        self.vm.admit_numbers(&value.numbers)?;
        self.vm.heap.admit(value.texts.iter().map(Vec::len).sum())?;
        self.devices
            .canvas
            .time
            .work_on((value.numbers.len() + value.texts.len()) * STEP_WORK);
        let array = self.vm.heap.array_mut(target);
        array
            .numbers
            .iter_mut()
            .zip(value.numbers)
            .for_each(|(element, number)| *element = number);
        array
            .texts
            .iter_mut()
            .zip(value.texts)
            .for_each(|(element, text)| *element = text);
        Ok(())
    }

    pub(super) fn mat_assign(&mut self, target: Arr, value: &Mat) -> Served {
        let may_grow = self.image.rules().arrays_grow;
        if may_grow
            && let Mat::Fill(_, bounds) = value
            && bounds.iter().any(|bound| bound.lower.is_some())
        {
            self.reshape(target, bounds)?;
        }
        if !may_grow && is_transform(value) && self.vm.heap.array(target).capacity() < 16 {
            return Err(Extype::TransformCapacity.into());
        }
        let mut value = self.matrix(value, Some(target))?;
        if value.sizes.is_empty() {
            let copied: usize = value.texts.iter().map(Vec::len).sum();
            self.vm
                .heap
                .admit(copied.saturating_mul(self.vm.heap.array(target).size()))?;
            value = Matrix::of(self.vm.heap.array(target)).filled_with(&value.texts);
        }
        self.fill(target, value)
    }

    pub(super) fn matrix(&mut self, value: &Mat, target: Option<Arr>) -> Served<Matrix<N>> {
        let mut of = |inner| self.matrix(inner, target);
        Ok(match value {
            Mat::Array(array) => Matrix::of(self.vm.heap.array(*array)),
            Mat::Fill(fill, bounds) => self.filled(*fill, bounds, target)?,
            Mat::Sum(sides) => of(&sides[0])?.zip(&of(&sides[1])?, N::add)?,
            Mat::Difference(sides) => of(&sides[0])?.zip(&of(&sides[1])?, N::sub)?,
            Mat::Cross(sides) => of(&sides[0])?.cross(&of(&sides[1])?)?,
            Mat::Joined(sides) => of(&sides[0])?.joined(of(&sides[1])?)?,
            Mat::Product(sides) => {
                let (a, b) = (of(&sides[0])?, of(&sides[1])?);
                self.product(&a, &b)?
            }
            Mat::Scaled(factor, inner) => of(inner)?.map(|number| self.vm[*factor].mul(number))?,
            Mat::Conjugate(inner) => {
                of(inner)?.map(|number| number.unary(Unary::Conj, AngleUnit::Radians))?
            }
            Mat::Transposed(inner) => {
                let mut matrix = of(inner)?;
                if matrix.sizes.len() == 1 {
                    matrix.sizes.insert(0, 1);
                }
                let (rows, columns) = matrix.rows_and_columns()?;
                matrix.pick(vec![columns, rows], |index| {
                    index % rows * columns + index / rows
                })
            }
            Mat::Inverse(inner) => {
                let matrix = of(inner)?;
                self.inverse(matrix)?
            }
            Mat::Power(inner, exponent) => {
                let matrix = of(inner)?;
                self.power(matrix, self.integer(*exponent)?)?
            }
            Mat::Row(inner, index) => {
                let matrix = of(inner)?;
                let (columns, row) = (
                    matrix.rows_and_columns()?.1,
                    self.offset_along(inner, &matrix, 0, *index)?,
                );
                matrix.pick(vec![columns], |column| row * columns + column)
            }
            Mat::Column(inner, index) => {
                let matrix = of(inner)?;
                let ((rows, columns), column) = (
                    matrix.rows_and_columns()?,
                    self.offset_along(inner, &matrix, 1, *index)?,
                );
                matrix.pick(vec![rows], |row| row * columns + column)
            }
            Mat::Transform(..) => Matrix::of_numbers(
                vec![4, 4],
                self.transform(value)?
                    .rows()
                    .into_iter()
                    .map(N::from_f64)
                    .collect::<NumberResult<_>>()?,
            ),
            Mat::Text(text) => Matrix {
                texts: vec![self.vm.heap.text(*text).clone()],
                ..Matrix::default()
            },
            Mat::Vector(elements) => Matrix::of_numbers(
                vec![elements.len()],
                elements.iter().map(|&it| self.vm[it].clone()).collect(),
            ),
            Mat::Replaced(sides, first, last) => {
                let (old, new) = (of(&sides[0])?, of(&sides[1])?);
                self.replaced(old, &new, [*first, *last])?
            }
            Mat::Sliced(inner, first, last) => {
                let (matrix, first, last) =
                    (of(inner)?, self.integer(*first)?, self.integer(*last)?);
                Matrix {
                    texts: matrix
                        .texts
                        .iter()
                        .map(|text| text[clamped(text.len(), first, last)].to_vec())
                        .collect(),
                    ..matrix
                }
            }
        })
    }

    fn inverse(&mut self, square: Matrix<N>) -> Served<Matrix<N>> {
        let side = square.side(Extype::InvNotSquare)?;
        self.charge_steps(side, square.numbers.len())?;
        let numbers =
            matrix::inverse(&square.numbers, side).map_err(overflow_as(Extype::MatOverflow))?;
        Ok(Matrix { numbers, ..square })
    }

    fn power(&mut self, mut base: Matrix<N>, exponent: i64) -> Served<Matrix<N>> {
        let mut power = Matrix::identity(base.side(Extype::Shapes)?);
        let digits = u64::BITS - exponent.unsigned_abs().leading_zeros();
        check_steps(2 * digits as usize * base.sizes[0], base.numbers.len())?;
        if exponent < 0 {
            base = self.inverse(base)?;
        }
        for place in (0..digits).rev() {
            power = self.product(&power, &power)?;
            if exponent.unsigned_abs() >> place & 1 == 1 {
                power = self.product(&power, &base)?;
            }
        }
        Ok(power)
    }

    pub(super) fn determinant(&mut self, of: &Mat) -> Served<N> {
        let square = self.matrix(of, None)?;
        let side = square.side(Extype::DetNotSquare)?;
        self.charge_steps(side, square.numbers.len())?;
        matrix::determinant(&square.numbers, side).map_err(overflow_as(Extype::ProductOverflow))
    }

    pub(super) fn dot(&mut self, [a, b]: &[Mat; 2]) -> Served<N> {
        let (a, b) = (self.matrix(a, None)?, self.matrix(b, None)?);
        a.require(a.sizes == b.sizes && a.sizes.len() == 1, &b)?;
        self.charge_steps(1, a.numbers.len())?;
        matrix::dot(&a.numbers, &b.numbers).map_err(overflow_as(Extype::ProductOverflow))
    }

    fn charge_steps(&mut self, times: usize, steps: usize) -> Served {
        check_steps(times, steps)?;
        self.devices
            .canvas
            .time
            .work_on((times as u64 * steps as u64).saturating_mul(STEP_WORK as u64));
        Ok(())
    }

    fn offset_along(
        &self,
        source: &Mat,
        matrix: &Matrix<N>,
        axis: usize,
        index: Num,
    ) -> Served<usize> {
        let lower = if let Mat::Array(array) = source {
            self.vm.heap.array(*array).dimensions[axis].lower
        } else {
            1
        };
        Ok(Dimension {
            lower,
            size: matrix.sizes[axis],
        }
        .offset(&self.vm[index])?)
    }

    fn product(&mut self, a: &Matrix<N>, b: &Matrix<N>) -> Served<Matrix<N>> {
        let (rows, inner, columns, sizes) = match (&a.sizes[..], &b.sizes[..]) {
            (&[rows, inner], &[_, columns]) => (rows, inner, columns, vec![rows, columns]),
            (&[rows, inner], &[_]) => (rows, inner, 1, vec![rows]),
            (&[inner], &[_, columns]) => (1, inner, columns, vec![columns]),
            _ => (0, usize::MAX, 0, Vec::new()),
        };
        a.require(b.sizes.first() == Some(&inner), b)?;
        if rows.saturating_mul(columns) > limits::ELEMENTS {
            return Err(VmError::TooManyElements.into());
        }
        self.charge_steps(rows * columns, inner)?;
        let numbers = matrix::product(&a.numbers, &b.numbers, rows, inner, columns)
            .map_err(overflow_as(Extype::MatOverflow))?;
        Ok(Matrix::of_numbers(sizes, numbers))
    }

    fn filled(&self, fill: Fill, bounds: &[Bounds], target: Option<Arr>) -> Served<Matrix<N>> {
        let target = target.map(|array| self.vm.heap.array(array));
        let present = target.map_or(&[][..], |array| &array.dimensions);
        let dimensions = match (fill, bounds) {
            (_, []) => present.to_vec(),
            (Fill::Idn, &[side]) => self.dimensions(&[side, side], present)?,
            _ => self.dimensions(bounds, present)?,
        };
        if let Some(array) = target.filter(|_| !self.image.rules().arrays_grow) {
            check_room(array, &dimensions)?;
        }
        let (count, mut matrix) = (
            element_count(&dimensions),
            Matrix::of_numbers(
                dimensions.iter().map(|dimension| dimension.size).collect(),
                Vec::new(),
            ),
        );
        match fill {
            Fill::Nul => matrix.texts = vec![Text::new(); count],
            Fill::Zer | Fill::Con => {
                matrix.numbers = vec![N::from_int((fill == Fill::Con).into()); count]
            }
            Fill::Idn => matrix = Matrix::identity(matrix.side(Extype::IdnNotSquare)?),
        }
        Ok(matrix)
    }
}

fn is_transform(value: &Mat) -> bool {
    match value {
        Mat::Transform(..) => true,
        Mat::Product(sides) => sides.iter().all(is_transform),
        _ => false,
    }
}

/// Nothing can stop a statement half way, so one that would take minutes is not begun.
fn check_steps(times: usize, steps: usize) -> Served {
    if times.saturating_mul(steps) <= limits::MATRIX_STEPS {
        return Ok(());
    }
    Err(Extype::MatOverflow.with(format!(
        "one matrix operation may take {} multiplications",
        limits::MATRIX_STEPS
    )))
}

fn check_room<N: FullNumber>(array: &Array<N>, dimensions: &[Dimension]) -> Served {
    let (needed, room) = (element_count(dimensions), array.capacity());
    if needed <= room {
        Ok(())
    } else {
        Err(Extype::Capacity.with(format!(
            "it needs {needed} elements, and its DIM gave it {room}"
        )))
    }
}
