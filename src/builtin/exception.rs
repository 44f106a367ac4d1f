//! NSException.

use super::state::{self, State};
use super::{root, string};
use crate::abi::native::Blueprint;
use crate::exception::throwing;
use crate::memory::{pool, reference};
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel};

pub static CLASS: [Blueprint; 2] = root::blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"name" c"@16@0:8" part::<NAME>;
        c"reason" c"@16@0:8" part::<REASON>;
        c"userInfo" c"@16@0:8" part::<USER_INFO>;
        c"raise" c"v16@0:8" throw;
        c".cxx_destruct" c"v16@0:8" state::destroy::<Exception>;
    }],
    &[methods! {
        c"exceptionWithName:reason:userInfo:" c"@40@0:8@16@24@32" with_parts;
    }],
);

const NAME: usize = 0;
const REASON: usize = 1;
const USER_INFO: usize = 2;

struct Exception([Id; 3]);

// SAFETY: the blueprint gives that size.
unsafe impl State for Exception {
    const CLASS: BuiltIn = BuiltIn::Exception;
}

impl Drop for Exception {
    fn drop(&mut self) {
        self.0.into_iter().for_each(reference::release);
    }
}

fn autoreleased(class: Class, parts: [Id; 3]) -> Id {
    pool::autorelease(Some(Exception(parts.map(reference::retain)).wrap(class)))
}

/// Throws an NSInvalidArgumentException.
pub fn raise(reason: String) -> ! {
    let [name, reason] = ["NSInvalidArgumentException".into(), reason].map(string::autoreleased);
    throwing::throw(autoreleased(Exception::CLASS.class(), [name, reason, None]))
}

pub fn describe(object: Object) -> Option<String> {
    let parts = Exception::try_of(object)?.0;
    let text = |part: Id| {
        part.and_then(|it| string::utf8(it)).map_or("(null)".into(), |it| it.to_string())
    };
    Some(format!("'{}', reason: '{}'", text(parts[NAME]), text(parts[REASON])))
}

extern "C-unwind" fn with_parts(this: Class, _: Sel, name: Id, reason: Id, user_info: Id) -> Id {
    autoreleased(this, [name, reason, user_info])
}

extern "C-unwind" fn part<const WHICH: usize>(this: Object) -> Id {
    Exception::try_of(this)?.0[WHICH]
}

extern "C-unwind" fn throw(this: Id) {
    throwing::throw(this);
}
