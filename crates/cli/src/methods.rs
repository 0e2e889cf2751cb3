//! The reference of all methods, from their own tables. `docs/reference.md` is its output.

use anyhow::ensure;
use overtone_core::method::{Family, Method};
use overtone_core::{folds, models, selectors, simulate, splits, steps, transfer};

static FAMILIES: &[(&str, &Family)] = &[
    ("Steps: `--step`", &steps::FAMILY),
    ("Selectors: `--select`", &selectors::FAMILY),
    ("Models: `--model`", &models::FAMILY),
    ("Splits: `--split`", &splits::FAMILY),
    ("Folds: `--cv`", &folds::FAMILY),
    ("Transfer methods: `--method`", &transfer::FAMILY),
    ("Simulations: `overtone simulate`", &simulate::FAMILY),
];

const OPENING: &str = "# Reference

Every method and its settings, as `overtone methods` prints them. A spec is `name` or
`name:key=value,key=value`; a comma within a value is written twice.
";

#[derive(clap::Args)]
pub struct Args {
    /// Show only the methods of this name
    name: Option<String>,
}

pub fn run(Args { name }: Args) -> anyhow::Result<String> {
    let is_wanted = |method: &&&Method| {
        name.as_ref()
            .is_none_or(|name| name.eq_ignore_ascii_case(method.name))
    };
    let mut parts = Vec::from_iter(name.is_none().then(|| OPENING.to_string()));
    for (title, family) in FAMILIES {
        let entries: Vec<String> = family
            .methods
            .iter()
            .filter(is_wanted)
            .map(|method| entry(method))
            .collect();
        if !entries.is_empty() {
            parts.push(format!("## {title}\n"));
            parts.extend(entries);
        }
    }
    ensure!(
        !parts.is_empty(),
        "there is no such method. `overtone methods` lists them all."
    );
    Ok(parts.join("\n"))
}

fn entry(method: &Method) -> String {
    let mut text = format!(
        "### `{}`: {}\n\n{}\n",
        method.name, method.title, method.about
    );
    for (index, param) in method.params.iter().enumerate() {
        let default = param
            .default
            .map_or_else(String::new, |default| format!("; default `{default}`"));
        let opening = if index == 0 { "\n" } else { "" };
        text += &format!(
            "{opening}- `{}` ({}{default}): {}\n",
            param.name,
            param.kind.describe(),
            param.about
        );
    }
    text
}
