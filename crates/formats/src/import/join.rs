//! Matching a table of reference values to the spectra.

use std::collections::HashSet;

use overtone_core::Values;
use overtone_core::data::match_ids;

use super::piece::Piece;
use crate::problem::{quoted, refuse};
use crate::table::{self, References, known};
use crate::{Account, Answer, Join, Options, Problem, Result, listed, words};

/// How the table came to be here.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The user said that it holds reference values.
    Given,
    /// It came among the spectra, and had no wavelengths.
    Found,
}

pub(super) fn join(
    pieces: &mut [Piece],
    name: &str,
    table: References,
    role: Role,
    options: &Options,
    account: &mut Account,
) -> Result<()> {
    let ids: Vec<String> = pieces
        .iter()
        .flat_map(|piece| piece.samples.ids.clone())
        .collect();
    let (key, rows, by_order) = pair(pieces, &ids, &table, role, options)?;
    let place = table.places();
    let mut notes = table.notes;
    let known = known::sort_with(
        key,
        table.fields,
        table.decimal,
        options,
        &place,
        &mut notes,
    );
    let (by, keys) = known.ids.unzip();
    if by_order {
        notes.push("Its rows are matched to the spectra by their order.".into());
    } else if let Some(keys) = &keys {
        check_repeats(keys, &rows, &known.columns)?;
    }

    let mut report = Join {
        file: name.into(),
        by: by.filter(|_| !by_order),
        columns: known
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect(),
        matched: Vec::new(),
        without_references: Vec::new(),
        without_spectra: Vec::new(),
    };
    let (mut rest, mut replaced, mut seen) = (rows.as_slice(), 0, HashSet::new());
    for piece in pieces {
        let own;
        (own, rest) = rest.split_at(piece.samples.ids.len());
        replaced += piece.samples.join(&known.columns, own);
        // Spectra that share a row are replicates, so they take its id.
        let adopts = !by_order || piece.ids_are_made_up;
        for (id, row) in piece.samples.ids.iter_mut().zip(own) {
            let key = row.zip(keys.as_ref()).map(|(row, keys)| &keys[row]);
            if let Some(key) = key.filter(|key| adopts && !key.is_empty()) {
                id.clone_from(key);
            }
            let list = if row.is_some() {
                &mut report.matched
            } else {
                &mut report.without_references
            };
            list.extend(seen.insert(id.clone()).then(|| id.clone()));
        }
        piece.ids_are_made_up &= keys.is_none();
    }
    if let Some(keys) = keys.filter(|_| !by_order) {
        report.without_spectra = keys
            .into_iter()
            .filter(|key| !key.is_empty() && seen.insert(key.clone()))
            .collect();
    }
    if replaced > 0 {
        notes.push(format!(
            "{replaced} of its values take the place of others that came with the spectra."
        ));
    }
    account
        .notes
        .extend(notes.iter().map(|note| format!("{name}: {note}")));
    account.joins.push(report);
    Ok(())
}

/// The table's field of ids, each spectrum's row, and whether that is only by order.
fn pair(
    pieces: &[Piece],
    ids: &[String],
    table: &References,
    role: Role,
    options: &Options,
) -> Result<(Option<usize>, Vec<Option<usize>>, bool)> {
    let fields = &table.fields;
    let likely = known::id_field(fields, options)
        .unwrap_or_else(|_| known::likely_id_field(fields, options));
    let in_order = || (0..ids.len()).map(Some).collect();
    let are_made_up = pieces.iter().all(|piece| piece.ids_are_made_up);
    let is_as_long = table.rows() == ids.len();

    if !options.match_by_order && !are_made_up {
        if let Some(key) = likely.filter(|&key| fields[key].texts == ids) {
            return Ok((Some(key), in_order(), false));
        }
        let could_be_key = |&index: &usize| {
            let field = &fields[index];
            let is_distinct_lead =
                index == 0 && fields.len() > 1 && field.distinct() == table.rows();
            Some(index) == likely
                || field.is_text()
                || words::id_rank(&field.name) > 0
                || is_distinct_lead
        };
        let matches = (0..fields.len())
            .filter(could_be_key)
            .map(|key| (key, match_ids(ids, &fields[key].texts)));
        let merit = |(key, rows): &(usize, Vec<Option<usize>>)| {
            (
                HashSet::<&usize>::from_iter(rows.iter().flatten()).len(),
                Some(*key) == likely,
            )
        };
        if let Some((key, rows)) = matches
            .rev()
            .max_by_key(merit)
            .filter(|best| merit(best).0 > 0)
        {
            return Ok((Some(key), rows, false));
        }
    }
    // Many files come in no order that a table could be trusted to follow.
    let has_only_order = pieces.len() == 1 && (are_made_up || likely.is_none());
    if is_as_long && (options.match_by_order || has_only_order) {
        return Ok((likely, in_order(), true));
    }
    let message = match likely.filter(|_| !are_made_up && !options.match_by_order) {
        _ if role == Role::Found && !is_as_long => return table::no_wavelengths(),
        Some(key) => format!(
            "None of its ids ({}) is that of a spectrum ({}). Give both the same ids.",
            listed(&fields[key].texts[..table.rows().min(3)]),
            listed(&ids[..ids.len().min(3)])
        ),
        None if is_as_long => {
            "There are no ids to match its rows to the spectra. Give both a column of ids.".into()
        }
        None => format!(
            "It has {} rows for {} spectra, so they can't be matched by their order. Give both a column of ids.",
            table.rows(),
            ids.len()
        ),
    };
    Err(Problem::question(
        message,
        is_as_long.then_some(Answer::MatchByOrder),
    ))
}

/// Refuses an id whose rows disagree, unless each has a spectrum of its own.
fn check_repeats(
    keys: &[String],
    rows: &[Option<usize>],
    columns: &[overtone_core::Column],
) -> Result<()> {
    let used: HashSet<usize> = rows.iter().flatten().copied().collect();
    let firsts = match_ids(keys, keys);
    for (row, first) in firsts
        .into_iter()
        .enumerate()
        .filter(|(row, _)| !used.contains(row))
    {
        let Some(first) = first.filter(|first| used.contains(first)) else {
            continue;
        };
        for column in columns {
            if let Values::Numbers(numbers) = &column.values
                && numbers[row].is_some()
                && numbers[row] != numbers[first]
            {
                refuse!(
                    "Sample {} has two rows, which differ in {}: {} and {}. Keep one row for each sample.",
                    quoted(&keys[row]),
                    quoted(&column.name),
                    quoted(&column.values.text(first)),
                    quoted(&column.values.text(row))
                );
            }
        }
    }
    Ok(())
}
