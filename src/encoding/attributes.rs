//! Property attribute strings, such as `T@"NSString",C,V_name`.

/// Each attribute's name and value. A name is one byte, or several in quotes.
pub fn parse(mut text: &[u8]) -> Vec<(&[u8], &[u8])> {
    let mut attributes = Vec::new();
    while !text.is_empty() {
        let (attribute, rest) = text.split_at(attribute_length(text));
        text = rest.get(1..).unwrap_or_default();
        match attribute {
            [] => {}
            [b'"', quoted @ ..] => {
                let mut parts = quoted.splitn(2, |&byte| byte == b'"');
                attributes.extend(parts.next().zip(parts.next()));
            }
            _ => attributes.push(attribute.split_at(1)),
        }
    }
    attributes
}

/// An attribute ends at a comma, but a C++ or vector type has commas of its own.
fn attribute_length(text: &[u8]) -> usize {
    let mut depth = 0usize;
    let end = text.iter().position(|&byte| {
        match byte {
            b'{' | b'(' | b'[' if text[0] == b'T' => depth += 1,
            b'}' | b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        byte == b',' && depth == 0
    });
    end.unwrap_or(text.len())
}

/// The inverse of `parse`.
pub fn join<'a>(attributes: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let attributes = attributes.map(|(name, value)| {
        let quote: &[u8] = if name.len() == 1 { b"" } else { b"\"" };
        [quote, name, quote, value].concat()
    });
    attributes.collect::<Vec<_>>().join(&b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_at_commas_outside_the_type() {
        let attributes = parse(b"T{pair<int, int>=ii},N,V_pair");
        let expected: [(&[u8], &[u8]); 3] =
            [(b"T", b"{pair<int, int>=ii}"), (b"N", b""), (b"V", b"_pair")];
        assert_eq!(attributes, expected);
    }

    #[test]
    fn joining_undoes_parsing() {
        let text = br#"T@"NSString","long name"value,C"#;
        assert_eq!(join(parse(text).into_iter()), text);
    }

    #[test]
    fn ignores_empty_attributes_and_unclosed_names() {
        assert_eq!(parse(br#",,"open"#), []);
    }
}
