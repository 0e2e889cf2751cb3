//! What the page and the checker both do with a checker's models.

mod erase;
mod label;
mod single_file;

pub use erase::Erase;
pub use label::{LabelForm, NumberInput};
pub use single_file::{CHECKER_PAGE, export};

use overtone_core::{Error, Model, Result, models, steps};
use overtone_formats::field::Kit;
use overtone_formats::stored::CHECKER;

use crate::device::{self, Change, News};
use crate::views::merit;
use crate::views::recipe::titles;
use crate::widgets::words;

const KIT: &str = "checker";

/// The models in this device's own checker.
pub async fn kept_kit() -> Result<Kit> {
    let records = device::records(KIT).await?;
    let Some((_, record)) = records.first() else {
        return Ok(Kit::default());
    };
    device::open(CHECKER, record).map_err(|error| {
        Error::Data(format!(
            "The checker's models could not be restored. {error}"
        ))
    })
}

pub async fn keep_kit(kit: &Kit) -> Result<()> {
    // One that can't be read may be a newer version's, and must stay as it is.
    kept_kit().await?;
    device::change([Change::Put(KIT.into(), CHECKER.write(kit).into())]).await?;
    News::Checker.announce();
    Ok(())
}

/// A model in a few lines.
pub fn facts(model: &Model) -> Vec<(&'static str, String)> {
    let (recipe, references, headline) = (&model.recipe, &model.references, &model.headline);
    let method = std::slice::from_ref(&recipe.model);
    vec![
        (
            "Range",
            [references.min, references.max]
                .map(words::number)
                .join(" to "),
        ),
        ("Wavelengths", model.axis().to_string()),
        ("Preprocessing", titles(&steps::FAMILY, &recipe.steps)),
        ("Method", titles(&models::FAMILY, method)),
        (
            headline.evidence.symbol(),
            words::number(headline.merit.rmse),
        ),
        ("Evidence", merit::origin(headline)),
    ]
}

/// The local time in ISO 8601, such as `2030-01-31T14:05:00+01:00`.
pub fn now() -> String {
    let now = js_sys::Date::new_0();
    let ahead = -now.get_timezone_offset();
    let local = js_sys::Date::new(&(now.get_time() + ahead * 60e3).into());
    let local = String::from(local.to_iso_string());
    let (sign, minutes) = (if ahead < 0.0 { '-' } else { '+' }, ahead.abs() as u32);
    format!(
        "{}{sign}{:02}:{:02}",
        &local[..19],
        minutes / 60,
        minutes % 60
    )
}

/// Such a time as `2030-01-31 14:05`.
pub fn to_the_minute(time: &str) -> String {
    time.get(..16).unwrap_or(time).replace('T', " ")
}

/// Said wherever such a model is about to be handed over.
pub const HOLDS_SPECTRA: &str =
    "This model holds its calibration spectra, so anyone who gets the checker can read them.";
