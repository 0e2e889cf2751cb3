use super::{Folds, Plan};
use crate::data::Replicates;
use crate::method::{Kind, Method, Param, Settings};
use crate::{Error, Result, Samples};

pub const METHOD: Method = Method {
    name: "group",
    title: "Leave a group out",
    about: "Leaves out one batch, farm or year at a time, which shows how the model fares on a new one.",
    formula: None,
    params: &[Param {
        name: "column",
        label: "Column",
        kind: Kind::Column,
        default: None,
        about: "The column that names each row's group.",
    }],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Plan>> {
    Ok(Box::new(ByGroup {
        column: settings.get("column")?,
    }))
}

struct ByGroup {
    column: String,
}

impl Plan for ByGroup {
    fn folds(&self, replicates: &Replicates, samples: &Samples) -> Result<Folds> {
        let values = &samples.column(&self.column)?.values;
        let names: Vec<String> = (0..values.rows())
            .map(|row| values.text(row).trim().to_lowercase())
            .collect();
        if let Some(row) = names.iter().position(String::is_empty) {
            let problem = format!(
                "has no group in the column “{}”. Fill it in, or exclude the sample.",
                self.column
            );
            return Err(Error::spectrum(row, problem));
        }
        let mut groups = replicates.clone();
        groups.join(names.iter());
        let groups = groups.samples();
        Error::unless_enough(
            &format!("groups in “{}” that share no sample", self.column),
            2,
            groups.len(),
        )?;
        Ok(Folds::consecutive(&groups, usize::MAX))
    }
}
