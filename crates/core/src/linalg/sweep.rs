//! Products of a large matrix with a few vectors, in one pass over it.
//!
//! Cross-validation spends its time here. A general product would read the spectra twice and wait on
//! memory. This takes a few at a time, and uses them twice while they are in the cache. Each
//! vector's result is the same whichever others come with it.

use std::array::from_fn;
use std::ops::Range;

use pulp::{Arch, Simd, WithSimd, bytemuck};

use super::{Matrix, add_scaled, column, column_mut, columns, dot};

/// This many vectors, against two columns, fill the sixteen SIMD registers that Wasm can count on.
pub const VECTORS_AT_ONCE: usize = 5;

/// The columns that are held in the cache together.
const PANEL: usize = 16;

/// A matrix with more values than this is not in the cache to begin with.
const MOST_CACHED: usize = 1 << 20;

/// The columns of a matrix less their mean, without a copy. Products take the mean out afterwards,
/// so they lose as many digits as the mean exceeds the deviations by.
#[derive(Clone, Copy)]
pub struct Deviations<'a> {
    pub matrix: &'a Matrix,
    pub mean: &'a [f64],
}

impl Deviations<'_> {
    pub fn write_column(self, index: usize, out: &mut [f64]) {
        let pairs = column(self.matrix, index).iter().zip(self.mean);
        (out.iter_mut().zip(pairs)).for_each(|(out, (value, mean))| *out = value - mean);
    }

    /// A copy of some of them.
    pub fn select(self, indices: &[usize]) -> Matrix {
        let mut selected = Matrix::zeros(self.mean.len(), indices.len());
        for (place, &index) in indices.iter().enumerate() {
            self.write_column(index, column_mut(&mut selected, place));
        }
        selected
    }

    pub fn sum_of_squares(self) -> f64 {
        let mut values = vec![0.0; self.mean.len()];
        let of_column = |index| {
            self.write_column(index, &mut values);
            dot(&values, &values)
        };
        (0..self.matrix.ncols()).map(of_column).sum()
    }

    /// A·W
    pub fn sums(self, weights: &Matrix) -> Matrix {
        let weigh = |vector, first, _: &[f64], out: &mut [f64]| {
            out.copy_from_slice(&column(weights, vector)[first..][..out.len()]);
        };
        self.sweep(weights.ncols(), None, Some(&weigh)).1
    }

    /// A·Aᵀ·v
    pub fn scatter_times(self, v: &[f64]) -> Vec<f64> {
        let v = Matrix::from_column_slice(v.len(), 1, v);
        let as_they_are = |_, _, scores: &[f64], out: &mut [f64]| out.copy_from_slice(scores);
        self.scores_and_sums(&v, &as_they_are).1.data.into()
    }

    /// Aᵀ·V
    pub fn scores(self, vectors: &Matrix) -> Matrix {
        self.sweep(vectors.ncols(), Some(vectors), None).0
    }

    /// Aᵀ·V, and A times the weights that `weigh` makes of those scores. It gets the index of a vector,
    /// that of a column of A, some scores from that column on, and a place for their weights.
    pub fn scores_and_sums(self, vectors: &Matrix, weigh: Weigh) -> (Matrix, Matrix) {
        self.sweep(vectors.ncols(), Some(vectors), Some(weigh))
    }

    fn sweep(
        self,
        width: usize,
        vectors: Option<&Matrix>,
        weigh: Option<Weigh>,
    ) -> (Matrix, Matrix) {
        let mut sweep = Sweep {
            a: self,
            vectors,
            weigh,
            scores: Matrix::zeros(self.matrix.ncols(), width),
            sums: Matrix::zeros(weigh.map_or(0, |_| self.mean.len()), width),
        };
        Arch::new().dispatch(&mut sweep);
        (sweep.scores, sweep.sums)
    }
}

/// How many vectors are best taken together, against a matrix of that many values. One in the
/// cache is multiplied at full speed by a single group, which leaves room there for the vectors.
pub fn batch_size(values: usize) -> usize {
    VECTORS_AT_ONCE * if values > MOST_CACHED { 15 } else { 1 }
}

/// Aᵀ·V, for a few vectors.
pub fn tr_mul_few(matrix: &Matrix, vectors: &Matrix) -> Matrix {
    let mean = &vec![0.0; matrix.nrows()];
    Deviations { matrix, mean }.scores(vectors)
}

type Weigh<'a> = &'a dyn Fn(usize, usize, &[f64], &mut [f64]);

struct Sweep<'a> {
    a: Deviations<'a>,
    /// Without these there are no scores, and without `weigh` no sums.
    vectors: Option<&'a Matrix>,
    weigh: Option<Weigh<'a>>,
    scores: Matrix,
    sums: Matrix,
}

// All that takes `simd` must be inlined into this, to be compiled for the processor's instructions.
impl WithSimd for &mut Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // A group that is nearly full is padded. One or two vectors are quicker alone.
        let count = self.scores.ncols();
        let alone = Some(count % VECTORS_AT_ONCE).filter(|&left| left <= 2);
        let grouped = count - alone.unwrap_or(0);
        self.pass::<S, VECTORS_AT_ONCE>(simd, 0..grouped);
        self.pass::<S, 1>(simd, grouped..count);
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn pass<S: Simd, const N: usize>(&mut self, simd: S, which: Range<usize>) {
        let Deviations { matrix, mean } = self.a;
        let (length, count) = matrix.shape();
        if which.is_empty() {
            return;
        }
        // The last register holds what is left over, and zeros.
        let (zero, registers) = (simd.splat_f64s(0.0), length / S::F64_LANES + 1);
        let mut groups = vec![Interleaved([zero; N]); registers * which.len().div_ceil(N)];
        let (mut sums, mut padded) = (groups.clone(), vec![zero; registers]);
        let (mut offsets, mut totals) = (vec![0.0; which.end], vec![0.0; which.end]);
        let vectors = self.vectors.into_iter().flat_map(columns);
        for (i, vector) in vectors.skip(which.start).take(which.len()).enumerate() {
            offsets[which.start + i] = dot(mean, vector);
            bytemuck::cast_slice_mut(&mut padded)[..length].copy_from_slice(vector);
            let group = groups[i / N * registers..].iter_mut();
            group
                .zip(&padded)
                .for_each(|(all, &one)| all.0[i % N] = one);
        }

        let (mut found, mut weights) = ([[[0.0; 2]; N]; PANEL / 2], [[0.0; PANEL]; N]);
        for first in (0..count).step_by(PANEL) {
            let held = PANEL.min(count - first);
            if matrix.len() > MOST_CACHED {
                fetch(&matrix.as_slice()[first * length..][..held * length]);
            }
            let panel: [Column<S>; PANEL] = from_fn(|i| {
                let (whole, rest) = S::as_simd_f64s(column(matrix, first + i.min(held - 1)));
                (whole, simd.partial_load_f64s(rest))
            });
            let pairs = &panel.as_chunks::<2>().0[..held.div_ceil(2)];
            let groups = groups
                .chunks_exact(registers)
                .zip(sums.chunks_exact_mut(registers));
            for ((group, sums), start) in groups.zip(which.clone().step_by(N)) {
                if self.vectors.is_some() {
                    for (found, pair) in found.iter_mut().zip(pairs) {
                        *found = dots(simd, pair, group);
                    }
                }
                for (v, vector) in (start..which.end).take(N).enumerate() {
                    let scores = &mut column_mut(&mut self.scores, vector)[first..][..held];
                    for (i, score) in scores.iter_mut().enumerate() {
                        *score = found[i / 2][v][i % 2] - offsets[vector];
                    }
                    if let Some(weigh) = self.weigh {
                        // An odd column out is paired with itself.
                        weights[v][held % PANEL] = 0.0;
                        weigh(vector, first, scores, &mut weights[v][..held]);
                        totals[vector] += weights[v][..held].iter().sum::<f64>();
                    }
                }
                for (i, pair) in pairs.iter().enumerate().filter(|_| self.weigh.is_some()) {
                    add_weighted(
                        simd,
                        pair,
                        from_fn(|v| [weights[v][2 * i], weights[v][2 * i + 1]]),
                        sums,
                    );
                }
            }
        }

        for (i, vector) in which.enumerate().filter(|_| self.weigh.is_some()) {
            let group = &sums[i / N * registers..];
            (padded.iter_mut().zip(group)).for_each(|(one, all)| *one = all.0[i % N]);
            let sum = column_mut(&mut self.sums, vector);
            sum.copy_from_slice(&bytemuck::cast_slice(&padded)[..length]);
            add_scaled(sum, -totals[vector], mean);
        }
    }
}

/// One register of each vector in a group.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Interleaved<R, const N: usize>([R; N]);

/// Its whole registers, and the last.
type Column<'a, S> = (&'a [<S as Simd>::f64s], <S as Simd>::f64s);

/// The products of two columns with each vector of a group.
// Apart, each loop has the registers to itself.
#[inline(never)]
fn dots<S: Simd, const N: usize>(
    simd: S,
    &[(first, a_last), (second, b_last)]: &[Column<S>; 2],
    group: &[Interleaved<S::f64s, N>],
) -> [[f64; 2]; N] {
    simd.vectorize(
        #[inline(always)]
        || {
            let last = group[first.len()].0;
            let mut sums = [[a_last, b_last]; N];
            for (sums, vector) in sums.iter_mut().zip(last) {
                *sums = [simd.mul_f64s(a_last, vector), simd.mul_f64s(b_last, vector)];
            }
            // In one loop, the compiler would load all the vectors first, and run out of registers.
            // Fused products need none to spare, and all the sums at once to hide their latency.
            let split = if cfg!(feature = "relaxed-simd") {
                N
            } else {
                N / 2
            };
            for half in [0..split, split..N] {
                for (vectors, (&a, &b)) in group.iter().zip(first.iter().zip(second)) {
                    for i in half.clone() {
                        sums[i][0] = simd.mul_add_e_f64s(vectors.0[i], a, sums[i][0]);
                        sums[i][1] = simd.mul_add_e_f64s(vectors.0[i], b, sums[i][1]);
                    }
                }
            }
            let mut totals = [[0.0; 2]; N];
            for (totals, [a, b]) in totals.iter_mut().zip(sums) {
                *totals = [simd.reduce_sum_f64s(a), simd.reduce_sum_f64s(b)];
            }
            totals
        },
    )
}

/// Adds two columns to each sum of a group, with that sum's two weights.
#[inline(never)]
fn add_weighted<S: Simd, const N: usize>(
    simd: S,
    &[(first, a_last), (second, b_last)]: &[Column<S>; 2],
    weights: [[f64; 2]; N],
    group: &mut [Interleaved<S::f64s, N>],
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut spread = [[a_last; 2]; N];
            for (spread, [a, b]) in spread.iter_mut().zip(weights) {
                *spread = [simd.splat_f64s(a), simd.splat_f64s(b)];
            }
            for (sums, (&a, &b)) in group.iter_mut().zip(first.iter().zip(second)) {
                add_register(simd, [a, b], &spread, &mut sums.0);
            }
            add_register(simd, [a_last, b_last], &spread, &mut group[first.len()].0);
        },
    )
}

#[inline(always)]
fn add_register<S: Simd>(
    simd: S,
    [a, b]: [S::f64s; 2],
    weights: &[[S::f64s; 2]],
    sums: &mut [S::f64s],
) {
    for (sum, weights) in sums.iter_mut().zip(weights) {
        *sum = simd.mul_add_e_f64s(b, weights[1], simd.mul_add_e_f64s(a, weights[0], *sum));
    }
}

/// Reads one value in each line of the cache, which brings the rest in much sooner than using them would.
pub fn fetch(values: &[f64]) {
    let lines = values.as_chunks::<8>().0.iter();
    std::hint::black_box(lines.fold(0, |all, line| all ^ line[0].to_bits()));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn wavy(rows: usize, columns: usize, phase: f64) -> Matrix {
        Matrix::from_fn(rows, columns, |i, j| {
            (phase + (i * i + 31 * j * j) as f64).sin()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn agrees_with_plain_products_and_with_each_vector_alone(length in 1..40usize, count in 1..40usize, width in 1..14usize) {
            let (matrix, vectors, mean) = (wavy(length, count, 0.0), wavy(length, width, 1.0), wavy(length, 1, 2.0));
            let factors = wavy(count, width, 3.0);
            let a = Deviations { matrix: &matrix, mean: mean.as_slice() };
            let sweep = |vectors: &Matrix, offset: usize| a.scores_and_sums(vectors, &|vector, first, scores, weights| {
                for (i, score) in scores.iter().enumerate() {
                    weights[i] = score * factors[(first + i, offset + vector)];
                }
            });
            let (scores, sums) = sweep(&vectors, 0);

            let centred = Matrix::from_fn(length, count, |i, j| matrix[(i, j)] - mean[i]);
            let expected = centred.transpose() * &vectors;
            prop_assert!((&scores - &expected).amax() < 1e-12);
            prop_assert!((a.sums(&factors) - &centred * &factors).amax() < 1e-12);
            prop_assert!((&sums - centred * expected.component_mul(&factors)).amax() < 1e-10);
            prop_assert_eq!(a.scores(&vectors), scores);
            for i in 0..width {
                let (_, alone) = sweep(&vectors.columns(i, 1).into(), i);
                prop_assert_eq!(alone.as_slice(), column(&sums, i));
            }
        }
    }
}
