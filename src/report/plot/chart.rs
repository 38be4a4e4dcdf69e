//! Draws panels of bars or curves as SVG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::Axis;
use crate::cost::{Step, StepKind};
use crate::error::{Error, Result};
use crate::report::view::shares::Repeated;
use crate::words::one_line;

/// Told apart with the common kinds of colour blindness too.
pub const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(120, 94, 240),
    RGBColor(140, 86, 75),
    RGBColor(60, 60, 60),
];
const BUDGET_COLOUR: RGBColor = RGBColor(200, 30, 30);
const FONT: &str = "sans-serif";

const WIDTH: u32 = 860;
const MARGIN: i32 = 24;
const PANEL_HEIGHT: u32 = 400;
const LINE_HEIGHT: u32 = 20;
const SUBTITLE_COLUMNS: usize = 110;
/// With more points or bars than this, markers and gaps would run together.
const MOST_SEPARATE_MARKS: usize = 130;

pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub x: Axis,
    pub y: Axis,
    pub marks: Marks,
    /// A stretch of the x axis to pick out.
    pub shaded: Option<Range<f64>>,
}

pub enum Marks {
    Bars(Vec<(Range<f64>, f64)>),
    /// From the bottom row up: where each one's bar lies, and its colour.
    Rows(Vec<(Range<f64>, usize)>),
    Curves {
        curves: Vec<Curve>,
        budgets: Vec<(String, f64)>,
    },
}

pub struct Curve {
    pub name: String,
    pub colour: usize,
    pub is_dashed: bool,
    pub points: Vec<(f64, f64)>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

impl Chart {
    pub fn to_svg(&self) -> Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| Error::file("--plot", error))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let subtitle = one_line(&self.subtitle).replace("  ", ", ");
        let subtitle = textwrap::wrap(&subtitle, SUBTITLE_COLUMNS);
        let heading_height = (2 + subtitle.len() as u32) * LINE_HEIGHT;
        let height = heading_height + self.panels.iter().map(Panel::height).sum::<u32>();
        let page = SVGBackend::with_string(svg, (WIDTH, height)).into_drawing_area();
        page.fill(&WHITE)?;
        page.draw_text(&one_line(&self.title), &(FONT, 22).into(), (MARGIN, 14))?;
        for (line, text) in (2..).zip(&subtitle) {
            page.draw_text(text, &(FONT, 15).into_font().color(&BLACK.mix(0.65)), (MARGIN, line * LINE_HEIGHT as i32))?;
        }
        let mut rest = page.split_vertically(heading_height).1;
        for panel in &self.panels {
            let (area, below) = rest.split_vertically(panel.height());
            panel.draw(&area)?;
            rest = below;
        }
        page.present()
    }
}

impl Panel {
    pub fn of_bars(x: Axis, y_label: &str, bars: Vec<(Range<f64>, f64)>) -> Self {
        let tallest = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
        Self { x, y: Axis::counting(y_label, 0.0..tallest * 1.08), marks: Marks::Bars(bars), shaded: None }
    }

    /// A row for each step that takes time, coloured by its kind.
    pub fn timeline(steps: &[Step]) -> Option<Self> {
        let (mut names, mut rows, mut now) = (Vec::new(), Vec::new(), 0.0);
        for step in steps.iter().filter(|step| step.cycles > 0) {
            names.insert(0, step.kind.map_or(step.name.into(), |kind| format!("{}: {}", step.name, kind.name())));
            rows.insert(
                0,
                (
                    now..now + step.cycles as f64,
                    StepKind::Compute as usize - step.kind.unwrap_or(StepKind::Compute) as usize,
                ),
            );
            now += step.cycles as f64;
        }
        let axes = || (Axis::counting("tile cycles", 0.0..now), Axis::naming_every_row(names));
        (!rows.is_empty()).then(axes).map(|(x, y)| Self { x, y, marks: Marks::Rows(rows), shaded: None })
    }

    /// The largest parts of a total, each coloured by its place among the `kinds`.
    pub fn of_shares(mut parts: Vec<Repeated<'_>>, kinds: &[&str]) -> Self {
        const MOST_ROWS: usize = 60;
        let total = parts.iter().map(|part| part.cycles as f64).sum::<f64>().max(1.0);
        parts.sort_by_key(|part| part.cycles);
        let row = |part: &Repeated<'_>| {
            let colour = kinds.iter().position(|&kind| kind == part.kind).unwrap_or(0);
            (part.name.into(), 100.0 * part.cycles as f64 / total, colour)
        };
        Self::of_rows("share of the cycles (%)", parts.iter().rev().take(MOST_ROWS).map(row).collect())
    }

    /// Each row's name, length and colour, from the top.
    pub fn of_rows(x_label: &str, rows: Vec<(String, f64, usize)>) -> Self {
        const LONGEST_NAME: usize = 26;
        let x = Axis::linear(x_label, 0.0..1.05 * rows.iter().map(|&(_, length, _)| length).fold(1.0, f64::max));
        let names = rows.iter().rev().map(|(name, ..)| one_line(name).chars().take(LONGEST_NAME).collect());
        let marks = Marks::Rows(rows.iter().rev().map(|&(_, length, colour)| (0.0..length, colour)).collect());
        Self { x, y: Axis::naming_every_row(names.collect()), marks, shaded: None }
    }

    pub fn showing_thin_tails(mut self) -> Self {
        if let Marks::Bars(bars) = &self.marks {
            self.y = self.y.for_thin_tails(bars.iter().map(|bar| bar.1));
        }
        self
    }

    /// The legend lies under the panel in two columns, where it hides no curve.
    fn height(&self) -> u32 {
        let entries =
            if let Marks::Curves { curves, budgets } = &self.marks { curves.len() + budgets.len() } else { 0 };
        self.plot_height() + entries.div_ceil(2) as u32 * LINE_HEIGHT
    }

    fn plot_height(&self) -> u32 {
        if let Marks::Rows(rows) = &self.marks { (rows.len() as u32 + 4) * (LINE_HEIGHT + 2) } else { PANEL_HEIGHT }
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let (area, legend) = area.split_vertically(self.plot_height());
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .margin_right(40)
            .x_label_area_size(48)
            .y_label_area_size(if matches!(self.marks, Marks::Rows(_)) { 220 } else { 76 })
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(&self.x.label).y_desc(&self.y.label).label_style((FONT, 15)).axis_desc_style((FONT, 17));
        mesh.bold_line_style(BLACK.mix(0.1)).light_line_style(TRANSPARENT).draw()?;
        if let Some(span) = &self.shaded {
            let heights = self.y.range();
            chart.draw_series([Rectangle::new(
                [(span.start, heights.start), (span.end, heights.end)],
                COLOURS[2].mix(0.15).filled(),
            )])?;
        }
        match &self.marks {
            Marks::Bars(bars) => {
                let gap = u32::from(bars.len() <= MOST_SEPARATE_MARKS);
                chart.draw_series(bars.iter().map(|(span, height)| {
                    let mut bar = Rectangle::new([(span.start, 0.0), (span.end, *height)], COLOURS[0].filled());
                    bar.set_margin(0, 0, gap, 0);
                    bar
                }))?;
            }
            Marks::Rows(rows) => {
                chart.draw_series((0..).map(f64::from).zip(rows).map(|(row, (span, colour))| {
                    Rectangle::new([(span.start, row - 0.35), (span.end, row + 0.35)], COLOURS[*colour].filled())
                }))?;
            }
            Marks::Curves { curves, budgets } => {
                let across = self.x.range();
                let curves = curves.iter().map(|curve| {
                    (&curve.name, COLOURS[curve.colour % COLOURS.len()], curve.is_dashed, curve.points.clone(), true)
                });
                let budgets = budgets.iter().map(|(name, limit)| {
                    (name, BUDGET_COLOUR, false, vec![(across.start, *limit), (across.end, *limit)], false)
                });
                for (entry, (name, colour, is_dashed, points, has_markers)) in (0..).zip(curves.chain(budgets)) {
                    if has_markers && points.len() <= MOST_SEPARATE_MARKS / 2 {
                        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
                    }
                    let (x, y) = (88 + entry % 2 * (WIDTH as i32 / 2 - 60), entry / 2 * LINE_HEIGHT as i32);
                    let (sample, style) = (vec![(x, y + 5), (x + 28, y + 5)], colour.stroke_width(2));
                    if is_dashed {
                        chart.draw_series(DashedLineSeries::new(points, 7, 4, style))?;
                        legend.draw(&DashedPathElement::new(sample, 7, 4, style))?;
                    } else {
                        chart.draw_series(LineSeries::new(points, style))?;
                        legend.draw(&PathElement::new(sample, style))?;
                    }
                    legend.draw_text(one_line(name).trim_end(), &(FONT, 15).into(), (x + 36, y))?;
                }
            }
        }
        Ok(())
    }
}
