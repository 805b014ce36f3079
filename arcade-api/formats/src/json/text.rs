//! Reads JSON files as people save them, and finds the line and column of a value in one.

use super::bare_words::StrictJson;
use super::error::JsonError;
use super::pointer;
use super::value::find_fault;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ScannerOptions};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::borrow::Cow;

/// The largest JSON resource.
pub const MAX_JSON_BYTES: usize = 8 << 20;
/// A JSON resource may nest this deep.
pub const MAX_JSON_DEPTH: usize = 64;

/// Returns the text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(JsonError::new("it is not UTF-8 text; save it as UTF-8")),
    }
}

/// Reads JSON that may have comments and trailing commas, and bare words if it is an interior or a floor.
pub fn read_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsonError> {
    parse(bytes).or_else(|parse_error| {
        // The parser keeps an object's keys in order, but its errors have no path and are in Rust's terms.
        // A file that fails is therefore read again as a value, which tells syntax errors from the others.
        let error = find_fault::<T>(&parse::<Value>(bytes)?);
        Err(error.map_or(parse_error, |error| with_position(error, bytes)))
    })
}

/// Fills in the position of an error's path in the file that `bytes` holds.
pub fn with_position(error: JsonError, bytes: &[u8]) -> JsonError {
    // The parser reads such a file as null, which its author never wrote.
    if decode_text(bytes).is_ok_and(|text| text.trim().is_empty()) {
        return JsonError::new("it is empty");
    }
    JsonError { position: error.path.as_ref().and_then(|path| locate(bytes, path)), ..error }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsonError> {
    if bytes.len() > MAX_JSON_BYTES {
        return Err(JsonError::new(format!("it is over the limit of {} MiB for JSON", MAX_JSON_BYTES >> 20)));
    }
    let original = decode_text(bytes)?;
    let strict = StrictJson::from_rooms_file(&original);
    let text = strict.as_ref().map_or(&*original, |strict| &strict.text);
    check_depth(text)?;
    jsonc_parser::parse_to_serde_value(&without_empty_fractions(text), &ParseOptions::default()).map_err(
        |error| {
            let position = (error.line_display(), error.column_display());
            let position = strict.as_ref().map_or(position, |strict| strict.original_position(position));
            JsonError { position: Some(position), ..JsonError::new(error.kind().to_string()) }
        },
    )
}

/// Exporters write `8.0` for 8, which JSON Schema counts as an integer. Spaces keep every column in place.
fn without_empty_fractions(text: &str) -> Cow<'_, str> {
    let (mut scanner, mut plain) = (Scanner::new(text, &ScannerOptions::default()), Cow::Borrowed(text));
    while let Ok(Some(token)) = scanner.scan() {
        if let Token::Number(number) = token
            && let Some((whole, fraction)) = number.split_once('.')
            && fraction.bytes().all(|digit| digit == b'0')
            && whole.parse::<i64>().is_ok()
        {
            let from_the_point = scanner.token_start() + whole.len()..scanner.token_end();
            plain.to_mut().replace_range(from_the_point.clone(), &" ".repeat(from_the_point.len()));
        }
    }
    plain
}

/// Returns the line and column of the field at a JSON pointer, or of the nearest one around it that is there.
pub fn locate(bytes: &[u8], pointer: &str) -> Option<(usize, usize)> {
    let text = decode_text(bytes).ok()?;
    let Some(strict) = StrictJson::from_rooms_file(&text) else { return locate_in(&text, pointer) };
    locate_in(&strict.text, pointer).map(|at| strict.original_position(at))
}

fn locate_in(text: &str, pointer: &str) -> Option<(usize, usize)> {
    check_depth(text).ok()?;
    // The tokens are walked, since a syntax tree would take many times the memory of the text.
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut tokens =
        std::iter::from_fn(|| Some((scanner.scan().ok()??, scanner.token_start()))).filter(|(token, _)| {
            !matches!(token, Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_))
        });
    let (mut value, mut start) = tokens.next()?;
    for step in pointer::steps(pointer) {
        let Some(child) = find_child(&mut tokens, &value, &step) else { break };
        (value, start) = child;
    }
    Some(position(&text[..start]))
}

/// Goes on from the token that opens a container. Returns the child's first token, and where its entry starts.
fn find_child<'a>(
    tokens: &mut impl Iterator<Item = (Token<'a>, usize)>,
    container: &Token,
    step: &str,
) -> Option<(Token<'a>, usize)> {
    let wanted_index = match container {
        Token::OpenBrace => None,
        Token::OpenBracket => Some(step.parse::<usize>().ok()?),
        _ => return None,
    };
    for index in 0.. {
        let (first, start) = tokens.next().filter(|(token, _)| depth_change(token) >= 0)?;
        let (is_wanted, value) = match (wanted_index, first) {
            (Some(wanted), item) => (index == wanted, item),
            (None, Token::String(key)) => (key == step, tokens.next()?.0),
            (None, key) => (key.as_str() == step, tokens.next()?.0),
        };
        if is_wanted {
            return Some((value, start));
        }
        let mut depth = depth_change(&value);
        while depth > 0 {
            depth += depth_change(&tokens.next()?.0);
        }
    }
    None
}

fn depth_change(token: &Token) -> i32 {
    match token {
        Token::OpenBrace | Token::OpenBracket => 1,
        Token::CloseBrace | Token::CloseBracket => -1,
        _ => 0,
    }
}

/// Returns the line and column of the first string that is `wanted`.
pub fn locate_text(bytes: &[u8], wanted: &str) -> Option<(usize, usize)> {
    let text = decode_text(bytes).ok()?;
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    while let Some(token) = scanner.scan().ok()? {
        if matches!(token, Token::String(found) if found == wanted) {
            return Some(position(&text[..scanner.token_start()]));
        }
    }
    None
}

/// Returns the line and column that follow `text`.
fn position(text: &str) -> (usize, usize) {
    let line_start = text.rfind('\n').map_or(0, |index| index + 1);
    (text.matches('\n').count() + 1, text[line_start..].chars().count() + 1)
}

/// Checks only the nesting, and leaves every other fault to the parser.
fn check_depth(text: &str) -> Result<(), JsonError> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut depth = 0_usize;
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_JSON_DEPTH {
            return Err(JsonError::new(format!("it nests deeper than the limit of {MAX_JSON_DEPTH} levels")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn files_as_editors_save_them_read_like_clean_ones() {
        let text = "\u{feff}{\r\n  // fruit\r\n  \"café\": [1, 2,],\r\n}\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(read_json::<Value>(bytes), Ok(json!({"café": [1, 2]})));
        }
    }

    #[test]
    fn a_whole_number_may_have_a_point() {
        let read = read_json("[\"é 1.0\", 8.0, -3.00, 2.0, 1.05, 1.0e1]".as_bytes());
        assert_eq!(read, Ok(("é 1.0".to_owned(), 8_u8, -3_i32, 2.0_f32, 1.05_f32, 10.0_f32)));
        assert_eq!(read_json::<Vec<u8>>(b"[1.0, 2.5]").unwrap_err().position, Some((1, 7)));
    }

    #[test]
    fn another_encoding_is_named_rather_than_misread() {
        assert!(read_json::<Value>(b"[\"caf\xe9\"]").unwrap_err().message.contains("UTF-8"));
    }

    #[test]
    fn a_wrong_value_has_its_line_and_column() {
        assert_eq!(read_json::<Vec<u8>>(b"[1,\n  true]").unwrap_err().position, Some((2, 3)));
    }

    #[test]
    fn an_error_has_a_path_and_a_position_unless_it_is_one_of_syntax() {
        let read = |text: &str| read_json::<crate::FontFile>(text.as_bytes()).unwrap_err();
        let error = read("{\"strips\": [\n  {\"chars\": null}]}");
        assert_eq!((error.path.as_deref(), error.position), (Some("/strips/0/chars"), Some((2, 4))));
        assert_eq!(
            error.to_string(),
            "line 2, column 4: strips[0].chars: invalid type: null, expected a string"
        );
        let error = read("{\"size\": true,\n  ]");
        assert_eq!((error.path, error.position), (None, Some((2, 3))));
        assert!(read(r#"{"size": 1, "size": 2}"#).message.contains("duplicate field `size`"));
    }

    #[test]
    fn a_list_where_an_object_belongs_is_no_fault_of_syntax() {
        for (text, place) in [
            ("[]", "line 1, column 1"),
            (r#"[{"text": "x"}]"#, "line 1, column 1"),
            (r#"{"states": {"a": []}}"#, "line 1, column 13: states.a"),
            (r#"{"states": {"a": {"frames": [["x"]]}}}"#, "line 1, column 30: states.a.frames[0]"),
        ] {
            let error = read_json::<crate::Look>(text.as_bytes()).unwrap_err().to_string();
            assert!(
                error.starts_with(&format!("{place}: invalid type: a list, expected an object")),
                "{error}"
            );
        }
    }

    #[test]
    fn a_field_is_located_past_comments_and_others_of_its_name() {
        let text = b"/* a */ {\"x\": {\"a\": [0]},\n a: [[1], // b\n {\"b\": 2}], \"c\": 3}";
        let places =
            ["", "/a", "/a/1", "/a/1/b", "/a/2", "/c/d", "/d"].map(|pointer| locate(text, pointer).unwrap());
        assert_eq!(places, [(1, 9), (2, 2), (3, 2), (3, 3), (2, 2), (3, 13), (1, 9)]);
    }

    #[test]
    fn an_empty_file_is_called_empty() {
        for text in ["", "\u{feff}\r\n"] {
            assert_eq!(read_json::<Vec<u8>>(text.as_bytes()), Err(JsonError::new("it is empty")));
        }
    }

    #[test]
    fn the_limits_are_exact() {
        let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        assert!(read_json::<Value>(nested(64).as_bytes()).is_ok());
        assert!(read_json::<Value>(nested(65).as_bytes()).unwrap_err().message.contains("64 levels"));
        assert!(read_json::<Value>(&vec![b' '; MAX_JSON_BYTES + 1]).unwrap_err().message.contains("8 MiB"));
        let many_lists = format!("[{}]", "[],".repeat(300_000));
        assert_eq!(read_json::<Vec<Value>>(many_lists.as_bytes()).unwrap().len(), 300_000);
    }
}
