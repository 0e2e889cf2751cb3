//! Putting several datasets together, and replicates into one.

use std::collections::HashMap;

use crate::linalg::{add_scaled, scale};
use crate::{Column, Dataset, Error, Result, Samples, Spectra, Values};

/// Reference values that agree this closely are one value, written with other rounding.
const SAME_VALUE: f64 = 1e-6;

/// One id with different reference values in two sets: perhaps two samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub id: String,
    pub property: String,
    /// Each set's position, and its value.
    pub sides: [(usize, f64); 2],
}

impl Conflict {
    pub fn among(sets: &[&Samples]) -> Option<Self> {
        Self::all(sets).into_iter().next()
    }

    /// Each id and property for which a set has none of the values that an earlier set has.
    pub fn all(sets: &[&Samples]) -> Vec<Self> {
        let mut conflicts = Vec::new();
        let mut earlier: HashMap<(String, &str), (usize, Vec<f64>)> = HashMap::new();
        for (set, samples) in sets.iter().enumerate().filter(|_| sets.len() > 1) {
            for Column { name, values } in &samples.columns {
                let Values::Numbers(numbers) = values else {
                    continue;
                };
                for rows in samples.rows_by_id() {
                    let id = samples.ids[rows[0]].as_str();
                    let here: Vec<f64> = rows.iter().filter_map(|&row| numbers[row]).collect();
                    if here.is_empty() {
                        continue;
                    }
                    let (first, there) = earlier
                        .entry((name.to_lowercase(), id))
                        .or_insert((set, here.clone()));
                    let agrees =
                        |a: &f64| there.iter().any(|b| (a - b).abs() <= SAME_VALUE * a.abs());
                    if !here.iter().any(agrees) {
                        conflicts.push(Self {
                            id: id.into(),
                            property: name.clone(),
                            sides: [(*first, there[0]), (set, here[0])],
                        });
                    }
                }
            }
        }
        conflicts
    }
}

impl Values {
    /// Adds `other`'s cells. Where numbers meet text, all become text.
    fn append(&mut self, other: Values) {
        match (&mut *self, other) {
            (Self::Numbers(numbers), Self::Numbers(more)) => numbers.extend(more),
            (Self::Labels(labels), more) => {
                labels.extend((0..more.rows()).map(|row| more.text(row)))
            }
            (_, more) => {
                *self = Self::Labels((0..self.rows()).map(|row| self.text(row)).collect());
                self.append(more);
            }
        }
    }

    /// Adds empty cells, up to this many rows.
    fn pad(&mut self, rows: usize) {
        match self {
            Self::Numbers(numbers) => numbers.resize(rows, None),
            Self::Labels(labels) => labels.resize(rows, String::new()),
        }
    }
}

impl Samples {
    /// Adds `other`'s rows. Columns are matched by name, and are empty where a set lacks them.
    pub fn append(&mut self, other: Samples) {
        let before = self.ids.len();
        self.ids.extend(other.ids);
        for Column { name, values } in other.columns {
            let is_open = |column: &Column| column.values.rows() == before;
            let place = |is_alike: &dyn Fn(&str) -> bool| {
                (self.columns.iter()).position(|column| is_alike(&column.name) && is_open(column))
            };
            let exact = place(&|known| known == name);
            let place = exact.or_else(|| place(&|known| known.eq_ignore_ascii_case(&name)));
            let place = place.unwrap_or_else(|| {
                let values = Values::Numbers(vec![None; before]);
                self.columns.push(Column { name, values });
                self.columns.len() - 1
            });
            self.columns[place].values.append(values);
        }
        for column in &mut self.columns {
            column.values.pad(self.ids.len());
        }
    }

    /// The rows gathered by id, in order of first appearance.
    pub fn rows_by_id(&self) -> Vec<Vec<usize>> {
        let mut replicates = super::Replicates::none(self.ids.len());
        replicates.join(self.ids.iter());
        replicates.samples()
    }
}

impl Dataset {
    /// All the datasets' rows, in order, on the first one's axis.
    pub fn stack(parts: Vec<Dataset>) -> Result<Self> {
        Error::unless_enough("datasets", 1, parts.len())?;
        let rows: usize = parts.iter().map(Self::rows).sum();
        let mut parts = parts.into_iter().map(Self::into_parts);
        let (mut samples, spectra) = parts.next().expect("there is at least one");
        let (axis, mut values) = spectra.into_parts();
        values.reserve_exact(rows * axis.channels() - values.len());
        for (more, spectra) in parts {
            samples.append(more);
            values.extend(spectra.on(&axis)?.matrix().as_slice());
        }
        Self::new(samples, Spectra::new(axis, values)?)
    }

    /// One row for each id: the mean of its spectra and of its reference values. Labels that
    /// differ are listed.
    pub fn averaged(&self) -> Result<Self> {
        let groups = self.samples().rows_by_id();
        let channels = self.spectra().channels();
        let mut values = vec![0.0; groups.len() * channels];
        for (mean, rows) in values.chunks_exact_mut(channels).zip(&groups) {
            rows.iter()
                .for_each(|&row| add_scaled(mean, 1.0, self.spectra().row(row)));
            scale(mean, 1.0 / rows.len() as f64);
        }
        let average = |column: &Column| Column {
            name: column.name.clone(),
            values: match &column.values {
                Values::Numbers(numbers) => {
                    Values::Numbers(groups.iter().map(|rows| mean(numbers, rows)).collect())
                }
                Values::Labels(labels) => {
                    Values::Labels(groups.iter().map(|rows| listed(labels, rows)).collect())
                }
            },
        };
        let samples = Samples {
            ids: groups
                .iter()
                .map(|rows| self.ids()[rows[0]].clone())
                .collect(),
            columns: self.samples().columns.iter().map(average).collect(),
        };
        Self::new(
            samples,
            Spectra::new(self.spectra().axis().clone(), values)?,
        )
    }
}

/// Exact where the values are all alike.
fn mean(numbers: &[Option<f64>], rows: &[usize]) -> Option<f64> {
    let known: Vec<f64> = rows.iter().filter_map(|&row| numbers[row]).collect();
    let (first, count) = (known.first()?, known.len() as f64);
    Some(
        first
            + known
                .iter()
                .map(|value| value / count - first / count)
                .sum::<f64>(),
    )
}

fn listed(labels: &[String], rows: &[usize]) -> String {
    let mut distinct: Vec<&str> = rows.iter().map(|&row| labels[row].as_str()).collect();
    distinct.retain(|label| !label.is_empty());
    distinct.sort_unstable();
    distinct.dedup();
    distinct.join(" / ")
}
