use statrs::distribution::{ContinuousCDF, FisherSnedecor, StudentsT};

fn student(freedom: usize) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, freedom as f64).ok()
}

fn fisher(numerator: usize, denominator: usize) -> Option<FisherSnedecor> {
    FisherSnedecor::new(numerator as f64, denominator as f64).ok()
}

/// The chance of a t statistic at least this far from zero.
pub fn two_sided_t(t: f64, freedom: usize) -> Option<f64> {
    student(freedom)
        .filter(|_| !t.is_nan())
        .map(|student| 2.0 * student.sf(t.abs()))
}

pub fn t_quantile(probability: f64, freedom: usize) -> Option<f64> {
    student(freedom).map(|student| student.inverse_cdf(probability))
}

pub fn f_cdf(f: f64, numerator: usize, denominator: usize) -> Option<f64> {
    fisher(numerator, denominator)
        .filter(|_| !f.is_nan())
        .map(|fisher| fisher.cdf(f))
}

/// The T² that holds this share of n normal samples on A components: A(n − 1)/(n − A)·F(A, n − A).
pub fn hotelling_limit(rows: usize, components: usize, probability: f64) -> Option<f64> {
    let freedom = rows.checked_sub(components)?;
    let f = fisher(components, freedom)?.inverse_cdf(probability);
    Some((components * (rows - 1)) as f64 / freedom as f64 * f)
}
