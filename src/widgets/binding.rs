use leptos::prelude::*;

/// A value that a control shows and changes, wherever it is kept.
pub struct Binding<T: Send + Sync + 'static> {
    value: Memo<T>,
    change: Callback<T>,
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Binding<T> {
    pub fn new(
        get: impl Fn() -> T + Send + Sync + 'static,
        set: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self {
            value: Memo::new(move |_| get()),
            change: Callback::new(set),
        }
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn set(self, value: T) {
        if self.value.with_untracked(|old| *old != value) {
            self.change.run(value);
        }
    }

    pub fn update(self, change: impl FnOnce(&mut T)) {
        let mut value = self.value.get_untracked();
        change(&mut value);
        self.set(value);
    }

    /// The binding of a part of this value.
    pub fn part<P: Clone + PartialEq + Send + Sync + 'static>(
        self,
        get: impl Fn(&T) -> P + Send + Sync + 'static,
        set: impl Fn(&mut T, P) + Send + Sync + 'static,
    ) -> Binding<P> {
        Binding::new(
            move || self.value.with(&get),
            move |part| self.update(|whole| set(whole, part)),
        )
    }
}

impl<T: Clone + PartialEq + Send + Sync + 'static> From<RwSignal<T>> for Binding<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Self::new(move || signal.get(), move |value| signal.set(value))
    }
}

impl<T: Send + Sync + 'static> Copy for Binding<T> {}

impl<T: Send + Sync + 'static> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The binding of a field of a bound struct: `bind!(workbench.recipe, model)`.
macro_rules! bind {
    ($binding:expr, $field:ident) => {
        $binding.part(
            |whole| whole.$field.clone(),
            |whole, part| whole.$field = part,
        )
    };
}
pub(crate) use bind;
