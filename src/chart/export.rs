//! A chart as a picture on paper, and as a table.

use std::sync::Arc;

use plotters::prelude::SVGBackend;
use plotters::style::text_anchor::HPos;

use super::draw::{Pen, Type, UNITS, shorten};
use super::figure::{Figure, LANE, Zoom};
use super::geometry::Rect;
use super::plot::Plot;
use super::scene::Scene;
use super::theme::Theme;

/// A self-contained picture of a chart, with its title. Strips add to the height.
pub fn svg(plot: &Plot, width: u32, height: u32) -> String {
    let scene = Arc::new(Scene::new(plot.clone()));
    Print::new(scene, None, (width, height), Theme::paper()).svg()
}

/// A chart's figures, in words.
pub fn summary(plot: &Plot) -> String {
    Scene::new(plot.clone()).summary()
}

/// A figure under its title and caption, with a margin.
pub struct Print {
    pub figure: Figure,
    pub page: Rect,
}

impl Print {
    pub fn new(scene: Arc<Scene>, zoom: Option<Zoom>, size: (u32, u32), theme: Theme) -> Self {
        let (plot, em) = (&scene.plot, theme.em());
        let lanes = (plot.strips.len() as f64 * LANE * em).ceil();
        let page = Rect::between((0.0, 0.0), (size.0.into(), f64::from(size.1) + lanes));
        let headings = [&plot.title, &plot.caption].into_iter();
        let mut bounds = page.grown(-em);
        bounds.top += 1.6 * em * headings.filter(|text| !text.is_empty()).count() as f64;
        Self {
            figure: Figure::new(scene, zoom, bounds, theme),
            page,
        }
    }

    /// What comes before the figure's own passes.
    pub fn draw_page(&self, pen: &mut Pen) {
        let Figure {
            theme,
            scene,
            bounds,
            ..
        } = &self.figure;
        pen.rect(self.page, theme.surface);
        let mut y = 1.4 * theme.em();
        for (text, kind) in [
            (&scene.plot.title, Type::Strong),
            (&scene.plot.caption, Type::Tick),
        ] {
            if !text.is_empty() {
                let text = shorten(text, 1.1 * bounds.width(), theme.em());
                pen.text(&text, (bounds.left, y), HPos::Left, kind);
                y += 1.5 * theme.em();
            }
        }
    }

    pub fn svg(&self) -> String {
        let (width, height) = (self.page.width(), self.page.height());
        let units = ((width * UNITS) as u32, (height * UNITS) as u32);
        let mut svg = String::new();
        {
            let mut backend = SVGBackend::with_string(&mut svg, units);
            let mut pen = Pen::on_svg(&mut backend, &self.figure.theme);
            self.draw_page(&mut pen);
            for pass in self.figure.passes() {
                self.figure.draw(&pass, &mut pen);
            }
        }
        // The view box stays in the backend's units, and so scales them down.
        svg.replacen(
            &format!(r#"width="{}" height="{}""#, units.0, units.1),
            &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#),
            1,
        )
    }
}
