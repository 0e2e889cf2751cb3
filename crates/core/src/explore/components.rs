use serde::{Deserialize, Serialize};

use crate::linalg::{self, Matrix};
use crate::model::Subspace;
use crate::{Axis, Dataset, Error, Recipe, Result, Spectra, stats};

const SHOWN_COMPONENTS: usize = 6;

/// Scores and loadings, of a PCA or of a model. Each list has one entry a component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Components {
    pub axis: Axis,
    pub scores: Vec<Vec<f64>>,
    pub loadings: Vec<Vec<f64>>,
    /// The share of the spectra's variance.
    pub explained: Vec<f64>,
    /// The half-axis of the 95 % Hotelling ellipse in a plot of two components.
    /// It comes from all the training scores, however they are coloured.
    pub ellipse: Vec<f64>,
}

impl Components {
    /// `scores` has a list for each row, and starts with the `training` rows.
    pub(crate) fn new(subspace: &Subspace, training: &Spectra, scores: &[Vec<f64>]) -> Self {
        let rows = training.rows();
        let centred = training.less(subspace.mean());
        let squares: Vec<f64> = subspace
            .spreads()
            .iter()
            .map(|spread| spread * spread * (rows - 1) as f64)
            .collect();
        let loadings = centred.sums(&Matrix::from_fn(rows, squares.len(), |row, i| {
            scores[row][i] / squares[i]
        }));
        let total = centred.sum_of_squares();
        let reach = stats::hotelling_limit(rows, 2, 0.95).map_or(0.0, f64::sqrt);
        Self {
            axis: training.axis().clone(),
            scores: (0..squares.len())
                .map(|i| scores.iter().map(|row| row[i]).collect())
                .collect(),
            explained: linalg::columns(&loadings)
                .zip(&squares)
                .map(|(loading, squares)| linalg::dot(loading, loading) * squares / total)
                .collect(),
            loadings: linalg::columns(&loadings).map(<[f64]>::to_vec).collect(),
            ellipse: subspace
                .spreads()
                .iter()
                .map(|spread| spread * reach)
                .collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pca {
    /// The dataset's row behind each score.
    pub rows: Vec<usize>,
    pub components: Components,
}

/// The principal components of the spectra as loaded. Excluded samples have no say in them, but
/// get scores, so that they can be seen and brought back.
pub fn pca(data: &Dataset, recipe: &Recipe) -> Result<Pca> {
    let mut rows = recipe.included(data);
    Error::unless_enough("spectra for a PCA", 2, rows.len())?;
    let training = data.spectra().select_rows(&rows);
    let mean = training.mean();
    let centred = training.less(mean.as_slice());
    let axes = linalg::principal_axes(centred, SHOWN_COMPONENTS);
    let subspace = Subspace::spanning(&axes, centred);
    if subspace.components() == 0 {
        return Err(Error::Data(
            "The spectra are all the same, so they have no principal components.".into(),
        ));
    }
    rows.extend((0..data.rows()).filter(|&row| recipe.excluded.contains(&data.ids()[row])));
    let mut located = subspace.locate(data.spectra());
    let scores: Vec<Vec<f64>> = rows
        .iter()
        .map(|&row| std::mem::take(&mut located[row].0))
        .collect();
    Ok(Pca {
        components: Components::new(&subspace, &training, &scores),
        rows,
    })
}
