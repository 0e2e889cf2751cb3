//! The one way in: named bytes become a dataset, with an account of how.

mod detect;
mod holes;
mod join;
mod merge;
mod piece;

use overtone_core::Dataset;
use serde::{Deserialize, Serialize};

use crate::problem::refuse;
use crate::table::{self, Content, References};
use crate::{Account, FileAccount, Options, Problem, Result, limits};
use piece::Piece;

/// A file's bytes. Its name may have folders in it, with `/` between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Spectra, or archives of them. A table without wavelengths among them is tried as references.
    pub files: Vec<Source>,
    /// Tables of reference values, to be joined to the spectra.
    pub references: Vec<Source>,
    pub options: Options,
}

impl Request {
    /// These files, with no corrections.
    pub fn of(files: impl IntoIterator<Item = Source>) -> Self {
        Self {
            files: files.into_iter().collect(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Import {
    /// All the files that could be read. The account names the others.
    pub dataset: Result<Dataset>,
    pub account: Account,
    /// Under [`crate::Missing::Keep`], the rows and channels that the files have no value for.
    pub blanks: Vec<(usize, usize)>,
}

/// Files that were read apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// Each file's name and its spectra.
    pub datasets: Result<Vec<(String, Dataset)>>,
    pub account: Account,
}

/// Reads the files into one dataset. `progress` hears the share that is done, from 0 to 1.
pub fn read(request: &Request, progress: &mut dyn FnMut(f64)) -> Import {
    let mut account = Account::default();
    let merged = gather(request, true, &mut account, progress)
        .and_then(|pieces| merge::into_one(pieces, &request.options, &mut account.notes));
    let (dataset, blanks) = match merged {
        Ok((dataset, blanks)) => (Ok(dataset), blanks),
        Err(problem) => (Err(problem), Vec::new()),
    };
    Import {
        dataset,
        account,
        blanks,
    }
}

/// Reads each file on its own axis. This is for prediction, where one spectrum's result must not
/// depend on the files that came with it.
pub fn read_apart(request: &Request, progress: &mut dyn FnMut(f64)) -> Batch {
    let mut account = Account::default();
    let datasets = gather(request, false, &mut account, progress).and_then(|pieces| {
        let mut datasets = Vec::new();
        for piece in pieces {
            let (name, file) = (piece.name.clone(), piece.file);
            let mut notes = Vec::new();
            match merge::into_one(vec![piece], &request.options, &mut notes) {
                Ok((dataset, _)) => datasets.push((name, dataset)),
                Err(problem) => account.files[file].outcome = Err(problem.in_file(&name)),
            }
            let name = &account.files[file].name;
            account
                .notes
                .extend(notes.iter().map(|note| format!("{name}: {note}")));
        }
        some_or_why(datasets, &account)
    });
    Batch { datasets, account }
}

/// Each readable file's spectra, with their reference values.
fn gather(
    request: &Request,
    on_one_axis: bool,
    account: &mut Account,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Piece>> {
    let Request {
        files,
        references,
        options,
    } = request;
    limits::check_count("files", files.len(), limits::FILES)?;
    let total: u64 = files.iter().map(|file| file.bytes.len() as u64).sum();
    let mut gathering = Gathering {
        options,
        account,
        pieces: Vec::new(),
        tables: Vec::new(),
        unpacked: 0,
        values: 0,
    };
    let mut done = 0.0;
    for Source { name, bytes } in files {
        let share = bytes.len() as f64 / total.max(1) as f64;
        gathering.open(name, bytes, &mut |part| progress(done + share * part))?;
        done += share;
        progress(done);
    }
    let Gathering {
        mut pieces, tables, ..
    } = gathering;
    piece::keep_made_up_ids_apart(&mut pieces);
    if on_one_axis {
        merge::align(&mut pieces, account)?;
    }
    for (name, table) in tables {
        let joined = match pieces.is_empty() {
            true => table::no_wavelengths(),
            false => join::join(
                &mut pieces,
                &name,
                table,
                join::Role::Found,
                options,
                account,
            ),
        };
        if let Err(problem) = joined {
            let outcome = Err(problem.in_file(&name));
            account.files.push(FileAccount { name, outcome });
        }
    }
    let mut pieces = some_or_why(pieces, account)?;
    for Source { name, bytes } in references {
        detect::references(bytes, options)
            .and_then(|table| {
                join::join(
                    &mut pieces,
                    name,
                    table,
                    join::Role::Given,
                    options,
                    account,
                )
            })
            .map_err(|problem| problem.in_file(name))?;
    }
    Ok(pieces)
}

fn some_or_why<T>(items: Vec<T>, account: &Account) -> Result<Vec<T>> {
    let question = account.problems().find(|problem| problem.is_question());
    match question.or(account.problems().next()) {
        _ if !items.is_empty() => Ok(items),
        Some(problem) => Err(problem.clone()),
        None => refuse!("There are no files to read. Choose a file of spectra."),
    }
}

struct Gathering<'a> {
    options: &'a Options,
    account: &'a mut Account,
    pieces: Vec<Piece>,
    /// Tables that have no spectra, by name.
    tables: Vec<(String, References)>,
    /// The bytes and the values so far, which the limits apply to.
    unpacked: u64,
    values: usize,
}

impl Gathering<'_> {
    /// Reads one file into the account. Only a limit on all the files together is an error.
    fn open(&mut self, name: &str, bytes: &[u8], progress: &mut dyn FnMut(f64)) -> Result<()> {
        self.unpacked += bytes.len() as u64;
        limits::check_unpacked(self.unpacked)?;
        if let Err(problem) = self.add(name, bytes, progress) {
            let (name, outcome) = (name.into(), Err(problem.in_file(name)));
            self.account.files.push(FileAccount { name, outcome });
        }
        limits::check_count("values (spectra × channels)", self.values, limits::VALUES)
    }

    fn add(&mut self, name: &str, bytes: &[u8], progress: &mut dyn FnMut(f64)) -> Result<()> {
        match detect::read(bytes, self.options, progress)? {
            (_, Content::References(table)) => self.tables.push((name.into(), table)),
            (format, Content::Spectra(scans)) => {
                self.values += scans.values.len();
                let piece = Piece::new(name, format, *scans, self.options, self.account)?;
                self.pieces.push(piece);
            }
        }
        Ok(())
    }
}

impl Import {
    /// The dataset, for callers that need every file: any file's problem is the error.
    pub fn strict(self) -> Result<Dataset, Problem> {
        match self.account.problems().next() {
            Some(problem) => Err(problem.clone()),
            None => self.dataset,
        }
    }
}

/// Whether a name in a folder or an archive is one of those that systems leave there.
pub fn is_clutter(name: &str) -> bool {
    let is_hidden =
        |part: &str| part.starts_with('.') && part != "." && part != ".." || part.starts_with("~$");
    (name.split(['/', '\\']))
        .any(|part| is_hidden(part) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part))
}
