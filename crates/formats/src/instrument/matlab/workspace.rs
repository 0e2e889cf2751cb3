//! A MATLAB file's variables as flat lists, with structures and DataSet objects opened.

use super::arrays::{Array, Matrix};

#[derive(Default)]
pub(super) struct Workspace {
    pub tables: Vec<Table>,
    /// Lists of text, by name.
    pub lists: Vec<(String, Vec<String>)>,
}

/// A matrix, and what an Eigenvector DataSet says of its rows and columns.
pub(super) struct Table {
    /// Such as `Data.values`.
    pub name: String,
    pub matrix: Matrix,
    pub axis: Option<Vec<f64>>,
    pub axis_name: String,
    pub row_labels: Option<Vec<String>>,
    pub column_labels: Option<Vec<String>>,
}

impl Table {
    fn plain(name: String, matrix: Matrix) -> Self {
        Self {
            name,
            matrix,
            axis: None,
            axis_name: String::new(),
            row_labels: None,
            column_labels: None,
        }
    }

    pub fn is_vector(&self) -> bool {
        self.matrix.rows == 1 || self.matrix.columns == 1
    }
}

impl Workspace {
    pub fn add(&mut self, name: String, array: Array) {
        match array {
            Array::Numbers(matrix) => self.tables.push(Table::plain(name, matrix)),
            Array::Fields(fields) if fields.iter().any(|(field, _)| field == "axisscale") => {
                self.tables.extend(dataset(name, fields));
            }
            Array::Fields(fields) => {
                for (field, array) in fields {
                    self.add(format!("{name}.{field}"), array);
                }
            }
            array => match (texts(&array), array) {
                (Some(texts), _) => self.lists.push((name, texts)),
                (None, Array::Cells(cells)) => {
                    for (index, array) in cells.into_iter().enumerate() {
                        self.add(format!("{name}{{{}}}", index + 1), array);
                    }
                }
                _ => {}
            },
        }
    }
}

/// The rows of a matrix of characters, or cells that each hold a line.
fn texts(array: &Array) -> Option<Vec<String>> {
    let line = |cell: &Array| match cell {
        Array::Texts(lines) if lines.len() == 1 => Some(lines[0].clone()),
        Array::Other => Some(String::new()),
        _ => None,
    };
    match array {
        Array::Texts(lines) => Some(lines.clone()),
        Array::Cells(cells) => cells.iter().map(line).collect(),
        _ => None,
    }
}

/// A DataSet's cells list the rows' entry, then the columns', then the names of the two.
fn dataset(name: String, mut fields: Vec<(String, Array)>) -> Option<Table> {
    let data = fields.iter().position(|(field, _)| field == "data")?;
    let Array::Numbers(matrix) = fields.swap_remove(data).1 else {
        return None;
    };
    let cell = |name: &str, index: usize| match fields.iter().find(|(field, _)| field == name)? {
        (_, Array::Cells(cells)) => cells.get(index),
        _ => None,
    };
    let labels = |index, count| {
        cell("label", index)
            .and_then(texts)
            .filter(|labels| labels.len() == count)
    };
    Some(Table {
        axis: match cell("axisscale", 1) {
            Some(Array::Numbers(axis)) if axis.values.len() == matrix.columns => {
                Some(axis.values.clone())
            }
            _ => None,
        },
        axis_name: cell("axisscale", 3)
            .and_then(texts)
            .unwrap_or_default()
            .concat(),
        row_labels: labels(0, matrix.rows),
        column_labels: labels(1, matrix.columns),
        ..Table::plain(name, matrix)
    })
}
