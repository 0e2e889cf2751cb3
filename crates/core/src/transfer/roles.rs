//! Sorts the secondary's spectra into standards, test samples and the rest.

use std::collections::HashSet;

use super::pairing::{Matches, Twin, Twins};
use super::study::{Sample, Study};
use super::{LEAST_KNOWN, MOST_SAMPLES};
use crate::data::{Replicates, pick, sort_by_value, spread};
use crate::splits::kennard_stone;
use crate::{Result, random};

impl Study {
    /// `ids` has each row's id on the primary, if it has one there. The pairs among the test samples
    /// are verified apart, so that they have no say in the others'.
    pub(super) fn sort(
        &mut self,
        ids: &[Option<&str>],
        learned: &Twins,
        test: &Twins,
    ) -> Result<()> {
        let (mut tested, mut matched, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let sets = [&self.sets.calibration, &self.sets.validation];
        let calibrating: HashSet<&str> = sets
            .iter()
            .flat_map(|set| &set.ids)
            .map(String::as_str)
            .collect();
        for rows in self.replicates(ids, &[learned, test]).samples() {
            let ids = || rows.iter().filter_map(|&row| ids[row]);
            match (
                ids().find_map(|id| test.get(id)),
                ids().find_map(|id| learned.get(id)),
            ) {
                // A test file may count 1, 2, 3 as the primary does. Only a reference value tells them apart.
                (Some(twin), Some(other))
                    if ids().any(|id| calibrating.contains(id))
                        && !twin.is_nearer_than(other, self.references[rows[0]]) =>
                {
                    matched.push((rows, other))
                }
                (Some(twin), _) => tested.push((rows, twin)),
                (None, Some(twin)) => matched.push((rows, twin)),
                (None, None) => others.push(Sample {
                    rows,
                    twin: Vec::new(),
                }),
            }
        }
        let (matched, doubt) = self.pair(matched, None)?;
        let standards = matched
            .iter()
            .filter(|sample| !sample.twin.is_empty())
            .count();
        let verdict = (matched.len() >= LEAST_KNOWN).then_some(standards > 0);
        let (tested, test_doubt) = self.pair(tested, verdict)?;
        self.notes.extend(doubt.or(test_doubt));
        // Where the ids mean nothing, a sample that can't be scored is of more use in the fit.
        let (tested, freed): (Vec<_>, Vec<_>) = tested
            .into_iter()
            .partition(|sample| verdict != Some(false) || self.is_labelled(sample));
        self.tested = tested
            .into_iter()
            .filter(|sample| self.is_labelled(sample))
            .collect();

        let (standards, unmatched): (Vec<_>, Vec<_>) = matched
            .into_iter()
            .partition(|sample| !sample.twin.is_empty());
        let mut others = random::shuffled([others, unmatched, freed].concat(), 0);
        sort_by_value(&mut others, |sample| f64::from(!self.is_labelled(sample)));
        let offered = standards.len() + others.len();
        self.samples = [self.most_varied_first(standards)?, others].concat();
        self.samples.truncate(MOST_SAMPLES);
        if offered > MOST_SAMPLES {
            self.notes.push(format!(
                "The transfers learn from {MOST_SAMPLES} of the secondary's {offered} samples: standards \
                 first, and then those with a reference value."
            ));
        }
        Ok(())
    }

    /// The secondary's, with repeats known by their own reference values or else by their twins'.
    fn replicates(&self, ids: &[Option<&str>], twins: &[&Twins]) -> Replicates {
        let value = |(id, own): (&Option<&str>, &Option<f64>)| {
            own.or_else(|| twins.iter().find_map(|twins| twins.get((*id)?)?.reference))
        };
        let values = Vec::from_iter(ids.iter().zip(&self.references).map(value));
        let mut replicates = self.secondary.replicates();
        replicates.join_repeats(self.secondary.ids(), &values);
        replicates
    }

    /// Gives the true pairs their twins and their reference values. `verdict` is on all of them at once.
    fn pair(
        &mut self,
        matches: Vec<(Vec<usize>, &Twin)>,
        verdict: Option<bool>,
    ) -> Result<(Vec<Sample>, Option<String>)> {
        let mut samples: Vec<Sample> = matches
            .iter()
            .map(|(rows, twin)| Sample {
                rows: rows.clone(),
                twin: twin.rows.clone(),
            })
            .collect();
        let (paired, doubt) = match verdict {
            None if !samples.is_empty() => {
                let (model, calibration) = (self.model(), &self.sets.calibration.data);
                let own = |rows: &[usize]| rows.iter().find_map(|&row| self.references[row]);
                let pairing = Matches {
                    spectra: self
                        .with_spectra(&samples, |spectra| model.preprocess(spectra))
                        .and_then(|ready| self.pairs(model, &samples, &ready))?,
                    references: matches
                        .iter()
                        .map(|(rows, twin)| [twin.reference, own(rows)])
                        .collect(),
                }
                .verify(
                    model,
                    &calibration.with_spectra(model.preprocess(&calibration.spectra)?),
                )?;
                (pairing.paired, pairing.doubt)
            }
            _ => (vec![verdict == Some(true); samples.len()], None),
        };
        for ((sample, (_, twin)), paired) in samples.iter_mut().zip(&matches).zip(paired) {
            if paired {
                for &row in &sample.rows {
                    self.references[row] = self.references[row].or(twin.reference);
                }
            } else {
                sample.twin.clear();
            }
        }
        Ok((samples, doubt))
    }

    fn most_varied_first(&self, mut standards: Vec<Sample>) -> Result<Vec<Sample>> {
        if standards.len() < 2 {
            return Ok(standards);
        }
        // Ties go to the lower row of the primary, however the secondary's file is ordered.
        sort_by_value(&mut standards, |sample| sample.twin[0] as f64);
        let standards = pick(&standards, &spread(standards.len(), MOST_SAMPLES));
        let firsts: Vec<usize> = standards.iter().map(|sample| sample.twin[0]).collect();
        let order = kennard_stone(&self.primary.select_rows(&firsts), None, &[])?;
        Ok(pick(&standards, &order))
    }
}
