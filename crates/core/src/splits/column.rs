use super::{Split, Splitter};
use crate::data::Training;
use crate::method::{Kind, Method, Param, Settings};
use crate::{Error, Result, Samples};

pub const METHOD: Method = Method {
    name: "column",
    title: "From a column",
    about: "A column of the file names each row's set: calibration, validation or test, or 1 and 0 for yes and no.",
    formula: None,
    params: &[
        Param {
            name: "column",
            label: "Column",
            kind: Kind::Column,
            default: None,
            about: "The column that names the sets.",
        },
        Param {
            name: "test",
            label: "Test value",
            kind: Kind::Text,
            default: None,
            about: "Rows with this value, such as a year, are tested and all others calibrate; unset, the values name the sets.",
        },
    ],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Splitter>> {
    Ok(Box::new(ByColumn {
        column: settings.get("column")?,
        test: settings.optional("test"),
    }))
}

struct ByColumn {
    column: String,
    test: Option<String>,
}

/// Ordered so that replicates which disagree all go to the set that is furthest from the fit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Calibration,
    Validation,
    Test,
}

fn role_named(word: &str) -> Option<Role> {
    let names = [
        (
            Role::Calibration,
            &["c", "cal", "calib", "calibration", "train", "training"][..],
        ),
        (
            Role::Validation,
            &["v", "val", "valid", "validation", "tune", "tuning"],
        ),
        (Role::Test, &["test", "testing", "pred", "prediction"]),
    ];
    names
        .into_iter()
        .find(|(_, names)| names.contains(&word))
        .map(|(role, _)| role)
}

impl ByColumn {
    fn role(&self, cell: &str) -> Option<Role> {
        let cell = cell.trim().to_lowercase();
        if let Some(test) = &self.test {
            return Some(if cell == test.to_lowercase() {
                Role::Test
            } else {
                Role::Calibration
            });
        }
        // A yes or a no answers the column's name, as in `train` or `is_test`.
        let asked = || {
            self.column
                .to_lowercase()
                .split(|c: char| !c.is_alphabetic())
                .find_map(role_named)
        };
        match cell.as_str() {
            "1" | "true" | "yes" => asked(),
            "0" | "false" | "no" => asked().map(|role| {
                if role == Role::Calibration {
                    Role::Test
                } else {
                    Role::Calibration
                }
            }),
            word => role_named(word),
        }
    }
}

impl Splitter for ByColumn {
    fn split(&self, data: &Training, samples: &Samples) -> Result<Split> {
        let values = &samples.column(&self.column)?.values;
        let mut split = Split::default();
        for sample in data.replicates.samples() {
            let mut role = Role::Calibration;
            for &row in &sample {
                let cell = values.text(row);
                let unclear = || {
                    let problem = format!(
                        "has “{cell}” in the column “{}”, which names no set. Write calibration, validation or test \
                         there, or give the value of the test rows as test=…",
                        self.column
                    );
                    Error::spectrum(row, problem)
                };
                role = role.max(self.role(&cell).ok_or_else(unclear)?);
            }
            match role {
                Role::Calibration => split.calibration.extend(sample),
                Role::Validation => split.validation.extend(sample),
                Role::Test => split.test.extend(sample),
            }
        }
        match &self.test {
            Some(test) if split.test.is_empty() => Err(Error::setting(
                METHOD.name,
                format!("no row has “{test}” in the column “{}”.", self.column),
            )),
            _ => Ok(split),
        }
    }
}
