//! The model of instances: who owns each, and what refers to it.

use crate::classes::{Classes, MEMBER_NAMES};
use crate::pick;
use crate::runtime::{Handle, text};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

const WEAK_VARIABLES: usize = 4;
const KEYS: usize = 3;
const ASSIGN: usize = 0;
const RETAIN_NONATOMIC: usize = 1;
const RETAIN: usize = 0o1401;
/// More than a count word holds.
const MANY: usize = 20_000;

thread_local! {
    static DEALLOCATED: RefCell<Vec<Handle>> = const { RefCell::new(Vec::new()) };
}

pub extern "C" fn dealloc(object: Handle, _: Handle) -> usize {
    DEALLOCATED.with_borrow_mut(|objects| objects.push(object));
    call!(object_dispose(object))
}

#[derive(Clone, Debug)]
pub enum Step {
    Create(Index),
    SetClass(Index, Index),
    SetIvar { object: Index, name: usize, value: Index },
    Retain(Index, usize),
    Release(Index, usize),
    StoreWeak(usize, Option<Index>),
    CopyWeak { to: usize, from: usize },
    Associate { owner: Index, key: usize, value: Option<Index>, policy: usize },
    RemoveAssociations(Index),
}

pub fn step() -> impl Strategy<Value = Step> {
    let (index, variable) = (any::<Index>, || 0..WEAK_VARIABLES);
    let maybe = || prop::option::weighted(0.8, index());
    let times = || prop_oneof![30 => Just(1), 1 => 1..MANY, 1 => Just(MANY)];
    prop_oneof![
        6 => index().prop_map(Step::Create),
        3 => (index(), index()).prop_map(|(object, class)| Step::SetClass(object, class)),
        3 => (index(), 0..MEMBER_NAMES, index())
            .prop_map(|(object, name, value)| Step::SetIvar { object, name, value }),
        2 => (index(), times()).prop_map(|(object, times)| Step::Retain(object, times)),
        6 => (index(), times()).prop_map(|(object, times)| Step::Release(object, times)),
        4 => (variable(), maybe()).prop_map(|(to, object)| Step::StoreWeak(to, object)),
        1 => (variable(), variable()).prop_map(|(to, from)| Step::CopyWeak { to, from }),
        5 => (index(), 0..KEYS, maybe(), select(&[ASSIGN, RETAIN_NONATOMIC, RETAIN]))
            .prop_map(|(owner, key, value, policy)| Step::Associate { owner, key, value, policy }),
        1 => index().prop_map(Step::RemoveAssociations),
    ]
}

struct Object {
    handle: Handle,
    class: usize,
    size: usize,
    /// The references that the test holds. Associations hold the rest.
    owned: usize,
    /// Unretained values, by offset.
    words: BTreeMap<usize, Handle>,
    /// Each value and its policy.
    associations: BTreeMap<usize, (Handle, usize)>,
}

pub struct Objects {
    /// By order of creation: addresses vary between runs.
    all: BTreeMap<usize, Object>,
    /// Leaked, as a failed run leaves them registered.
    variables: &'static [Cell<Handle>; WEAK_VARIABLES],
    referents: [Handle; WEAK_VARIABLES],
}

impl Objects {
    pub fn new() -> Self {
        DEALLOCATED.take();
        let variables = Box::leak(Box::default());
        Self { all: BTreeMap::new(), variables, referents: [0; WEAK_VARIABLES] }
    }

    pub fn any_of(&self, class: usize) -> bool {
        self.all.values().any(|object| object.class == class)
    }

    fn owned(&mut self, index: Index) -> Option<&mut Object> {
        self.all.get_mut(&pick(index, &self.all, |_, object| object.owned > 0)?)
    }

    fn handle_or_nil(&mut self, index: Option<Index>) -> Handle {
        index.and_then(|index| self.owned(index)).map_or(0, |object| object.handle)
    }

    fn count(&self, object: &Object) -> usize {
        let values = self.all.values().flat_map(|owner| owner.associations.values());
        let owning = values.filter(|&&(value, policy)| value == object.handle && policy != ASSIGN);
        object.owned + owning.count()
    }

    pub fn apply(&mut self, step: Step, classes: &Classes) {
        self.perform(step, classes);
        self.check_lifetimes();
    }

    fn perform(&mut self, step: Step, classes: &Classes) -> Option<()> {
        match step {
            Step::Create(class) => {
                let class = classes.registered(class)?;
                let object = Object {
                    handle: call!(class_createInstance(classes.all[&class].handle, 0)),
                    class,
                    size: classes.all[&class].size(),
                    owned: 1,
                    words: BTreeMap::new(),
                    associations: BTreeMap::new(),
                };
                self.all.insert(self.all.keys().last().map_or(0, |last| last + 1), object);
            }
            Step::SetClass(object, class) => {
                let object = self.owned(object)?;
                let class = pick(class, &classes.all, |_, it| {
                    it.is_registered && it.size() <= object.size
                })?;
                let old = call!(object_setClass(object.handle, classes.all[&class].handle));
                assert_eq!(old, classes.all[&object.class].handle);
                object.class = class;
            }
            Step::SetIvar { object, name, value } => {
                let value = self.owned(value)?.handle;
                let object = self.owned(object)?;
                let (ivar, offset) = object_ivar(classes, object.class, name)?;
                call!(object_setIvar(object.handle, ivar, value));
                object.words.insert(offset, value);
            }
            Step::Retain(object, times) => {
                let object = self.owned(object)?;
                (0..times)
                    .for_each(|_| assert_eq!(call!(objc_retain(object.handle)), object.handle));
                object.owned += times;
            }
            Step::Release(object, times) => self.owned(object)?.release(times),
            Step::StoreWeak(to, object) => {
                let object = self.handle_or_nil(object);
                assert_eq!(call!(objc_storeWeak(self.variables[to].as_ptr(), object)), object);
                self.referents[to] = object;
            }
            Step::CopyWeak { to, from } if to == from => {}
            Step::CopyWeak { to, from } => {
                call!(objc_destroyWeak(self.variables[to].as_ptr()));
                call!(objc_copyWeak(self.variables[to].as_ptr(), self.variables[from].as_ptr()));
                self.referents[to] = self.referents[from];
            }
            Step::Associate { owner, key, value, policy } => {
                let value = self.handle_or_nil(value);
                let owner = self.owned(owner)?;
                call!(objc_setAssociatedObject(owner.handle, key, value, policy));
                owner.associations.insert(key, (value, policy));
            }
            Step::RemoveAssociations(owner) => self.owned(owner)?.remove_associations(),
        }
        Some(())
    }

    /// Exactly the objects that have lost their last reference have been deallocated.
    fn check_lifetimes(&mut self) {
        let mut expected = Vec::new();
        while let Some((&dead, _)) = self.all.iter().find(|(_, object)| self.count(object) == 0) {
            expected.push(self.all.remove(&dead).unwrap().handle);
        }
        let mut deallocated = DEALLOCATED.take();
        deallocated.sort_unstable();
        expected.sort_unstable();
        assert_eq!(deallocated, expected);

        for (variable, referent) in self.variables.iter().zip(&mut self.referents) {
            if expected.contains(referent) {
                *referent = 0;
            }
            let loaded = call!(objc_loadWeakRetained(variable.as_ptr()));
            assert_eq!(loaded, *referent);
            call!(objc_release(loaded));
        }
        for object in self.all.values() {
            assert_eq!(call!(object_getRetainCount_np(object.handle)), self.count(object));
        }
    }

    pub fn send(&self, classes: &Classes, selector: usize) {
        for object in self.all.values() {
            classes.send_to(object.handle, object.class, false, selector);
        }
    }

    pub fn audit(&self, classes: &Classes) {
        let pool = call!(objc_autoreleasePoolPush());
        for object in self.all.values() {
            assert_eq!(call!(object_getClass(object.handle)), classes.all[&object.class].handle);
            for key in 0..KEYS {
                let expected = object.associations.get(&key).map_or(0, |&(value, _)| value);
                assert_eq!(call!(objc_getAssociatedObject(object.handle, key)), expected);
            }
            let ivars =
                (0..MEMBER_NAMES).filter_map(|name| object_ivar(classes, object.class, name));
            for (ivar, offset) in ivars {
                let expected = object.words.get(&offset).copied().unwrap_or(0);
                assert_eq!(call!(object_getIvar(object.handle, ivar)), expected);
            }
        }
        call!(objc_autoreleasePoolPop(pool));
    }

    pub fn release_all(mut self) {
        // Associations may form cycles, so each object is held while they are removed.
        for object in self.all.values_mut() {
            call!(objc_retain(object.handle));
            object.owned += 1;
        }
        self.all.values_mut().for_each(Object::remove_associations);
        self.all.values_mut().for_each(|object| object.release(usize::MAX));
        self.check_lifetimes();
    }
}

impl Object {
    fn release(&mut self, at_most: usize) {
        let times = at_most.min(self.owned);
        (0..times).for_each(|_| call!(objc_release(self.handle)));
        self.owned -= times;
    }

    fn remove_associations(&mut self) {
        call!(objc_removeAssociatedObjects(self.handle));
        self.associations.clear();
    }
}

/// The ivar of that name and its offset, if it holds an object.
fn object_ivar(classes: &Classes, class: usize, name: usize) -> Option<(Handle, usize)> {
    let ivar = classes.ivar(class, name).filter(|ivar| ivar.size == size_of::<Handle>())?;
    let handle = call!(class_getInstanceVariable(classes.all[&class].handle, text(name).as_ptr()));
    Some((handle, ivar.offset))
}
