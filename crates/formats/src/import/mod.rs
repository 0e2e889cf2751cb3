//! The one way in: named bytes become a dataset, with an account of how.

mod detect;
mod holes;
mod join;
mod merge;
mod piece;
mod strips;

use overtone_core::Dataset;
use serde::{Deserialize, Serialize};

use crate::problem::{quoted, refuse};
use crate::table::{self, Content, References};
use crate::{Account, Options, Problem, Result, limits};
use detect::Opened;
use join::Role;
use piece::Piece;
pub use strips::{Cells, Strip, Strips};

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
    for file in files {
        let share = file.bytes.len() as f64 / total.max(1) as f64;
        gathering.open(file, 0, &mut |part| progress(done + share * part))?;
        done += share;
    }
    let Gathering {
        mut pieces, tables, ..
    } = gathering;
    piece::keep_made_up_ids_apart(&mut pieces);
    if on_one_axis {
        merge::align(&mut pieces, account)?;
    }
    for (name, table) in tables {
        let joined = match pieces.is_empty() || !table.has_numbers() {
            true => table::no_wavelengths(),
            false => join::join(&mut pieces, &name, table, Role::Found, options, account),
        };
        if let Err(problem) = joined {
            account.refuse(&name, problem);
        }
    }
    let mut pieces = some_or_why(pieces, account)?;
    for Source { name, bytes } in references {
        detect::references(bytes, options)
            .and_then(|table| join::join(&mut pieces, name, table, Role::Given, options, account))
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
    fn open(&mut self, file: &Source, depth: usize, progress: &mut dyn FnMut(f64)) -> Result<()> {
        const DEEPEST_ARCHIVE: usize = 3;
        let Source { name, bytes } = file;
        self.unpacked += bytes.len() as u64;
        limits::check_unpacked(self.unpacked)?;
        let outcome = match detect::open(bytes, self.options, progress) {
            Ok(Opened::Archive(_)) if depth == DEEPEST_ARCHIVE => Err(Problem::new(
                "It is an archive within archives. Unpack it first.",
            )),
            Ok(Opened::Archive(archive)) => {
                let files = archive.files(name);
                let count = files.len() as f64;
                for (done, file) in files.enumerate() {
                    match file {
                        Ok(file) => self.open(&file, depth + 1, &mut |part| {
                            progress((done as f64 + part) / count)
                        })?,
                        Err(problem) => self.account.refuse(name, problem),
                    }
                }
                Ok(())
            }
            Ok(Opened::File {
                format,
                content,
                sheets,
            }) => self.add(name, format, content, sheets),
            Err(problem) => Err(problem),
        };
        if let Err(problem) = outcome {
            self.account.refuse(name, problem);
        }
        progress(1.0);
        limits::check_count("files", self.account.files.len(), limits::FILES)?;
        limits::check_count("values (spectra × channels)", self.values, limits::VALUES)
    }

    fn add(
        &mut self,
        name: &str,
        format: &str,
        content: Content,
        sheets: Vec<(String, References)>,
    ) -> Result<()> {
        let scans = match content {
            Content::Spectra(scans) => *scans,
            Content::References(table) => {
                self.tables.push((name.into(), table));
                return Ok(());
            }
        };
        self.values += scans.values.len();
        let mut piece = [Piece::new(name, format, scans, self.options, self.account)?];
        for (sheet, table) in sheets.into_iter().filter(|(_, table)| table.has_numbers()) {
            let name = format!("{name}, sheet {}", quoted(&sheet));
            if let Err(problem) = join::join(
                &mut piece,
                &name,
                table,
                Role::Given,
                self.options,
                self.account,
            ) {
                self.account
                    .notes
                    .push(format!("{name} is not used. {problem}"));
            }
        }
        self.pieces.extend(piece);
        Ok(())
    }
}

/// Whether a name in a folder or an archive is one of those that systems leave there.
pub fn is_clutter(name: &str) -> bool {
    let is_hidden =
        |part: &str| part.starts_with('.') && part != "." && part != ".." || part.starts_with("~$");
    (name.split(['/', '\\']))
        .any(|part| is_hidden(part) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part))
}
