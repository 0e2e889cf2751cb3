//! A genetic algorithm over sets of channels, after Leardi and Lupiáñez González (1998).

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::index;

use super::subsets::{COMPONENTS, Effort, FOLDS, Subsets};
use super::{Curve, Input, Selector, Trace, ascending};
use crate::data::sort_by_value;
use crate::method::{Kind, Method, Param, Settings};
use crate::{Result, progress, random};

pub const METHOD: Method = Method {
    name: "ga",
    title: "Genetic algorithm (GA)",
    about: "Breeds sets of wavelengths from the best of each generation.",
    formula: None,
    params: &[
        Param {
            name: "generations",
            label: "Generations",
            kind: Kind::Count { min: 1, max: 1000 },
            default: Some("60"),
            about: "More generations fit the calibration samples better, and in the end their noise too.",
        },
        Param {
            name: "population",
            label: "Population",
            kind: Kind::Count { min: 4, max: 500 },
            default: Some("40"),
            about: "The sets in each generation.",
        },
        Param {
            name: "max",
            label: "Most wavelengths",
            kind: Kind::Count { min: 1, max: 500 },
            default: Some("30"),
            about: "No set is larger.",
        },
        COMPONENTS,
        FOLDS,
        Param::SEED,
    ],
};

pub fn build(settings: &Settings) -> Result<Box<dyn Selector>> {
    Ok(Box::new(Ga {
        generations: settings.get("generations")?,
        population: settings.get("population")?,
        max: settings.get("max")?,
        effort: Effort::new(settings)?,
        seed: settings.get("seed")?,
    }))
}

struct Ga {
    generations: usize,
    population: usize,
    max: usize,
    effort: Effort,
    seed: u64,
}

/// A set's error and its ascending channels.
type Member = (f64, Vec<usize>);

impl Ga {
    /// From a population that has its best first.
    fn child(&self, population: &[Member], channels: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
        // Each parent is the better of two drawn by lot.
        let mut draw = || rng.random_range(0..population.len());
        let [mother, father] = [(); 2].map(|()| &population[draw().min(draw())].1);
        let mut child = ascending([&mother[..], father].concat());
        child.retain(|channel| {
            (mother.contains(channel) && father.contains(channel)) || rng.random()
        });
        // Mutation: on average one channel is lost, and one is gained.
        let size = child.len() as u32;
        child.retain(|_| !rng.random_ratio(1, size));
        for _ in 0..rng.random_range(usize::from(child.is_empty())..=2) {
            child.push(rng.random_range(0..channels));
        }
        while child.len() > self.max {
            child.swap_remove(rng.random_range(0..child.len()));
        }
        ascending(child)
    }
}

impl Selector for Ga {
    fn select(&self, input: &Input) -> Result<(Vec<usize>, Trace)> {
        let (subsets, channels) = (Subsets::tabulated(input, self.effort)?, input.channels());
        let mut rng = random::stream(self.seed, 0);
        let mut population: Vec<Member> = Vec::new();
        let generations = progress::each(0..self.generations, |generation| {
            let mut newborn = || match generation {
                0 => ascending(
                    index::sample(&mut rng, channels, self.max.min(channels.div_ceil(2)))
                        .into_vec(),
                ),
                _ => self.child(&population, channels, &mut rng),
            };
            let children: Vec<Vec<usize>> = (0..self.population).map(|_| newborn()).collect();
            for child in children {
                if population.iter().all(|(_, set)| *set != child) {
                    population.push((subsets.error(&child)?, child));
                }
            }
            sort_by_value(&mut population, |&(error, _)| error);
            population.truncate(self.population);
            Ok(population[0].0)
        });
        let curve = Curve::new("Generation", "RMSECV", generations.collect::<Result<_>>()?);
        Ok((population.swap_remove(0).1, curve.into()))
    }
}
