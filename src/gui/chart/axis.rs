//! An axis: its range, and the round numbers along it.

use std::ops::Range;

use egui::Color32;

use crate::gui::widgets::rounded;

/// Beyond this, the length of an axis could overflow.
const FURTHEST: f64 = 1e300;

#[derive(Clone)]
pub(in crate::gui) struct Axis {
    pub(in crate::gui) title: String,
    /// The values that the axis spans. The range is finite, and never empty.
    pub(super) range: Range<f64>,
    pub(super) ticks: Ticks,
    /// Whether equal lengths stand for equal factors. The range is then above 0.
    is_log: bool,
    /// The colour of the axis's labels, or `None` for the theme's.
    pub(in crate::gui) colour: Option<Color32>,
}

#[derive(Clone)]
pub(in crate::gui) enum Ticks {
    Whole,
    Real,
    Percent,
    /// The name of each step from 0 up.
    Named(Vec<String>),
}

impl Axis {
    /// An axis that is just long enough for these values.
    pub(in crate::gui) fn over(
        title: impl Into<String>,
        ticks: Ticks,
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        let each =
            values.into_iter().filter(|it| !it.is_nan()).map(|it| it.clamp(-FURTHEST, FURTHEST));
        let ends = each.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.unwrap_or_default();
        let is_flat = most - least <= (most.abs() * 1e-12).max(1.0 / FURTHEST);
        let range = least..if is_flat { most + (most.abs() * 0.01).max(1.0) } else { most };
        Self { title: title.into(), range, ticks, is_log: false, colour: None }
    }

    /// Like [`over`](Self::over), but logarithmic on request. Such an axis spans the values above
    /// 0, and has the others at its very start.
    pub(in crate::gui) fn scaled(
        title: impl Into<String>,
        (ticks, is_log): (Ticks, bool),
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        if !is_log {
            return Self::over(title, ticks, values);
        }
        let each = values.into_iter().filter(|&it| it > 0.0);
        let each = each.map(|it| it.clamp(1.0 / FURTHEST, FURTHEST / 10.0));
        let ends = each.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.unwrap_or((1.0, 1.0));
        let range = least..if most / least > 1.0 + 1e-9 { most } else { most * 10.0 };
        Self { title: title.into(), range, ticks, is_log, colour: None }
    }

    /// An axis with one step for each name.
    pub(in crate::gui) fn named(title: impl Into<String>, names: &[String]) -> Self {
        Self::over(title, Ticks::Named(names.to_vec()), [-0.5, names.len() as f64 - 0.5])
    }

    /// Lengthens the axis below and above, by these shares of its length.
    pub(in crate::gui) fn padded(self, below: f64, above: f64) -> Self {
        if self.is_log {
            return Self { range: self.value_at(-below)..self.value_at(1.0 + above), ..self };
        }
        let (length, Range { start, end }) = (self.length(), self.range);
        Self { range: start - below * length..end + above * length, ..self }
    }

    fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(in crate::gui) fn share_of(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        match self.is_log {
            true => (log(value) - log(start)) / (log(end) - log(start)),
            false => (value - start) / self.length(),
        }
    }

    pub(in crate::gui) fn value_at(&self, share: f64) -> f64 {
        let Range { start, end } = self.range;
        match self.is_log {
            true => power(log(start) + share * (log(end) - log(start))),
            false => start + share * self.length(),
        }
    }

    /// Marks at powers of ten, or on a short axis at 1, 2 and 5 times those. There are none if the
    /// axis is shorter still.
    fn log_marks(&self, most: usize) -> Option<Vec<(f64, String)>> {
        let decades = log(self.range.start).floor() as i32..=log(self.range.end).ceil() as i32;
        let least = if matches!(self.ticks, Ticks::Whole) { 1.0 } else { 0.0 };
        let at = |multiples: &[f64]| -> Vec<_> {
            let of_a_decade = |it: i32| multiples.iter().map(move |times| times * power(it.into()));
            let is_within =
                |it: &f64| *it >= least && (-1e-9..=1.0 + 1e-9).contains(&self.share_of(*it));
            decades.clone().flat_map(of_a_decade).filter(is_within).collect()
        };
        let (coarse, fine) = (at(&[1.0]), at(&[1.0, 2.0, 5.0]));
        let values = if fine.len() <= most + 1 || coarse.len() < 2 { fine } else { coarse };
        let every = values.len().div_ceil(most + 1).max(1);
        let marks = values.iter().step_by(every).map(|&value| (value, rounded(value)));
        Some(marks.collect()).filter(|_| values.len() > 1)
    }

    /// About `most` values with their labels, at steps of 1, 2 or 5 times a power of ten.
    pub(super) fn marks(&self, most: usize) -> Vec<(f64, String)> {
        let most = most.clamp(2, 30);
        if let Some(marks) = self.is_log.then(|| self.log_marks(most)).flatten() {
            return marks;
        }
        let (finest, unit) = match &self.ticks {
            Ticks::Named(names) => {
                let all = names.iter().enumerate().map(|(nth, name)| (nth as f64, name.clone()));
                return all.step_by(names.len().div_ceil(most).max(1)).collect();
            }
            Ticks::Whole => (1.0, ""),
            Ticks::Real => (0.0, ""),
            Ticks::Percent => (0.0, "%"),
        };
        // A label has about four digits, so closer marks would read alike.
        let size = self.range.start.abs().max(self.range.end.abs());
        let legible = if (1e3..1e12).contains(&size) { 1.0 } else { size * 1e-3 };
        let at_most = |most: usize| -> Vec<_> {
            let least = (self.length() / most as f64).max(finest).max(legible);
            let power = 10_f64.powf(least.log10().floor());
            let steps = [1.0, 2.0, 5.0, 10.0].map(|times| times * power);
            let step = steps.into_iter().find(|&step| step >= least).unwrap_or(least);
            let values =
                (0..=most).map(|nth| ((self.range.start / step).ceil() + nth as f64) * step);
            let within = values.filter(|&value| value <= self.range.end + step * 1e-9);
            within.map(|value| (value, rounded(value) + unit)).collect()
        };
        // One mark alone gives no scale.
        (most..=5).map(at_most).find(|marks| marks.len() > 1).unwrap_or_else(|| at_most(most))
    }

    /// Every nth of the `marks`, so that `least_share` of the axis lies between two.
    pub(super) fn thinned(
        &self,
        marks: Vec<(f64, String)>,
        least_share: f64,
    ) -> Vec<(f64, String)> {
        let gaps = marks.windows(2).map(|it| self.share_of(it[1].0) - self.share_of(it[0].0));
        let Some(apart) = gaps.reduce(f64::min) else { return marks };
        marks.into_iter().step_by((least_share / apart).ceil().max(1.0) as usize).collect()
    }
}

/// The power of ten that a value is, which is far below any axis for 0 or less.
fn log(value: f64) -> f64 {
    value.clamp(1.0 / FURTHEST, FURTHEST).log10()
}

fn power(exponent: f64) -> f64 {
    10_f64.powf(exponent.clamp(-305.0, 305.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_round_and_any_values_give_an_axis() {
        let labels = |ticks, values: &[f64]| {
            let axis = Axis::over("", ticks, values.iter().copied());
            assert!(axis.length().is_normal() && axis.length() > 0.0, "{values:?}");
            axis.marks(5).into_iter().map(|mark| mark.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(Ticks::Whole, &[0.0, 14_000.0]), "0 5,000 10,000");
        assert_eq!(labels(Ticks::Real, &[-0.1, 0.3]), "-0.1 0 0.1 0.2 0.3");
        assert_eq!(labels(Ticks::Percent, &[55.0, 65.0]), "56% 58% 60% 62% 64%");
        assert_eq!([labels(Ticks::Whole, &[]), labels(Ticks::Whole, &[4.0])], ["0 1", "4 5"]);
        let narrow = Axis::over("", Ticks::Whole, [8_100.0, 14_900.0]).marks(2);
        assert_eq!(narrow.iter().map(|it| it.0).collect::<Vec<_>>(), [10e3, 12e3, 14e3]);
        for values in [[f64::MIN, f64::MAX], [f64::NAN, f64::INFINITY], [0.0, 5e-324], [1e30, 1e30]]
        {
            assert!(!labels(Ticks::Real, &values).is_empty(), "{values:?}");
        }
    }

    #[test]
    fn a_log_axis_has_equal_room_for_equal_factors_and_passes_over_zero() {
        let axis = |values: &[f64]| Axis::scaled("", (Ticks::Real, true), values.iter().copied());
        let labels = |values: &[f64]| {
            axis(values).marks(5).into_iter().map(|mark| mark.1).collect::<Vec<_>>().join(" ")
        };
        let wide = axis(&[-3.0, 0.0, 1.0, 10_000.0]);
        assert_eq!((wide.share_of(100.0), wide.value_at(0.25)), (0.5, 10.0));
        assert!(wide.share_of(0.0) < 0.0);
        assert_eq!(labels(&[1.0, 10_000.0]), "1 10 100 1,000 10,000");
        assert_eq!(labels(&[0.15, 6.0]), "0.2 0.5 1 2 5");
        assert_eq!(labels(&[300.0, 390.0]), "300 320 340 360 380");
        assert_eq!([labels(&[]), labels(&[0.0])], ["1 2 5 10"; 2]);
        for values in [[5e-324, f64::MAX], [f64::NAN, f64::INFINITY], [1e30, 1e30]] {
            assert!(!labels(&values).is_empty(), "{values:?}");
        }
    }

    #[test]
    fn marks_whose_labels_would_touch_are_thinned() {
        let axis = Axis::over("", Ticks::Whole, [8_100.0, 14_900.0]);
        let kept = |least_share| -> Vec<_> {
            axis.thinned(axis.marks(2), least_share).into_iter().map(|mark| mark.0).collect()
        };
        assert_eq!(kept(0.2), [10e3, 12e3, 14e3]);
        assert_eq!(kept(0.4), [10e3, 14e3]);
        assert_eq!(kept(0.9), [10e3]);
    }
}
