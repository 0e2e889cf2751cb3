//! How a method describes itself.
//!
//! Its table of parameters drives its form, its spec string, its help and its reference page.

mod param;
mod settings;
mod spec;

pub use overtone_typeset::typeset;
pub use param::{Kind, Param};
pub use settings::Settings;
pub use spec::Spec;

use crate::{Error, Result};

#[derive(Debug, PartialEq)]
pub struct Method {
    /// Its name in a spec string.
    pub name: &'static str,
    pub title: &'static str,
    /// One plain sentence.
    pub about: &'static str,
    /// HTML from [`typeset!`]: the formula, and what its symbols stand for.
    pub formula: Option<&'static str>,
    pub params: &'static [Param],
}

/// The methods that can fill one place in a recipe.
#[derive(Debug, PartialEq)]
pub struct Family {
    /// What one of them is called, such as "step".
    pub noun: &'static str,
    pub methods: &'static [&'static Method],
}

impl Family {
    pub fn find(&self, name: &str) -> Result<&'static Method> {
        let found = self.methods.iter().find(|method| method.name == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = self.methods.iter().map(|method| method.name).collect();
            Error::setting(
                name,
                format!(
                    "there is no such {}. Use one of {}.",
                    self.noun,
                    names.join(", ")
                ),
            )
        })
    }

    /// Checks a spec against its method's table.
    pub fn check(&self, spec: &Spec) -> Result<Settings> {
        Settings::check(self.find(spec.name())?, spec)
    }
}

/// Declares a family's modules, its `FAMILY` of tables, and `build`, which makes a spec a method.
///
/// Each module has a `METHOD` and a `fn build(&Settings)`. Tables and builders are listed apart so
/// that the page, which needs only the tables, carries none of the mathematics.
macro_rules! registry {
    ($noun:literal => $built:ty; $($module:ident,)+) => {
        $(pub(crate) mod $module;)+

        pub static FAMILY: $crate::method::Family = $crate::method::Family {
            noun: $noun,
            methods: &[$(&$module::METHOD),+],
        };

        pub(crate) fn build(spec: &$crate::Spec) -> $crate::Result<$built> {
            let settings = FAMILY.check(spec)?;
            $(if spec.name() == $module::METHOD.name {
                return $module::build(&settings);
            })+
            unreachable!("the family has checked the name")
        }
    };
}
pub(crate) use registry;
