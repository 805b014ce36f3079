//! Spells out in another way the expressions and loops that naga would refuse or get wrong.

use super::declarations::{bracketed, depth_change, listed_items};
use super::tokens::Token;
use std::collections::HashSet;

const CHANGES: [&str; 13] = ["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"];
/// Each of these ends an operand of `&&` or `||`, and so does an assignment.
const OPERAND_ENDS: [&str; 9] = ["||", "?", ":", ",", ";", "{", "}", "return", "else"];

/// The brackets must match. `globals` has the names of the author's functions.
pub fn apply<'a>(tokens: &[Token<'a>], globals: &HashSet<&str>) -> Vec<Token<'a>> {
    let mut tokens = tokens.to_vec();
    for index in (0..tokens.len()).rev() {
        match tokens[index].text {
            "do" => _ = rewrite_do(&mut tokens, index),
            // Naga cannot make a `mat2` of a `vec4`, so the prelude does.
            "mat2" if bracketed(&tokens[index + 1..], "(").is_some_and(|list| listed_items(list) == 1) => {
                tokens[index].text = "arcade_mat2";
            }
            _ => {}
        }
    }
    for operator in ["&&", "||"] {
        let mut index = 0;
        while index < tokens.len() {
            if tokens[index].text == operator {
                short_circuit(&mut tokens, index, globals);
            }
            index += 1;
        }
    }
    tokens
}

/// Returns the words of `text` as tokens in the place of `origin`.
pub fn spelled<'a>(origin: Token<'a>, text: &'static str) -> Vec<Token<'a>> {
    text.split(' ').map(|text| Token { text, ..origin }).collect()
}

/// In naga's `do` loop a `continue` skips the condition, so it becomes a `for`.
fn rewrite_do(tokens: &mut Vec<Token>, index: usize) -> Option<()> {
    let body = bracketed(&tokens[index + 1..], "{")?;
    let [keyword, rest @ ..] = &tokens[index + 1 + body.len()..] else { return None };
    let condition = bracketed(rest, "(").filter(|_| keyword.text == "while")?;
    rest.get(condition.len()).filter(|end| end.text == ";")?;
    let head = spelled(*keyword, "for ( bool arcade_first = true ; arcade_first ? true :");
    let rewritten = [&head, condition, &spelled(*keyword, "; arcade_first = false )"), body].concat();
    tokens.splice(index..index + body.len() + condition.len() + 3, rewritten);
    Some(())
}

/// Naga works out both sides of `&&` and `||`. Where the right one may change something, a `?` takes their place.
fn short_circuit(tokens: &mut Vec<Token>, index: usize, globals: &HashSet<&str>) {
    let operator = tokens[index];
    let is_and = operator.text == "&&";
    let length = |side: &mut dyn Iterator<Item = &Token>, direction: i32, own: &str| {
        let mut depth = 0;
        let is_inside = |token: &&Token| {
            let text = token.text;
            let ends = text == own || OPERAND_ENDS.contains(&text) || is_and && text == "^^";
            let is_end = depth == 0 && (ends || CHANGES.contains(&text) && text.ends_with('='));
            depth += direction * depth_change(token);
            !is_end && depth >= 0
        };
        side.take_while(is_inside).count()
    };
    let end = index + 1 + length(&mut tokens[index + 1..].iter(), 1, operator.text);
    let right = &tokens[index + 1..end];
    let calls = right.windows(2).any(|pair| globals.contains(pair[0].text) && pair[1].text == "(");
    if calls || right.iter().any(|token| CHANGES.contains(&token.text)) {
        let mut left = &tokens[index - length(&mut tokens[..index].iter().rev(), -1, "")..index];
        while let [keyword, rest @ ..] = left
            && let Some(head) =
                bracketed(rest, "(").filter(|_| ["if", "for", "while"].contains(&keyword.text))
        {
            left = &rest[head.len()..];
        }
        let (middle, last) = if is_and { ("?", ": false )") } else { ("? true :", ")") };
        let [open, middle, last] = ["(", middle, last].map(|text| spelled(operator, text));
        let (start, rewritten) = (index - left.len(), [&open, left, &middle, right, &last].concat());
        tokens.splice(start..end, rewritten);
    }
}
