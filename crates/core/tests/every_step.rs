//! What every registered step must do, with its default settings. A new step is tested here as
//! soon as it has its line in the registry.

mod support;

use overtone_core::{Dataset, Model, Spectra, linalg, steps};
use support::*;

fn for_every_step(check: impl Fn(&Model, &Dataset)) {
    let (known, new) = (tecator(0..40), tecator(40..50));
    for step in steps::FAMILY.methods {
        println!("{}", step.name);
        let flags = format!("--step {} --model pls:components=4", step.name);
        check(&calibrate(&known, "fat", &flags).unwrap().model, &new);
    }
}

#[test]
fn a_spectrum_gets_the_same_result_alone_and_in_a_batch() {
    for_every_step(|model, new| {
        assert_eq!(values(model, &new.select(&[7])), values(model, new)[7..8]);
    });
}

#[test]
fn a_saved_model_predicts_as_it_did() {
    for_every_step(|model, new| {
        let saved: Model = serde_json::from_str(&serde_json::to_string(model).unwrap()).unwrap();
        assert_eq!(saved.predict(new), model.predict(new));
    });
}

/// Exported coefficients rest on the step's own word for it.
#[test]
fn a_step_is_linear_exactly_if_it_says_so() {
    for_every_step(|model, new| {
        let (a, b) = (new.spectra().row(0), new.spectra().row(1));
        let halfway = Vec::from_iter(a.iter().zip(b).map(|(a, b)| a.midpoint(*b)));
        let three = Spectra::new(new.spectra().axis().clone(), [a, b, &halfway].concat()).unwrap();
        let predicted = model.pipeline.predict(&three).unwrap();
        let bend = (predicted[0].midpoint(predicted[1]) - predicted[2]).abs();
        match model.equation().unwrap() {
            Some(line) => {
                let on_line = |x| line.intercept + linalg::dot(x, &line.coefficients);
                assert_close(&Vec::from_iter(three.iter().map(on_line)), &predicted, 1e-8);
            }
            None => assert!(bend > 1e-6, "it bends by only {bend}"),
        }
    });
}
