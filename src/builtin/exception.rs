//! NSException, and how the built-in classes raise one.

use super::blueprint::blueprints;
use super::state::{self, State};
use super::string;
use crate::abi::native::Blueprint;
use crate::exception::throwing;
use crate::memory::reference::Owned;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel};

pub static CLASS: [Blueprint; 2] = blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"name" c"@16@0:8" name;
        c"reason" c"@16@0:8" reason;
        c"description" c"@16@0:8" reason;
        c"userInfo" c"@16@0:8" user_info;
        c"raise" c"v16@0:8" throw;
        c".cxx_destruct" c"v16@0:8" state::destroy::<Exception>;
    }],
    &[methods! {
        c"exceptionWithName:reason:userInfo:" c"@40@0:8@16@24@32" with_parts;
    }],
);

struct Exception {
    name: Option<Owned>,
    reason: Option<Owned>,
    user_info: Option<Owned>,
}

// SAFETY: the blueprint gives that size.
unsafe impl State for Exception {
    const CLASS: BuiltIn = BuiltIn::Exception;
}

/// Throws an NSInvalidArgumentException.
#[cold]
pub fn raise(reason: String) -> ! {
    let exception = Exception {
        name: Some(string::new("NSInvalidArgumentException")),
        reason: Some(string::new(reason)),
        user_info: None,
    };
    throwing::throw(exception.wrap(Exception::CLASS.class()).autorelease())
}

/// The object's Rust value. Raises if it has none.
#[inline]
pub fn required_state<T: State>(object: Object) -> &'static T {
    T::of(object).unwrap_or_else(|| {
        raise(format!("{object} did not come from a class method of {}", T::CLASS.class()))
    })
}

/// The name and reason, for the message about an uncaught exception.
pub fn describe(object: Object) -> Option<String> {
    Exception::of(object)?;
    let text = |part: Id| {
        part.and_then(|it| string::utf8(it)).map_or("(null)".into(), |it| it.to_string())
    };
    Some(format!("'{}', reason: '{}'", text(name(object)), text(reason(object))))
}

extern "C-unwind" fn with_parts(this: Class, _: Sel, name: Id, reason: Id, info: Id) -> Id {
    let [name, reason, user_info] = [name, reason, info].map(|it| it.and_then(Owned::retaining));
    Exception { name, reason, user_info }.wrap(this).autorelease()
}

extern "C-unwind" fn name(this: Object) -> Id {
    Exception::of(this)?.name.as_ref().map(Owned::get)
}

extern "C-unwind" fn reason(this: Object) -> Id {
    Exception::of(this)?.reason.as_ref().map(Owned::get)
}

extern "C-unwind" fn user_info(this: Object) -> Id {
    Exception::of(this)?.user_info.as_ref().map(Owned::get)
}

extern "C-unwind" fn throw(this: Id) {
    throwing::throw(this);
}
