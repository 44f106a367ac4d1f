//! Random sequences of calls to the C API, checked against a reference model.
//!
//! The run is short and its seed fixed. Set `PROPTEST_RNG_SEED`, with `PROPTEST_CASES` if you
//! like, to search further.

#[macro_use]
mod runtime;

mod classes;
mod objects;

use classes::Classes;
use objects::Objects;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// An `Index` picks among whatever suits the step at that point; with nothing, the step is skipped.
#[derive(Clone, Debug)]
enum Step {
    Class(classes::Step),
    Object(objects::Step),
    /// Sends one selector to everything, which leaves it in every cache.
    Send(usize),
    Audit,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        20 => classes::step().prop_map(Step::Class),
        14 => objects::step().prop_map(Step::Object),
        10 => classes::selector().prop_map(Step::Send),
        1 => Just(Step::Audit),
    ]
}

/// One of the keys whose values `suits`.
fn pick<K: Copy, V>(
    index: Index,
    entries: &std::collections::BTreeMap<K, V>,
    suits: impl Fn(K, &V) -> bool,
) -> Option<K> {
    let keys: Vec<_> = entries.iter().filter(|(key, value)| suits(**key, value)).collect();
    (!keys.is_empty()).then(|| *index.get(&keys).0)
}

fn send(classes: &Classes, objects: &Objects, selector: usize) {
    classes.send(selector);
    objects.send(classes, selector);
}

fn audit(classes: &Classes, objects: &Objects) {
    classes.audit();
    objects.audit(classes);
    (0..classes::SELECTORS).for_each(|selector| send(classes, objects, selector));
}

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
        config.cases = 16;
    }
    config
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_runtime_agrees_with_the_model(steps in prop::collection::vec(step(), 0..400)) {
        let (mut classes, mut objects) = (Classes::new(), Objects::new());
        for step in steps {
            match step {
                Step::Class(step) => _ = classes.apply(step, |class| objects.any_of(class)),
                Step::Object(step) => objects.apply(step, &classes),
                Step::Send(selector) => send(&classes, &objects, selector),
                Step::Audit => audit(&classes, &objects),
            }
        }
        audit(&classes, &objects);
        objects.release_all();
        classes.dispose_all();
    }
}
