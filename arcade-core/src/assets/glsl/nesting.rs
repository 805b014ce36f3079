//! Holds a shader to a depth at which neither naga nor a driver runs out of stack.

use super::tokens::Token;
use anyhow::Result;
use std::collections::HashMap;

const MAX_BRACKETS: usize = 48;
/// Naga reads an index twice where it is an argument, so each level of them doubles its work.
const MAX_INDICES: usize = 4;
/// Each token of an unfinished statement may take naga one level deeper.
const MAX_UNFINISHED: usize = 1000;
const MAX_FIELDS: usize = 256;

/// Fails too if the brackets do not match.
pub fn check(tokens: &[Token]) -> Result<()> {
    // Each open bracket is kept with the count of unfinished tokens up to it.
    let (mut open, mut unfinished) = (Vec::<(&Token, usize)>::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        unfinished += 1;
        match token.text {
            "(" | "[" | "{" => open.push((token, unfinished)),
            ")" | "]" | "}" => match open.pop() {
                Some((start, before))
                    if ["()", "[]", "{}"].contains(&&*[start.text, token.text].concat()) =>
                {
                    unfinished = before;
                }
                Some((start, _)) if start.text != "{" => return Err(never_closed(start)),
                _ => return Err(token.fault(format!("{} closes nothing", token.quoted()))),
            },
            _ => {}
        }
        let (innermost, before) = open.last().map_or(("{", 0), |(start, before)| (start.text, *before));
        let goes_on = tokens.get(index + 1).is_some_and(|next| next.text == "else");
        if matches!(token.text, ";" | "}") && !goes_on || token.text == "," && innermost == "(" {
            unfinished = before;
        }
        let indices = open.iter().filter(|(start, _)| start.text == "[").count();
        if open.len() > MAX_BRACKETS || indices > MAX_INDICES || unfinished > MAX_UNFINISHED {
            return Err(token.fault("this is too long or too deeply nested; split it up"));
        }
    }
    open.last().map_or_else(|| check_structs(tokens), |(start, _)| Err(never_closed(start)))
}

/// Naga walks through each field of each struct in a struct, so a few lines could keep it busy for hours.
fn check_structs(tokens: &[Token]) -> Result<()> {
    let mut fields = HashMap::<&str, usize>::new();
    for (index, keyword) in tokens.iter().enumerate().filter(|(_, token)| token.text == "struct") {
        let body: Vec<_> = tokens[index + 1..].iter().map(|it| it.text).take_while(|it| *it != "}").collect();
        let largest = body.iter().filter_map(|word| fields.get(word)).max().unwrap_or(&1);
        let count = largest * body.iter().filter(|sign| [",", ";"].contains(sign)).count();
        if count > MAX_FIELDS || body.contains(&"struct") {
            return Err(keyword.fault("this struct is too large or too deeply nested"));
        }
        fields.extend(body.first().map(|name| (*name, count.max(*largest))));
    }
    Ok(())
}

fn never_closed(start: &Token) -> anyhow::Error {
    start.fault(format!("this {} is never closed", start.quoted()))
}
