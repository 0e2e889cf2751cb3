use overtone_core::transfer::{Compare, Comparison, Options, Study};
use overtone_core::{Dataset, Recipe, Result, Spec, Work};

pub fn typical() -> Options {
    Options {
        typical: true,
        ..Options::default()
    }
}

/// `methods` are specs with spaces between them.
pub fn compare_with(
    primary: &Dataset,
    secondary: &Dataset,
    recipe: &Recipe,
    options: &Options,
    methods: &str,
) -> Result<Comparison> {
    let methods: Vec<Spec> = methods
        .split_whitespace()
        .map(|spec| spec.parse().unwrap())
        .collect();
    Compare::new(
        Study::new(primary, None, secondary, recipe, options)?,
        &methods,
    )?
    .complete()
}

pub fn compare(
    primary: &Dataset,
    secondary: &Dataset,
    property: &str,
    flags: &str,
    methods: &str,
) -> Result<Comparison> {
    compare_with(
        primary,
        secondary,
        &super::recipe(property, flags),
        &typical(),
        methods,
    )
}
