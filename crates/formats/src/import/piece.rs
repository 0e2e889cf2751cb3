//! One file's spectra, made into the types of the core.

use overtone_core::stats::extent;
use overtone_core::words::count;
use overtone_core::{Samples, Spectra, Unit};

use super::holes;
use crate::problem::refuse;
use crate::scans::{Scans, evenly, unique};
use crate::words::folder;
use crate::{Account, FileAccount, Ids, Missing, Options, Reading, Result, limits, words};

pub(super) struct Piece {
    pub name: String,
    /// What made-up ids start with.
    short_name: String,
    /// Its place in the account.
    pub file: usize,
    pub samples: Samples,
    /// With any missing values filled in.
    pub spectra: Spectra,
    /// The rows and wavelengths of those values.
    pub holes: Vec<(usize, f64)>,
    /// Whether the ids only number the rows.
    pub ids_are_made_up: bool,
    pub unit_is_guessed: bool,
}

impl Piece {
    /// Also enters the file in the account.
    pub fn new(
        name: &str,
        format: &str,
        mut scans: Scans,
        options: &Options,
        account: &mut Account,
    ) -> Result<Self> {
        let channels = scans.positions.len();
        if channels == 0 || !scans.values.iter().any(|value| value.is_finite()) {
            refuse!("The file holds no spectrum. Export the data again.");
        }
        let rows = scans.values.len() / channels;
        limits::check_shape(rows, channels)?;
        let (unit, unit_is_guessed) = settle_axis(&mut scans, options);

        let given = scans
            .known
            .ids
            .filter(|_| options.ids != Some(Ids::FileName));
        let (source, mut ids) = match given {
            Some((column, ids)) => (Ids::Column(column), ids),
            None => (Ids::FileName, vec![String::new(); rows]),
        };
        let unnamed = ids.iter().filter(|id| id.is_empty()).count();
        if unnamed > 0 && unnamed < rows {
            let spectra = count(unnamed, "spectrum");
            scans.notes.push(format!(
                "There is no id for {spectra}, so the file's name and a number stand in."
            ));
        }
        // Two sheets or variables of one file need not hold the same samples.
        let short_name = match &scans.part {
            Some(part) if scans.parts.len() > 1 && rows > 1 => {
                format!("{}-{part}", stem(name, format))
            }
            _ => stem(name, format).into(),
        };
        for (row, id) in ids.iter_mut().enumerate().filter(|(_, id)| id.is_empty()) {
            *id = if rows == 1 {
                short_name.clone()
            } else {
                made_up(&short_name, row)
            };
        }

        let mut samples = Samples {
            ids,
            columns: scans.known.columns,
        };
        if options.missing != Some(Missing::Keep) || options.average {
            holes::drop_empty(&mut samples, &mut scans.values, &mut scans.notes);
        }
        let holes = holes::fill(&scans.positions, &mut scans.values);
        let spectra = Spectra::unsorted(&scans.positions, unit, scans.values)
            .map_err(|error| error.naming(&samples.ids))?;
        account
            .notes
            .extend(scans.notes.iter().map(|note| format!("{name}: {note}")));
        account.files.push(FileAccount {
            name: name.into(),
            outcome: Ok(Reading {
                format: format.into(),
                layout: scans.layout,
                part: scans.part,
                parts: scans.parts,
                ids: source,
                spectra: spectra.rows(),
                channels,
                unit,
                unit_is_guessed,
            }),
        });
        Ok(Self {
            name: name.into(),
            short_name,
            file: account.files.len() - 1,
            samples,
            spectra,
            holes,
            ids_are_made_up: unnamed == rows && rows > 1,
            unit_is_guessed,
        })
    }
}

/// The unit, and whether it is a guess.
fn settle_axis(scans: &mut Scans, options: &Options) -> (Unit, bool) {
    if words::is_counter(&scans.positions) && scans.positions.len() > 1 {
        if let Some((first, last)) = options.span {
            let (spread, lowest) = (
                evenly(first, last, scans.positions.len()),
                extent(&scans.positions).0,
            );
            scans
                .positions
                .iter_mut()
                .for_each(|at| *at = spread[(*at - lowest) as usize]);
            scans.unit = None;
        } else {
            scans.notes.push("The channels have numbers but no wavelengths, so they can only be matched by their order.".into());
        }
    }
    match options.unit.or(scans.unit) {
        Some(unit) => (unit, false),
        None => (words::likely_unit(&scans.positions), true),
    }
}

fn made_up(prefix: &str, row: usize) -> String {
    format!("{prefix}-{}", row + 1)
}

/// A file's name without its folders and its extension.
fn stem<'a>(name: &'a str, format: &str) -> &'a str {
    let base = &name[folder(name).len()..];
    match base.rsplit_once('.') {
        // OPUS numbers the repeats of one sample so. Elsewhere the number tells samples apart.
        Some((_, end)) if end.parse::<u32>().is_ok() && !format.contains("OPUS") => base,
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => base,
    }
}

/// A short name for each file that no other has.
pub(super) fn short_names(pieces: &[Piece]) -> Vec<String> {
    unique(pieces.iter().map(|piece| piece.short_name.clone()))
}

/// Two files of one name must not seem to hold replicates of each other.
pub(super) fn keep_made_up_ids_apart(pieces: &mut [Piece]) {
    name_by_folder(pieces);

    let names = short_names(pieces);
    for (piece, name) in pieces
        .iter_mut()
        .zip(names)
        .filter(|(piece, _)| piece.ids_are_made_up)
    {
        piece.samples.ids = (0..piece.spectra.rows())
            .map(|row| made_up(&name, row))
            .collect();
    }
}

/// Where every file is called, say, `scan.csv`, the folder names the sample.
fn name_by_folder(pieces: &mut [Piece]) {
    let [first, others @ ..] = &*pieces else {
        return;
    };
    let is_like_first = |piece: &Piece| piece.samples.ids == [&*first.short_name];
    let lies_apart = |piece: &Piece| folder(&piece.name) != folder(&first.name);
    if !pieces.iter().all(is_like_first) || !others.iter().any(lies_apart) {
        return;
    }
    let is_shared = |start: &str| others.iter().all(|piece| piece.name.starts_with(start));
    let mut shared = folder(&first.name);
    while !is_shared(shared) {
        shared = folder(&shared[..shared.len() - 1]);
    }
    let shared = shared.len();
    for piece in pieces {
        if let Some(own) = folder(&piece.name)[shared..].strip_suffix(['/', '\\']) {
            piece.samples.ids = vec![own.into()];
        }
    }
}
