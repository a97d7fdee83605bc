//! Charts on a logarithmic scale, as SVG that takes its colours from the page.

use maud::{Markup, PreEscaped, html};

use crate::core::{escaped, shortened};

/// The colours and the rules for every drawing, in light and in dark.
pub const DRAWING_STYLE: &str = include_str!("drawing.css");

/// Narrow, so that the text is still legible on a phone.
const WIDTH: f64 = 440.0;
const BAR_ROW: f64 = 22.0;
/// About the width of a letter, and the most letters in the name of a bar and of a line.
const LETTER: f64 = 7.0;
const LONGEST_NAME: usize = 24;
const LONGEST_KEY: usize = 13;

#[derive(Clone, Debug)]
pub enum Chart {
    Bars { title: String, bars: Vec<Bar> },
    Lines { title: String, lines: Vec<Curve> },
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub name: String,
    pub size: f64,
    /// That size, as it is written beside the bar.
    pub words: String,
}

#[derive(Clone, Debug)]
pub struct Curve {
    pub name: String,
    /// Each depth, and the size there.
    pub points: Vec<(u64, f64)>,
}

/// Whole decades, from 1 up to the largest size.
struct LogAxis(u32);

impl LogAxis {
    fn over(sizes: impl Iterator<Item = f64>) -> Self {
        Self((sizes.fold(10.0, f64::max).log10().ceil() as u32).min(30))
    }

    /// From 0 to 1.
    fn place(&self, size: f64) -> f64 {
        (size.max(1.0).log10() / f64::from(self.0)).min(1.0)
    }

    /// At most seven gridlines: each one's place, and its label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let label = |decade: u32| match ["", "k", "M", "G", "T", "P", "E"].get(decade as usize / 3)
        {
            Some(prefix) => format!("{}{prefix}", 10_u32.pow(decade % 3)),
            None => format!("1e{decade}"),
        };
        (0..=self.0)
            .step_by(self.0.div_ceil(6) as usize)
            .map(move |decade| (f64::from(decade) / f64::from(self.0), label(decade)))
    }
}

fn label(name: &str, letters: usize) -> String {
    shortened(&escaped(name), letters)
}

fn px(length: f64) -> String {
    format!("{length:.1}")
}

impl Chart {
    pub fn title(&self) -> &str {
        match self {
            Self::Bars { title, .. } | Self::Lines { title, .. } => title,
        }
    }

    /// For a page that has the style.
    pub fn svg(&self) -> Markup {
        self.frame(html! {})
    }

    /// A file that stands alone.
    pub fn file(&self) -> String {
        self.frame(html! { style { (PreEscaped(DRAWING_STYLE)) } }).into_string() + "\n"
    }

    fn frame(&self, style: Markup) -> Markup {
        let (height, plot) = match self {
            Self::Bars { bars: rows, .. } => bars(rows),
            Self::Lines { lines: curves, .. } => lines(curves),
        };
        let title = escaped(self.title());
        html! {
            svg.chart xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } width=(WIDTH * 1.25) role="img" aria-label=(title) {
                (style)
                rect.paper width="100%" height="100%" {}
                text.title x="6" y="16" { (title) " (log scale)" }
                (plot)
            }
        }
    }
}

fn bars(bars: &[Bar]) -> (f64, Markup) {
    let longest = bars.iter().map(|bar| label(&bar.name, LONGEST_NAME).chars().count()).max();
    let left = (longest.unwrap_or(0) as f64 * LETTER + 8.0).max(104.0);
    let (span, top) = (332.0 - left, 28.0);
    let axis = LogAxis::over(bars.iter().map(|bar| bar.size));
    let bottom = top + BAR_ROW * bars.len() as f64;
    let plot = html! {
        @for (place, tick) in axis.ticks() {
            @let x = px(left + span * place);
            line.grid x1=(x) x2=(x) y1=(top) y2=(bottom) {}
            text.muted x=(x) y=(bottom + 14.0) text-anchor="middle" { (tick) }
        }
        @for (row, Bar { name, size, words }) in bars.iter().enumerate() {
            @let (y, length) = (top + BAR_ROW * row as f64, span * axis.place(*size));
            text x=(left - 6.0) y=(y + 15.0) text-anchor="end" { (label(name, LONGEST_NAME)) }
            rect.bar x=(left) y=(y + 4.0) width=(px(length)) height="14" rx="2" {}
            text x=(px(left + length + 5.0)) y=(y + 15.0) { (words) }
        }
    };
    (bottom + 22.0, plot)
}

fn lines(lines: &[Curve]) -> (f64, Markup) {
    let (left, right, top, bottom) = (44.0, WIDTH - 14.0, 52.0, 232.0);
    let points = || lines.iter().flat_map(|line| &line.points);
    let axis = LogAxis::over(points().map(|&(_, size)| size));
    let depths = || points().map(|&(depth, _)| depth);
    let (shallowest, deepest) = (depths().min().unwrap_or(0), depths().max().unwrap_or(0));
    let x = |depth: u64| {
        px(left
            + (right - left) * (depth - shallowest) as f64 / (deepest - shallowest).max(1) as f64)
    };
    let y = |place: f64| bottom - (bottom - top) * place;
    let plot = html! {
        @for (place, tick) in axis.ticks() {
            line.grid x1=(left) x2=(right) y1=(px(y(place))) y2=(px(y(place))) {}
            text.muted x=(left - 6.0) y=(px(y(place) + 4.0)) text-anchor="end" { (tick) }
        }
        @for depth in (shallowest..=deepest).step_by(((deepest - shallowest) / 13 + 1) as usize) {
            text.muted x=(x(depth)) y=(bottom + 16.0) text-anchor="middle" { (depth) }
        }
        text.muted x=((left + right) / 2.0) y=(bottom + 32.0) text-anchor="middle" { "depth" }
        @for (index, Curve { name, points }) in lines.iter().enumerate() {
            @let key = 8.0 + 104.0 * index as f64;
            g class={ "series series-" (index % 4) } {
                line x1=(key) x2=(key + 20.0) y1="33" y2="33" {}
                text x=(key + 24.0) y="37" { (label(name, LONGEST_KEY)) }
                polyline points={ @for &(depth, size) in points { (x(depth)) "," (px(y(axis.place(size)))) " " } } {}
                @for &(depth, size) in points {
                    circle cx=(x(depth)) cy=(px(y(axis.place(size)))) r="2.5" {}
                }
            }
        }
    };
    (bottom + 40.0, plot)
}
