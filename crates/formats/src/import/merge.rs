//! Making one dataset of many files.

use std::collections::{HashMap, HashSet};

use overtone_core::data::Conflict;
use overtone_core::words::count;
use overtone_core::{Axis, Dataset, Spectra, Unit};

use super::holes;
use super::piece::{Piece, short_names};
use crate::problem::{quoted, refuse};
use crate::{Account, Answer, Missing, Options, Problem, Result, SharedIds, limits};

/// A file may cost the others this share of their channels. Past it, the file is left out.
const TOLERABLE_LOSS: f64 = 0.02;

/// Puts the pieces on the axis that most spectra have. One that can't be is left out, by name.
pub(super) fn align(pieces: &mut Vec<Piece>, account: &mut Account) -> Result<()> {
    let Some(usual) = usual_axis(pieces) else {
        return Ok(());
    };
    limits::check_shape(
        pieces.iter().map(|piece| piece.spectra.rows()).sum(),
        usual.channels(),
    )?;
    let mut shared = Vec::from_iter(0..usual.channels());
    for piece in pieces
        .iter_mut()
        .filter(|piece| *piece.spectra.axis() != usual)
    {
        adopt_unit(piece, &usual)?;
        let covered = covered(piece.spectra.axis(), &usual);
        if covered.len() as f64 >= (1.0 - TOLERABLE_LOSS) * usual.channels() as f64 {
            shared.retain(|channel| covered.binary_search(channel).is_ok());
        }
    }
    let is_cropped = shared.len() < usual.channels();
    let axis = if is_cropped {
        usual.select(&shared)?
    } else {
        usual
    };
    if is_cropped {
        account.notes.push(format!(
            "The files' ranges differ a little. They all cover {axis}, which is kept."
        ));
    }
    let mut resampled = Vec::new();
    pieces.retain_mut(|piece| match move_onto(piece, &axis) {
        Ok(is_resampled) => {
            resampled.extend(is_resampled.then(|| piece.name.clone()));
            true
        }
        Err(problem) => {
            account.files[piece.file].outcome = Err(problem.in_file(&piece.name));
            false
        }
    });
    if !resampled.is_empty() {
        let names = crate::listed(&resampled);
        account.notes.push(format!(
            "Interpolated onto the other files' wavelengths: {names}."
        ));
    }
    Ok(())
}

/// The axis with the most spectra, if the pieces don't all have it.
fn usual_axis(pieces: &[Piece]) -> Option<Axis> {
    let key = |piece: &Piece| {
        let axis = piece.spectra.axis();
        (
            axis.channels(),
            axis.first().to_bits(),
            axis.last().to_bits(),
        )
    };
    let mut rows = HashMap::new();
    for piece in pieces {
        *rows.entry(key(piece)).or_insert(0) += piece.spectra.rows();
    }
    let usual = pieces
        .iter()
        .rev()
        .max_by_key(|piece| rows[&key(piece)])?
        .spectra
        .axis();
    (pieces.iter().any(|piece| piece.spectra.axis() != usual)).then(|| usual.clone())
}

/// A unit that was only guessed gives way, where the numbers are those of the other files.
fn adopt_unit(piece: &mut Piece, usual: &Axis) -> Result<()> {
    let own = piece.spectra.axis();
    if piece.unit_is_guessed && own.unit() != usual.unit() && own.positions() == usual.positions() {
        piece.spectra = Spectra::new(usual.clone(), piece.spectra.clone().into_parts().1)?;
    }
    Ok(())
}

/// The channels of `axis` that lie within `own`, give or take rounding.
fn covered(own: &Axis, axis: &Axis) -> Vec<usize> {
    let [a, b] = [own.first(), own.last()].map(|end| own.unit().convert(end, axis.unit()));
    let slack = 0.1 * (a - b).abs() / own.channels() as f64;
    let range = a.min(b) - slack..=a.max(b) + slack;
    (0..axis.channels())
        .filter(|&channel| range.contains(&axis.positions()[channel]))
        .collect()
}

/// Tells whether that took interpolation.
fn move_onto(piece: &mut Piece, axis: &Axis) -> Result<bool> {
    let own = piece.spectra.axis().clone();
    if own == *axis {
        return Ok(false);
    }
    let is_comparable = (own.unit() == Unit::Other) == (axis.unit() == Unit::Other);
    let Some(spectra) = piece.spectra.on(axis).ok().filter(|_| is_comparable) else {
        refuse!("It covers {own}, but the other files cover {axis}. Load it on its own.");
    };
    piece.spectra = spectra;
    piece
        .holes
        .iter_mut()
        .for_each(|(_, at)| *at = own.unit().convert(*at, axis.unit()));
    piece
        .holes
        .retain(|(_, at)| (axis.first()..=axis.last()).contains(at));
    Ok(axis
        .positions()
        .iter()
        .any(|&at| own.positions()[own.nearest(at)] != at))
}

/// Stacks pieces that share an axis. Also returns the cells that are to stay empty.
pub(super) fn into_one(
    mut pieces: Vec<Piece>,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Dataset, Vec<(usize, usize)>)> {
    match options.shared_ids {
        None => ask_about_conflicts(&pieces)?,
        Some(SharedIds::Different) => tell_ids_apart(&mut pieces),
        Some(SharedIds::Same) => {}
    }
    let (mut holes, mut rows) = (Vec::new(), 0);
    for piece in &pieces {
        let cell = |&(row, at): &(usize, f64)| (rows + row, piece.spectra.axis().nearest(at));
        holes.extend(piece.holes.iter().map(cell));
        rows += piece.spectra.rows();
    }
    holes.sort_unstable();
    holes.dedup();
    let with_holes = pieces.iter().find(|piece| !piece.holes.is_empty());
    let with_holes = with_holes.map_or_else(String::new, |piece| piece.name.clone());

    let names: HashSet<&str> = pieces
        .iter()
        .flat_map(|piece| &piece.samples.columns)
        .map(|column| column.name.as_str())
        .collect();
    limits::check_shape(rows, names.len())?;
    let parts = pieces
        .into_iter()
        .map(|piece| Dataset::new(piece.samples, piece.spectra));
    let dataset = Dataset::stack(parts.collect::<Result<_, _>>()?)?;
    // A mean can't leave a cell empty.
    let missing = options
        .missing
        .filter(|&missing| !(missing == Missing::Keep && options.average));
    let mut dataset = holes::settle(dataset, &holes, &with_holes, missing, notes)?;
    if missing != Some(Missing::Keep) {
        holes.clear();
    }
    if options.average {
        let before = dataset.rows();
        dataset = dataset.averaged()?;
        let after = count(dataset.rows(), "sample");
        notes.extend(
            (dataset.rows() < before)
                .then(|| format!("{before} spectra are averaged into {after}.")),
        );
    }
    Ok((dataset, holes))
}

fn ask_about_conflicts(pieces: &[Piece]) -> Result<()> {
    let sets: Vec<_> = pieces.iter().map(|piece| &piece.samples).collect();
    let Some(Conflict {
        id,
        property,
        sides: [(a, first), (b, second)],
    }) = Conflict::among(&sets)
    else {
        return Ok(());
    };
    Err(Problem::question(
        format!(
            "Sample {} has {} {first} in {}, but {second} in {}. Say whether the same id in two files is the same sample.",
            quoted(&id),
            quoted(&property),
            pieces[a].name,
            pieces[b].name
        ),
        [SharedIds::Different, SharedIds::Same].map(Answer::SharedIds),
    ))
}

/// Puts the file's name before each id that several files have.
fn tell_ids_apart(pieces: &mut [Piece]) {
    let mut files_with: HashMap<String, usize> = HashMap::new();
    for piece in pieces.iter() {
        for id in HashSet::<&String>::from_iter(&piece.samples.ids) {
            *files_with.entry(id.clone()).or_default() += 1;
        }
    }
    let names = short_names(pieces);
    for (piece, name) in pieces.iter_mut().zip(names) {
        for id in piece
            .samples
            .ids
            .iter_mut()
            .filter(|id| files_with[*id] > 1)
        {
            *id = format!("{name}:{id}");
        }
    }
}
