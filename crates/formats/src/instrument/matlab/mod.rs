//! MATLAB files: finding the spectra, their wavelengths and their reference values among the
//! variables, by shape and by name.

mod arrays;
mod workspace;

use overtone_core::Unit;
use workspace::{Table, Workspace};

use super::Reader;
use super::bytes::Bytes;
use crate::problem::refuse;
use crate::scans::{Scans, choose_part, unique};
use crate::table::header;
use crate::table::known::{self, Field};
use crate::{Decimal, Layout, Options, Result, limits, words};

pub(super) const READER: Reader = Reader {
    name: "MATLAB",
    recognises: |file| {
        matches!(
            file.get(124..128),
            Some([0, 1 | 2, b'I', b'M'] | [1, 0, b'M', b'I'])
        )
    },
    read,
};

/// Without wavelengths, a matrix narrower than this is taken for reference values.
const FEWEST_BARE_CHANNELS: usize = 20;
const MOST_VARIABLES: usize = 2000;

/// A way to see a table as spectra.
struct View<'a> {
    table: &'a Table,
    /// Whether each column is a spectrum.
    is_turned: bool,
    axis: Option<Wavelengths>,
}

#[derive(Clone)]
struct Wavelengths {
    positions: Vec<f64>,
    unit: Option<Unit>,
    /// Which of the table's channels they belong to, and the names of the others.
    channels: Vec<usize>,
    others: Vec<(usize, String)>,
}

fn read(file: &[u8], options: &Options) -> Result<Scans> {
    if file[124..128] != [0, 1, b'I', b'M'] {
        refuse!(
            "This kind of MATLAB file (version 7.3, or big-endian) can't be read. Save it again with save(…, '-v7')."
        );
    }
    let mut workspace = Workspace::default();
    for (name, array) in arrays::variables(Bytes(file))? {
        // A variable without a name is MATLAB's own store for objects.
        if !name.is_empty() {
            workspace.add(name, array);
        }
    }
    limits::check_count(
        "variables",
        workspace.tables.len() + workspace.lists.len(),
        MOST_VARIABLES,
    )?;
    let mut views = views(&workspace, options);
    if views.is_empty() {
        refuse!(
            "No variable is a matrix of spectra. Save them as a plain matrix, with a vector of wavelengths."
        );
    }
    let names = unique(views.iter().map(|view| view.table.name.clone()));
    let chosen = choose_part("variables", &names, words::most_processed(&names), options)?;
    let view = views.remove(chosen);
    Ok(scans(&workspace, view, &views, options)?.part_of(names, chosen))
}

/// The tables that could be the spectra: those with wavelengths, or failing that the wide ones.
fn views<'a>(workspace: &'a Workspace, options: &Options) -> Vec<View<'a>> {
    let axes = axes(workspace);
    let view = |table: &'a Table| {
        let (rows, columns) = (table.matrix.rows, table.matrix.columns);
        let fitting = |count: usize| {
            let fits = axes.iter().filter(|(name, axis)| {
                axis.channels.len() + axis.others.len() == count && *name != table.name
            });
            fits.rev()
                .max_by_key(|(name, _)| shared_start(name, &table.name))
                .map(|(_, axis)| axis.clone())
        };
        let own = table
            .axis
            .as_ref()
            .and_then(|axis| listed(axis, &table.axis_name, true));
        let own = own.or_else(|| labelled(table.column_labels.as_ref()?));
        let describes = |count| {
            workspace
                .tables
                .iter()
                .any(|other| other.is_vector() && other.matrix.values.len() == count)
        };
        let is_turned = match options.layout {
            _ if own.is_some() => false,
            Some(layout) => layout == Layout::Columns,
            None => {
                fitting(columns).is_none()
                    && (fitting(rows).is_some()
                        || describes(columns) && !describes(rows) && rows > columns)
            }
        };
        View {
            table,
            is_turned,
            axis: own.or_else(|| fitting(if is_turned { rows } else { columns })),
        }
    };
    let is_axis = |table: &Table| axes.iter().any(|(name, _)| *name == table.name);
    let tables = workspace
        .tables
        .iter()
        .filter(|table| !is_axis(table) && table.matrix.values.len() > 1);
    let mut views: Vec<View> = tables.map(view).collect();
    let merit = |view: &View| {
        let is_wide = view.shape().1 >= FEWEST_BARE_CHANNELS;
        (
            !view.table.is_vector() && (is_wide || view.axis.is_some()),
            view.axis.is_some(),
            is_wide || view.axis.is_some(),
        )
    };
    let best = views.iter().map(merit).max();
    let is_asked_for = |view: &View| options.part.as_ref() == Some(&view.table.name);
    views.retain(|view| Some(merit(view)) == best && merit(view).2 || is_asked_for(view));
    views
}

/// The variables that are wavelengths, by name. Those that are named so come first.
fn axes(workspace: &Workspace) -> Vec<(&str, Wavelengths)> {
    let vectors = workspace.tables.iter().filter(|table| table.is_vector());
    let vectors = vectors.filter_map(|table| {
        Some((
            table.name.as_str(),
            listed(&table.matrix.values, leaf(&table.name), false)?,
        ))
    });
    let lists = (workspace.lists.iter())
        .filter_map(|(name, labels)| Some((name.as_str(), labelled(labels)?)));
    let mut axes: Vec<_> = vectors
        .chain(lists)
        .filter(|(name, _)| words::id_rank(leaf(name)) == 0)
        .collect();
    axes.sort_by_key(|(name, _)| !words::names_axis(leaf(name)));
    axes
}

fn listed(positions: &[f64], name: &str, is_declared: bool) -> Option<Wavelengths> {
    let is_likely =
        words::names_axis(name) || header::is_plausible(positions) && header::is_regular(positions);
    (is_declared || positions.len() > 1 && header::is_monotonic(positions) && is_likely).then(
        || Wavelengths {
            positions: positions.to_vec(),
            unit: words::unit_in(name),
            channels: (0..positions.len()).collect(),
            others: Vec::new(),
        },
    )
}

/// Labels such as `protein`, `1100`, `1102`…
fn labelled(labels: &[String]) -> Option<Wavelengths> {
    let named = labels.iter().map(String::as_str).enumerate();
    let family = header::families(named.clone(), Decimal::Point)
        .into_iter()
        .next()?;
    let is_axis = family.columns.len() * 2 > labels.len()
        && family.columns.len() > 2
        && header::is_plausible(&family.positions)
        && header::is_monotonic(&family.positions);
    let others = named.filter(|(index, _)| family.columns.binary_search(index).is_err());
    is_axis.then(|| Wavelengths {
        others: others.map(|(index, label)| (index, label.into())).collect(),
        positions: family.positions.clone(),
        unit: family.unit,
        channels: family.columns.clone(),
    })
}

impl View<'_> {
    /// Spectra and channels.
    fn shape(&self) -> (usize, usize) {
        let arrays::Matrix { rows, columns, .. } = self.table.matrix;
        if self.is_turned {
            (columns, rows)
        } else {
            (rows, columns)
        }
    }

    fn value(&self, spectrum: usize, channel: usize) -> f64 {
        let (row, column) = if self.is_turned {
            (channel, spectrum)
        } else {
            (spectrum, channel)
        };
        self.table.matrix.values[column * self.table.matrix.rows + row]
    }

    fn field(&self, name: String, channel: usize) -> Field {
        let texts = (0..self.shape().0).map(|spectrum| self.value(spectrum, channel).to_string());
        Field {
            name,
            texts: texts.collect(),
        }
    }
}

fn scans(workspace: &Workspace, view: View, rivals: &[View], options: &Options) -> Result<Scans> {
    let (spectra, width) = view.shape();
    limits::check_shape(spectra, width)?;
    let axis = view.axis.clone().unwrap_or_else(|| Wavelengths {
        positions: (1..=width).map(|n| n as f64).collect(),
        unit: Some(Unit::Other),
        channels: (0..width).collect(),
        others: Vec::new(),
    });
    let mut fields = Vec::from_iter(view.table.row_labels.clone().map(|texts| Field {
        name: "sample".into(),
        texts,
    }));
    fields.extend(
        axis.others
            .iter()
            .map(|(channel, name)| view.field(name.clone(), *channel)),
    );
    fields.extend(companions(workspace, &view, rivals));
    limits::check_count("properties", fields.len(), limits::FIELDS)?;

    let mut notes = Vec::new();
    let place = |_, row: usize| format!("Entry {}", row + 1);
    let known = known::sort(fields, Decimal::Point, options, &place, &mut notes)?;
    let mut values = Vec::with_capacity(spectra * axis.channels.len());
    for spectrum in 0..spectra {
        values.extend(
            axis.channels
                .iter()
                .map(|&channel| view.value(spectrum, channel)),
        );
    }
    let layout = Some(if view.is_turned {
        Layout::Columns
    } else {
        Layout::Rows
    });
    Ok(Scans {
        known,
        notes,
        layout,
        ..Scans::new(axis.positions, axis.unit, values)
    })
}

/// The other variables that have an entry for each spectrum.
fn companions(workspace: &Workspace, view: &View, rivals: &[View]) -> Vec<Field> {
    let spectra = view.shape().0;
    // `ytest` belongs to `Xtest`, even if `Xcal` has as many rows.
    let belongs = |name: &str| {
        let own = kinship(name, &view.table.name);
        spectra > 1
            && rivals
                .iter()
                .all(|rival| rival.table.name != name && kinship(name, &rival.table.name) <= own)
    };
    let is_axis = |values: &[f64]| {
        view.axis
            .as_ref()
            .is_some_and(|axis| axis.positions == values)
    };
    let mut fields = Vec::new();
    for (name, texts) in workspace
        .lists
        .iter()
        .filter(|(name, texts)| texts.len() == spectra && belongs(name))
    {
        fields.push(Field {
            name: leaf(name).into(),
            texts: texts.clone(),
        });
    }
    for table in workspace
        .tables
        .iter()
        .filter(|table| table.name != view.table.name && belongs(&table.name))
    {
        let is_turned = table.matrix.rows != spectra && (view.is_turned || table.is_vector());
        let other = View {
            table,
            is_turned,
            axis: None,
        };
        let (rows, columns) = other.shape();
        if rows != spectra
            || columns > 100
            || columns == view.shape().1
            || is_axis(&table.matrix.values)
        {
            continue;
        }
        let mut lists = workspace
            .lists
            .iter()
            .filter(|(_, labels)| labels.len() == columns && columns > 1 && columns != spectra);
        let only_list = lists
            .next()
            .filter(|_| lists.next().is_none())
            .map(|(_, labels)| labels);
        let name = |column: usize| match table
            .column_labels
            .as_ref()
            .filter(|_| !is_turned)
            .or(only_list)
        {
            Some(labels) => labels[column].clone(),
            None if columns == 1 => leaf(&table.name).into(),
            None => format!("{} {}", leaf(&table.name), column + 1),
        };
        fields.extend((0..columns).map(|column| other.field(name(column), column)));
    }
    fields
}

/// How much a variable's name shows it to belong to a matrix of spectra.
fn kinship(name: &str, spectra: &str) -> (usize, bool) {
    let parent = |name: &str| name.len() - leaf(name).len();
    let (own, tag) = (leaf(name).to_lowercase(), leaf(spectra).to_lowercase());
    let tag = tag.trim_matches(['x', '_']);
    let stem = tag.trim_end_matches(|c: char| !c.is_alphabetic());
    let shares_tag = stem.len() >= 2 && own.contains(stem)
        || !tag.is_empty() && own.trim_matches(['y', '_']) == tag;
    (shared_start(name, spectra).min(parent(name)), shares_tag)
}

/// The length of the start that two names share, in whole structures.
fn shared_start(a: &str, b: &str) -> usize {
    let parts = a.split_inclusive('.').zip(b.split_inclusive('.'));
    parts
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len())
        .sum()
}

/// A field's name without its structure's.
fn leaf(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
