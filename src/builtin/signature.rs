//! NSMethodSignature.

use super::exception;
use super::root;
use super::state::{self, State};
use crate::abi::native::Blueprint;
use crate::encoding::convention::Plan;
use crate::encoding::parse::{self, Parameter};
use crate::encoding::{Error, Type};
use crate::memory::pool;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel};
use crate::sys::text::Str;
use std::ffi::CString;

pub static CLASS: [Blueprint; 2] = root::blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"numberOfArguments" c"Q16@0:8" argument_count;
        c"getArgumentTypeAtIndex:" c"r*24@0:8Q16" argument_type;
        c"methodReturnType" c"r*16@0:8" result_type;
        c"methodReturnLength" c"Q16@0:8" result_length;
        c".cxx_destruct" c"v16@0:8" state::destroy::<Signature>;
    }],
    &[methods! {
        c"signatureWithObjCTypes:" c"@24@0:8r*16" with_types;
    }],
);

pub struct Signature {
    text: String,
    /// The result's type, then the arguments'.
    pub kinds: Vec<Type>,
    spellings: Vec<CString>,
    plan: Result<Plan, Error>,
}

// SAFETY: the blueprint gives that size.
unsafe impl State for Signature {
    const CLASS: BuiltIn = BuiltIn::MethodSignature;
}

impl Signature {
    fn parse(types: Str) -> Result<Self, Error> {
        let spelling =
            |it: &Parameter| CString::new(&types.bytes()[it.text.clone()]).unwrap_or_default();
        let parameters = parse::signature(types.bytes())?;
        let spellings = parameters.iter().map(spelling).collect();
        let kinds: Vec<_> = parameters.into_iter().map(|parameter| parameter.kind).collect();
        let (result, arguments) = kinds.split_first().ok_or(Error::Malformed)?;
        let plan = Plan::new(result, &arguments.iter().collect::<Vec<_>>());
        Ok(Self { text: types.to_string(), kinds, spellings, plan })
    }

    /// Raises unless this is the signature of a method whose values can be passed.
    pub fn plan(&self) -> &Plan {
        let is_method = |plan: &&Plan| {
            plan.arguments.get(..2).is_some_and(|both| both.iter().all(|it| it.size == 8))
        };
        let plan = self.plan.as_ref().map_err(|&error| error);
        plan.and_then(|plan| Some(plan).filter(is_method).ok_or(Error::Malformed)).unwrap_or_else(
            |error| {
                exception::raise(format!("cannot make a call of types \"{}\": {error}", self.text))
            },
        )
    }

    /// Raises unless there is such an argument.
    pub fn check_index(&self, index: usize) {
        if index >= self.kinds.len() - 1 {
            exception::raise(format!(
                "index {} is out of bounds for types \"{}\"",
                index as isize, self.text
            ));
        }
    }
}

fn instance(class: Class, types: Str) -> Object {
    let signature = Signature::parse(types).unwrap_or_else(|error| {
        exception::raise(format!("cannot read the types \"{types}\": {error}"))
    });
    let object = signature.wrap(class);
    pool::autorelease(Some(object));
    object
}

pub fn autoreleased(types: Str) -> Object {
    instance(Signature::CLASS.class(), types)
}

extern "C-unwind" fn with_types(this: Class, _: Sel, types: Option<Str>) -> Id {
    Some(instance(this, types?))
}

extern "C-unwind" fn argument_count(this: Object) -> usize {
    Signature::of(this).kinds.len() - 1
}

extern "C-unwind" fn argument_type(this: Object, _: Sel, index: usize) -> Str<'static> {
    Signature::of(this).check_index(index);
    Str::new(&Signature::of(this).spellings[index + 1])
}

extern "C-unwind" fn result_type(this: Object) -> Str<'static> {
    Str::new(&Signature::of(this).spellings[0])
}

extern "C-unwind" fn result_length(this: Object) -> usize {
    Signature::of(this).kinds[0].layout().map_or(0, |layout| layout.size)
}
