//! Arrays and source, laid out as text.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use crate::listing::{Diagnostic, Place};
use crate::machine::Machine;

const MOST_ROWS: usize = 50;
const MOST_COLUMNS: usize = 20;

/// The last subscript runs across. The others run down, as does that of a vector.
pub fn table(
    machine: &dyn Machine,
    name: &str,
    bounds: &[RangeInclusive<i64>],
) -> Result<String, Diagnostic> {
    let (down, across) = match bounds {
        [] => return Ok(format!("{name} has no elements yet\n")),
        [_] => (bounds, None),
        [down @ .., across] => (down, Some(across.clone())),
    };
    let columns: Vec<i64> = across
        .iter()
        .cloned()
        .flatten()
        .take(MOST_COLUMNS)
        .collect();
    let mut rows = Vec::new();
    if across.is_some() {
        rows.push(
            std::iter::once(String::new())
                .chain(columns.iter().map(i64::to_string))
                .collect(),
        );
    }
    for subscripts in first_rows(down) {
        let element = |last: String| {
            let value = machine
                .evaluate(&format!("{name}({subscripts}{last})"))?
                .text;
            Ok::<_, Diagnostic>(if name.ends_with('$') {
                format!("\"{value}\"")
            } else {
                value
            })
        };
        let mut row = vec![format!("{subscripts}:")];
        match across {
            None => row.push(element(String::new())?),
            Some(_) => {
                for column in &columns {
                    row.push(element(format!(",{column}"))?);
                }
            }
        }
        rows.push(row);
    }
    let size = |range: &RangeInclusive<i64>| (range.end() - range.start() + 1).max(0) as usize;
    let is_cut = down.iter().map(size).fold(1, usize::saturating_mul) > MOST_ROWS
        || across.iter().any(|it| size(it) > MOST_COLUMNS);
    let bounds: Vec<_> = bounds
        .iter()
        .map(|it| format!("{} TO {}", it.start(), it.end()))
        .collect();
    let cut = if is_cut {
        ", of which these come first:"
    } else {
        ""
    };
    Ok(format!(
        "{name}({}){cut}\n{}",
        bounds.join(", "),
        aligned(&rows)
    ))
}

/// Each as it is written between the brackets.
fn first_rows(bounds: &[RangeInclusive<i64>]) -> Vec<String> {
    bounds.iter().fold(vec![String::new()], |heads, range| {
        let longer = heads.iter().flat_map(|head| {
            let comma = if head.is_empty() { "" } else { "," };
            range
                .clone()
                .map(move |subscript| format!("{head}{comma}{subscript}"))
        });
        longer.take(MOST_ROWS).collect()
    })
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate();
        let cells = cells.map(|(column, cell)| " ".repeat(2 + width(column) - cell.width()) + cell);
        cells.collect::<String>() + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn source_around(place: &Place, distance: usize) -> String {
    let line = |(number, text): (usize, &str)| {
        let mark = if number == place.line { '>' } else { ' ' };
        format!("{mark}{number:>4} | {text}").trim_end().to_owned() + "\n"
    };
    place.lines_around(distance).map(line).collect()
}
