//! The data that come with the page, and the cards that open them.

use futures::future::try_join_all;
use overtone_core::calibrate::Run;
use overtone_core::{Recipe, Result, Spec};

use crate::state::{Data, Project, TransferChoices};

/// A file in `examples/`.
pub struct Source {
    pub file: &'static str,
    /// Shown wherever the data are offered.
    pub credit: &'static str,
    /// The file with the terms under which they are passed on.
    pub notice: &'static str,
}

const CORN_M5: Source = Source {
    file: "corn-m5.csv",
    credit: "Measured by Cargill, distributed by Eigenvector Research",
    notice: "corn-LICENSE.txt",
};

const CORN_MP6: Source = Source {
    file: "corn-mp6.csv",
    ..CORN_M5
};

const TECATOR: Source = Source {
    file: "tecator.csv",
    credit: "Recorded on a Tecator Infratec Food and Feed Analyzer",
    notice: "tecator-PERMISSION.txt",
};

pub static SOURCES: &[Source] = &[CORN_M5, CORN_MP6, TECATOR];

/// A card on the first screen.
pub struct Example {
    pub title: &'static str,
    pub about: &'static str,
    /// A drawing in `examples/`.
    pub picture: &'static str,
    pub sources: &'static [Source],
    /// Gets the data of each source, in order.
    pub project: fn(&[Data]) -> Project,
    /// The path of the view that it opens in.
    pub view: &'static str,
}

pub static EXAMPLES: &[Example] = &[
    Example {
        title: "Oil in corn",
        about: "A classic PLS calibration on 80 samples, with a fifth of them kept for the test.",
        picture: "corn.svg",
        sources: &[CORN_M5],
        project: corn_oil,
        view: "model",
    },
    Example {
        title: "Corn on two instruments",
        about: "One model moves to a second instrument, by fifteen methods side by side.",
        picture: "corn-pair.svg",
        sources: &[CORN_M5, CORN_MP6],
        project: |data| {
            let mut transfer = TransferChoices::of(data[1].clone());
            transfer.baseline = "ctai".into();
            transfer.options.typical = true;
            transfer.options.standards = Some(20);
            Project {
                transfer,
                ..corn_oil(data)
            }
        },
        view: "transfer",
    },
    Example {
        title: "Fat in meat",
        about: "Scatter swamps the chemistry in these 193 spectra, until preprocessing removes it.",
        picture: "tecator.svg",
        sources: &[TECATOR],
        project: |data| Project::new(data[0].clone(), meat_recipe()),
        view: "model",
    },
    Example {
        title: "A curve that PLS misses",
        about: "On the same meat, PLS leaves a bend in its residuals. Splines follow it, and more than halve the error.",
        picture: "residuals.svg",
        sources: &[TECATOR],
        project: |data| {
            let plain = meat_recipe();
            let bent = Recipe {
                model: spec("spline-pls:form=additive"),
                ..plain.clone()
            };
            Project {
                kept: vec![Run::of(&plain), Run::of(&bent)],
                ..Project::new(data[0].clone(), bent)
            }
        },
        view: "model",
    },
];

fn meat_recipe() -> Recipe {
    Recipe {
        steps: vec![spec("snv")],
        split: spec("first:rows=158"),
        cv: spec("loo"),
        ..Recipe::of("fat")
    }
}

fn corn_oil(data: &[Data]) -> Project {
    let recipe = Recipe {
        model: spec("pls:max=15"),
        split: spec("ks:cal=0.8"),
        cv: spec("blocks:folds=10"),
        ..Recipe::of("oil")
    };
    Project::new(data[0].clone(), recipe)
}

fn spec(text: &str) -> Spec {
    text.parse().expect("the examples' specs are well formed")
}

/// The address of a file in `examples/`.
pub fn address(file: &str) -> String {
    format!("examples/{file}")
}

impl Example {
    pub async fn load(&self) -> Result<Project> {
        let data = try_join_all(self.sources.iter().map(Data::of_example)).await?;
        Ok((self.project)(&data))
    }
}
