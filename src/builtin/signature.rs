//! NSMethodSignature.
//!
//! Parsing types and planning a call cost far more than making the call. So signatures of the same
//! types share one immutable `Types`, through a cache of bounded size.

use super::blueprint::blueprints;
use super::call::Layout;
use super::exception::{self, required_state};
use super::state::{self, State};
use crate::abi::native::Blueprint;
use crate::encoding::convention::{Place, Plan};
use crate::encoding::parse::{self, Parameter};
use crate::encoding::{Error, Type};
use crate::memory::reference::Owned;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel};
use crate::sys::lock::{Locked, Rank};
use crate::sys::map::{self, Map};
use crate::sys::text::Str;
use crate::sys::word;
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
        c".cxx_destruct" c"v16@0:8" state::destroy::<Types>;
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
    /// An error unless these are the types of a block or a method, and all can be passed.
    layout: Result<Layout, Error>,
    /// Set if a variadic method could take these values in other places. On some CPUs one takes
    /// none in vector registers.
    variadic_layout: Option<Layout>,
}

// SAFETY: the blueprint gives that size, and `instance` passes the pointer of an `Arc`.
unsafe impl State for Types {
    const CLASS: BuiltIn = BuiltIn::MethodSignature;

    unsafe fn release(types: *const Self) {
        // SAFETY: the caller's promise.
        drop(unsafe { Arc::from_raw(types) });
    }
}

impl Types {
    /// Raises unless the object is a signature. The result lives as long as the object.
    #[inline]
    pub fn of(signature: Object) -> &'static Self {
        required_state(signature)
    }

    fn parse(text: Str) -> Result<Self, Error> {
        let spelling =
            |it: &Parameter| CString::new(&text.bytes()[it.text.clone()]).unwrap_or_default();
        let parameters = parse::signature(text.bytes())?;
        let spellings = parameters.iter().map(spelling).collect();
        let kinds: Vec<_> = parameters.into_iter().map(|parameter| parameter.kind).collect();
        let (result, arguments) = kinds.split_first().ok_or(Error::Malformed)?;
        let arguments: Vec<_> = arguments.iter().collect();
        let plan = Plan::new(result, &arguments).and_then(|plan| {
            let is_callable = is_for_block(&kinds) || has_receiver_and_selector(&plan);
            is_callable.then_some(plan).ok_or(Error::Malformed)
        });
        let variadic_plan =
            plan.as_ref().is_ok_and(uses_vectors).then(|| Plan::variadic(result, &arguments));
        Ok(Self {
            text: text.to_string(),
            layout: plan.map(Layout::new),
            variadic_layout: variadic_plan.transpose()?.map(Layout::new),
            kinds,
            spellings,
        })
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

    pub fn is_for_block(&self) -> bool {
        is_for_block(&self.kinds)
    }

    /// Raises if no call of these types can be made.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.layout.as_ref().unwrap_or_else(|error| {
            exception::raise(format!("cannot make a call of types \"{}\": {error}", self.text))
        })
    }

    /// Like `layout`, for a message. The method is variadic if there are more arguments than its
    /// selector has colons.
    #[inline]
    pub fn layout_for(&self, selector: Option<Sel>) -> &Layout {
        let is_variadic = |selector: Sel| {
            let colons = selector.text().scan().filter(|&byte| byte == b':').count();
            self.layout().plan.arguments.len() > 2 + colons
        };
        match &self.variadic_layout {
            Some(layout) if selector.is_some_and(is_variadic) => layout,
            _ => self.layout(),
        }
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

/// A block takes itself as its first argument, and no selector.
fn is_for_block(kinds: &[Type]) -> bool {
    matches!(kinds.get(1), Some(Type::Object { is_block: true }))
}

fn has_receiver_and_selector(plan: &Plan) -> bool {
    plan.arguments.get(..2).is_some_and(|both| both.iter().all(|it| it.size == word::BYTES))
}

fn uses_vectors(plan: &Plan) -> bool {
    let mut pieces = plan.arguments.iter().chain([&plan.result]).flat_map(|it| &it.pieces);
    pieces.any(|(_, place)| matches!(place, Place::Vector(_)))
}

fn instance(class: Class, text: Str) -> Owned {
    match Types::shared(text) {
        // SAFETY: `release` turns the pointer back into an `Arc`.
        Ok(types) => unsafe { Types::wrap_pointer(Arc::into_raw(types), class) },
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
