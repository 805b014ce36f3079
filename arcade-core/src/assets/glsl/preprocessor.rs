//! Expands macros and follows `#if`, within a limit on its work. Naga's own preprocessor has none.

use super::nesting;
use super::tokens::Token;
use anyhow::Result;
use std::collections::HashMap;
use std::rc::Rc;

/// A shader has at most this many tokens once its macros are expanded, and takes this many steps to get there.
const MAX_TOKENS: usize = 10_000;
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: usize = 64;

struct Macro<'a> {
    /// This is `None` for a macro that takes no brackets.
    parameters: Option<HashMap<&'a str, usize>>,
    body: Vec<Token<'a>>,
}

/// An `#if` that has not reached its `#endif`.
struct Branch<'a> {
    start: Token<'a>,
    is_taken: bool,
    /// No later arm may be taken.
    is_settled: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: HashMap<&'a str, Rc<Macro<'a>>>,
    branches: Vec<Branch<'a>>,
    /// These macros are being expanded, and so stand for themselves. An argument has an empty name here.
    expanding: Vec<&'a str>,
    steps: usize,
}

pub fn expand<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
    let (mut preprocessor, mut output) = (Preprocessor::default(), Vec::new());
    let (mut rest, is_directive) = (tokens, |token: &Token| token.starts_line && token.text == "#");
    if let Some(first) = tokens.first() {
        preprocessor.define_version(Token { text: "330", ..*first });
    }
    while let Some(first) = rest.first() {
        let ends = |next: &Token| if is_directive(first) { next.starts_line } else { is_directive(next) };
        let part;
        (part, rest) = rest.split_at(rest[1..].iter().position(ends).map_or(rest.len(), |index| index + 1));
        match part {
            [_, name, arguments @ ..] if is_directive(first) => preprocessor.follow(*name, arguments)?,
            _ if is_directive(first) || !preprocessor.is_on() => {}
            _ => preprocessor.expand(part, &mut output)?,
        }
    }
    match (preprocessor.branches.last(), output.get(MAX_TOKENS)) {
        (Some(open), _) => Err(open.start.fault("this has no #endif")),
        (_, Some(token)) => Err(token.fault(format!("it is over the limit of {MAX_TOKENS} words and signs"))),
        _ => Ok(output),
    }
}

impl<'a> Preprocessor<'a> {
    fn is_on(&self) -> bool {
        self.branches.last().is_none_or(|branch| branch.is_taken)
    }

    fn define_version(&mut self, number: Token<'a>) {
        self.macros.insert("__VERSION__", Rc::new(Macro { parameters: None, body: vec![number] }));
    }

    fn follow(&mut self, name: Token<'a>, arguments: &[Token<'a>]) -> Result<()> {
        match (name.text, arguments) {
            ("if" | "ifdef" | "ifndef", _) => {
                let is_on = self.is_on();
                let is_taken = is_on && self.holds(name, arguments)?;
                self.branches.push(Branch { start: name, is_taken, is_settled: is_taken || !is_on });
            }
            ("elif" | "else" | "endif", _) => {
                let branch = self.branches.pop().ok_or_else(|| name.fault("there is no #if for this"))?;
                if name.text != "endif" {
                    let is_taken = !branch.is_settled && self.holds(name, arguments)?;
                    self.branches.push(Branch {
                        is_taken,
                        is_settled: branch.is_settled || is_taken,
                        ..branch
                    });
                }
            }
            _ if !self.is_on() => {}
            ("define", [defined, rest @ ..]) if defined.is_word() => {
                self.macros.insert(defined.text, Rc::new(read_macro(rest)?));
            }
            ("undef", [defined]) => _ = self.macros.remove(defined.text),
            ("define" | "undef", _) => return Err(name.fault("a name must follow this")),
            ("version", [number, ..]) => self.define_version(*number),
            ("extension" | "pragma" | "line", _) => {}
            ("include", _) => return Err(name.fault("a shader is one file, and can include no other")),
            ("error", _) => return Err(name.fault("it stops at this #error")),
            _ => return Err(name.fault(format!("{} is no directive", name.quoted()))),
        }
        Ok(())
    }

    fn holds(&mut self, directive: Token<'a>, mut rest: &[Token<'a>]) -> Result<bool> {
        match (directive.text, rest) {
            ("else", _) => return Ok(true),
            ("ifdef", [name]) => return Ok(self.macros.contains_key(name.text)),
            ("ifndef", [name]) => return Ok(!self.macros.contains_key(name.text)),
            ("ifdef" | "ifndef", _) => return Err(directive.fault("one name must follow this")),
            _ => {}
        }
        let (mut answered, mut expanded) = (Vec::new(), Vec::new());
        while let [first, after @ ..] = rest {
            let name;
            (name, rest) = match after {
                _ if first.text != "defined" => (None, after),
                [open, name, close, after @ ..] if [open.text, close.text] == ["(", ")"] => {
                    (Some(name), after)
                }
                [name, after @ ..] => (Some(name), after),
                [] => return Err(first.fault("a name must follow this")),
            };
            let answer = |name: &Token| if self.macros.contains_key(name.text) { "1" } else { "0" };
            answered.push(Token { text: name.map_or(first.text, answer), ..*first });
        }
        self.expand(&answered, &mut expanded)?;
        nesting::check(&expanded)?;
        // Only numbers and operators are left, on which naga's preprocessor cannot spend long.
        let words: Vec<_> =
            expanded.iter().map(|token| if token.is_word() { "0" } else { token.text }).collect();
        let question = format!("#if {}\nyes\n#endif\n", words.join(" "));
        let answer = pp_rs::pp::Preprocessor::new(&question).next().transpose();
        answer.map(|yes| yes.is_some()).map_err(|_| directive.fault("this condition cannot be worked out"))
    }

    fn expand(&mut self, mut rest: &[Token<'a>], output: &mut Vec<Token<'a>>) -> Result<()> {
        while let [token, after @ ..] = rest {
            rest = after;
            self.spend(1, token)?;
            let (start, mut name) = (output.len(), *token);
            output.push(name);
            // What a macro gives may end in the name of one whose arguments follow here.
            while let Some(found) = self.macro_for(name, rest) {
                output.pop();
                let body = self.substituted(name, &found, &mut rest)?;
                self.nested(name.text, &body, output)?;
                match output[start..].last() {
                    Some(last) if last.text != name.text && self.takes_arguments(last.text) => name = *last,
                    _ => break,
                }
            }
        }
        Ok(())
    }

    fn takes_arguments(&self, name: &str) -> bool {
        self.macros.get(name).is_some_and(|found| found.parameters.is_some())
    }

    fn macro_for(&self, name: Token, after: &[Token]) -> Option<Rc<Macro<'a>>> {
        let found = self.macros.get(name.text).filter(|_| !self.expanding.contains(&name.text))?;
        (found.parameters.is_none() || after.first().is_some_and(|next| next.text == "("))
            .then(|| found.clone())
    }

    fn nested(&mut self, name: &'a str, tokens: &[Token<'a>], output: &mut Vec<Token<'a>>) -> Result<()> {
        if let Some(first) = tokens.first().filter(|_| self.expanding.len() >= MAX_DEPTH) {
            return Err(first.fault(format!("its macros are over the limit of {MAX_DEPTH} levels")));
        }
        self.expanding.push(name);
        self.expand(tokens, output).inspect(|()| _ = self.expanding.pop())
    }

    /// Returns the macro's body with its arguments in place, which it takes from `rest`.
    fn substituted(
        &mut self,
        name: Token<'a>,
        found: &Macro<'a>,
        rest: &mut &[Token<'a>],
    ) -> Result<Vec<Token<'a>>> {
        let mut values = Vec::new();
        if let Some(parameters) = &found.parameters {
            let (before, arguments) = (rest.len(), take_arguments(name, rest)?);
            self.spend(before - rest.len(), &name)?;
            if arguments.len() != parameters.len().max(1) {
                let (wanted, given) = (parameters.len(), arguments.len());
                return Err(name.fault(format!("{} takes {wanted} values, not {given}", name.quoted())));
            }
            for argument in arguments {
                let mut value = Vec::new();
                self.nested("", argument, &mut value)?;
                values.push(value);
            }
        }
        let mut body = Vec::new();
        for token in &found.body {
            let own = [Token { position: name.position, ..*token }];
            let index = found.parameters.as_ref().and_then(|parameters| parameters.get(token.text));
            let tokens = index.map_or(&own[..], |index| &values[*index]);
            self.spend(tokens.len().max(1), &name)?;
            body.extend(tokens);
        }
        Ok(body)
    }

    fn spend(&mut self, steps: usize, token: &Token) -> Result<()> {
        self.steps += steps;
        if self.steps > MAX_STEPS { Err(token.fault("its macros expand to too much")) } else { Ok(()) }
    }
}

/// `tokens` are those that follow the macro's name.
fn read_macro<'a>(tokens: &[Token<'a>]) -> Result<Macro<'a>> {
    let Some(open) = tokens.first().filter(|first| first.text == "(" && !first.follows_space) else {
        return Ok(Macro { parameters: None, body: tokens.to_vec() });
    };
    let (mut body, mut parameters) = (tokens, HashMap::new());
    for (index, parameter) in take_arguments(*open, &mut body)?.into_iter().enumerate() {
        match parameter {
            [] if index == 0 && tokens.len() == body.len() + 2 => {}
            [name] if name.is_word() && parameters.insert(name.text, index).is_none() => {}
            _ => return Err(open.fault("each of a macro's parameters needs a name of its own")),
        }
    }
    Ok(Macro { parameters: Some(parameters), body: body.to_vec() })
}

/// Takes a list in round brackets from the start of `rest`.
fn take_arguments<'a, 'b>(name: Token, rest: &mut &'b [Token<'a>]) -> Result<Vec<&'b [Token<'a>]>> {
    let (tokens, mut arguments, mut start, mut depth) = (*rest, Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 || (depth, token.text) == (1, ",") {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth == 0 {
            *rest = &tokens[start..];
            return Ok(arguments);
        }
    }
    Err(name.fault("this macro's bracket is never closed"))
}
