use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A method and its settings as the user gave them: `name` or `name:key=value,key=value`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spec {
    name: String,
    settings: Vec<(String, String)>,
}

impl Spec {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            settings: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.settings()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        match self.settings.iter_mut().find(|(name, _)| name == key) {
            Some((_, old)) => *old = value.to_string(),
            None => self.settings.push((key.into(), value.to_string())),
        }
        self
    }

    /// With that setting back at its default.
    pub fn without(mut self, key: &str) -> Self {
        self.settings.retain(|(name, _)| name != key);
        self
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self::named(&name.trim().to_lowercase());
        // A doubled comma is one inside a value, such as a column's name.
        for pair in rest
            .replace(",,", "\0")
            .split(',')
            .filter(|pair| !pair.trim().is_empty())
        {
            let pair = pair.replace('\0', ",");
            let Some((key, value)) = pair.split_once('=') else {
                let problem = format!(
                    "“{pair}” is not key=value. Write name:key=value,key=value, with decimal points."
                );
                return Err(Error::setting(&spec.name, problem));
            };
            let key = key.trim().to_lowercase();
            if spec.get(&key).is_some() {
                return Err(Error::setting(&spec.name, format!("{key} is given twice.")));
            }
            spec.settings.push((key, value.trim().into()));
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.settings().enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            write!(f, "{separator}{key}={}", value.replace(',', ",,"))?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Spec {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Spec> for String {
    fn from(spec: Spec) -> Self {
        spec.to_string()
    }
}
