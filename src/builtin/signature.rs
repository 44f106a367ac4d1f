//! NSMethodSignature.
//!
//! Parsing types and planning a call cost far more than making the call. So signatures of the same
//! types share one immutable `Types`, through a cache of bounded size.

use super::blueprint::blueprints;
use super::exception::{self, required_state};
use super::state::{self, State};
use crate::abi::native::Blueprint;
use crate::encoding::convention::Plan;
use crate::encoding::parse::{self, Parameter};
use crate::encoding::{Error, Type};
use crate::memory::reference::Owned;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel};
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::text::Str;
use crate::sys::word;
use once_cell::race::OnceBox;
use std::ffi::CString;
use std::sync::Arc;

pub static CLASS: [Blueprint; 2] = blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"numberOfArguments" c"Q16@0:8" argument_count;
        c"getArgumentTypeAtIndex:" c"r*24@0:8Q16" argument_type;
        c"methodReturnType" c"r*16@0:8" result_type;
        c"methodReturnLength" c"Q16@0:8" result_length;
        c".cxx_destruct" c"v16@0:8" state::destroy::<Arc<Types>>;
    }],
    &[methods! {
        c"signatureWithObjCTypes:" c"@24@0:8r*16" with_types;
    }],
);

/// The cache is emptied when it has this many entries.
const CACHE_LIMIT: usize = 1024;
static CACHE: Locked<Map<Box<[u8]>, Arc<Types>>> = Locked::new(Rank::Interned, map::new());

/// The types of a method or of a block.
pub struct Types {
    text: String,
    /// The result's type, then the arguments'. `spellings` is in the same order.
    pub kinds: Vec<Type>,
    spellings: Vec<CString>,
    plan: Result<Plan, Error>,
    variadic_plan: OnceBox<Plan>,
}

// SAFETY: the blueprint gives that size.
unsafe impl State for Arc<Types> {
    const CLASS: BuiltIn = BuiltIn::MethodSignature;
}

impl Types {
    /// Raises unless the object is a signature. The result lives as long as the object.
    #[inline]
    pub fn of(signature: Object) -> &'static Self {
        required_state::<Arc<Self>>(signature)
    }

    fn parse(text: Str) -> Result<Self, Error> {
        let spelling =
            |it: &Parameter| CString::new(&text.bytes()[it.text.clone()]).unwrap_or_default();
        let parameters = parse::signature(text.bytes())?;
        let spellings = parameters.iter().map(spelling).collect();
        let kinds: Vec<_> = parameters.into_iter().map(|parameter| parameter.kind).collect();
        let (result, arguments) = kinds.split_first().ok_or(Error::Malformed)?;
        let plan = Plan::new(result, &arguments.iter().collect::<Vec<_>>());
        Ok(Self { text: text.to_string(), kinds, spellings, plan, variadic_plan: OnceBox::new() })
    }

    fn shared(text: Str) -> Result<Arc<Self>, Error> {
        if let Some(types) = CACHE.lock().get(text.bytes()) {
            return Ok(types.clone());
        }
        let types = Arc::new(Self::parse(text)?);
        let mut cache = CACHE.lock();
        if cache.len() == CACHE_LIMIT {
            cache.clear();
        }
        cache.insert(text.bytes().into(), types.clone());
        Ok(types)
    }

    /// A block takes itself as its first argument, and no selector.
    pub fn is_for_block(&self) -> bool {
        matches!(self.kinds.get(1), Some(Type::Object { is_block: true }))
    }

    /// Raises unless these are the types of a block or a method, and all can be passed.
    pub fn plan(&self) -> &Plan {
        let has_receiver_and_selector = |plan: &Plan| match &plan.arguments[..] {
            [receiver, selector, ..] => [receiver.size, selector.size] == [word::BYTES; 2],
            _ => false,
        };
        let error = match &self.plan {
            Ok(plan) if self.is_for_block() || has_receiver_and_selector(plan) => return plan,
            Ok(_) => Error::Malformed,
            Err(error) => *error,
        };
        exception::raise(format!("cannot make a call of types \"{}\": {error}", self.text))
    }

    /// Like `plan`, for a message. If there are more arguments than the selector has colons, the
    /// method is variadic, and some CPUs then pass its values in other places.
    pub fn plan_for(&self, selector: Option<Sel>) -> &Plan {
        let (plan, [result, arguments @ ..]) = (self.plan(), &self.kinds[..]) else {
            unreachable!("parsing found a result type")
        };
        let colons = |selector: Sel| selector.text().scan().filter(|&byte| byte == b':').count();
        if selector.is_none_or(|selector| arguments.len() <= 2 + colons(selector)) {
            return plan;
        }
        self.variadic_plan.get_or_init(|| {
            let plan = Plan::variadic(result, &arguments.iter().collect::<Vec<_>>());
            Box::new(plan.expect("the same types have a plain plan"))
        })
    }

    /// Where in `kinds` the argument is. Raises unless there is such an argument.
    pub fn position_of_argument(&self, index: usize) -> usize {
        if index >= self.kinds.len() - 1 {
            exception::raise(format!(
                "index {} is out of bounds for types \"{}\"",
                index as isize, self.text
            ));
        }
        index + 1
    }
}

fn instance(class: Class, text: Str) -> Owned {
    match Types::shared(text) {
        Ok(types) => types.wrap(class),
        Err(error) => exception::raise(format!("cannot read the types \"{text}\": {error}")),
    }
}

/// Raises if the types cannot be read.
pub fn new(types: Str) -> Owned {
    instance(BuiltIn::MethodSignature.class(), types)
}

extern "C-unwind" fn with_types(this: Class, _: Sel, types: Option<Str>) -> Id {
    instance(this, types?).autorelease()
}

extern "C-unwind" fn argument_count(this: Object) -> usize {
    Types::of(this).kinds.len() - 1
}

extern "C-unwind" fn argument_type(this: Object, _: Sel, index: usize) -> Str<'static> {
    let types = Types::of(this);
    Str::new(&types.spellings[types.position_of_argument(index)])
}

extern "C-unwind" fn result_type(this: Object) -> Str<'static> {
    Str::new(&Types::of(this).spellings[0])
}

extern "C-unwind" fn result_length(this: Object) -> usize {
    Types::of(this).kinds[0].layout().map_or(0, |layout| layout.size)
}
