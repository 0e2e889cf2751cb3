use std::sync::Arc;

use super::{Learned, Step, Transform};
use crate::data::Training;
use crate::{Result, Spec};

/// Checked steps in order, not yet fitted.
#[derive(Clone, Default)]
pub(crate) struct Chain {
    links: Vec<Link>,
}

#[derive(Clone)]
enum Link {
    Ready(Transform),
    Learned(Arc<dyn Learned>),
}

impl Chain {
    pub fn new(specs: &[Spec]) -> Result<Self> {
        let link = |spec: &Spec| {
            Ok(match super::build(spec)? {
                Step::PerSpectrum(_) => Link::Ready(Transform::Fixed(spec.clone())),
                Step::Learned(step) => Link::Learned(step.into()),
            })
        };
        Ok(Self {
            links: specs.iter().map(link).collect::<Result<_>>()?,
        })
    }

    pub fn then(mut self, transform: Transform) -> Self {
        self.links.push(Link::Ready(transform));
        self
    }

    pub fn learns(&self) -> bool {
        self.links
            .iter()
            .any(|link| matches!(link, Link::Learned(_)))
    }

    pub fn is_supervised(&self) -> bool {
        self.links
            .iter()
            .any(|link| matches!(link, Link::Learned(step) if step.is_supervised()))
    }

    /// The leading steps that learn nothing, which can run once for all the folds, and the rest.
    pub fn split(&self) -> (Vec<Transform>, Self) {
        let ready = |link: &Link| match link {
            Link::Ready(transform) => Some(transform.clone()),
            Link::Learned(_) => None,
        };
        let leading: Vec<Transform> = self.links.iter().map_while(ready).collect();
        let rest = Self {
            links: self.links[leading.len()..].to_vec(),
        };
        (leading, rest)
    }

    /// Fits each step to the `training` rows as the earlier steps left them, and applies it to all.
    pub fn fit(&self, data: &Training, training: &[usize]) -> Result<(Vec<Transform>, Training)> {
        let mut data = data.clone();
        let mut transforms = Vec::new();
        for link in &self.links {
            let transform = match link {
                Link::Ready(transform) => transform.clone(),
                Link::Learned(step) => step
                    .learn(&data.select(training))
                    .map_err(|error| error.among(training))?,
            };
            data.spectra = transform.apply(&data.spectra)?;
            transforms.push(transform);
        }
        Ok((transforms, data))
    }
}
