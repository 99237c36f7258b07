//! A round table or a stack of floors to write names in, as SVG.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::naming::Naming;
use super::setting::Setting;

/// It fills a square with this side, from the origin. `None` for a layout that needs no drawing.
pub(super) fn drawing(naming: &Naming, side: usize) -> Option<String> {
    let (size, side) = (naming.puzzle.size(), side as f64);
    let number = |at: usize, x: f64, y: f64| {
        format!("<text class=\"name\" x=\"{x:.0}\" y=\"{:.0}\">{}</text>", y + 4.0, at + 1)
    };
    let circle =
        |x: f64, y: f64, radius: f64| format!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius:.0}\"/>");
    match naming.setting {
        Setting::Circle => {
            let (centre, radius) = (side / 2.0, side / 2.0 * (2.0 / size as f64).min(0.27));
            let seat = |at: usize| {
                let turn = TAU * at as f64 / size as f64;
                let (x, y) = if naming.is_mirrored { -turn } else { turn }.sin_cos();
                let [seat, label] = [radius, 2.0 * radius + 14.0].map(|inset| centre - inset);
                circle(centre + x * seat, centre - y * seat, radius)
                    + &number(at, centre + x * label, centre - y * label)
            };
            Some(circle(centre, centre, centre - 2.0 * radius - 3.0) + &(0..size).map(seat).join("\n"))
        }
        Setting::Floors => {
            let height = side / size as f64;
            let floor = |at: usize| {
                let top = height * if naming.is_mirrored { at } else { size - 1 - at } as f64;
                format!("<rect x=\"20\" y=\"{top:.1}\" width=\"{}\" height=\"{height:.1}\"/>", side - 20.0)
                    + &number(at, 8.0, top + height / 2.0)
            };
            Some((0..size).map(floor).join("\n"))
        }
        _ => None,
    }
}
