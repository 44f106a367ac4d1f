//! Type encodings: parsing, layout, the host's calling convention, and C's spelling.

#![no_main]

#[allow(dead_code, reason = "the runtime uses the rest")]
#[path = "../../src/encoding/mod.rs"]
mod encoding;
#[allow(dead_code, reason = "the runtime uses the rest")]
#[path = "../../src/sys/layout.rs"]
mod frame;

use encoding::convention::{self, Passage, Place, Plan};
use encoding::layout::Placer;
use encoding::parse::{self, Parser};
use encoding::{MAX_SIZE, Type, spell};
use frame::{INTEGER_REGISTERS, VECTOR_REGISTERS, VECTOR_SIZE};

const WORD: usize = size_of::<usize>();

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    check_type(text);
    check_signature(text);
    assert!(spell::variable(text, "name").contains("name"));
    assert!(spell::method(text, "with:and:").contains("arg2"));
});

fn check_type(text: &[u8]) {
    let mut parser = Parser::new(text.iter().copied());
    let Ok(kind) = parser.one() else { return };
    let own_text = &text[..parser.position()];
    assert_eq!(Parser::new(own_text.iter().copied()).one().as_ref(), Ok(&kind));

    let Ok(layout) = kind.layout() else { return };
    assert!(layout.size <= MAX_SIZE && layout.alignment.is_power_of_two());
    if let Type::Struct(members) | Type::Union(members) = &kind {
        assert!(layout.size.is_multiple_of(layout.alignment));
        let mut placer = Placer::new(matches!(kind, Type::Union(_)));
        for member in members {
            let (start, own) = (placer.place(member).unwrap(), member.layout().unwrap());
            if let Type::BitField { width, .. } = member {
                assert!(start + width <= layout.size * 8);
            } else {
                assert!(start.is_multiple_of(own.alignment * 8));
                assert!(start / 8 + own.size <= layout.size && own.alignment <= layout.alignment);
            }
        }
    }
}

fn check_signature(text: &[u8]) {
    let Ok(parameters) = parse::signature(text) else { return };
    let mut end = 0;
    for parameter in &parameters {
        assert!(parameter.text.start == end && parameter.text.end <= parameter.end);
        end = parameter.end;
    }
    assert_eq!(end, text.len());

    let kinds: Vec<_> = parameters.iter().map(|parameter| &parameter.kind).collect();
    let Some((result, arguments)) = kinds.split_first() else { return };
    let Ok(plan) = Plan::new(result, arguments) else { return };
    assert_eq!(plan.needs_stret(), convention::needs_stret(result));
    assert_eq!(plan.arguments.len(), arguments.len());
    check_places(pieces(&plan.result), 0);
    let hidden = plan.result.by_address.map(|place| (WORD, place));
    check_places(hidden.into_iter().chain(plan.arguments.iter().flat_map(pieces)), plan.stack_size);
}

/// The length and place of each piece. NSInvocation copies by these without checking them.
fn pieces(passage: &Passage) -> impl Iterator<Item = (usize, Place)> {
    let pieces = passage.pieces.iter().map(|(bytes, place)| {
        assert!(bytes.start <= bytes.end && bytes.end <= passage.size);
        (bytes.len(), *place)
    });
    pieces.chain(passage.by_address.map(|place| (WORD, place)))
}

/// Each piece fits its place, and no two share one.
fn check_places(pieces: impl Iterator<Item = (usize, Place)>, stack_size: usize) {
    let (mut registers, mut stack_end) = (Vec::new(), 0);
    for (length, place) in pieces {
        match place {
            Place::Integer(index) => assert!(index < INTEGER_REGISTERS && length <= WORD),
            Place::Vector(index) => assert!(index < VECTOR_REGISTERS && length <= VECTOR_SIZE),
            Place::Stack(offset) => {
                assert!(offset >= stack_end && offset + length <= stack_size);
                stack_end = offset + length;
                continue;
            }
        }
        assert!(!registers.contains(&place));
        registers.push(place);
    }
}
