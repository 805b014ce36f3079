//! Reads the declarations of a shader's global variables.

use super::names::PRECISIONS;
use super::tokens::Token;
use anyhow::Result;

/// These change nothing in a shader that has one picture to read and one to write.
const IDLE_QUALIFIERS: [&str; 5] = ["flat", "smooth", "noperspective", "centroid", "invariant"];
const STORAGES: [&str; 5] = ["uniform", "in", "varying", "out", "const"];

pub struct Variable<'a, 'b> {
    /// This is one of `STORAGES`, or empty.
    pub storage: &'a str,
    pub type_name: Token<'a>,
    pub name: Token<'a>,
    /// An array has its brackets here, whether they follow its type or its name.
    pub brackets: &'b [Token<'a>],
    /// This is empty if it is given none.
    pub value: &'b [Token<'a>],
}

/// Splits tokens after each function, and each `;` that is in no bracket. The brackets must match.
pub fn statements<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    let (mut depth, mut is_function, mut before) = (0, false, "");
    tokens.split_inclusive(move |token| {
        if (depth, token.text) == (0, "{") {
            is_function = before == ")";
        }
        (depth, before) = (depth + depth_change(token), token.text);
        depth == 0 && (token.text == ";" || token.text == "}" && is_function)
    })
}

/// Splits tokens after each `end` that is in no bracket.
fn split_after<'a, 'b>(tokens: &'b [Token<'a>], end: &'static str) -> impl Iterator<Item = &'b [Token<'a>]> {
    let mut depth = 0;
    tokens.split_inclusive(move |token| {
        depth += depth_change(token);
        depth == 0 && token.text == end
    })
}

pub fn depth_change(token: &Token) -> i32 {
    i32::from(matches!(token.text, "(" | "[" | "{")) - i32::from(matches!(token.text, ")" | "]" | "}"))
}

/// Returns `None` for a statement that is a function or a struct.
pub fn variables<'a, 'b>(statement: &'b [Token<'a>]) -> Result<Option<Vec<Variable<'a, 'b>>>> {
    let (storage, rest) = match without_qualifiers(statement) {
        [first, rest @ ..] if STORAGES.contains(&first.text) => (first.text, without_qualifiers(rest)),
        rest => ("", rest),
    };
    let Some((&type_name, rest)) = rest.split_first() else { return Ok(None) };
    let (type_brackets, rest) = split_brackets(rest);
    if rest.is_empty() || rest.get(1).is_some_and(|next| next.text == "(") && type_name.text != "struct" {
        return Ok(None);
    } else if type_name.text == "struct" {
        return match statement.windows(2).rfind(|pair| pair[0].text == "}") {
            Some([_, next]) if next.text != ";" => Err(next.fault("a `;` must follow a struct's `}`")),
            _ => Ok(None),
        };
    }
    let variable = |part: &'b [Token<'a>]| {
        let (name, (own_brackets, rest)) = (part[0], split_brackets(&part[1..]));
        let is_end = |end: &Token| [",", ";"].contains(&end.text);
        let value = match rest {
            _ if name.text == "{" => {
                return Err(name.fault("a shader takes no block; declare each value alone"));
            }
            _ if !name.is_word() => return Err(name.fault("a name must stand here")),
            [end] if is_end(end) => &[],
            [equals, value @ .., end] if equals.text == "=" && !value.is_empty() && is_end(end) => value,
            _ => return Err(name.fault(format!("a `;` must follow {}", name.quoted()))),
        };
        let brackets = if own_brackets.is_empty() { type_brackets } else { own_brackets };
        Ok(Variable { storage, type_name, name, brackets, value })
    };
    split_after(rest, ",").map(variable).collect::<Result<_>>().map(Some)
}

/// Returns the bracket that `tokens` start with, from `open` to its other end.
pub fn bracketed<'a, 'b>(tokens: &'b [Token<'a>], open: &str) -> Option<&'b [Token<'a>]> {
    let mut depth = 0;
    let is_end = |token: &Token| {
        depth += depth_change(token);
        depth == 0
    };
    tokens.first().filter(|first| first.text == open)?;
    Some(&tokens[..=tokens.iter().position(is_end)?])
}

/// Returns how many items the first list has, as in `float[](1.0, 2.0)` or `{1.0, 2.0}`.
pub fn listed_items(tokens: &[Token]) -> usize {
    let list_at =
        |start: usize| bracketed(&tokens[start..], "(").or_else(|| bracketed(&tokens[start..], "{"));
    (0..tokens.len()).find_map(list_at).map_or(0, |list| split_after(&list[1..list.len() - 1], ",").count())
}

fn split_brackets<'a, 'b>(tokens: &'b [Token<'a>]) -> (&'b [Token<'a>], &'b [Token<'a>]) {
    let groups = split_after(tokens, "]").take_while(|group| group[0].text == "[");
    tokens.split_at(groups.map(<[_]>::len).sum())
}

fn without_qualifiers<'a, 'b>(mut tokens: &'b [Token<'a>]) -> &'b [Token<'a>] {
    loop {
        tokens = match tokens {
            [first, rest @ ..]
                if IDLE_QUALIFIERS.contains(&first.text) || PRECISIONS.contains(&first.text) =>
            {
                rest
            }
            [first, rest @ ..] if first.text == "layout" => {
                &rest[split_after(rest, ")").next().map_or(0, <[_]>::len)..]
            }
            _ => return tokens,
        }
    }
}
