use leptos::prelude::*;
use overtone_core::{Column, Samples};

use crate::state::{Data, Workbench};
use crate::widgets::Select;

/// The column that a view's charts are coloured by. It starts as the recipe's property.
#[derive(Clone, Copy)]
pub struct Colouring(RwSignal<String>);

impl Colouring {
    pub fn by_property() -> Self {
        Self(RwSignal::new(untrack(|| {
            Workbench::get().recipe.get().property
        })))
    }

    pub fn column(self, samples: &Samples) -> Option<&Column> {
        let name = self.0.read();
        samples.columns.iter().find(|column| column.name == *name)
    }

    pub fn control(self, data: &Data) -> impl IntoView + use<> {
        let mut options = data.column_options();
        options.push((String::new(), "Nothing".into()));
        view! { <Select label="Colour by" options value=self.0 /> }
    }
}
