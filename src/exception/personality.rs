//! The personality routines, which the unwinder asks about each frame.

use super::cxx::{self, Thrown};
use super::lsda::Action;
use super::matching;
use super::throwing::Payload;
use super::type_info::{NamedType, Wanted};
use super::{callbacks, catching, unwind::*};
use crate::model::{Class, address_of};
use crate::sys::hook::Hook;
use crate::sys::text::Text;

#[unsafe(export_name = "_objc_class_for_boxing_foreign_exception")]
static BOXING_HOOK: Hook<extern "C-unwind" fn(u64) -> Option<Class>> = Hook::new();

/// How a function's table names types, and what its handlers are given.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Class names, with null for `id`. A handler gets the object.
    Gcc,
    /// Class names and `@id`, with null for anything. A handler gets the header.
    Gnustep,
    /// `type_info`s, with null for anything. A handler gets the header.
    TypeInfo,
}

#[inline]
fn run_callbacks(request: &Request) {
    if request.actions & SEARCH_PHASE == 0 {
        callbacks::run_for(request.context);
    }
}

#[inline]
fn visit(style: Style, request: Request) -> Reply {
    run_callbacks(&request);
    let (actions, header) = (request.actions, request.header());
    let payload = Payload::of(header);
    let may_box = style == Style::Gnustep && payload.is_none() && actions & FORCE_UNWIND == 0;
    let box_class = may_box.then(|| BOXING_HOOK.get()?(header.class())).flatten();
    let catches = |kind: usize| {
        // SAFETY: a type entry is null, or what the style says.
        let wanted = unsafe {
            match (style, kind) {
                (Style::Gcc, 0) => {
                    return payload.is_some_and(|it| matching::matches(None, it.object));
                }
                (_, 0) => return true,
                (Style::TypeInfo, _) => (*(kind as *const NamedType)).wanted(),
                _ => Text::from_ptr(kind as _).map(Wanted::by_name),
            }
        };
        match (wanted, payload, box_class) {
            (Some(wanted), Some(payload), _) => wanted.takes(payload.object),
            (Some(Wanted::AnyObject), None, Some(_)) => true,
            (Some(Wanted::Class(Some(class))), None, Some(boxed)) => boxed.descends_from(class),
            _ => false,
        }
    };
    // Between the throw and the frame that the search chose, only clean-ups run.
    let may_catch = actions & (SEARCH_PHASE | HANDLER_FRAME | FORCE_UNWIND) != 0;
    let own_payload = payload.filter(|_| !Thrown::of(header).is_some_and(Thrown::is_dependent));
    let action = match own_payload.filter(|_| actions & HANDLER_FRAME != 0) {
        Some(payload) => payload.handler.get(),
        None => request.context.action(|kind| may_catch && catches(kind)),
    };
    let (pad, value, selector) = match action {
        Action::Handler { .. } if actions & SEARCH_PHASE != 0 => {
            own_payload.inspect(|payload| payload.handler.set(action));
            return request.found_handler();
        }
        Action::Cleanup { pad } if actions & SEARCH_PHASE == 0 => (pad, header.address(), 0),
        Action::Handler { pad, selector, kind } => match payload.filter(|_| style == Style::Gcc) {
            Some(payload) => (pad, address_of(catching::unwrap(header, payload)), selector),
            None => {
                if let Some(class) = box_class.filter(|_| kind != 0) {
                    catching::box_in(class, header);
                }
                (pad, header.address(), selector)
            }
        },
        _ => return request.go_on(),
    };
    // SAFETY: the pad comes from the frame's table, and the style says what it takes.
    unsafe { request.land(pad, value, selector) }
}

/// Only the C++ runtime can match C++ types, and it matches objects through `type_info`. It is not
/// asked about clean-ups: on 32-bit ARM it would expect them to end as only C++'s own do.
fn visit_with_cxx(request: Request) -> Reply {
    let may_catch = request.actions & (SEARCH_PHASE | HANDLER_FRAME) != 0;
    match Thrown::of(request.header()).and(cxx::runtime().personality).filter(|_| may_catch) {
        Some(personality) => {
            run_callbacks(&request);
            // SAFETY: this style of table is C++'s own.
            unsafe { request.refer_to(personality) }
        }
        None => visit(Style::TypeInfo, request),
    }
}

fn visit_gnustep_objcxx(request: Request) -> Reply {
    if request.actions & SEARCH_PHASE != 0 {
        match (Thrown::of(request.header()), Payload::of(request.header())) {
            (Some(thrown), _) => thrown.note_raw_rethrow(),
            // These handlers get their object from the C++ runtime, which must have thrown it.
            (None, Some(payload)) if cxx::can_throw_after_search() => {
                payload.needs_cxx.set(true);
                return SEARCH_FAILED;
            }
            _ => {}
        }
    }
    visit_with_cxx(request)
}

personality!(__gnu_objc_personality_v0, |request| visit(Style::Gcc, request));
personality!(__gnustep_objc_personality_v0, |request| visit(Style::Gnustep, request));
personality!(__gnustep_objcxx_personality_v0, visit_gnustep_objcxx);
personality!(__objc_personality_v0, visit_with_cxx);
