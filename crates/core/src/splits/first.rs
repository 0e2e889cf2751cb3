use super::{CAL, Shares, Split, Splitter, VAL};
use crate::data::Training;
use crate::method::{Kind, Method, Param, Settings};
use crate::{Error, Result, Samples};

pub const METHOD: Method = Method {
    name: "first",
    title: "First rows",
    about: "Calibrates on the first rows of the file, and tests on the later ones.",
    formula: None,
    params: &[
        Param {
            name: "rows",
            label: "Calibration rows",
            kind: Kind::Count {
                min: 1,
                max: 1_000_000,
            },
            default: None,
            about: "How many rows calibrate; unset, the calibration share decides.",
        },
        CAL,
        VAL,
    ],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    let rows = settings.optional("rows");
    let shares = if rows.is_some() {
        Shares([0.0, settings.get("val")?])
    } else {
        Shares::new(settings)?
    };
    Ok(Box::new(First { rows, shares }))
}

struct First {
    rows: Option<usize>,
    shares: Shares,
}

impl Splitter for First {
    fn split(&self, data: &Training, _: &Samples) -> Result<Split> {
        let [by_share, validation] = self.shares.of(data.rows());
        let calibration = self.rows.unwrap_or(by_share);
        if calibration > data.rows() {
            let problem = format!(
                "rows={calibration} is more than the {} that have a reference value.",
                data.rows()
            );
            return Err(Error::setting(METHOD.name, problem));
        }
        Ok(Split::deal(
            0..data.rows(),
            &data.replicates,
            [calibration, validation],
        ))
    }
}
