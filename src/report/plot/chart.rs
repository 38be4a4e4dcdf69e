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

/// More could not be told apart as lines.
pub const MOST_CURVE_COLOURS: usize = 8;
/// The first eight are told apart with the common kinds of colour blindness too.
pub const COLOURS: [RGBColor; 14] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(120, 94, 240),
    RGBColor(140, 86, 75),
    RGBColor(60, 60, 60),
    RGBColor(240, 228, 66),
    RGBColor(170, 170, 170),
    RGBColor(0, 70, 60),
    RGBColor(255, 190, 160),
    RGBColor(20, 30, 120),
    RGBColor(150, 200, 100),
];
const BUDGET_COLOUR: RGBColor = RGBColor(200, 30, 30);
const FONT: &str = "sans-serif";

const WIDTH: u32 = 860;
const MARGIN: i32 = 24;
const LEGEND_MARGIN: i32 = 88;
/// How far an axis goes past the longest bar.
const ROOM: f64 = 1.05;
/// In a legend of colours.
const SWATCHES_IN_A_LINE: usize = 4;
const PANEL_HEIGHT: u32 = 400;
/// About the mean, in the labels' font.
const CHARACTER_WIDTH: u32 = 7;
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
    /// A stretch of the x axis to pick out, with what it is.
    pub shaded: Option<(String, Range<f64>)>,
}

pub enum Marks {
    Bars(Vec<(Range<f64>, f64)>),
    Rows {
        /// From the top down, each with its pieces.
        rows: Vec<Vec<Piece>>,
        /// What each colour stands for.
        legend: Vec<(String, usize)>,
        limit: Option<(String, f64)>,
    },
    Curves {
        curves: Vec<Curve>,
        budgets: Vec<(String, f64)>,
        /// The points of the curves at which the work does not fit.
        misfits: Vec<(f64, f64)>,
        /// Over categories, which have no order to draw a line along.
        as_bars: bool,
    },
}

pub struct Piece {
    pub span: Range<f64>,
    pub colour: usize,
}

pub struct Curve {
    pub name: String,
    pub colour: usize,
    pub is_dashed: bool,
    pub points: Vec<(f64, f64)>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plotting<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Axis, Axis>>;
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

/// Only a name that would leave no room for its bar loses its end.
fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 60;
    let name = one_line(name);
    if name.chars().count() <= LONGEST_NAME {
        name
    } else {
        name.chars().take(LONGEST_NAME - 1).chain(['…']).collect()
    }
}

/// A stretch of an axis, with the kind of what fills it.
type Span<'a> = (Range<f64>, &'a str);

impl Panel {
    pub fn of_bars(x: Axis, y_label: &str, bars: Vec<(Range<f64>, f64)>) -> Self {
        let tallest = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
        Self { x, y: Axis::counting(y_label, 0.0..tallest * 1.08), marks: Marks::Bars(bars), shaded: None }
    }

    /// Each row has its name, and pieces that each have a kind. A kind has the colour of its place in `known_kinds`, and
    /// any other kind takes the next colour.
    fn of_pieces(
        x: Axis,
        rows: Vec<(String, Vec<Span<'_>>)>,
        known_kinds: &[&str],
        limit: Option<(String, f64)>,
    ) -> Self {
        let mut legend: Vec<(String, usize)> = Vec::new();
        let mut piece = |(span, kind): Span<'_>| {
            let entry = legend.iter().position(|(known, _)| known == kind).unwrap_or(legend.len());
            if entry == legend.len() {
                legend.push((kind.into(), known_kinds.iter().position(|&known| known == kind).unwrap_or(entry)));
            }
            Piece { span, colour: legend[entry].1 }
        };
        let names = rows.iter().rev().map(|(name, _)| shortened(name)).collect();
        let rows = rows.into_iter().map(|(_, pieces)| pieces.into_iter().map(&mut piece).collect()).collect();
        // One colour needs no legend, and too many could not be told apart.
        let mut marks = Marks::Rows { rows, legend, limit };
        if let Marks::Rows { rows, legend, .. } = &mut marks
            && known_kinds.is_empty()
            && !(2..=COLOURS.len()).contains(&legend.len())
        {
            legend.clear();
            rows.iter_mut().flatten().for_each(|piece| piece.colour = 0);
        }
        Self { x, y: Axis::naming_every_row(names), marks, shaded: None }
    }

    /// A row for each step that takes time, coloured by its kind.
    pub fn timeline(steps: &[Step]) -> Option<Self> {
        let mut rows = Vec::new();
        let mut now = 0.0;
        for step in steps.iter().filter(|step| step.cycles > 0) {
            let name = step.kind.map_or(step.name.into(), |kind| format!("{}: {}", step.name, kind.name()));
            rows.push((name, vec![(now..now + step.cycles as f64, step.kind.map_or("", StepKind::name))]));
            now += step.cycles as f64;
        }
        (!rows.is_empty()).then(|| Self::of_pieces(Axis::counting("tile cycles", 0.0..now), rows, &[], None))
    }

    /// The `most` largest parts of a total, coloured by their kinds.
    pub fn of_shares(mut parts: Vec<Repeated<'_>>, most: usize) -> Self {
        let total = parts.iter().map(|part| part.cycles as f64).sum::<f64>().max(1.0);
        parts.sort_by_key(|part| std::cmp::Reverse(part.cycles));
        let rows =
            parts.iter().take(most).map(|part| (part.name.into(), 100.0 * part.cycles as f64 / total, part.kind));
        Self::of_percentages("share of the cycles", rows.collect())
    }

    /// Each row's name, percentage and kind, from the top.
    pub fn of_percentages(x_label: &str, rows: Vec<(String, f64, &str)>) -> Self {
        let x = Axis::linear(x_label, 0.0..ROOM * rows.iter().map(|&(_, length, _)| length).fold(1.0, f64::max))
            .in_unit("%");
        Self::of_pieces(
            x,
            rows.into_iter().map(|(name, length, kind)| (name, vec![(0.0..length, kind)])).collect(),
            &[],
            None,
        )
    }

    /// Each row has its name and the bytes of each of the `parts`, which are laid end to end against a named limit.
    pub fn of_stacks(x_label: &str, parts: &[&str], rows: Vec<(String, Vec<f64>)>, (name, limit): (&str, f64)) -> Self {
        let longest = rows.iter().map(|(_, lengths)| lengths.iter().sum()).fold(limit, f64::max);
        let stacked = |(name, lengths): (String, Vec<f64>)| {
            let spans = lengths.into_iter().scan(0.0, |end, length| Some(std::mem::replace(end, *end + length)..*end));
            (name, spans.zip(parts.iter().copied()).filter(|(span, _)| !span.is_empty()).collect())
        };
        Self::of_pieces(
            Axis::linear(x_label, 0.0..ROOM * longest).in_unit("B"),
            rows.into_iter().map(stacked).collect(),
            parts,
            Some((name.into(), limit)),
        )
    }

    pub fn showing_thin_tails(mut self) -> Self {
        if let Marks::Bars(bars) = &self.marks {
            self.y = self.y.for_thin_tails(bars.iter().map(|bar| bar.1));
        }
        self
    }

    /// The legend lies under the panel in two columns, where it hides no curve.
    fn height(&self) -> u32 {
        let lines = match &self.marks {
            Marks::Bars(_) => usize::from(self.shaded.is_some()),
            Marks::Rows { legend, limit, .. } => {
                (legend.len() + usize::from(limit.is_some())).div_ceil(SWATCHES_IN_A_LINE)
            }
            Marks::Curves { curves, budgets, misfits, .. } => {
                (curves.len() + budgets.len() + misfits.len().min(1)).div_ceil(legend_columns(curves))
            }
        };
        self.plot_height() + lines as u32 * LINE_HEIGHT
    }

    fn plot_height(&self) -> u32 {
        if let Marks::Rows { rows, .. } = &self.marks {
            (rows.len() as u32 + 4) * (LINE_HEIGHT + 2)
        } else {
            PANEL_HEIGHT
        }
    }

    fn draw(&self, area: &Area<'_>) -> Drawn {
        let (area, legend) = area.split_vertically(self.plot_height());
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .margin_right(40)
            .x_label_area_size(48)
            .y_label_area_size(
                CHARACTER_WIDTH * self.y.longest_name() as u32 + if self.y.label.is_empty() { 16 } else { 48 },
            )
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(&self.x.label).y_desc(&self.y.label).label_style((FONT, 15)).axis_desc_style((FONT, 17));
        mesh.bold_line_style(BLACK.mix(0.1)).light_line_style(TRANSPARENT).draw()?;
        if let Some((name, span)) = &self.shaded {
            let heights = self.y.range();
            let shade = COLOURS[2].mix(0.15).filled();
            chart.draw_series([Rectangle::new([(span.start, heights.start), (span.end, heights.end)], shade)])?;
            draw_swatch(&legend, (LEGEND_MARGIN, 0), shade, name)?;
        }
        match &self.marks {
            Marks::Bars(bars) => {
                let gap = u32::from(bars.len() <= MOST_SEPARATE_MARKS);
                chart.draw_series(bars.iter().map(|(span, height)| {
                    let mut bar = Rectangle::new([(span.start, 0.0), (span.end, *height)], COLOURS[0].filled());
                    bar.set_margin(0, 0, gap, 0);
                    bar
                }))?;
                Ok(())
            }
            Marks::Rows { rows, legend: kinds, limit } => {
                self.draw_rows(&mut chart, &legend, rows, kinds, limit.as_ref())
            }
            Marks::Curves { curves, budgets, misfits, as_bars } => {
                self.draw_curves(&mut chart, &legend, curves, budgets, *as_bars)?;
                draw_misfits(
                    &mut chart,
                    &legend,
                    legend_place(curves.len() + budgets.len(), legend_columns(curves)),
                    misfits,
                )
            }
        }
    }

    fn draw_rows(
        &self,
        chart: &mut Plotting<'_, '_>,
        legend: &Area<'_>,
        rows: &[Vec<Piece>],
        kinds: &[(String, usize)],
        limit: Option<&(String, f64)>,
    ) -> Drawn {
        for (row, pieces) in (0..).map(f64::from).zip(rows.iter().rev()) {
            chart.draw_series(pieces.iter().map(|Piece { span, colour }| {
                Rectangle::new([(span.start, row - 0.35), (span.end, row + 0.35)], COLOURS[*colour].filled())
            }))?;
        }
        for (entry, (kind, colour)) in kinds.iter().enumerate() {
            draw_swatch(legend, legend_place(entry, SWATCHES_IN_A_LINE), COLOURS[*colour].filled(), kind)?;
        }
        if let Some((name, limit)) = limit {
            let heights = self.y.range();
            let style = BUDGET_COLOUR.stroke_width(2);
            chart.draw_series(LineSeries::new([(*limit, heights.start), (*limit, heights.end)], style))?;
            let (x, y) = legend_place(kinds.len(), SWATCHES_IN_A_LINE);
            legend.draw(&PathElement::new([(x + 6, y), (x + 6, y + 12)], style))?;
            legend.draw_text(name, &(FONT, 15).into(), (x + 18, y))?;
        }
        Ok(())
    }

    fn draw_curves(
        &self,
        chart: &mut Plotting<'_, '_>,
        legend: &Area<'_>,
        curves: &[Curve],
        budgets: &[(String, f64)],
        as_bars: bool,
    ) -> Drawn {
        let place = |entry| legend_place(entry, legend_columns(curves));
        for (entry, curve) in curves.iter().enumerate() {
            if as_bars {
                // A category's bars share most of its width.
                let width = 0.8 / curves.len() as f64;
                let start = entry as f64 * width - 0.4;
                let colour = COLOURS[curve.colour].mix(if curve.is_dashed { 0.45 } else { 1.0 }).filled();
                let bar = |&(x, height): &(f64, f64)| {
                    Rectangle::new([(x + start, self.y.range().start), (x + start + width, height)], colour)
                };
                chart.draw_series(curve.points.iter().map(bar))?;
                draw_swatch(legend, place(entry), colour, &curve.name)?;
                continue;
            } else if curve.points.len() <= MOST_SEPARATE_MARKS / 2 {
                chart.draw_series(
                    curve.points.iter().map(|&point| Circle::new(point, 3, COLOURS[curve.colour].filled())),
                )?;
            }
            draw_line(chart, legend, place(entry), curve, COLOURS[curve.colour])?;
        }
        for (entry, (name, limit)) in (curves.len()..).zip(budgets) {
            let points = vec![(self.x.range().start, *limit), (self.x.range().end, *limit)];
            draw_line(
                chart,
                legend,
                place(entry),
                &Curve { name: name.clone(), colour: 0, is_dashed: false, points },
                BUDGET_COLOUR,
            )?;
        }
        Ok(())
    }
}

fn draw_misfits(chart: &mut Plotting<'_, '_>, legend: &Area<'_>, (x, y): (i32, i32), misfits: &[(f64, f64)]) -> Drawn {
    if misfits.is_empty() {
        return Ok(());
    }
    let style = BUDGET_COLOUR.stroke_width(2);
    chart.draw_series(misfits.iter().map(|&point| Cross::new(point, 5, style)))?;
    legend.draw(&Cross::new((x + 14, y + 5), 5, style))?;
    legend.draw_text("does not fit", &(FONT, 15).into(), (x + 36, y))
}

fn legend_columns(curves: &[Curve]) -> usize {
    const LONGEST_IN_TWO_COLUMNS: usize = 46;
    if curves.iter().all(|curve| curve.name.len() <= LONGEST_IN_TWO_COLUMNS) { 2 } else { 1 }
}

fn legend_place(entry: usize, columns: usize) -> (i32, i32) {
    let column_width = (WIDTH as i32 - LEGEND_MARGIN - MARGIN) / columns as i32;
    (LEGEND_MARGIN + column_width * (entry % columns) as i32, (entry / columns) as i32 * LINE_HEIGHT as i32)
}

fn draw_swatch(legend: &Area<'_>, (x, y): (i32, i32), style: ShapeStyle, name: &str) -> Drawn {
    legend.draw(&Rectangle::new([(x, y), (x + 12, y + 12)], style))?;
    legend.draw_text(&one_line(name), &(FONT, 15).into(), (x + 18, y))
}

/// With its entry in the legend.
fn draw_line(
    chart: &mut Plotting<'_, '_>,
    legend: &Area<'_>,
    (x, y): (i32, i32),
    curve: &Curve,
    colour: RGBColor,
) -> Drawn {
    let sample = vec![(x, y + 5), (x + 28, y + 5)];
    let style = colour.stroke_width(2);
    if curve.is_dashed {
        chart.draw_series(DashedLineSeries::new(curve.points.clone(), 7, 4, style))?;
        legend.draw(&DashedPathElement::new(sample, 7, 4, style))?;
    } else {
        chart.draw_series(LineSeries::new(curve.points.clone(), style))?;
        legend.draw(&PathElement::new(sample, style))?;
    }
    legend.draw_text(&one_line(&curve.name), &(FONT, 15).into(), (x + 36, y))
}
