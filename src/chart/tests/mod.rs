mod axes;
mod exports;
mod lines;
mod spots;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};

use super::figure::Figure;
use super::geometry::Rect;
use super::plot::Plot;
use super::scene::Scene;
use super::theme::Theme;

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

fn laid_out(plot: Plot) -> Figure {
    let bounds = Rect::between((0.0, 0.0), (600.0, 400.0));
    Figure::new(Arc::new(Scene::new(plot)), None, bounds, Theme::paper())
}
