//! Reads the contract in `arcade-abi`, and writes each of its structs as a 32-bit guest has it.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use syn::{Fields, GenericArgument, Item, ItemStruct, PathArguments, ReturnType, Type};

const CONTRACT: &str = "../../arcade-api/abi/src";
/// `contract.rs` has these, whose pointers have a length beside them.
const BORROWS: [&str; 3] = ["Str", "Bytes", "Array"];

type Structs = BTreeMap<String, ItemStruct>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CONTRACT}");
    let mut structs = Structs::new();
    for entry in Path::new(CONTRACT).read_dir()? {
        let path = entry?.path();
        if path.is_file() {
            for item in syn::parse_file(&std::fs::read_to_string(path)?)?.items {
                if let Item::Struct(found) = item {
                    structs.insert(found.ident.to_string(), found);
                }
            }
        }
    }
    let own = structs.iter().filter(|(name, _)| !BORROWS.contains(&name.as_str()));
    let source: String = own.map(|(name, found)| declaration(name, &found.fields, &structs)).collect();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("structs.rs"), source)?)
}

/// Returns a call of one of the macros in `contract.rs`.
fn declaration(name: &str, fields: &Fields, structs: &Structs) -> String {
    let Fields::Named(fields) = fields else { return format!("newtype!({name});\n") };
    let is_plain = fields.named.iter().all(|field| is_plain(&field.ty, structs));
    let field = |field: &syn::Field| Some(format!("{}: {}", field.ident.as_ref()?, guest_type(&field.ty)));
    let fields = Vec::from_iter(fields.named.iter().filter_map(field)).join(", ");
    format!("{}!({name} {{ {fields} }});\n", if is_plain { "plain" } else { "mirrored" })
}

/// A plain type is the same for the host and the guest.
fn is_plain(ty: &Type, structs: &Structs) -> bool {
    match ty {
        Type::Array(array) => is_plain(&array.elem, structs),
        Type::Path(_) => match last_segment(ty) {
            (name, None) if name != "usize" => {
                structs.get(&name).is_none_or(|it| it.fields.iter().all(|field| is_plain(&field.ty, structs)))
            }
            _ => false,
        },
        _ => false,
    }
}

fn guest_type(ty: &Type) -> String {
    match ty {
        Type::Tuple(_) => "()".to_owned(),
        Type::Ptr(pointer) if pointer.mutability.is_some() => format!("Out<{}>", guest_type(&pointer.elem)),
        Type::Ptr(pointer) => format!("Ptr<{}>", guest_type(&pointer.elem)),
        Type::Array(array) => format!("[{}; {}]", guest_type(&array.elem), length(&array.len)),
        Type::BareFn(function) => {
            let inputs: String = function.inputs.iter().map(|input| guest_type(&input.ty) + ", ").collect();
            let output = match &function.output {
                ReturnType::Default => "()".to_owned(),
                ReturnType::Type(_, output) => guest_type(output),
            };
            format!("Entry<({inputs}), {output}>")
        }
        _ => match last_segment(ty) {
            (name, Some(function)) if name == "Option" => guest_type(function),
            (name, Some(item)) => format!("{name}<{}>", guest_type(item)),
            (name, None) if name == "usize" => "Size".to_owned(),
            (name, None) => name,
        },
    }
}

/// Returns the type's name, and the type in its angle brackets.
fn last_segment(ty: &Type) -> (String, Option<&Type>) {
    let Type::Path(path) = ty else { panic!("the contract has a kind of type that a guest cannot have yet") };
    let segment = path.path.segments.last().expect("a path has a segment");
    let inner = match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => match arguments.args.first() {
            Some(GenericArgument::Type(inner)) => Some(inner),
            _ => None,
        },
        _ => None,
    };
    (segment.ident.to_string(), inner)
}

fn length(expression: &syn::Expr) -> String {
    match expression {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => number.to_string(),
        syn::Expr::Path(constant) => format!("abi::{}", constant.path.segments[0].ident),
        _ => panic!("an array's length is a number or a constant"),
    }
}
