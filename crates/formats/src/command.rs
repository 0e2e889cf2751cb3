//! The command line that repeats what the page did, quoted for a POSIX shell.

use overtone_core::{Recipe, Spec};

/// An `overtone` command in the making.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    words: Vec<String>,
}

impl Command {
    pub fn new(subcommand: &str) -> Self {
        Self {
            words: vec!["overtone".into(), subcommand.into()],
        }
    }

    pub fn files(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for name in names {
            let name = name.as_ref();
            let folder = if name.starts_with('-') { "./" } else { "" };
            self.words.push(format!("{folder}{name}"));
        }
        self
    }

    pub fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.words.extend(is_on.then(|| format!("--{flag}")));
        self
    }

    /// Gives the flag once for each value.
    pub fn each(mut self, flag: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        for value in values {
            match value.to_string() {
                value if value.starts_with('-') => self.words.push(format!("--{flag}={value}")),
                value => self.words.extend([format!("--{flag}"), value]),
            }
        }
        self
    }

    /// The corrections that the files were read with.
    pub fn reading(mut self, options: &crate::Options) -> Self {
        self.words.extend(options.flags());
        self
    }

    pub fn recipe(self, recipe: &Recipe) -> Self {
        let split = Some(&recipe.split).filter(|split| **split != Spec::named("none"));
        self.each("property", [&recipe.property])
            .each("step", &recipe.steps)
            .each("select", &recipe.selectors)
            .each("model", [&recipe.model])
            .each("split", split)
            .each("cv", [&recipe.cv])
            .each("exclude", &recipe.excluded)
            .each("pin", &recipe.pinned)
    }

    pub fn line(&self) -> String {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_=:,./".contains(letter);
        let quote = |word: &String| match !word.is_empty() && word.chars().all(is_plain) {
            true => word.clone(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        };
        Vec::from_iter(self.words.iter().map(quote)).join(" ")
    }
}
