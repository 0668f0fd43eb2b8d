use super::*;
use crate::shim::{Frame, Rgb};

const SOLID: Stroke = Stroke::thin(Dashes::Solid);

/// Draws on a blank frame of the expected picture's size. The rows are separated by blanks.
#[track_caller]
fn check(expected: &str, draw: impl Fn(&mut Brush)) {
    let rows: Vec<_> = expected.split(' ').collect();
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    // XOR gives the same picture only if no pixel is painted twice.
    for mode in [DrawMode::Overwrite, DrawMode::Xor] {
        let mut frame = Frame::new(width, height, Rgb::BLACK);
        let region = Region::of_size(width, height);
        draw(&mut Brush::new(
            &mut frame,
            region,
            Rgb::WHITE,
            mode,
            &mut Default::default(),
        ));
        let sign = |&rgb: &Rgb| if rgb == Rgb::WHITE { '#' } else { '.' };
        let drawn = frame.pixels().chunks(width as usize);
        let drawn: Vec<String> = drawn.map(|row| row.iter().map(sign).collect()).collect();
        assert_eq!(drawn, rows);
    }
}

fn points<const N: usize>(pairs: [(f64, f64); N]) -> [Point2; N] {
    pairs.map(|(x, y)| Point2::new(x, y).rounded())
}

#[test]
fn a_line_has_both_ends_and_is_the_same_both_ways() {
    let [a, b] = points([(0.0, 0.0), (5.0, 2.0)]);
    for ends in [[a, b], [b, a]] {
        check("##.... ..##.. ....##", |brush| brush.polyline(ends, SOLID));
    }
}

#[test]
fn a_line_to_a_distant_point_keeps_its_direction() {
    check("#.. .#. ..#", |brush| {
        brush.polyline(points([(1e30, 1e30), (0.0, 0.0)]), SOLID)
    });
    check("... ### ...", |brush| {
        brush.polyline(points([(-1e300, 1.0), (f64::INFINITY, 1.0)]), SOLID)
    });
}

#[test]
fn dashes_run_on_through_short_lines() {
    let steps = (0..12).map(|x| Point2::new(x.into(), 0.0));
    check("###...###...", |brush| {
        brush.polyline(steps.clone(), Stroke::thin(Dashes::Dotted))
    });
}

#[test]
fn a_wide_line_is_as_wide_as_asked() {
    let ends = points([(-9.0, 2.0), (9.0, 2.0)]);
    for (width, expected) in [(2, ".. ## ## .. .."), (3, ".. ## ## ## ..")] {
        check(expected, |brush| {
            brush.polyline(ends, Stroke { width, ..SOLID })
        });
    }
}

#[test]
fn a_polygon_and_its_outline_leave_no_gap() {
    let corners = points([(0.0, 0.0), (4.0, 0.0), (0.0, 4.0)]);
    check("##### ####. ###.. ##... #....", |brush| {
        brush.outline(&corners, SOLID);
        brush.fill_polygon(&corners);
    });
}

#[test]
fn small_circles_are_round() {
    let [centre, radii] = points([(2.0, 2.0); 2]);
    let circle = Ellipse { centre, radii };
    check(".###. ##### ##### ##### .###.", |brush| {
        brush.fill_ellipse(circle)
    });
    check(".###. #...# #...# #...# .###.", |brush| {
        brush.outline_ellipse(circle, 1)
    });
}

#[test]
fn a_flood_does_not_cross_a_diagonal() {
    check("#### ###. ##.. #...", |brush| {
        brush.polyline(points([(3.0, 0.0), (0.0, 3.0)]), SOLID);
        brush.flood(Point2::new(0.0, 2.0), |rgb| rgb == Rgb::BLACK);
    });
}
