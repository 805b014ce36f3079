//! Rewrites a shader's functions where naga allows less than OpenGL does.

use super::names::SCALARS;
use super::rewrites::spelled;
use super::tokens::Token;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A constant with a longer value than this is not written out.
const MAX_SIZE_TOKENS: usize = 16;

/// Drops the prototypes, and puts each function that had one before its first caller.
pub fn in_calling_order<'a, 'b>(statements: &[&'b [Token<'a>]]) -> impl Iterator<Item = &'b [Token<'a>]> {
    let name_of =
        |function: &[Token<'a>]| function.windows(2).find(|it| it[1].text == "(").map(|it| it[0].text);
    let is_prototype = |statement: &[Token]| statement.last().is_some_and(|last| last.text == ";");
    let (prototypes, functions): (Vec<&[Token]>, Vec<_>) = statements.iter().partition(|it| is_prototype(it));
    let promised: HashSet<_> = prototypes.into_iter().filter_map(name_of).collect();
    let (mut ordered, mut is_started) = (Vec::new(), vec![false; functions.len()]);
    // Each entry is a function, and whether those that it calls have been put before it.
    let mut stack: Vec<_> = (0..functions.len()).rev().map(|index| (index, false)).collect();
    while let Some((index, is_ready)) = stack.pop() {
        if is_ready {
            ordered.push(functions[index]);
        } else if !std::mem::replace(&mut is_started[index], true) {
            stack.push((index, true));
            let own = name_of(functions[index]);
            let called = functions[index].iter().map(|token| token.text).filter(|name| Some(*name) != own);
            for name in called.filter(|name| promised.contains(name)).collect::<BTreeSet<_>>() {
                let overloads =
                    (0..functions.len()).rev().filter(|other| name_of(functions[*other]) == Some(name));
                stack.extend(overloads.filter(|other| !is_started[*other]).map(|other| (other, false)));
            }
        }
    }
    ordered.into_iter()
}

/// Naga knows only global constants where an array is declared, so a function's own are written out there.
pub fn with_array_sizes<'a>(function: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut constants, mut output) = (HashMap::<&str, Vec<Token>>::new(), Vec::new());
    let mut is_size = false;
    for (index, token) in function.iter().enumerate() {
        let written_out = |token: &Token<'a>| constants.get(token.text).cloned().unwrap_or(vec![*token]);
        is_size = match &function[..index] {
            [.., kind, name] if token.text == "[" => {
                kind.is_word() && name.is_word() && !["return", "else", "do"].contains(&kind.text)
                    || SCALARS.contains(&name.text)
                    || ["vec2", "vec3", "vec4"].contains(&name.text)
            }
            _ => is_size && token.text != "]",
        };
        output.extend(if is_size { written_out(token) } else { vec![*token] });
        if let [kind, name, equals, rest @ ..] = &function[index + 1..]
            && [token.text, kind.text, equals.text] == ["const", "int", "="]
        {
            let value = rest.iter().take_while(|next| ![";", ","].contains(&next.text)).flat_map(written_out);
            let [open, close] = ["(", ")"].map(|text| Token { text, ..*name });
            let value: Vec<_> =
                [open].into_iter().chain(value.take(MAX_SIZE_TOKENS)).chain([close]).collect();
            constants.remove(name.text);
            constants.extend((value.len() <= MAX_SIZE_TOKENS).then_some((name.text, value)));
        }
    }
    output
}

/// Naga wants a `return` at the end of each path, even of one that is never taken.
pub fn with_last_return(mut function: Vec<Token>) -> Vec<Token> {
    let name = function.windows(2).position(|pair| pair[1].text == "(").unwrap_or_default();
    let has_value = function[..name].last().is_some_and(|kind| kind.text != "void");
    if has_value
        && function.iter().any(|token| token.text == "return")
        && let Some(end) = function.pop_if(|end| end.text == "}")
    {
        function.extend_from_within(..name);
        function.extend(spelled(end, "arcade_nothing ; return arcade_nothing ; }"));
    }
    function
}
