use std::str::FromStr;

use super::{Method, Spec, param};
use crate::{Error, Result};

/// A spec that agrees with its method's table.
#[derive(Clone, Debug)]
pub struct Settings {
    method: &'static Method,
    spec: Spec,
}

impl Settings {
    pub(super) fn check(method: &'static Method, spec: &Spec) -> Result<Self> {
        for (key, value) in spec.settings() {
            let problem = match method.params.iter().find(|param| param.name == key) {
                Some(param) if param.kind.accepts(value) => continue,
                Some(param) => format!("{key} must be {}, not “{value}”.", param.kind.describe()),
                None if method.params.is_empty() => format!("it has no settings, so remove {key}."),
                None => {
                    let names: Vec<&str> = method.params.iter().map(|param| param.name).collect();
                    format!("it has no setting “{key}”. It has {}.", names.join(", "))
                }
            };
            return Err(Error::setting(method.name, problem));
        }
        Ok(Self {
            method,
            spec: spec.clone(),
        })
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Whether the user gave this setting. One left at its default may shrink to fit the data.
    pub fn is_given(&self, key: &str) -> bool {
        self.spec.get(key).is_some()
    }

    /// The value given, or else the default, if there is one.
    pub fn optional<T: FromStr>(&self, key: &str) -> Option<T> {
        let param = self.method.params.iter().find(|param| param.name == key);
        let default = param
            .expect("a method reads only the keys in its table")
            .default;
        self.spec.get(key).or(default)?.parse().ok()
    }

    /// The value given, or else the default, or else an error that asks for it.
    pub fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        self.optional(key)
            .ok_or_else(|| self.refuse(format!("{key} must be given.")))
    }

    /// Whether a choice has that value.
    pub fn is(&self, key: &str, choice: &str) -> bool {
        self.optional(key)
            .is_some_and(|value: String| value.eq_ignore_ascii_case(choice))
    }

    /// The low and high end of each entry in a list of wavelengths.
    pub fn wavelengths(&self, key: &str) -> Result<Vec<(f64, f64)>> {
        Ok(param::ranges(&self.get::<String>(key)?).unwrap_or_default())
    }

    pub fn refuse(&self, problem: impl Into<String>) -> Error {
        Error::setting(self.method.name, problem)
    }
}
