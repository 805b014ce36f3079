//! The page's files, which the library carries.

use crate::protocol::Role;
use include_dir::{Dir, include_dir};
use std::borrow::Cow;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The page may load only its own files, and cannot be framed by another.
pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// Returns the media type and the content.
pub fn file(name: &str, role: Role) -> Option<(&'static str, Cow<'static, str>)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let text = FILES.get_file(name)?.contents_utf8()?;
    Some(match name.rsplit_once('.')?.1 {
        "html" if role == Role::Owner => {
            ("text/html; charset=utf-8", text.replace(r#"data-role="guest""#, r#"data-role="owner""#).into())
        }
        "html" => ("text/html; charset=utf-8", text.into()),
        "js" => ("text/javascript; charset=utf-8", text.into()),
        "css" => ("text/css; charset=utf-8", text.into()),
        "svg" => ("image/svg+xml", text.into()),
        _ => return None,
    })
}
