use overtone_formats::packed::Packed;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn packed(runs: &[Vec<f64>]) -> Packed {
    let mut packed = Packed::default();
    runs.iter().for_each(|run| packed.push(run));
    packed
}

fn decimal(digits: i32, places: i32) -> f64 {
    format!("{digits}e-{places}").parse().unwrap()
}

fn any_run() -> impl Strategy<Value = Vec<f64>> {
    (0..11i32, 1..31u32).prop_flat_map(|(places, bits)| {
        let short = (-(1 << bits)..1 << bits).prop_map(move |digits| decimal(digits, places));
        vec(
            prop_oneof![200 => short, 3 => Just(-0.0), 1 => any::<f64>()],
            0..80,
        )
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_bit_comes_back(runs in vec(any_run(), 0..6)) {
        let bits = |values: Vec<f64>| Vec::from_iter(values.into_iter().map(f64::to_bits));
        prop_assert_eq!(bits(packed(&runs).unpack().unwrap()), bits(runs.concat()));
    }

    #[test]
    fn seven_digits_take_half_the_room(digits in vec(-9_999_999..=9_999_999, 100), places in 0..10) {
        let values = Vec::from_iter(digits.into_iter().map(|digits| decimal(digits, places)));
        prop_assert_eq!(packed(&[values]).words.len(), 50);
    }
}

#[test]
fn words_that_the_runs_do_not_describe_are_refused() {
    for length in [1, 3] {
        let mut damaged = packed(&[vec![0.5; 4]]);
        damaged.words.resize(length, 0.0);
        assert!(damaged.unpack().is_none());
    }
}
