//! The arguments that make a recipe, with help from the methods' own tables.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use overtone_core::method::Family;
use overtone_core::{Dataset, Recipe, Spec, folds, models, selectors, splits, steps};

use crate::input::Reading;

#[derive(clap::Args)]
#[command(next_help_heading = "Recipe", about = None, long_about = None)]
#[command(
    after_help = "A SPEC is name or name:key=value,key=value. `overtone methods` explains each one."
)]
pub struct RecipeArgs {
    /// The column of reference values to predict
    #[arg(long, value_name = "NAME")]
    property: String,
    #[arg(long = "step", value_name = "SPEC", help = naming("A preprocessing step; repeat it for a chain", &steps::FAMILY))]
    steps: Vec<Spec>,
    #[arg(long = "select", value_name = "SPEC", help = naming("A wavelength selector; repeat it for a chain", &selectors::FAMILY))]
    selectors: Vec<Spec>,
    #[arg(long, value_name = "SPEC", default_value_t = Recipe::default().model, help = naming("The model", &models::FAMILY))]
    model: Spec,
    #[arg(long, value_name = "SPEC", default_value_t = Recipe::default().split, help = naming("How samples are set aside", &splits::FAMILY))]
    split: Spec,
    #[arg(long, value_name = "SPEC", default_value_t = Recipe::default().cv, help = naming("The folds", &folds::FAMILY))]
    cv: Spec,
    /// A separate file of test spectra, with their reference values
    #[arg(long, value_name = "FILE")]
    test: Vec<PathBuf>,
    /// A sample to leave out
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    exclude: Vec<String>,
    /// A sample that calibrates, whatever the split
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pin: Vec<String>,
}

pub fn naming(what: &str, family: &Family) -> String {
    let names: Vec<&str> = family.methods.iter().map(|method| method.name).collect();
    format!("{what}: {}", names.join(", "))
}

impl RecipeArgs {
    pub fn load_test(&self, reading: &Reading) -> Result<Option<Dataset>> {
        (!self.test.is_empty())
            .then(|| reading.load_test(&self.test, &self.property))
            .transpose()
    }

    /// Refuses an id that none of the datasets has, since a typing error would leave the sample as it was.
    pub fn recipe<'a>(&self, datasets: impl IntoIterator<Item = &'a Dataset>) -> Result<Recipe> {
        let ids: Vec<&String> = datasets.into_iter().flat_map(Dataset::ids).collect();
        let named = [("exclude", &self.exclude), ("pin", &self.pin)];
        for (flag, id) in named
            .iter()
            .flat_map(|(flag, ids)| ids.iter().map(move |id| (flag, id)))
        {
            ensure!(
                ids.contains(&id),
                "--{flag}: there is no sample “{id}”. Ids look like “{}”.",
                ids[0]
            );
        }
        Ok(Recipe {
            property: self.property.clone(),
            steps: self.steps.clone(),
            selectors: self.selectors.clone(),
            model: self.model.clone(),
            split: self.split.clone(),
            cv: self.cv.clone(),
            excluded: self.exclude.iter().cloned().collect(),
            pinned: self.pin.iter().cloned().collect(),
        })
    }
}
