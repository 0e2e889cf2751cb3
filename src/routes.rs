//! Every view, in the order of the rail.

use leptos::prelude::*;

use crate::views;
use crate::widgets::Glyph;

pub struct Route {
    /// What follows `#/` in the address.
    pub path: &'static str,
    pub title: &'static str,
    pub place: Place,
    pub view: fn() -> AnyView,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// One of the rail's steps.
    Step(Glyph),
    /// At the rail's far end.
    Apart(Glyph),
    /// Not on the rail.
    Elsewhere,
}

/// The first is also where an unknown address leads.
pub static ROUTES: &[Route] = &[
    Route {
        path: "",
        title: "Near-infrared calibration in your browser",
        place: Place::Elsewhere,
        view: || views::Home().into_any(),
    },
    Route {
        path: "data",
        title: "Data",
        place: Place::Step(Glyph("M3 4h14v12H3ZM3 8h14M3 12h14M7.5 4v12")),
        view: || views::DataView().into_any(),
    },
    Route {
        path: "preprocess",
        title: "Preprocess",
        place: Place::Step(Glyph(
            "m2.5 7 2-3 2 3.5L9 3l2.5 4 2-3 2 3 2-2M2.5 15.5c2.5-4.5 5-4.5 7.5-1.5s5 3 7.5-1.5",
        )),
        view: || views::PreprocessView().into_any(),
    },
    Route {
        path: "wavelengths",
        title: "Wavelengths",
        place: Place::Step(Glyph(
            "M2.5 10C5 10 5 3.5 7.5 3.5S10 9 12 9s2-3 3-3 1.5 3 2.5 3M7.5 8v9M15 11v6M11.5 13v4",
        )),
        view: || views::WavelengthsView().into_any(),
    },
    Route {
        path: "model",
        title: "Model",
        place: Place::Step(Glyph(
            "M3 3v14h14M6.5 13.5l10-9M7.5 8.5h.1M11 5h.1M13 12.5h.1M16 9.5h.1",
        )),
        view: || views::ModelView().into_any(),
    },
    Route {
        path: "transfer",
        title: "Transfer",
        place: Place::Step(Glyph("M3 6.5h13M13 3.5l3 3-3 3M17 13.5H4M7 10.5l-3 3 3 3")),
        view: || views::TransferView().into_any(),
    },
    Route {
        path: "predict",
        title: "Predict",
        place: Place::Step(Glyph(
            "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12M10 2v4M10 14v4M2 10h4M14 10h4M10 10h.1",
        )),
        view: || views::PredictView().into_any(),
    },
    Route {
        path: "export",
        title: "Export",
        place: Place::Elsewhere,
        view: || views::ExportView().into_any(),
    },
    Route {
        path: "learn",
        title: "Learn",
        place: Place::Apart(Glyph(
            "M10 5.5C8 4 5.5 3.7 2.5 4v11.5c3-.3 5.5 0 7.5 1.5 2-1.5 4.5-1.8 7.5-1.5V4c-3-.3-5.5 0-7.5 1.5ZM10 5.5V17",
        )),
        view: || views::LearnView().into_any(),
    },
];
