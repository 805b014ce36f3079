//! Puts naga's errors into an author's words, at the author's lines.

use super::names::PREFIX;
use super::translation::Translation;
use crate::text::suggestion;
use anyhow::Error;
use naga::WithSpan;
use naga::front::glsl::{ErrorKind, ExpectedToken, TokenValue};
use naga::valid::{ExpressionError, FunctionError, LocalVariableError, ValidationError};

const WRONG_TYPE: &str = "the value's type is not that of the variable";

pub fn of_parsing(error: &naga::front::glsl::Error, translation: &Translation) -> Error {
    let message = match (&error.kind, translation.tokens_at(error.meta)) {
        (ErrorKind::InvalidToken(_, expected), Some((found, before))) => {
            let wants_end = expected.contains(&ExpectedToken::Token(TokenValue::Semicolon));
            if let Some(before) = before.filter(|_| wants_end && found.starts_line) {
                return before.fault(format!("a `;` must follow {}", before.quoted()));
            }
            format!("{} does not belong here", found.quoted())
        }
        (ErrorKind::UnknownVariable(name), _) => {
            let hint = suggestion(name, translation.words().filter(|word| word != name && word.len() > 2));
            format!("`{name}` is not declared{hint}")
        }
        (ErrorKind::PreprocessorError(_), Some((found, _))) => format!("{} cannot be read", found.quoted()),
        (ErrorKind::SemanticError(message), _) if message.starts_with("Unknown function") => {
            let name = message.split('\'').nth(1).unwrap_or_default();
            format!("there is no function `{name}` that takes these values")
        }
        (ErrorKind::SemanticError(message), _) if message.starts_with("Can't resolve type") => {
            "this cannot be done with values of these types".to_owned()
        }
        (other, _) => in_lower_case(&other.to_string()),
    };
    translation.fault([error.meta], message.replace(PREFIX, ""))
}

pub fn of_validation(error: &WithSpan<ValidationError>, translation: &Translation) -> Error {
    let fault = match error.as_inner() {
        ValidationError::Function { source, .. } => Some(source),
        ValidationError::EntryPoint { source: naga::valid::EntryPointError::Function(source), .. } => {
            Some(source)
        }
        _ => None,
    };
    let message = match (error.as_inner(), fault) {
        (ValidationError::GlobalVariable { .. } | ValidationError::Constant { .. }, _) => {
            WRONG_TYPE.to_owned()
        }
        (_, Some(FunctionError::InvalidStoreTypes { .. })) => WRONG_TYPE.to_owned(),
        (_, Some(FunctionError::LocalVariable { source: LocalVariableError::InitializerType, .. })) => {
            WRONG_TYPE.to_owned()
        }
        (_, Some(FunctionError::InvalidReturnType { .. })) => {
            "the function does not return a value of its type".to_owned()
        }
        (_, Some(FunctionError::InvalidStorePointer(_))) => "this cannot be assigned to".to_owned(),
        (_, Some(FunctionError::InvalidIfType(_))) => "a condition must be a bool".to_owned(),
        (
            _,
            Some(FunctionError::Expression {
                source: ExpressionError::InvalidBinaryOperandTypes { .. }, ..
            }),
        ) => "the types on the two sides of this operator do not go together".to_owned(),
        (error, _) => {
            let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
            in_lower_case(&causes.last().map(ToString::to_string).unwrap_or_default())
        }
    };
    translation.fault(error.spans().map(|(span, _)| *span), message.replace(PREFIX, ""))
}

fn in_lower_case(message: &str) -> String {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    first.to_lowercase() + rest
}
