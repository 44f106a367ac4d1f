//! Type encodings in C's spelling, for people to read.

use super::parse::{self, Parser};
use super::{MAX_DEPTH, Type, WORD};

/// What gnustep-base's block types point to when gcc compiles them.
const GCC_BLOCKS: [&[u8]; 2] = [b"{?=^vii^?}", b"{?=\"isa\"^v\"flags\"i\"reserved\"i\"invoke\"^?}"];

/// Such as `NSString *name` or `int sizes[3]`.
pub fn variable(types: &[u8], name: &str) -> String {
    let mut parser = Parser::new(types.iter().copied());
    match parser.one() {
        Ok(Type::BitField { width, .. }) => format!("unsigned {name} : {width}"),
        _ => declarator(types, name.to_owned(), 0),
    }
}

/// Such as `(void)setName:(id)arg1`.
pub fn method(types: &[u8], selector: &str) -> String {
    let parameters = parse::signature(types).unwrap_or_default();
    let cast = |index: usize| match parameters.get(index) {
        Some(parameter) => format!("({})", variable(&types[parameter.text.clone()], "").trim_end()),
        None => String::new(),
    };
    let part = |(index, part): (usize, &str)| match part.ends_with(':') {
        true => format!("{part}{}arg{}", cast(index + 3), index + 1),
        false => part.to_owned(),
    };
    cast(0) + &selector.split_inclusive(':').enumerate().map(part).collect::<Vec<_>>().join(" ")
}

fn declarator(types: &[u8], name: String, depth: usize) -> String {
    let Some((&code, rest)) = types.split_first().filter(|_| depth < MAX_DEPTH) else {
        return format!("? {name}");
    };
    let word = |end: &[u8], text: &[u8]| {
        text.split(|byte| end.contains(byte)).next().unwrap_or_default().escape_ascii().to_string()
    };
    let prefixed = |prefix: &str| format!("{prefix} {}", declarator(rest, name.clone(), depth + 1));
    let base = match (code, rest) {
        (b'r', _) => return prefixed("const"),
        (b'V', _) => return prefixed("oneway"),
        (b'j', _) => return prefixed("_Complex"),
        (b'A', _) => return prefixed("_Atomic"),
        (b'n' | b'N' | b'o' | b'O' | b'R' | b'|', _) => return declarator(rest, name, depth + 1),
        (b'^', _) if GCC_BLOCKS.iter().any(|block| rest.starts_with(block)) => "Block".into(),
        (b'^', [b'?', ..]) => return format!("void (*{name})()"),
        (b'^', [b'[', ..]) => return declarator(rest, format!("(*{name})"), depth + 1),
        (b'^', _) => return declarator(rest, format!("*{name}"), depth + 1),
        (b'*', _) => return format!("char *{name}"),
        (b'[', _) => {
            let (count, element) =
                rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
            return declarator(element, format!("{name}[{}]", count.escape_ascii()), depth + 1);
        }
        (b'@', [b'?', ..]) => "Block".into(),
        (b'@', [b'"', b'<', ..]) => format!("id{}", word(b"\"", &rest[1..])),
        (b'@', [b'"', class @ ..]) => return format!("{} *{name}", word(b"\"", class)),
        (b'{', [b'?', ..]) => "struct {...}".into(),
        (b'(', [b'?', ..]) => "union {...}".into(),
        (b'{', _) => format!("struct {}", word(b"=}", rest)),
        (b'(', _) => format!("union {}", word(b"=)", rest)),
        _ => scalar(code).into(),
    };
    format!("{base} {name}")
}

fn scalar(code: u8) -> &'static str {
    match code {
        b'@' => "id",
        b'#' => "Class",
        b':' => "SEL",
        b'v' => "void",
        b'B' => "bool",
        b'c' => "char",
        b'C' => "unsigned char",
        b's' => "short",
        b'S' => "unsigned short",
        b'i' => "int",
        b'I' => "unsigned",
        // Compilers write `q` for a `long` of 64 bits.
        b'q' if WORD < 8 => "long long",
        b'Q' if WORD < 8 => "unsigned long long",
        b'l' | b'q' => "long",
        b'L' | b'Q' => "unsigned long",
        b't' => "__int128",
        b'T' => "unsigned __int128",
        b'f' => "float",
        b'd' => "double",
        b'D' => "long double",
        b'!' => "vector",
        _ => "?",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declarator_reads_from_the_inside_out() {
        assert_eq!(variable(b"[3^i]", "x"), "int *x[3]");
        assert_eq!(variable(b"^[3i]", "x"), "int (*x)[3]");
        assert_eq!(variable(br#"@"NSString""#, "x"), "NSString *x");
        assert_eq!(variable(b"b3", "x"), "unsigned x : 3");
    }

    #[test]
    fn a_method_names_its_arguments() {
        assert_eq!(method(b"v28@0:8@16i24", "put:at:"), "(void)put:(id)arg1 at:(int)arg2");
        assert_eq!(method(b"{", "put:"), "put:arg1");
    }
}
