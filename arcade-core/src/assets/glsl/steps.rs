//! Bounds the work of one pixel: the size of a shader with all its calls written out, and the turns of its loops.

use naga::{Block, Expression, Function, Handle, Literal, Module, Span, Statement};

/// The loops of one pixel may take this many steps together. A step is about one operation.
pub const MAX_STEPS: usize = 1 << 18;
/// A driver writes out every call, and takes seconds to compile more steps than this.
const MAX_SIZE: usize = 30_000;
/// Mesa's software driver silently ends a loop after 65,535 turns, so the steps must run out before that.
const MIN_TURN_STEPS: usize = 16;
const MAX_TYPE_BYTES: u32 = 16 << 10;
/// A variable counts a step for so many of its bytes.
const BYTES_PER_STEP: usize = 16;

/// Has each loop end once the pixel's steps are used up.
pub fn limit(module: &mut Module) -> Result<(), (Span, String)> {
    let bytes: Vec<_> = module.types.iter().map(|(_, it)| it.inner.size(module.to_ctx())).collect();
    let too_large =
        |span| (span, format!("an array or a struct is over the limit of {MAX_TYPE_BYTES} bytes"));
    if let Some((large, _)) = module.types.iter().find(|(handle, _)| bytes[handle.index()] > MAX_TYPE_BYTES) {
        return Err(too_large(module.types.get_span(large)));
    }
    let weight = |of: Handle<naga::Type>| bytes[of.index()] as usize / BYTES_PER_STEP;
    let globals: usize = module.global_variables.iter().map(|(_, global)| weight(global.ty)).sum();
    let spend = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some("arcade_spend"));
    let mut limiter = Limiter { spend: spend.expect("the prelude has it").0, sizes: Vec::new() };
    let spans: Vec<_> =
        module.functions.iter().map(|(handle, _)| module.functions.get_span(handle)).collect();
    // A function calls only earlier ones, since the bridge leaves no prototypes.
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for (index, function) in functions.chain(entries).enumerate() {
        let locals: usize = function.local_variables.iter().map(|(_, local)| weight(local.ty)).sum();
        let size = locals + limiter.limit(&mut function.body, &mut function.expressions);
        if size + globals > MAX_SIZE {
            let fault = format!("with each call written out, it is over the limit of {MAX_SIZE} operations");
            return Err((spans.get(index).copied().unwrap_or_default(), fault));
        }
        limiter.sizes.push(size);
    }
    Ok(())
}

struct Limiter {
    spend: Handle<Function>,
    /// The size of each function so far.
    sizes: Vec<usize>,
}

impl Limiter {
    /// Returns the size of the block.
    fn limit(&self, block: &mut Block, expressions: &mut naga::Arena<Expression>) -> usize {
        let size_of = |statement: &mut Statement| match statement {
            Statement::Emit(range) => range.clone().count(),
            Statement::Block(inner) => self.limit(inner, expressions),
            Statement::If { accept, reject, .. } => {
                1 + self.limit(accept, expressions) + self.limit(reject, expressions)
            }
            Statement::Switch { cases, .. } => {
                cases.iter_mut().map(|case| 1 + self.limit(&mut case.body, expressions)).sum()
            }
            Statement::Call { function, .. } => 1 + self.sizes[function.index()],
            Statement::Loop { body, continuing, .. } => {
                let size = self.limit(body, expressions) + self.limit(continuing, expressions);
                body.splice(0..0, self.toll(size.clamp(MIN_TURN_STEPS, MAX_STEPS), expressions));
                size + MIN_TURN_STEPS
            }
            _ => 1,
        };
        block.iter_mut().map(size_of).sum()
    }

    /// Returns `if (arcade_spend(steps)) break;`.
    fn toll(&self, steps: usize, expressions: &mut naga::Arena<Expression>) -> Block {
        let steps = expressions.append(Expression::Literal(Literal::I32(steps as i32)), Span::UNDEFINED);
        let is_spent = expressions.append(Expression::CallResult(self.spend), Span::UNDEFINED);
        let (accept, reject) = (Block::from_vec(vec![Statement::Break]), Block::new());
        Block::from_vec(vec![
            Statement::Call { function: self.spend, arguments: vec![steps], result: Some(is_spent) },
            Statement::If { condition: is_spent, accept, reject },
        ])
    }
}
